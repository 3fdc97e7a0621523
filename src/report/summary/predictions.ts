import type { Prediction } from '../../record/record.js'
import { addressOf } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, marked, prose, tableHead, tableRow } from './markdown.js'

const HEAD = tableHead(['Conflict', 'What apply will do'])
const MOST_IN_VIEW = 10

/** What apply would run into, refusals first. */
export function predictionSections(predictions: readonly Prediction[]): Section[] {
  const refuses = ({ response }: Prediction) => Number(response === 'refuse')
  const rows = predictions.toSorted((a, b) => refuses(b) - refuses(a)).map(row)
  return partlyFolded(
    { name: 'conflicts', title: 'Conflicts ahead', head: HEAD, items: rows },
    MOST_IN_VIEW,
    {
      name: 'more conflicts',
      noun: 'conflict',
    },
  )
}

function row(prediction: Prediction): string {
  const { object, found, response, explanation } = prediction
  const subject = marked(response === 'refuse' ? '❌' : '🔧', code(addressOf(prediction)))
  const state = found === 'exists' ? 'already exists' : `is ${found}`
  const seen = explanation.startsWith(object) ? '' : `<br>${prose(object)} ${state}.`
  return tableRow([subject + seen, `**${response}**: ${prose(explanation)}`])
}
