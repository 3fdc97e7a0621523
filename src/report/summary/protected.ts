// The planned deletes and replacements that deletion protection will refuse.
import type { RunRecord } from '../../record/record.js'
import { addressOf, protectedToTell } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, marked, prose, table } from './markdown.js'

const MOST_ROWS = 10

export function protectedSections(record: RunRecord): Section[] {
  const rows = protectedToTell(record).map((one) => [
    marked(one.isCertain ? '❌' : '⚠️', code(addressOf(one))),
    prose(one.explanation),
  ])
  const section = { title: 'Protected from deletion', ...table(['Resource', 'Why'], rows) }
  return partlyFolded({ name: 'protected', ...section }, MOST_ROWS, 'resource')
}
