import type { InFlight } from '../../record/record.js'
import { addressOf } from '../verdict.js'
import type { Section } from './layout.js'
import { code, prose, tableHead, tableRow } from './markdown.js'

export function inFlightSection(operations: readonly InFlight[]): Section {
  return {
    name: 'operations in flight',
    head: `### In flight\n\n${tableHead(['Operation', 'What became of it', 'The next run'])}`,
    items: operations.map(({ action, fate, next, ...place }) =>
      tableRow([`${prose(action)} ${code(addressOf(place))}`, prose(fate), prose(next)]),
    ),
  }
}
