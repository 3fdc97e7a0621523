// Reads the plan, the warnings and the errors of a call that went straight to Terraform.
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { LogReader, readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { describeChanges } from '../../engine/contract/describe.js'
import { mayShowCopies } from '../../platforms/traits.js'
import type { Drift, PlanRecord, Warning } from '../../record/record.js'
import { foldWarnings } from '../../record/warnings.js'
import { relativePath } from '../../settings/settings.js'
import { changesOutputs, parseEvent } from '../../terraform/events/events.js'
import { topicOf } from '../../terraform/events/warnings.js'
import { Announcements, type ListedChange } from '../../terraform/plan/listing.js'
import { configOf } from '../exchange/place.js'
import type { CallSettings } from '../exchange/settings.js'
import type { ReadError } from '../writes.js'

const HEADS: [RegExp, ListedChange['action']][] = [
  [/^will be created/, 'create'],
  [/^will be updated in-place/, 'update'],
  [/^will be destroyed/, 'delete'],
  [/^(is tainted, so|must be replaced|will be replaced)/, 'replace'],
  [/^will be read during apply/, 'read'],
  [/^will be imported/, 'import'],
  [/^has moved to/, 'move'],
  [/^will (no longer be managed|be removed from)/, 'forget'],
]
const HEAD = /^ {1,2}# ((?:[^\s"(]|"(?:[^"\\]|\\.)*")+) (?:\(deposed object \w+\) )?(.+)$/gm
const COUNTS = /^(?:Plan:|(?:Apply|Destroy) complete! Resources:) (.+)$/m
const DIFF =
  /^(?:\w+ will perform the following actions|Changes to Outputs):$[^]*?(?=^(?:─{20}|Warning: |╷|Do you want|\S+: \w+ing\.\.\.)|$(?![^]))/m

/** Undefined if it holds no plan. */
export function readPrintedPlan(printed: string, withValues: boolean): PlanRecord | undefined {
  if (printed.startsWith('{')) return readEvents(printed)
  const text = stripVTControlCharacters(printed)
  const [, counts] = COUNTS.exec(text) ?? []
  const [diff = ''] = DIFF.exec(text) ?? []
  const isRefresh = /^This is a refresh-only plan/m.test(text)
  if (counts === undefined && !diff && !isRefresh && !/^No changes\./m.test(text)) return undefined
  const count = (word: RegExp) => Number(word.exec(counts ?? '')?.[1] ?? 0)
  const listing = [...diff.matchAll(HEAD)].flatMap(([, address = '', words = '']) => {
    const [, action] = HEADS.find(([pattern]) => pattern.test(words)) ?? []
    return action ? { address, action } : []
  })
  const drift = [...text.matchAll(HEAD)].flatMap(([, address = '', words = '']): Drift[] =>
    /^has (changed|been deleted)$/.test(words)
      ? [{ address, action: words === 'has changed' ? 'update' : 'delete' }]
      : [],
  )
  // Hide a diff that may show secrets: without plan JSON, a provider's copies cannot be found.
  const isPlain = withValues && !diff.includes('sensitive') && !mayShowCopies(diff)
  return {
    ...describeChanges(listing),
    toAdd: count(/(\d+) (?:to )?add/),
    toChange: count(/(\d+) (?:to )?change/),
    toDestroy: count(/(\d+) (?:to )?destroy/),
    ...(drift.length > 0 && { drift }),
    hasChanges: diff !== '' || isRefresh || /[1-9]/.test(counts ?? ''),
    diff: isPlain && diff ? diff.trim() : null,
    file: null,
  }
}

function readEvents(printed: string): PlanRecord | undefined {
  const events = printed.split('\n').map(parseEvent)
  const announcements = new Announcements()
  for (const event of events) announcements.observe(event)
  const counts = events.find((event) => event.type === 'change_summary')?.counts
  if (!counts) return undefined
  const { add: toAdd, change: toChange, remove: toDestroy } = counts
  const hasChanges =
    toAdd + toChange + toDestroy > 0 ||
    events.some((event) => event.type === 'planned_change' || changesOutputs(event))
  const { changes } = describeChanges(announcements.listing ?? [])
  return { changes, toAdd, toChange, toDestroy, hasChanges, diff: null, file: null }
}

export function readPrintedWarnings(printed: string, settings: CallSettings): Warning[] {
  const warnings = diagnosticsIn(printed).filter(({ severity }) => severity === 'warning')
  return foldWarnings(
    warnings.flatMap((diagnostic) => {
      const { summary, address } = diagnostic
      const topic = topicOf({ diagnostic })
      if (topic === 'undecided') return []
      // This call's secrets are unknown, so keep only a check's detail. A provider's may quote one.
      const [detail = ''] = topic === 'assertion' ? diagnostic.detail.split('\n\n') : []
      return { summary, detail, address, topic, location: locationOf(diagnostic, settings) }
    }),
  )
}

function diagnosticsIn(printed: string): Diagnostic[] {
  if (!printed.startsWith('{')) return readDiagnostics(printed)
  const events = printed.split('\n').map(parseEvent)
  return events.flatMap((event) => (event.type === 'diagnostic' ? event.diagnostic : []))
}

function locationOf({ range }: Diagnostic, { root, stack }: CallSettings): Warning['location'] {
  if (!range) return null
  if (stack.isUnit) return configOf(stack.home, root)
  return { ...range, file: relativePath(root, path.resolve(stack.home, range.file)) }
}

export async function readPrintedErrors(printed: string): Promise<ReadError[]> {
  // Import the rules lazily: they take longer to load than many calls take to run.
  const classify = (await import('../../diagnose/classify.js')).createClassifier()
  const reader = new LogReader(undefined, { splitsWhenUnsure: true })
  for (const line of printed.split(/\r?\n/)) reader.push(line)
  return reader.end().map((one) => ({ ...one, ...classify(one.diagnostic, one.circumstances) }))
}
