import type { InFlight } from '../../record/record.js'
import type { Section } from './layout.js'
import { code, prose, tableHead, tableRow } from './markdown.js'

export function inFlightSection(operations: readonly InFlight[]): Section {
  return {
    name: 'operations in flight',
    head: `### In flight\n\n${tableHead(['Operation', 'What became of it', 'The next run'])}`,
    items: operations.map(({ action, address, fate, next }) =>
      tableRow([`${prose(action)} ${code(address)}`, prose(fate), prose(next)]),
    ),
  }
}
