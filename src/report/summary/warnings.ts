import type { Warning } from '../../record/record.js'
import { clip } from '../text.js'
import { addressOf } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, codeList, prose } from './markdown.js'

const MOST_IN_VIEW = 5
const LONGEST_DETAIL = 400

/** Terraform's own warnings, failed checks first. */
export function warningSections(warnings: readonly Warning[]): Section[] {
  const items = warnings.toSorted((a, b) => Number(b.isFailedCheck) - Number(a.isFailedCheck)).map(item)
  return partlyFolded({ name: 'warnings', title: 'Warnings', items }, MOST_IN_VIEW, {
    name: 'more warnings',
    noun: 'warning',
  })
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
  const text = detail && `<br>${prose(clip(detail, LONGEST_DETAIL))}`
  return `- ⚠️ ${prose(summary)}${where.length > 0 ? `: ${where.join(', ')}` : ''}${text}`
}
