import type { Drift } from '../../record/record.js'
import { addressOf } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, table } from './markdown.js'

const MOST_IN_VIEW = 15

/** What has changed outside Terraform, which the plan's changes may or may not put back. */
export function driftSections(drift: readonly Drift[] = []): Section[] {
  const rows = drift.flatMap((one) => {
    const subject = code(addressOf(one))
    if (!one.differences?.length)
      return [[subject, one.action === 'delete' ? 'It was deleted.' : 'It was changed.']]
    return one.differences.map(({ path, before, after }) => [
      subject,
      ...[path, before, after].map((cell) => (cell === null ? '' : code(cell))),
    ])
  })
  const title = 'Changed outside Terraform'
  return partlyFolded(
    { name: 'drift', title, ...table(['Resource', 'What', 'Was', 'Is now'], rows) },
    MOST_IN_VIEW,
    {
      name: 'more drift',
      noun: 'value',
    },
  )
}
