import type { RunRecord, Warning } from '../../record/record.js'
import { clip } from '../text.js'
import { addressOf, warningsToTell } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, codeList, prose } from './markdown.js'

const MOST_IN_VIEW = 5
const LONGEST_DETAIL = 400

/** Terraform's own warnings, failed checks first. After a failure, only those stay in view. */
export function warningSections(record: RunRecord): Section[] {
  const warnings = warningsToTell(record).toSorted(
    (a, b) => Number(b.isFailedCheck) - Number(a.isFailedCheck),
  )
  const checks = warnings.filter(({ isFailedCheck }) => isFailedCheck).length
  const hasFailed = record.outcome === 'failed' && record.stop?.kind !== 'changes'
  const most = hasFailed ? Math.min(checks, MOST_IN_VIEW) : MOST_IN_VIEW
  const items = warnings.map(item)
  return partlyFolded({ name: 'warnings', title: 'Warnings', items }, most, 'warning')
}

function item({ summary, detail, location, addresses, count, stack }: Warning): string {
  const where = [
    addresses.length > 0
      ? codeList(addresses.map((address) => addressOf({ address, stack })))
      : location
        ? code(`${location.file}:${location.line}`)
        : stack && code(stack),
    count > Math.max(1, addresses.length) && `${count} places`,
  ].filter(Boolean)
  const text = detail && `<br>${prose(clip(detail.trim().split('\n\n')[0] ?? '', LONGEST_DETAIL))}`
  return `- ⚠️ ${prose(summary)}${where.length > 0 ? `: ${where.join(', ')}` : ''}${text}`
}
