import { LONGEST_AT_ONCE, type Secrets } from '../secrets/secrets.js'
import {
  childrenOf,
  isRecord,
  mapStrings,
  parseJson,
  stringifyJson,
  valueAt,
} from '../support/json.js'
import { Pacer } from '../support/pacer.js'
import { REDACTED } from '../support/redactor.js'
import { untilAborted } from '../support/until-aborted.js'
import {
  isProvisionerLine,
  parseEvent,
  textEvent,
  type UiEvent,
} from '../terraform/events/events.js'
import type { Log, Progress } from './log.js'

/** Fields that name things rather than quote them. Hiding a word there would only break them. */
const NAMES = new Set([
  ...['type', 'kind', 'stream', 'severity', 'action', 'address', 'operation', 'range'],
  ...['resource', 'previous_resource', 'counts', 'changes', '@level', '@module', '@timestamp'],
])

/** How many characters of each kind of output are still shown after a cancellation. */
const ALLOWANCE = 1 << 19
/** Added to each line's length when it is counted against the allowance. */
const LINE_COST = 100
const DROPPED = 'The run is stopping, so some output is dropped from here on.'

/** How many characters of a provisioner's lines are redacted and written in one go. */
const LONGEST_BATCH = 1 << 15

/** A queued write to the log. It returns a promise only if it must wait, which is rare. */
type Entry = () => unknown

/**
 * All log output goes through this queue. It redacts, and can hold lines back, in order, until the
 * secrets in them are known, so Terraform never waits for the log. It writes in short turns so that
 * signals are handled, and after a cancellation drops output that would delay the report.
 */
export class Transcript {
  private entries: Entry[] = []
  /** The provisioner lines of the last entry, while more may still be added to it. */
  private batch: { lines: string[]; length: number } | undefined
  private writing: Promise<void> | undefined
  /** Two allowances, so that a flood of provisioner output leaves room for Terraform's errors. */
  private readonly allowance = { printed: ALLOWANCE, reported: ALLOWANCE }
  private hasDropped = false

  constructor(
    private readonly log: Log,
    private readonly secrets: Secrets,
    private readonly cancel = new AbortController().signal,
  ) {}

  /** Holds later lines until `work` ends, then shows the events that it resolves to. */
  after(work: Promise<readonly UiEvent[] | undefined>): void {
    const events = work.catch(() => [])
    this.enqueue(async () => {
      for (const event of (await events) ?? []) await this.show(event)
    })
  }

  /** Runs `work` once everything so far has been written, and holds later lines until it ends. */
  inTurn(work: Entry): void {
    this.enqueue(work)
  }

  /** Whether a program reads the log, and may rely on Terraform's own events. */
  get isRelayed(): boolean {
    return this.log.isRelayed === true
  }

  /** Resolves once everything so far has been written. */
  flushed(): Promise<void> {
    const reached = new Promise<void>((resolve) => this.enqueue(resolve))
    return Promise.race([reached, this.writing])
  }

  /** Resolves once the log's reader has taken what was written, or the run is cancelled. */
  async drained(): Promise<void> {
    if (this.log.drained) await untilAborted(this.log.drained(), this.cancel)
  }

  group(title: string): void {
    this.enqueue(() => this.log.group?.(title))
  }

  endGroup(): void {
    this.enqueue(() => this.log.endGroup?.())
  }

  output(event: UiEvent): void {
    const subject = event.type === 'diagnostic' ? event.diagnostic : event
    if ('address' in subject && subject.address) this.secrets.addresses.add(subject.address)
    const isBatched =
      isProvisionerLine(event) && event.raw.length < LONGEST_BATCH && !this.log.isRelayed
    if (isBatched) this.addToBatch(event.message)
    else this.enqueue(() => this.show(event))
  }

  info(text: string, address?: string | null): void {
    this.enqueue(() => this.log.info(this.secrets.redact(text, address)))
  }

  progress(wait: Progress | null): void {
    this.enqueue(() =>
      this.log.progress(wait && { ...wait, waitingFor: this.secrets.redact(wait.waitingFor) }),
    )
  }

  /** Batches a provisioner's lines, since redacting and writing each one separately is slow. */
  private addToBatch(line: string): void {
    if (!this.batch || this.batch.length >= LONGEST_BATCH) {
      const lines: string[] = []
      this.enqueue(() => this.show(textEvent(lines.join('\n'))))
      this.batch = { lines, length: 0 }
    }
    this.batch.lines.push(line)
    this.batch.length += line.length + 1
  }

  private enqueue(entry: Entry): void {
    this.batch = undefined
    this.entries.push(entry)
    this.writing ??= Promise.resolve().then(() => this.write())
  }

  private async write(): Promise<void> {
    const pacer = new Pacer()
    while (this.entries.length > 0) {
      // Reverse and pop, so that written entries can be garbage collected.
      const taken = this.entries.reverse()
      this.entries = []
      this.batch = undefined
      for (let entry = taken.pop(); entry; entry = taken.pop()) {
        const waiting = entry()
        if (waiting instanceof Promise) await waiting
        if (pacer.isDue) await this.drained().then(() => pacer.pause())
      }
    }
    this.writing = undefined
  }

  private show(event: UiEvent): Promise<void> | undefined {
    if (event.raw.length > LONGEST_AT_ONCE) return this.showLong(event)
    if (this.admits(event)) this.log.output(this.redactEvent(event))
    return undefined
  }

  private async showLong(event: UiEvent): Promise<void> {
    const fits = () => !this.cancel.aborted || event.raw.length <= ALLOWANCE
    if (fits()) {
      const content = event.type === 'text' ? event.message : parseJson(event.raw)
      await this.secrets.redactAhead(content, fits)
    }
    // Spreading evaluates the `raw` getter now, while `redactAhead`'s results are still cached.
    if (this.admits(event)) this.log.output({ ...this.redactEvent(event) })
  }

  private admits(event: UiEvent): boolean {
    if (!this.cancel.aborted) return true
    const kind = event.type === 'text' || isProvisionerLine(event) ? 'printed' : 'reported'
    const cost = event.raw.length + LINE_COST
    if (cost <= this.allowance[kind]) {
      this.allowance[kind] -= cost
      return true
    }
    if (!this.hasDropped) this.log.info(DROPPED)
    this.hasDropped = true
    return false
  }

  private redactEvent(given: UiEvent): UiEvent {
    if (quotesNothing(given)) return given
    const event = given.type === 'outputs' ? this.withoutSecretOutputs(given) : given
    // Do not redact outputs for a program, which would take a redacted value for the real one.
    if (given.type === 'outputs' && this.log.isRelayed) return event
    const redact = (text: string) => this.secrets.redact(text)
    if (event.type === 'text') {
      const message = redact(event.message)
      return { ...event, message, raw: message }
    }
    const { raw, ...fields } = event
    const redacted = mapStrings(fields, redact, NAMES) as typeof fields
    return {
      ...redacted,
      // Lazy, because few logs read `raw`, and redacting it is most of the work.
      get raw() {
        return stringifyJson(mapStrings(parseJson(raw), redact, NAMES))
      },
    }
  }

  private withoutSecretOutputs({ raw }: UiEvent): UiEvent {
    const json = parseJson(raw)
    for (const [name, output] of childrenOf(valueAt(json, 'outputs'))) {
      if (!isRecord(output) || output.value === undefined) continue
      if (this.log.isRelayed) {
        // Terraform 1.3 includes sensitive values in this event.
        if (output.sensitive === true) delete output.value
      } else if (this.secrets.holdsCopy(String(name), output.value)) output.value = REDACTED
    }
    return parseEvent(stringifyJson(json))
  }
}

/** These hold only Terraform's own words and numbers, which programs parse. */
function quotesNothing(event: UiEvent): boolean {
  return event.type === 'change_summary' || (event.type === 'other' && event.kind === 'version')
}
