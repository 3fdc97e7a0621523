import type { Prediction } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { collapsed, type Section } from './layout.js'
import { code, marked, prose, tableHead, tableRow } from './markdown.js'

const HEAD = tableHead(['Conflict', 'What apply will do'])
const MOST_IN_VIEW = 10

/** What apply would run into, refusals first. */
export function predictionSections(predictions: readonly Prediction[]): Section[] {
  const refuses = ({ response }: Prediction) => Number(response === 'refuse')
  const rows = predictions.toSorted((a, b) => refuses(b) - refuses(a)).map(row)
  const rest = rows.slice(MOST_IN_VIEW)
  return [
    {
      name: 'conflicts',
      head: `### Conflicts ahead\n\n${HEAD}`,
      items: rows.slice(0, MOST_IN_VIEW),
    },
    collapsed(plural(rest.length, 'more conflict'), {
      name: 'more conflicts',
      head: HEAD,
      items: rest,
    }),
  ]
}

function row({ address, object, found, response, explanation }: Prediction): string {
  const subject = marked(response === 'refuse' ? '❌' : '🔧', code(address))
  const state = found === 'exists' ? 'already exists' : `is ${found}`
  const seen = explanation.startsWith(object) ? '' : `<br>${prose(object)} ${state}.`
  return tableRow([subject + seen, `**${response}**: ${prose(explanation)}`])
}
