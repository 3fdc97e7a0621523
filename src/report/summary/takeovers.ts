import type { RunRecord } from '../../record/record.js'
import type { Difference } from '../../support/difference.js'
import { wasTakenOver } from '../takeover.js'
import { addressOf } from '../verdict.js'
import type { Section } from './layout.js'
import { code, tableHead, tableRow } from './markdown.js'

interface Entry {
  address: string | null
  stack?: string
  differences?: Difference[]
}

/** The values that a run changes, or would, on objects that it did not make. */
export function takeoverSections({ failures, predictions }: RunRecord): Section[] {
  const [taken, refused] = [true, false].map((isTaken): Entry[] => [
    ...failures.filter((failure) => wasTakenOver(failure) === isTaken),
    ...predictions.filter(({ response }) => (response !== 'refuse') === isTaken),
  ])
  return [
    table('takeovers', 'Takeovers', ['Before', 'After'], taken),
    table('differences', 'How the live objects differ', ['Live', 'Configured'], refused),
  ]
}

function table(
  name: Section['name'],
  title: string,
  sides: string[],
  entries: Entry[] = [],
): Section {
  const rows = entries.flatMap(({ address, stack, differences = [] }) =>
    differences.map(({ path, before, after }) =>
      [addressOf({ address: address ?? '', stack }), path, before, after].flatMap(
        (cell) => cell ?? [],
      ),
    ),
  )
  const columns = ['Resource', 'Value', ...sides].slice(0, rows[0]?.length)
  return {
    name,
    head: `### ${title}\n\n${tableHead(columns)}`,
    // A field that is imported and then forced is in two failures.
    items: [...new Set(rows.map((row) => tableRow(row.map(code))))],
  }
}
