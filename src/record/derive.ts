// The report, worked out from a ledger's events and nothing else.
import { compact, union, uniqBy } from 'es-toolkit/array'
import { omit } from 'es-toolkit/object'
import { wordFate } from '../messages/fates.js'
import { reason } from '../messages/reasons.js'
import { lastOfEach } from '../support/groups.js'
import type { EventOf, FailureEvent, FailureRef, LedgerEvent } from './events.js'
import { refusalOf, runsIn } from './ledger.js'
import { byStage, plansOf } from './plans.js'
import {
  INTERRUPT_RULE,
  REPORT_VERSION,
  type FailureRecord,
  type InFlight,
  type Leftover,
  type Notice,
  type RunRecord,
  type Stop,
} from './record.js'
import { stacksOf, totalsOf } from './stacks.js'
import { warningsOf } from './warnings.js'

/** Whether this is an error that an interrupt causes, in Terraform, a provider or a script. */
const isOfInterrupt = ({ rule, message }: EventOf<'failure-seen'>) =>
  /^terraform-(interrupted|provider-crash)$/.test(rule) ||
  /': signal: (killed|interrupt)\. Output/.test(message)
const UNREFUSED = { refusal: null, refusalCode: null, nextStep: null }
const INTERRUPTED: Partial<FailureRecord> = {
  ...UNREFUSED,
  class: 'transient',
  rule: INTERRUPT_RULE,
  status: 'left',
  reason: 'The run was interrupted while this was under way.',
  lastingFix: null,
}

/** A run's record, which is redacted only if the events are. Throws if the run has not ended. */
export function recordOf(events: readonly LedgerEvent[]): RunRecord {
  const start = events.find((event) => event.type === 'run-started')
  const end = events.findLast((event) => event.type === 'run-ended')
  if (!start || !end) throw new Error('The ledger is not that of a whole run.')
  const { stop } = end
  const failures = failuresOf(events).map((entry) => withEnding(entry, stop))
  const parts = byStage(events)
  // The first run of a command in a later stage is not a retry, so it is not counted.
  const runs = (['test', 'apply', 'plan', 'init'] as const).map((phase) =>
    parts.map((part) => runsIn(part, phase)).reduce((sum, more) => sum + Math.max(0, more - 1)),
  )
  const { plan, stages } = plansOf(parts)
  const stacks = stacksOf(events)
  const merged = only(events, 'merge-found').at(-1)?.pullRequest
  const engine = only(events, 'engine-found').at(-1)?.engine ?? null
  const versions = only(events, 'providers-found').flatMap((one) => Object.entries(one.providers))
  const providers = Object.fromEntries(versions)
  const predictions = only(events, 'conflict-predicted').map(({ prediction }) => prediction)
  // A post step may repeat some notices of the main step.
  const told = events.flatMap((event) => noticeOf(event) ?? [])
  const notices = uniqBy(told, ({ text }) => text)
  return {
    version: REPORT_VERSION,
    command: start.command,
    label: start.label,
    ...(start.hidesValues && { hidesValues: true }),
    workingDirectory: start.workingDirectory,
    outcome: stop ? 'failed' : failures.length > 0 ? 'recovered' : 'clean',
    stop,
    attempts: runs.find((count) => count > 0) ?? 0,
    startedAt: new Date(start.at).toISOString(),
    seconds: roundSeconds((end.at - start.at) / 1000),
    ...{ engine, providers, plan, stages, stacks, predictions, failures, notices },
    protectedDeletes: only(events, 'delete-protected').map(({ entry }) => entry),
    warnings: warningsOf(events),
    outputs: Object.fromEntries(only(events, 'output-found').map((one) => [one.name, one.value])),
    inFlight: stop ? inFlightOf(events) : [],
    leftovers: leftoversOf(events),
    unsavedState: unsavedIn(events),
    ...cleanupOf(events),
    ...(merged && { merged }),
    ...totalsOf(stacks, events, start.command === 'run'),
  }
}

function only<T extends LedgerEvent['type']>(events: readonly LedgerEvent[], type: T) {
  return events.filter((event): event is EventOf<T> => event.type === type)
}

const isSuite = (events: readonly LedgerEvent[]) => only(events, 'suite-started').length > 0

/** The paths of unsaved state: the latest for a single stack, or one for each of several stacks. */
function unsavedIn(events: readonly LedgerEvent[]): string | null {
  const since = events.slice(events.findLastIndex(({ type }) => type === 'state-pushed') + 1)
  const offered = only(since, 'state-unsaved').map((one) => one.offered)
  const hasSeveral = isSuite(events) || only(events, 'cleanup-reported').length > 0
  return (hasSeveral ? offered : offered.slice(-1)).filter(Boolean).join('\n') || null
}

function cleanupOf(events: readonly LedgerEvent[]): Pick<RunRecord, 'cleanup'> {
  const latest = new Map(only(events, 'cleanup-reported').map(({ id, entry }) => [id, entry]))
  const cleanup = compact([...latest.values()])
  return cleanup.length > 0 ? { cleanup } : {}
}

/** The notice to show for an event, if there is one. */
export function noticeOf(event: LedgerEvent): Notice | undefined {
  if (event.type === 'notice') return { level: event.level, text: event.text }
  if (event.type !== 'output-withheld') return undefined
  return { level: 'warning', text: `The output "${event.name}" holds a secret, so it is left out.` }
}

/** The operations that the run recorded as in flight, plus any that began and never ended. */
function inFlightOf(events: readonly LedgerEvent[]): InFlight[] {
  const noted = only(events, 'left-in-flight').flatMap(({ operations }) => operations)
  const open = new Map<string, InFlight>()
  for (const event of events) {
    if (event.type === 'command-started' || event.type === 'left-in-flight') open.clear()
    if (event.type === 'operation-ended') open.delete(event.address)
    if (event.type === 'operation-begun' && event.action !== 'read') {
      const { address, action } = event
      open.set(address, { address, action, ...wordFate('under-way') })
    }
  }
  // Keep each address's latest entry, except in a suite, whose stacks may share addresses.
  const all = [...noted, ...open.values()]
  return isSuite(events) ? all : lastOfEach(all, ({ address }) => address)
}

function leftoversOf(events: readonly LedgerEvent[]): Leftover[] {
  const all = only(events, 'leftover-found').map(({ leftover }) => leftover)
  const keyOf = ({ stack, address, leftCode, startedAt }: Leftover) =>
    JSON.stringify([stack, address, leftCode, startedAt])
  return lastOfEach(all, keyOf)
}

function failuresOf(events: readonly LedgerEvent[]): FailureRecord[] {
  const entries = new Map<number, FailureRecord>()
  // A post step reads the last command's errors again, so count each only once for a command.
  const counted = new Set<number>()
  let isInterrupted = false
  const late = new Set<number>()
  for (const event of events) {
    isInterrupted ||= event.type === 'run-interrupted'
    if (event.type === 'command-started') counted.clear()
    if (event.type === 'failure-seen') {
      if (isInterrupted && isOfInterrupt(event)) late.add(event.id)
      if (counted.has(event.id)) continue
      counted.add(event.id)
    }
    if (event.type === 'failure-relayed') entries.set(event.id, event.entry)
    else if ('phase' in event && 'id' in event) {
      const entry = entries.get(event.id) ?? blankEntry(event)
      entries.set(event.id, { ...entry, ...changeOf(event, entry) })
    }
  }
  return [...entries].map(([id, entry]) => (late.has(id) ? { ...entry, ...INTERRUPTED } : entry))
}

function blankEntry({ address, phase }: FailureRef): FailureRecord {
  return {
    ...{ address, resourceType: null, class: 'unknown', rule: '', reason: '', message: '' },
    ...{ phase, location: null, occurrences: 0, evidence: [], status: 'left', recovery: null },
    actions: [],
    actionCodes: [],
    seconds: 0,
    refusal: null,
    refusalCode: null,
    warning: null,
    nextStep: null,
    lastingFix: null,
  }
}

function changeOf(event: FailureEvent, entry: FailureRecord): Partial<FailureRecord> {
  switch (event.type) {
    case 'failure-seen': {
      const { resourceType, rule, reason, message, location, effect } = event
      const seen = { resourceType, class: event.class, rule, reason, message, location }
      const occurrences = entry.occurrences + 1
      return { ...seen, ...(effect && { effect }), occurrences, status: 'left' }
    }
    case 'failure-judged': {
      const { reason, evidence, lastingFix, nextStep = null, forbidsRerun } = event
      const judged = { class: event.class, reason, evidence, lastingFix, nextStep }
      return { ...judged, ...(forbidsRerun && { forbidsRerun }) }
    }
    case 'rerun-forbidden':
      return { forbidsRerun: true }
    case 'stack-named':
      return { stack: event.stack }
    case 'test-named':
      return { test: event.test, evidence: [`It failed in ${event.test}.`, ...entry.evidence] }
    case 'evidence-added':
      return { evidence: union(entry.evidence, event.evidence) }
    case 'differences-found': {
      // Keep the first difference at each path: a patch precedes the import, and saw the old value.
      const all = [...(entry.differences ?? []), ...event.differences]
      return { differences: uniqBy(all, ({ path }) => path) }
    }
    case 'recovery-begun':
      return { recovery: event.recovery }
    case 'step-taken':
      return {
        actions: [...entry.actions, event.text],
        actionCodes: [...entry.actionCodes, event.actionCode],
      }
    case 'time-spent':
      return { seconds: entry.seconds + event.seconds }
    case 'caveat-found': {
      const { warning = entry.warning, lastingFix = entry.lastingFix } = event
      return { warning, lastingFix, ...(event.caution && { caution: event.caution }) }
    }
    case 'failure-recovered':
      return { status: 'recovered' }
    case 'failure-left':
      return { refusal: event.refusal, refusalCode: event.refusalCode, nextStep: null }
    case 'failure-stopped': {
      const { refusal, refusalCode, nextStep } = event
      // Drop the rule's general advice if there is a next step, which knows more and may disagree.
      const isGuess = ['wait-timeout', 'needs-replan', 'permanent'].includes(entry.class)
      const isMoot = isGuess && !entry.lastingFix?.snippet
      const isSaid = entry.lastingFix?.text === nextStep?.text
      const lastingFix = isSaid || (isMoot && nextStep) ? null : entry.lastingFix
      return { status: 'stopped', refusal, refusalCode, nextStep, lastingFix }
    }
  }
}

function withEnding(entry: FailureRecord, stop: Stop | null): FailureRecord {
  const timed = { ...entry, seconds: roundSeconds(entry.seconds) }
  if (!stop || entry.status === 'recovered') {
    return { ...omit(timed, ['caution', 'forbidsRerun']), ...UNREFUSED, status: 'recovered' }
  }
  const cut =
    stop.kind === 'failure' ? reason('another-failure') : reason('run-stopped', stop.message)
  return entry.refusal === null ? { ...timed, ...refusalOf(cut) } : timed
}

function roundSeconds(seconds: number): number {
  return Math.round(seconds * 10) / 10
}
