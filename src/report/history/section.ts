import type { Flake, Trends } from '../../record/record.js'
import { formatDuration, plural } from '../../support/text.js'
import { collapsed, layOut, type Section } from '../summary/layout.js'
import { code, prose, tableHead, tableRow } from '../summary/markdown.js'

const HEAD = tableHead(['Failure', 'Seen in', 'First seen', 'Time lost', 'Lasting fix'])
const MARKS = { absent: '▁', recovered: '▄', failed: '█' }
const LEGEND = `Oldest run first: ${MARKS.absent} not seen, ${MARKS.recovered} recovered, ${MARKS.failed} not recovered.`
const MOST_IN_SUMMARY = 20
/** A history may come from anywhere, so only an address that is plainly a run's becomes a link. */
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
  return {
    name,
    head: `### Recurring flakes\n\n${tally(trends)}\n\n${HEAD}`,
    items: shown.map((flake) => row(flake, trends)),
    tail: `\n${LEGEND}${rest > 0 ? ` \`tf-recover history\` lists ${rest} more.` : ''}`,
  }
}

/** The ranked report of `tf-recover history`, in at most `limit` bytes of Markdown. */
export function renderHistory(trends: Trends, limit: number): string {
  const rows = (flakes: Flake[]) => flakes.map((flake) => row(flake, trends))
  const recurring = rows(trends.flakes.filter(isRecurring))
  const single = rows(trends.flakes.filter((flake) => !isRecurring(flake)))
  const verdict = `${tally(trends)} ${recurring.length > 0 ? LEGEND : 'No failure has come back.'}`
  return layOut(
    [
      { name: 'verdict', items: [`## Flake history\n\n${verdict}`] },
      { name: 'recurring flakes', head: HEAD, items: recurring },
      collapsed(`${plural(single.length, 'failure')} seen once`, {
        name: 'more failures',
        head: HEAD,
        items: single,
      }),
    ],
    limit,
  )
}

function tally({ outcomes: { clean, recovered, failed }, labels }: Trends): string {
  const runs = plural(clean + recovered + failed, 'run')
  const across = labels.length > 1 ? ` across ${labels.length} labels` : ''
  return `History of ${runs}${across}: ${clean} clean, ${recovered} recovered, ${failed} failed.`
}

function row(flake: Flake, trends: Trends): string {
  const { test, address, message, runs, labels, firstSeen, secondsLost, fix } = flake
  const total = labels.reduce((count, { trend }) => count + trend.length, 0)
  const strips = labels.map(({ label, trend }) => {
    const strip = code(trend.map((mark) => MARKS[mark]).join(''))
    return trends.labels.length > 1 ? `${strip} ${code(label)}` : strip
  })
  const day = firstSeen.at.slice(0, 'YYYY-MM-DD'.length)
  const { runUrl, commit } = firstSeen
  const when = runUrl && RUN_URL.test(runUrl) ? `[${day}](${runUrl})` : day
  return tableRow([
    [test && code(test), address && code(address), `**${prose(flake.class)}**: ${prose(message)}`]
      .filter(Boolean)
      .join('<br>'),
    [`${runs} of the last ${plural(total, 'run')}`, ...strips].join('<br>'),
    commit ? `${when}<br>${code(commit.slice(0, 7))}` : when,
    formatDuration(secondsLost),
    fix ? prose(fix) : '–',
  ])
}
