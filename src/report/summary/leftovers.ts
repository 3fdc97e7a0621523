import { uniqBy } from 'es-toolkit/array'
import type { Leftover, RunRecord } from '../../record/record.js'
import { subjectOfLeftover } from '../verdict.js'
import type { Section } from './layout.js'
import { code, prose, table } from './markdown.js'

/** The URL goes into a Markdown link, so it must have no character that could end the link. */
const PLAIN_URL = /^https?:\/\/[\w.:/-]+$/

/** What earlier runs left unfinished, according to the journal. */
export function leftoverSection({ leftovers, command }: RunRecord): Section {
  const runs = uniqBy(leftovers, linkTo).map(linkTo)
  const isOfOne = runs.length === 1
  const rows = leftovers.map((one) => [
    isOfOne ? '' : linkTo(one),
    one.address === null && one.stack === undefined ? 'The stack' : code(subjectOfLeftover(one)),
    prose(one.left),
    prose(one.response),
  ])
  const columns = [
    'Run',
    'Resource',
    'The earlier run',
    command === 'plan' ? 'The apply' : 'This run',
  ]
  const { head, items } = table(columns, rows)
  const intro = isOfOne ? `From ${runs.join()}.\n\n` : ''
  return { name: 'leftovers', title: 'Left by an earlier run', head: intro + head, items }
}

function linkTo({ runUrl, startedAt }: Leftover): string {
  const name = `the run of ${startedAt.slice(0, 16).replace('T', ' ')} UTC`
  return runUrl !== null && PLAIN_URL.test(runUrl) ? `[${name}](${runUrl})` : name
}
