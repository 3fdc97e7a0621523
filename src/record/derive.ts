// The report, worked out from a ledger's events and nothing else.
import { uniqBy } from 'es-toolkit/array'
import { omit } from 'es-toolkit/object'
import { wordFate } from '../messages/fates.js'
import { reason } from '../messages/reasons.js'
import type { EventOf, FailureEvent, FailureRef, LedgerEvent } from './events.js'
import { refusalOf, runsIn } from './ledger.js'
import { withProgress } from './progress.js'
import {
  INTERRUPT_RULE,
  REPORT_VERSION,
  type FailureRecord,
  type InFlight,
  type Notice,
  type PlanRecord,
  type RunRecord,
  type Stop,
} from './record.js'
import { stacksOf, totalsOf } from './stacks.js'
import { byStage, joinPlans, stageOf, withoutRepeats } from './stages.js'
import { warningsOf } from './warnings.js'

/** What an interrupt makes Terraform say, also of a script or a provider that is ended. */
const isOfInterrupt = ({ rule, message }: EventOf<'failure-seen'>) =>
  /^terraform-(interrupted|provider-crash)$/.test(rule) ||
  /': signal: (killed|interrupt)\. Output/.test(message)
const INTERRUPTED = {
  ...({ class: 'transient', rule: INTERRUPT_RULE, status: 'left' } as const),
  ...{
    reason: 'The run was interrupted while this was under way.',
    refusal: null,
    refusalCode: null,
  },
  ...{ nextStep: null, lastingFix: null },
}

/** It is redacted if the events are. Those of a run that has not ended give an error. */
export function recordOf(events: readonly LedgerEvent[]): RunRecord {
  const start = events.find((event) => event.type === 'run-started')
  const end = events.findLast((event) => event.type === 'run-ended')
  if (!start || !end) throw new Error('The ledger is not that of a whole run.')
  const { stop } = end
  const failures = failuresOf(events).map((entry) => withEnding(entry, stop))
  const parts = byStage(events)
  // The first run of each later stage is no retry.
  const runs = (['test', 'apply', 'plan', 'init'] as const).map((phase) =>
    parts.map((part) => runsIn(part, phase)).reduce((sum, more) => sum + Math.max(0, more - 1)),
  )
  const { engine, providers, predictions, notices, outputs } = factsOf(events)
  const plans = parts
    .map(planOf)
    .map((plan, index) => (plan && index > 0 ? withoutRepeats(plan) : plan))
  const stages = parts.flatMap((part, index) => stageOf(part, plans[index] ?? null))
  const plan = plans.reduce((all, next) => (all && next ? joinPlans(all, next) : all))
  const stacks = stacksOf(events)
  return {
    version: REPORT_VERSION,
    command: start.command,
    label: start.label,
    workingDirectory: start.workingDirectory,
    outcome: stop ? 'failed' : failures.length > 0 ? 'recovered' : 'clean',
    stop,
    attempts: runs.find((count) => count > 0) ?? 0,
    startedAt: new Date(start.at).toISOString(),
    seconds: roundSeconds((end.at - start.at) / 1000),
    ...{ engine, providers, plan, stages, stacks, predictions, failures, notices },
    warnings: warningsOf(events),
    outputs: Object.fromEntries(outputs),
    inFlight: stop ? inFlightOf(events) : [],
    unsavedState: unsavedIn(events),
    ...totalsOf(stacks, events, start.command === 'run'),
  }
}

/** A stack has one such file, and the latest counts. Of several stacks, each may have one. */
function unsavedIn(events: readonly LedgerEvent[]): string | null {
  const since = events.slice(events.findLastIndex(({ type }) => type === 'state-pushed') + 1)
  const offered = since.flatMap((event) => (event.type === 'state-unsaved' ? [event.offered] : []))
  const isSuite = events.some(({ type }) => type === 'suite-started')
  return (isSuite ? offered : offered.slice(-1)).filter(Boolean).join('\n') || null
}

/** What an event has to say to people, if it is a notice. */
export function noticeOf(event: LedgerEvent): Notice | undefined {
  if (event.type === 'notice') return { level: event.level, text: event.text }
  if (event.type !== 'output-withheld') return undefined
  return { level: 'warning', text: `The output "${event.name}" holds a secret, so it is left out.` }
}

function factsOf(events: readonly LedgerEvent[]) {
  const facts: Pick<RunRecord, 'engine' | 'providers' | 'predictions'> = {
    engine: null,
    providers: {},
    predictions: [],
  }
  const outputs = new Map<string, unknown>()
  for (const event of events) {
    if (event.type === 'engine-found') facts.engine = event.engine
    if (event.type === 'providers-found') Object.assign(facts.providers, event.providers)
    if (event.type === 'conflict-predicted') facts.predictions.push(event.prediction)
    if (event.type === 'output-found') outputs.set(event.name, event.value)
  }
  // A process that finishes a run finds some of the same things again.
  const notices = events.flatMap((event) => noticeOf(event) ?? [])
  return { ...facts, outputs, notices: uniqBy(notices, ({ text }) => text) }
}

function planOf(events: readonly LedgerEvent[]): PlanRecord | null {
  const plan = events.reduce<PlanRecord | null>((last, event) => {
    if (event.type === 'plan-adopted') return event.plan
    if (event.type === 'plan-cut-short' && last) return { ...last, ...event.listing }
    if (event.type !== 'plan-completed' || !last) return last
    return { ...last, changes: last.changes.map((one) => ({ ...one, done: true })) }
  }, null)
  return plan && withProgress(plan, events)
}

/** As the run summed it up or, if it has not got that far, whatever Terraform has not ended. */
function inFlightOf(events: readonly LedgerEvent[]): InFlight[] {
  const noted = events.flatMap((event) => (event.type === 'left-in-flight' ? event.operations : []))
  const open = new Map<string, InFlight>()
  for (const event of events) {
    if (event.type === 'command-started' || event.type === 'left-in-flight') open.clear()
    if (event.type === 'operation-ended') open.delete(event.address)
    if (event.type === 'operation-begun' && event.action !== 'read') {
      open.set(event.address, {
        address: event.address,
        action: event.action,
        ...wordFate('under-way'),
      })
    }
  }
  // The later word on an address counts, and a suite's stacks may share addresses.
  const isSuite = events.some(({ type }) => type === 'suite-started')
  const all = [...noted, ...open.values()]
  return isSuite ? all : [...new Map(all.map((one) => [one.address, one])).values()]
}

function failuresOf(events: readonly LedgerEvent[]): FailureRecord[] {
  const entries = new Map<number, FailureRecord>()
  // A process that finishes a run reads the errors of the last command again.
  const counted = new Set<number>()
  let isInterrupted = false
  const late = new Set<number>()
  for (const event of events) {
    isInterrupted ||= event.type === 'run-interrupted'
    if (event.type === 'failure-seen' && isInterrupted && isOfInterrupt(event)) late.add(event.id)
    if (event.type === 'command-started') counted.clear()
    if (event.type === 'failure-seen' && counted.has(event.id)) continue
    if (event.type === 'failure-seen') counted.add(event.id)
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
    ...{
      actions: [],
      actionCodes: [],
      seconds: 0,
      refusal: null,
      refusalCode: null,
      warning: null,
      nextStep: null,
      lastingFix: null,
    },
  }
}

function changeOf(event: FailureEvent, entry: FailureRecord): Partial<FailureRecord> {
  switch (event.type) {
    case 'failure-seen': {
      const { resourceType, rule, reason, message, location, effect } = event
      const seen = { resourceType, class: event.class, rule, reason, message, location }
      return {
        ...seen,
        ...(effect && { effect }),
        occurrences: entry.occurrences + 1,
        status: 'left',
      }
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
      return { evidence: [...new Set([...entry.evidence, ...event.evidence])] }
    case 'differences-found':
      // A patch comes before the import, and has the older values.
      return {
        differences: uniqBy(
          [...(entry.differences ?? []), ...event.differences],
          (one) => one.path,
        ),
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
      // A rule's advice is a guess at what the next step knows, and the two may disagree.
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
    return {
      ...omit(timed, ['caution', 'forbidsRerun']),
      status: 'recovered',
      refusal: null,
      refusalCode: null,
      nextStep: null,
    }
  }
  const cut =
    stop.kind === 'failure' ? reason('another-failure') : reason('run-stopped', stop.message)
  return entry.refusal === null ? { ...timed, ...refusalOf(cut) } : timed
}

function roundSeconds(seconds: number): number {
  return Math.round(seconds * 10) / 10
}
