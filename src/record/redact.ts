import type { WordedAdvice } from '../messages/advice.js'
import { mapStrings } from '../support/json.js'
import type { LedgerEvent } from './events.js'
import type { PlanRecord, RunRecord, StackRecord } from './record.js'

/** Both methods leave `address` unredacted. */
export interface Redacting {
  redact(text: string, address?: string | null): string
  redactSnippet(snippet: NonNullable<WordedAdvice['snippet']>, address: string): string
}

/** The fields that hold tf-recover's own names, which no secret can be in. */
const NAMES = new Set([
  ...['address', 'resourceType', 'class', 'rule', 'phase', 'location', 'status', 'recovery'],
  ...['kind', 'level', 'language', 'found', 'response', 'type', 'action', 'next', 'stack'],
  ...[
    'addresses',
    'topic',
    'refusalCode',
    'actionCode',
    'actionCodes',
    'fateCode',
    'explanationCode',
  ],
])

/** Events that need no redaction: they quote nothing, were already checked, or are never shown. */
const VERBATIM = new Set<LedgerEvent['type']>([
  ...(['run-started', 'engine-found', 'providers-found', 'plan-cut-short'] as const),
  ...(['operation-begun', 'operation-ended', 'action-begun', 'action-ended'] as const),
  ...(['output-found', 'object-seen', 'deletion-awaited', 'import-planned'] as const),
  ...(['process-started', 'suite-started', 'command-started', 'contract-made'] as const),
  ...(['lock-left', 'state-unsaved', 'stage-planned', 'plans-filed', 'state-write-begun'] as const),
  ...(['journal-opened', 'journal-plan', 'apply-begun', 'leftover-found'] as const),
  ...([
    'leftover-moved',
    'leftovers-covered',
    'leftovers-closed',
    'leftover-state-closed',
  ] as const),
])

interface Part {
  address?: string | null
  nextStep?: WordedAdvice | null
  lastingFix?: WordedAdvice | null
  caution?: WordedAdvice
}

export function redactEvent(event: LedgerEvent, secrets: Redacting): LedgerEvent {
  const part = <T extends object>(one: T) => redactPart(one, secrets)
  if (event.type === 'plan-adopted') return { ...event, plan: redactPlan(event.plan, secrets) }
  if (event.type === 'stack-reported') return { ...event, stack: redactStack(event.stack, secrets) }
  if (event.type === 'warning-relayed') return { ...event, warning: part(event.warning) }
  if (event.type === 'failure-relayed') return { ...event, entry: part(event.entry) }
  if (event.type === 'delete-protected') return { ...event, entry: part(event.entry) }
  if (event.type === 'cleanup-reported')
    return { ...event, entry: event.entry && part(event.entry) }
  if (event.type === 'warnings-given') return { ...event, warnings: event.warnings.map(part) }
  if (event.type === 'conflict-predicted') return { ...event, prediction: part(event.prediction) }
  if (event.type === 'run-ended' && event.stop) {
    const message = secrets.redact(event.stop.message, event.address)
    return { ...event, stop: { ...event.stop, message } }
  }
  return VERBATIM.has(event.type) ? event : part(event)
}

export function redactRecord(record: RunRecord, secrets: Redacting): RunRecord {
  const { stop, plan, failures, predictions, notices, inFlight } = record
  const each = <T extends object>(parts: T[]) => parts.map((part) => redactPart(part, secrets))
  const { address } = failures.find(({ status }) => status === 'stopped') ?? {}
  return {
    ...record,
    stop: stop && { ...stop, message: secrets.redact(stop.message, address) },
    plan: plan && redactPlan(plan, secrets),
    stacks: record.stacks.map((stack) => redactStack(stack, secrets)),
    failures: each(failures),
    predictions: each(predictions),
    protectedDeletes: each(record.protectedDeletes),
    warnings: each(record.warnings),
    notices: each(notices),
    inFlight: each(inFlight),
    ...(record.cleanup && { cleanup: each(record.cleanup) }),
  }
}

function redactStack(stack: StackRecord, secrets: Redacting): StackRecord {
  const { stop, plan, warnings } = stack
  return {
    ...stack,
    ...(warnings && { warnings: warnings.map((one) => redactPart(one, secrets)) }),
    stop: stop && { ...stop, message: secrets.redact(stop.message) },
    plan: plan && redactPlan(plan, secrets),
  }
}

function redactPlan(plan: PlanRecord, secrets: Redacting): PlanRecord {
  const drift = plan.drift?.map((one) => redactPart(one, secrets))
  return { ...plan, diff: plan.diff && secrets.redact(plan.diff), ...(drift && { drift }) }
}

function redactPart<T extends object>(part: T, secrets: Redacting): T {
  const { address, ...advice }: Part = part
  const redacted = mapStrings(part, (text) => secrets.redact(text, address), NAMES) as T & Part
  const restore = (from?: WordedAdvice | null, to?: WordedAdvice | null) => {
    if (from && to) to.code = from.code
    if (from?.snippet && to?.snippet && address)
      to.snippet.code = secrets.redactSnippet(from.snippet, address)
  }
  for (const key of ['nextStep', 'lastingFix', 'caution'] as const) {
    restore(advice[key], redacted[key])
    restore(advice[key]?.alternative, redacted[key]?.alternative)
  }
  return redacted
}
