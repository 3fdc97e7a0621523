import type { Cleanup, RunRecord } from '../../record/record.js'
import { cleanupLabel } from '../verdict.js'
import type { Section } from './layout.js'
import { code, codeList, fenced, marked, prose, table } from './markdown.js'

const MOST_LISTED = 20

const STATUSES: Record<Cleanup['status'], string> = {
  destroyed: marked('✅', 'destroyed'),
  left: marked('❌', 'left'),
  unfinished: marked('⏳', 'unfinished'),
  untouched: marked('⏭️', 'not touched'),
}

/** What `cleanup` has done to each stack, and then how to destroy what it has left. */
export function cleanupSections(record: RunRecord): Section[] {
  const { cleanup = [] } = record
  const rows = cleanup.map((one) => [
    code(cleanupLabel(one, record)),
    STATUSES[one.status],
    codeList(one.destroyed, MOST_LISTED),
    codeList(one.left, MOST_LISTED),
    prose(one.refusal ?? ''),
  ])
  const steps = cleanup.flatMap((one) => {
    if (!one.nextStep) return []
    const { text, snippet } = one.nextStep
    const paste = snippet ? `\n${fenced(snippet.code, snippet.language)}\n` : ''
    return `${code(cleanupLabel(one, record))}<br>${prose(text)}\n${paste}`
  })
  const columns = ['Stack', 'Outcome', 'Destroyed', 'Left', 'Why']
  return [
    { name: 'cleanups', title: 'Cleanup', ...table(columns, rows) },
    { name: 'cleanups', items: steps },
  ]
}
