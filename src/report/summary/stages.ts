import type { RunRecord, Stage } from '../../record/record.js'
import { counts } from '../verdict.js'
import type { Section } from './layout.js'
import { code, codeList, prose, tableHead, tableRow } from './markdown.js'

/** What each stage of an apply did, and what is still waiting for a later one. */
export function stageSections({ stages, command }: RunRecord): Section[] {
  const waiting = stages.at(-1)?.deferred ?? []
  const intro =
    command === 'plan'
      ? 'These cannot be planned until the changes above are applied, so their values are not shown here.\n\n'
      : ''
  return [
    {
      name: 'stages',
      head: `### Stages\n\n${tableHead(['Stage', 'Changes', 'Done', 'Left for later'])}`,
      items: command === 'plan' ? [] : stages.map(row),
    },
    {
      name: 'deferred blocks',
      head: `### Deferred to a later stage\n\n${intro}${tableHead(['Block', 'Why'])}`,
      items: waiting.map(({ address, reason }) => tableRow([code(address), prose(reason)])),
    },
  ]
}

function row({ number, done, deferred, ...planned }: Stage): string {
  const later = codeList(deferred.map(({ address }) => address)) || '–'
  return tableRow([String(number), counts(planned), done ? 'yes' : '**no**', later])
}
