import { compact, partition } from 'es-toolkit/array'
import type { RunRecord, Warning } from '../../record/record.js'
import { clip } from '../text.js'
import { addressOf, placeOf, warningsToTell } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, codeList, prose } from './markdown.js'

const MOST_IN_VIEW = 5
const LONGEST_DETAIL = 400

/** Terraform's warnings, failed checks first. After a failure, only failed checks are unfolded. */
export function warningSections(record: RunRecord): Section[] {
  const [checks, others] = partition(warningsToTell(record), (one) => one.isFailedCheck)
  const hasFailed =
    record.outcome === 'failed' && !['changes', 'drift'].includes(record.stop?.kind ?? '')
  const most = hasFailed ? Math.min(checks.length, MOST_IN_VIEW) : MOST_IN_VIEW
  const items = [...checks, ...others].map(item)
  return partlyFolded({ name: 'warnings', title: 'Warnings', items }, most, 'warning')
}

function item({ summary, detail, location, addresses, count, stack }: Warning): string {
  const source = placeOf({ location }) ?? stack
  const places = addresses.map((address) => addressOf({ address, stack }))
  const where = compact([
    codeList(places) || (source && code(source)),
    count > Math.max(1, addresses.length) && `${count} places`,
  ])
  const text = detail && `<br>${prose(clip(detail.trim().split('\n\n')[0] ?? '', LONGEST_DETAIL))}`
  return `- ⚠️ ${prose(summary)}${where.length > 0 ? `: ${where.join(', ')}` : ''}${text}`
}
