import { occasionalProgress, type Log } from '../../runtime/log.js'
import { formatDuration } from '../../support/text.js'
import { eventOf, type UiEvent } from '../../terraform/events/events.js'
import { renderEvent } from '../../terraform/events/render.js'
import { topicOf } from '../../terraform/events/warnings.js'
import type { ApplyCall } from './call.js'
import type { Stream } from './launcher.js'

type EventOf<Type> = Extract<UiEvent, { type: Type }>

/** Terraform's output that is held back, because it is only final once the whole call is over. */
export interface Heard {
  /** The errors and `apply_errored` events of the latest command that had any. */
  errors: UiEvent[]
  /** The latest command's standard error. */
  stderr: UiEvent[]
  /** The `check` blocks that failed in the latest command. Earlier results are out of date. */
  checks: UiEvent[]
  /** How many objects the first plan imports. */
  imports: number
  summary?: EventOf<'change_summary'>
  /** Undefined unless the apply ended with at least one output. */
  outputs?: EventOf<'outputs'>
}

/** Terraform's line width when output is not a terminal. In colour, the box takes two columns. */
const WIDTHS = { plain: 77, boxed: 75 }

/** An event of tf-recover's own, in the form of Terraform's. */
export function ownEvent(type: string, message: string, fields: object = {}): UiEvent {
  const head = { '@level': 'info', '@module': 'terraform.ui' }
  const time = new Date().toISOString().replace('Z', '000Z')
  return eventOf(type, message, { ...head, '@timestamp': time, ...fields })
}

/**
 * Makes the engine's several commands read as the one that the suite ran. Errors are held back,
 * since one that is recovered must not be taken for a failure by whatever reads the output.
 */
export class ShimLog implements Log {
  readonly isRelayed = true
  readonly heard: Heard = { errors: [], stderr: [], checks: [], imports: 0 }
  private readonly said = new Set<string>()
  private hasApplied = false
  private errorsAreOld = false

  constructor(
    private readonly call: Pick<ApplyCall, 'json' | 'isPlain' | 'flags'>,
    private readonly write: (stream: Stream, text: string) => void,
    private readonly mayWrap: (detail: string) => boolean = () => true,
  ) {}

  output(event: UiEvent): void {
    const { heard } = this
    switch (event.type) {
      case 'text':
        if (event.stream === 'stderr') heard.stderr.push(event)
        else if (!this.call.json) this.say(event)
        break
      case 'diagnostic':
        if (event.diagnostic.severity === 'error') this.hold(event)
        else this.warn(event)
        break
      case 'apply_errored':
        this.hold(event)
        break
      case 'planned_change':
        if (this.ofFirstPlan(event) && event.imports) heard.imports++
        break
      case 'change_summary':
        if (event.counts.operation === 'plan') this.ofFirstPlan(event)
        else heard.summary = event
        break
      case 'outputs':
        if (!heard.summary) this.ofFirstPlan(event)
        else if (Object.keys(event.outputs).length > 0) heard.outputs = event
        break
      case 'apply_start':
        this.hasApplied ||= event.action !== 'read'
        this.say(event)
        break
      case 'apply_complete':
      case 'action_start':
      case 'action_complete':
      case 'action_errored':
        this.say(event)
        break
      case 'other':
        if (event.kind === 'version') this.startCommand(event)
        else if (event.kind === 'resource_drift' || event.kind === 'planned_action_invocation')
          this.ofFirstPlan(event)
        else this.say(event)
    }
  }

  info(text: string): void {
    this.say(ownEvent('log', `tf-recover: ${text}`))
  }

  readonly progress = occasionalProgress(({ waitingFor, elapsedSeconds }) => {
    const elapsed = formatDuration(Math.round(elapsedSeconds))
    this.info(`Waiting for ${waitingFor}... [${elapsed} elapsed]`)
  })

  /** Prints an event in the form, and on the stream, that Terraform would. */
  say(event: UiEvent): void {
    const width = this.call.isPlain ? WIDTHS.plain : WIDTHS.boxed
    const wraps = event.type === 'diagnostic' && this.mayWrap(event.diagnostic.detail)
    const text = this.call.json ? event.raw : renderEvent(event, wraps ? width : undefined)
    const isError = event.type === 'diagnostic' && event.diagnostic.severity === 'error'
    const stream = isError && !this.call.json ? 'stderr' : 'stdout'
    if (text !== undefined) this.write(event.type === 'text' ? event.stream : stream, `${text}\n`)
  }

  private startCommand(version: UiEvent): void {
    this.errorsAreOld = true
    Object.assign(this.heard, { stderr: [], checks: [], summary: undefined })
    this.sayOnce(version)
  }

  private hold(event: UiEvent): void {
    if (this.errorsAreOld) this.heard.errors = []
    this.errorsAreOld = false
    this.heard.errors.push(event)
  }

  private warn(event: EventOf<'diagnostic'>): void {
    // Like `apply -auto-approve`, omit the plan's check results, and show only the final ones.
    const topic = topicOf(event)
    if (topic === 'assertion') this.heard.checks.push(event)
    if (topic === 'assertion' || topic === 'undecided') return
    // Hide warnings about targets that the engine added itself: a test may fail on warnings.
    const hasTargets = this.call.flags.some(({ name }) => name === 'target' || name === 'exclude')
    if (hasTargets || topic !== 'targets') this.sayOnce(event, JSON.stringify(event.diagnostic))
  }

  private ofFirstPlan(event: UiEvent): boolean {
    return !this.hasApplied && this.sayOnce(event)
  }

  private sayOnce(event: UiEvent, key = event.message): boolean {
    if (this.said.has(key)) return false
    this.said.add(key)
    this.say(event)
    return true
  }
}
