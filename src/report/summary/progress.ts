// How far an apply has got: what was in flight when it stopped, and its stages.
import type { InFlight, RunRecord, Stage } from '../../record/record.js'
import { addressOf, counts } from '../verdict.js'
import type { Section } from './layout.js'
import { code, codeList, prose, table } from './markdown.js'

const UNPLANNED =
  'These cannot be planned until the changes above are applied, so their values are not shown here.\n\n'

export function inFlightSection(operations: readonly InFlight[]): Section {
  const rows = operations.map((one) => [
    `${prose(one.action)} ${code(addressOf(one))}`,
    prose(one.fate),
    prose(one.next),
  ])
  const columns = ['Operation', 'What became of it', 'The next run']
  return {
    name: 'operations in flight',
    title: 'In flight',
    ...table(columns, rows),
  }
}

/** What each stage of an apply did, and what is still waiting for a later one. */
export function stageSections({ stages, command }: RunRecord): Section[] {
  const applied = command === 'plan' ? [] : stages.map(stageRow)
  const waiting = stages.at(-1)?.deferred.map((one) => [code(one.address), prose(one.reason)])
  const { head, items } = table(['Block', 'Why'], waiting ?? [])
  const intro = command === 'plan' ? UNPLANNED : ''
  const columns = ['Stage', 'Changes', 'Done', 'Left for later']
  return [
    { name: 'stages', title: 'Stages', ...table(columns, applied) },
    { name: 'deferred blocks', title: 'Deferred to a later stage', head: intro + head, items },
  ]
}

function stageRow({ number, done, deferred, ...planned }: Stage): string[] {
  const later = codeList(deferred.map(({ address }) => address)) || '–'
  return [String(number), counts(planned), done ? 'yes' : '**no**', later]
}
