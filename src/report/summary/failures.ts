// Each failure is told once: in full if it stopped the run, and otherwise in a row of a table.
import { chunk, compact } from 'es-toolkit/array'
import { saysThatItExists } from '../../messages/reasons.js'
import type { FailureRecord } from '../../record/record.js'
import { groupsOf } from '../../support/groups.js'
import { formatDuration, plural } from '../../support/text.js'
import { causeIn, wrapped } from '../error-text.js'
import { clip } from '../text.js'
import { placeOf, subjectOf } from '../verdict.js'
import { collapsed, partlyFolded, type Section } from './layout.js'
import { code, codeList, fenced, marked, prose, table } from './markdown.js'

const COLUMNS = ['Failure and cause', 'Evidence', 'What was done', 'Time']

/** Of failures that are alike, this many are shown, and the rest folded away. */
const MOST_ALIKE = 3
const MOST_CAUSES = 3
const MOST_FACTS = 12
const LONGEST_MESSAGE = 6000

const isStopped = ({ status }: FailureRecord) => status === 'stopped'

/** The failures that stopped the run. Of several that are alike, the first stands for all. */
export function causeSections(failures: readonly FailureRecord[]): Section[] {
  const groups = groupsOf(failures.filter(isStopped), (one) =>
    [one.class, one.rule, one.reason, one.refusal, one.rule === 'unknown' && one.message].join(),
  )
  const few = groups.flatMap((group) => (group.length > MOST_ALIKE ? [group] : chunk(group, 1)))
  const items = few.map(describeCause)
  const rest = few.flatMap((group) => group.slice(1)).map((one) => describeCause([one]))
  const most = Math.min(items.length, MOST_CAUSES)
  return partlyFolded({ name: 'causes', items: [...items, ...rest] }, most, 'failure')
}

function describeCause([failure, ...alike]: FailureRecord[]): string {
  if (!failure) return ''
  const { reason, refusal, evidence, actions, warning, occurrences } = failure
  const message = clip(failure.message, LONGEST_MESSAGE)
  const cause = causeIn(message)
  const place = placeOf(failure)
  const notes = compact([
    place && code(place),
    `class: ${failure.class}`,
    occurrences > 1 && `failed ${occurrences} times`,
    alike.length > 0 && `and ${alike.length} more like it`,
  ])
  // Do not quote tf-recover's own finding as if it were Terraform's error.
  const isOwn = message === reason || (failure.class === 'stale-plan' && !message.includes('\n'))
  const isRestated = failure.class === 'already-exists' && saysThatItExists(failure.refusalCode)
  const whole = fenced(wrapped(message), 'text')
  const said = prose(compact([isOwn ? message : !isRestated && reason, refusal]).join(' '))
  const parts = compact([
    `${[`**${code(subjectOf(failure))}**`, ...notes].join(' · ')}<br>${said}`,
    cause !== undefined && fenced(cause, 'text'),
    cause !== undefined && `<details><summary>The whole error</summary>\n\n${whole}\n\n</details>`,
    cause === undefined && !isOwn && whole,
    [...facts([...evidence, ...actions]), ...caveat(warning)].map((fact) => `- ${fact}`).join('\n'),
  ])
  return `${parts.join('\n\n')}\n`
}

/** The other failures: those that were recovered, or would have been. */
export function failureSections(failures: readonly FailureRecord[]): Section[] {
  const others = failures.filter((one) => !isStopped(one))
  const groups = groupsOf(others, (one) =>
    [one.status, one.class, one.rule, one.recovery, one.resourceType].join(),
  )
  const isLong = (group: FailureRecord[]) => group.length > MOST_ALIKE + 1
  const shown = groups.flatMap((group) => {
    if (!isLong(group)) return group.map(row)
    const more = `… and ${group.length - MOST_ALIKE} more like these`
    return [...group.slice(0, MOST_ALIKE).map(row), [more]]
  })
  const folded = groups.filter(isLong).flatMap((group) => group.slice(MOST_ALIKE).map(row))
  const plainTitle = failures.some(isStopped) ? 'Other failures' : 'Failures'
  const title = others.every(({ status }) => status === 'recovered') ? 'Recovered' : plainTitle
  const quoted = others.filter(({ message, reason }) => message !== reason)
  const errors = groupsOf(quoted, ({ message }) => message).map((group) => {
    const message = wrapped(clip(group[0].message, LONGEST_MESSAGE))
    return `${codeList(group.map(subjectOf))}\n\n${fenced(message, 'text')}\n`
  })
  const more: Section = { name: 'more failures', ...table(COLUMNS, folded) }
  const originals: Section = { name: 'error messages', items: errors }
  return [
    { name: 'failures', title, ...table(COLUMNS, shown) },
    collapsed(plural(folded.length, 'more failure'), more),
    collapsed(`The original ${errors.length > 1 ? 'errors' : 'error'}`, originals),
  ]
}

function row(failure: FailureRecord): string[] {
  const { status, reason, evidence, actions, refusal, warning, occurrences, seconds } = failure
  const kind = `**${failure.class}**${occurrences > 1 ? ` (${occurrences} times)` : ''}`
  const place = placeOf(failure)
  const left = refusal ? [`**Not recovered:** ${prose(refusal)}`] : []
  return [
    `${marked(status === 'left' ? '⏸️' : '✅', code(subjectOf(failure)))}${place ? `<br>${code(place)}` : ''}<br>${kind}: ${prose(reason)}`,
    facts(evidence).join('<br>'),
    [...facts(actions), ...left, ...caveat(warning)].join('<br>'),
    seconds > 0 ? formatDuration(seconds) : '',
  ]
}

function caveat(warning: string | null): string[] {
  return warning ? [`⚠️ ${prose(warning)}`] : []
}

function facts(entries: readonly string[]): string[] {
  const shown = entries.slice(0, MOST_FACTS).map(prose)
  const rest = entries.length - MOST_FACTS
  return rest > 0 ? [...shown, `… and ${rest} more in the JSON report`] : shown
}
