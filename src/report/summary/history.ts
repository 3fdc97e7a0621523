import { compact, partition } from 'es-toolkit/array'
import type { Flake, Trends } from '../../record/record.js'
import { formatDuration, plural } from '../../support/text.js'
import { collapsed, layOut, type Section } from './layout.js'
import { code, prose, table } from './markdown.js'

const COLUMNS = ['Failure', 'Seen in', 'First seen', 'Time lost', 'Lasting fix']
const MARKS = { absent: '▁', recovered: '▄', failed: '█' }
const LEGEND = `Oldest run first: ${MARKS.absent} not seen, ${MARKS.recovered} recovered, ${MARKS.failed} not recovered.`
const MOST_IN_SUMMARY = 20
/** A history file is untrusted, so only a URL that is clearly a workflow run's becomes a link. */
const RUN_URL = /^https?:\/\/[\w.:-]+\/[\w.-]+\/[\w.-]+\/actions\/runs\/\d+$/

const isRecurring = ({ runs }: Flake) => runs > 1

/** The part of a run's summary that shows what keeps coming back. */
export function historySection(trends: Trends | undefined): Section {
  const name = 'recurring flakes'
  if (!trends) return { name, items: [] }
  const flakes = trends.flakes.filter(isRecurring)
  const shown = flakes.slice(0, MOST_IN_SUMMARY)
  const rest = flakes.length - shown.length
  if (shown.length === 0) return { name, items: [`${tally(trends)} No failure has come back.`] }
  const { head, items } = tableOf(shown, trends)
  const tail = `\n${LEGEND}${rest > 0 ? ` \`tf-recover history\` lists ${rest} more.` : ''}`
  return { name, title: 'Recurring flakes', head: `${tally(trends)}\n\n${head}`, items, tail }
}

/** The ranked report of `tf-recover history`, in at most `limit` bytes of Markdown. */
export function renderHistory(trends: Trends, limit: number): string {
  const [recurring, single] = partition(trends.flakes, isRecurring)
  const verdict = `${tally(trends)} ${recurring.length > 0 ? LEGEND : 'No failure has come back.'}`
  const seenOnce: Section = { name: 'more failures', ...tableOf(single, trends) }
  const sections: Section[] = [
    { name: 'verdict', items: [`## Flake history\n\n${verdict}`] },
    { name: 'recurring flakes', ...tableOf(recurring, trends) },
    collapsed(`${plural(single.length, 'failure')} seen once`, seenOnce),
  ]
  return layOut(sections, limit)
}

function tableOf(flakes: Flake[], trends: Trends) {
  const rows = flakes.map((flake) => row(flake, trends))
  return table(COLUMNS, rows)
}

function tally({ outcomes: { clean, recovered, failed }, labels }: Trends): string {
  const runs = plural(clean + recovered + failed, 'run')
  const across = labels.length > 1 ? ` across ${labels.length} labels` : ''
  return `History of ${runs}${across}: ${clean} clean, ${recovered} recovered, ${failed} failed.`
}

function row(flake: Flake, trends: Trends): string[] {
  const { test, address, message, runs, labels, firstSeen, secondsLost, fix } = flake
  const total = labels.reduce((count, { trend }) => count + trend.length, 0)
  const strips = labels.map(({ label, trend }) => {
    const strip = code(trend.map((mark) => MARKS[mark]).join(''))
    return trends.labels.length > 1 ? `${strip} ${code(label)}` : strip
  })
  const names = compact([test, address]).map(code)
  const day = firstSeen.at.slice(0, 'YYYY-MM-DD'.length)
  const { runUrl, commit } = firstSeen
  const when = runUrl && RUN_URL.test(runUrl) ? `[${day}](${runUrl})` : day
  return [
    [...names, `**${prose(flake.class)}**: ${prose(message)}`].join('<br>'),
    [`${runs} of the last ${plural(total, 'run')}`, ...strips].join('<br>'),
    commit ? `${when}<br>${code(commit.slice(0, 7))}` : when,
    formatDuration(secondsLost),
    fix ? prose(fix) : '–',
  ]
}
