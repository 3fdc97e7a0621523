// Where live objects are not as the plan has them: conflicts, takeovers and drift.
import { partition, uniqBy } from 'es-toolkit/array'
import type { OfStack, Prediction, RunRecord } from '../../record/record.js'
import type { Difference } from '../../support/difference.js'
import { addressOf, RESPONSES, wasTakenOver } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, marked, prose, table } from './markdown.js'

const MOST_CONFLICTS = 10
const MOST_DRIFT = 15

type Differing = OfStack & { address: string | null; differences?: Difference[] }

const isRefused = ({ response }: Prediction) => response === 'refuse'

/** What apply would run into, refusals first. */
export function predictionSections(predictions: readonly Prediction[]): Section[] {
  const rows = partition(predictions, isRefused).flat().map(conflictRow)
  const conflicts = { title: 'Conflicts ahead', ...table(['Conflict', 'What apply will do'], rows) }
  return partlyFolded({ name: 'conflicts', ...conflicts }, MOST_CONFLICTS, 'conflict')
}

function conflictRow(prediction: Prediction): string[] {
  const { object, found, response, explanation } = prediction
  const subject = marked(isRefused(prediction) ? '❌' : '🔧', code(addressOf(prediction)))
  const state = found === 'exists' ? 'already exists' : `is ${found}`
  const seen = explanation.startsWith(object) ? '' : `<br>${prose(object)} ${state}.`
  return [subject + seen, `**${RESPONSES[response]}**: ${prose(explanation)}`]
}

/** The values that a run changes, or would, on objects that it did not make. */
export function takeoverSections({ failures, predictions }: RunRecord): Section[] {
  const [taken, left] = partition(failures, wasTakenOver)
  const [refused, planned] = partition(predictions, isRefused)
  // A field that is imported and then forced appears in two failures, so remove duplicate rows.
  const tableOf = (entries: Differing[], ...sides: string[]) =>
    table(['Resource', 'Value', ...sides], uniqBy(entries.flatMap(differenceRows), String))
  const takeovers = tableOf([...taken, ...planned], 'Before', 'After')
  const differences = tableOf([...left, ...refused], 'Live', 'Configured')
  return [
    { name: 'takeovers', title: 'Takeovers', ...takeovers },
    { name: 'differences', title: 'How the live objects differ', ...differences },
  ]
}

/** What has changed outside Terraform, which the plan's changes may or may not put back. */
export function driftSections({ plan }: RunRecord): Section[] {
  const rows = (plan?.drift ?? []).flatMap((one) =>
    one.differences?.length
      ? differenceRows(one)
      : [[code(addressOf(one)), one.action === 'delete' ? 'It was deleted.' : 'It was changed.']],
  )
  const values = table(['Resource', 'What', 'Was', 'Is now'], rows)
  const title = 'Changed outside Terraform'
  return partlyFolded({ name: 'drift', title, ...values }, MOST_DRIFT, 'value')
}

function differenceRows({ address, stack, differences = [] }: Differing): string[][] {
  const subject = addressOf({ address: address ?? '', stack })
  return differences.map(({ path, before, after }) =>
    [subject, path, before, after].map((cell) => (cell === null ? '' : code(cell))),
  )
}
