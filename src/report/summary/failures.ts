import type { FailureRecord } from '../../record/record.js'
import { formatDuration, plural } from '../../support/text.js'
import { clip } from '../text.js'
import { byUrgency, subjectOf } from '../verdict.js'
import { collapsed, type Section } from './layout.js'
import { code, codeList, fenced, marked, prose, tableHead, tableRow } from './markdown.js'

const HEAD = tableHead(['Failure and cause', 'Evidence', 'What was done', 'Time'])
const ICONS = { recovered: '✅', stopped: '❌', left: '⏸️' }

/** Of failures that are alike, the table shows this many and folds the rest away. */
const MOST_ALIKE = 3
const MOST_FACTS = 12
const LONGEST_MESSAGE = 6000

export function failureSections(failures: readonly FailureRecord[]): Section[] {
  const groups = groupBy(byUrgency(failures), (one) =>
    [one.status, one.class, one.rule, one.recovery, one.resourceType].join(),
  )
  const shown: string[] = []
  const folded: string[] = []
  for (const group of groups) {
    const count = group.length > MOST_ALIKE + 1 ? MOST_ALIKE : group.length
    const rest = group.slice(count)
    shown.push(...group.slice(0, count).map(row))
    if (rest.length > 0) shown.push(tableRow([`… and ${rest.length} more like these`, '', '', '']))
    for (const failure of rest) folded.push(row(failure))
  }
  return [
    { name: 'failures', head: `### Failures\n\n${HEAD}`, items: shown },
    collapsed(plural(folded.length, 'more failure'), {
      name: 'more failures',
      head: HEAD,
      items: folded,
    }),
  ]
}

/** Terraform's own words: in view if they are all there is to go on, and otherwise folded. */
export function errorSection(failures: readonly FailureRecord[]): Section {
  const items = groupBy(byUrgency(failures), ({ message }) => message).map((group) => {
    const message = clip(group[0]?.message ?? '', LONGEST_MESSAGE)
    return `${codeList(group.map(subjectOf))}\n\n${fenced(message, 'text')}\n`
  })
  const section: Section = { name: 'error messages', items }
  const stopped = failures.some(({ status }) => status === 'stopped')
  return stopped && items.length <= MOST_ALIKE
    ? { ...section, head: `### ${items.length > 1 ? 'Errors' : 'Error'}\n` }
    : collapsed(`The original ${items.length > 1 ? 'errors' : 'error'}`, section)
}

function row(failure: FailureRecord): string {
  const { status, reason, evidence, actions, refusal, warning, occurrences, seconds } = failure
  const kind = `**${failure.class}**${occurrences > 1 ? ` (${occurrences} times)` : ''}`
  const done = [
    ...facts(actions),
    ...(refusal ? [`**${status === 'left' ? 'Left' : 'Stopped'}:** ${prose(refusal)}`] : []),
    ...(warning ? [`⚠️ ${prose(warning)}`] : []),
  ]
  return tableRow([
    `${marked(ICONS[status], code(subjectOf(failure)))}<br>${kind}: ${prose(reason)}`,
    facts(evidence).join('<br>') || '–',
    done.join('<br>') || '–',
    formatDuration(seconds),
  ])
}

function facts(entries: readonly string[]): string[] {
  const shown = entries.slice(0, MOST_FACTS).map(prose)
  const rest = entries.length - MOST_FACTS
  return rest > 0 ? [...shown, `… and ${rest} more in the JSON report`] : shown
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item))
    if (group) group.push(item)
    else groups.set(keyOf(item), [item])
  }
  return [...groups.values()]
}
