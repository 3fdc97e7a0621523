import { relativePath, type Settings } from '../settings/settings.js'
import type { Advice } from '../support/advice.js'
import type { Clock } from '../support/clock.js'
import { mapStrings } from '../support/json.js'
import type { Output } from '../terraform/events/events.js'
import {
  REPORT_VERSION,
  type FailureRecord,
  type Notice,
  type RunRecord,
  type Stop,
} from './record.js'
import type { Secrets } from '../secrets/secrets.js'
import type { Transcript } from '../runtime/transcript.js'

type Occurrence = Pick<
  FailureRecord,
  'address' | 'resourceType' | 'class' | 'rule' | 'reason' | 'message' | 'phase' | 'location'
>

/** The fields of a record that hold tf-recover's own names, which no secret can be in. */
const NAMES = new Set([
  ...['address', 'resourceType', 'class', 'rule', 'phase', 'location', 'status', 'recovery'],
  ...['kind', 'level', 'language', 'found', 'response'],
])

/** Builds the record of a run as it goes. Nothing in it is redacted until `record` is called. */
export class Journal {
  readonly failures: FailureRecord[] = []
  readonly facts: Pick<RunRecord, 'engine' | 'providers' | 'plan' | 'predictions'> = {
    engine: null,
    providers: {},
    plan: null,
    predictions: [],
  }
  /** How many times each command has run. */
  readonly runs = { init: 0, plan: 0, apply: 0, test: 0 }
  private readonly notices: Notice[] = []
  private readonly outputs = new Map<string, unknown>()
  private readonly started: number

  constructor(
    private readonly settings: Settings,
    private readonly secrets: Secrets,
    private readonly log: Pick<Transcript, 'info'>,
    private readonly clock: Clock,
  ) {
    this.started = clock.now()
  }

  /** The entry for a failure. One that comes back keeps its entry. */
  failure(occurrence: Occurrence): FailureRecord {
    const { address, rule, phase, message } = occurrence
    const known = this.failures.find(
      (entry) =>
        entry.address === address &&
        entry.rule === rule &&
        entry.phase === phase &&
        (rule !== 'unknown' || entry.message === message),
    )
    if (known) return Object.assign(known, { message, status: 'left' })
    return this.open(occurrence)
  }

  /** A new entry, whatever has failed before. */
  open(occurrence: Occurrence): FailureRecord {
    const entry: FailureRecord = {
      ...occurrence,
      occurrences: 0,
      evidence: [],
      status: 'left',
      recovery: null,
      actions: [],
      seconds: 0,
      refusal: null,
      warning: null,
      nextStep: null,
      lastingFix: null,
    }
    this.failures.push(entry)
    return entry
  }

  /** Notes what was done about a failure, and says so in the log. */
  did(entry: FailureRecord, action: string): void {
    entry.actions.push(action)
    this.log.info(`${entry.address ?? entry.phase}: ${action}`, entry.address)
  }

  /** Marks as recovered the failures that `isOver` picks. */
  recovered(isOver: (entry: FailureRecord) => boolean): void {
    for (const entry of this.failures) {
      if (entry.status === 'left' && isOver(entry)) entry.status = 'recovered'
    }
  }

  notice(level: Notice['level'], text: string): void {
    this.notices.push({ level, text })
    this.log.info(text)
  }

  setOutputs(outputs: Record<string, Output>): void {
    for (const [name, { sensitive, value }] of Object.entries(outputs)) {
      if (sensitive) continue
      // With a part hidden, it would pass for the real value.
      const isSecret = this.secrets.holdsCredential(value) || this.secrets.holdsCopy(name, value)
      if (!isSecret) this.outputs.set(name, value ?? null)
      else this.notice('warning', `The output "${name}" holds a secret, so it is left out.`)
    }
  }

  record(stop: Stop | null): RunRecord {
    const { settings, facts, runs } = this
    const redact = <T>(value: T, address?: string | null) =>
      mapStrings(value, (text) => this.secrets.redact(text, address), NAMES) as T
    const redactAdvice = (advice: Advice | null, address: string | null): Advice | null => {
      if (!advice?.snippet || !address) return redact(advice, address)
      const code = this.secrets.redactSnippet(advice.snippet, address)
      return { ...redact(advice, address), snippet: { ...advice.snippet, code } }
    }
    const failures = this.failures
      .map((entry) => settle(entry, stop))
      .map((entry) => ({
        ...redact(entry, entry.address),
        nextStep: redactAdvice(entry.nextStep, entry.address),
        lastingFix: redactAdvice(entry.lastingFix, entry.address),
      }))
    const recovered = failures.length > 0 ? 'recovered' : 'clean'
    return {
      version: REPORT_VERSION,
      command: settings.command,
      label: settings.label,
      workingDirectory: relativePath(settings.root, settings.directory),
      outcome: stop ? 'failed' : recovered,
      stop: redact(stop, failures.find(({ status }) => status === 'stopped')?.address),
      attempts: runs.test || runs.apply || runs.plan || runs.init,
      startedAt: new Date(this.started).toISOString(),
      seconds: roundSeconds((this.clock.now() - this.started) / 1000),
      ...facts,
      plan: facts.plan && { ...facts.plan, diff: redact(facts.plan.diff) },
      failures,
      predictions: facts.predictions.map((prediction) => ({
        ...redact(prediction, prediction.address),
        nextStep: redactAdvice(prediction.nextStep, prediction.address),
      })),
      notices: redact(this.notices),
      outputs: Object.fromEntries(this.outputs),
    }
  }
}

function settle(entry: FailureRecord, stop: Stop | null): FailureRecord {
  const settled = { ...entry, seconds: roundSeconds(entry.seconds) }
  if (!stop || entry.status === 'recovered') {
    return { ...settled, status: 'recovered', refusal: null, nextStep: null }
  }
  const cut = stop.kind === 'failure' ? 'Another failure ended the run first.' : stop.message
  return { ...settled, refusal: entry.refusal ?? cut }
}

function roundSeconds(seconds: number): number {
  return Math.round(seconds * 10) / 10
}
