// The lines that Terraform prints with `-json`.
import { z } from 'zod'
import { jsonDiagnostic, toDiagnostic, type Snippet } from '../../diagnose/json-diagnostic.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { isRecord, itemsAt, parseJson, recordOf } from '../../support/json.js'
import { stringifyJson, textAt, tryParseJson, valueAt } from '../../support/json.js'
import type { Invocation } from '../invocation.js'

/** One line of Terraform's output. `raw` is that line as it was written. */
export type UiEvent = { message: string; raw: string } & (
  | { type: 'diagnostic'; diagnostic: Diagnostic; snippet?: Snippet }
  | { type: 'planned_change'; address: string; action: string; reason?: string; imports: boolean }
  | { type: 'change_summary'; counts: z.infer<typeof counts> }
  | { type: 'outputs'; outputs: Record<string, Output> }
  | { type: (typeof HOOKS)[number]; address: string; action: string; time: number; id?: string }
  | ({ type: (typeof ACTION_HOOKS)[number] } & Invocation)
  /** A JSON event that the engine has no use for; `kind` is its `type`. */
  | { type: 'other'; kind: string }
  /** Anything that is not a JSON event: `init`, a plan's diff, a crash. */
  | { type: 'text'; stream: 'stdout' | 'stderr' }
)

export interface Drifted {
  address: string
  action: 'update' | 'delete'
}

const HOOKS = ['apply_start', 'apply_complete', 'apply_errored'] as const
const ACTION_HOOKS = ['action_start', 'action_complete', 'action_errored'] as const

/** The other events of a plan or an apply. They report no work beyond what the hooks above do. */
const INCIDENTAL = new Set([
  ...['version', 'log', 'resource_drift', 'refresh_start', 'refresh_complete', 'apply_progress'],
  ...['provision_start', 'provision_progress', 'provision_complete', 'provision_errored'],
  ...['planned_action_invocation', 'applied_action_invocation', 'action_progress'],
  ...['ephemeral_op_start', 'ephemeral_op_progress', 'ephemeral_op_complete'],
  ...['ephemeral_op_errored', 'ephemeral_action_started', 'ephemeral_action_complete'],
  // From Terraform 1.16. A policy's diagnostic is no error of the command, whatever its severity.
  ...['policy_info', 'policy_diagnostic', 'policy_result'],
  // Sent only if the backend takes over 400 ms.
  ...['state_lock_acquire', 'state_lock_release'],
])

/** `noop` is Terraform checking a resource's conditions, or OpenTofu forgetting a resource. */
const OPERATIONS = ['create', 'read', 'update', 'replace', 'delete', 'noop', 'remove']

const counts = z.object({
  add: z.number(),
  change: z.number(),
  remove: z.number(),
  import: z.number().default(0),
  action_invocation: z.number().default(0),
  operation: z.string(),
})

const output = z.object({ sensitive: z.boolean(), value: z.unknown().optional() })
export type Output = z.infer<typeof output>

const resource = z.object({ addr: z.string() })

const envelope = z.looseObject({
  type: z.string(),
  '@message': z.string().default(''),
  '@timestamp': z.string().optional(),
})

const payloads = z.discriminatedUnion('type', [
  z.object({ type: z.literal('diagnostic'), diagnostic: jsonDiagnostic }),
  z.object({
    type: z.literal('planned_change'),
    change: z.object({
      resource,
      action: z.string(),
      reason: z.string().optional(),
      importing: z.unknown().optional(),
    }),
  }),
  z.object({ type: z.literal('change_summary'), changes: counts }),
  z.object({ type: z.literal('outputs'), outputs: recordOf(output) }),
  z.object({
    type: z.literal(HOOKS),
    hook: z.object({ resource, action: z.string(), id_value: z.string().optional() }),
  }),
  z.object({
    type: z.literal(ACTION_HOOKS),
    hook: z.object({
      action: resource,
      lifecycle: z.object({ resource, trigger_event: z.string() }).optional(),
    }),
  }),
])

/** Turns the lines of one command into events. */
export interface Reader {
  read(line: string, stream: 'stdout' | 'stderr'): UiEvent[]
  /** Any remaining events, which can only be built once the output has ended. */
  end?(): UiEvent[]
}

/** Builds an event in Terraform's `-json` format, for output that did not arrive as one. */
export function eventOf(type: string, message: string, fields: object = {}): UiEvent {
  return parseEvent(stringifyJson({ '@message': message, ...fields, type }))
}

export function textEvent(text: string, stream: 'stdout' | 'stderr' = 'stdout'): UiEvent {
  return { type: 'text', stream, message: text, raw: text }
}

/** Reads one line of a `-json` stream. It never throws: a line that is no event is text. */
export function parseEvent(raw: string): UiEvent {
  const json = raw.startsWith('{') && tryParseJson(raw)
  // Skip the schema for these events: there can be millions, and it is far slower than parsing.
  if (isRecord(json) && typeof json.type === 'string' && INCIDENTAL.has(json.type)) {
    const message = json['@message']
    if (typeof message === 'string') return { message, raw, type: 'other', kind: json.type }
  }
  const head = envelope.safeParse(json)
  if (!head.success) return textEvent(raw)
  const base = { message: head.data['@message'], raw }
  // Only an output's numbers can be too long for a double.
  const event = payloads.safeParse(head.data.type === 'outputs' ? parseJson(raw) : json).data
  if (!event) return { ...base, type: 'other', kind: head.data.type }
  switch (event.type) {
    case 'diagnostic': {
      const snippet = event.diagnostic.snippet ?? undefined
      return { ...base, type: event.type, diagnostic: toDiagnostic(event.diagnostic), snippet }
    }
    case 'planned_change': {
      const { resource, action, reason, importing } = event.change
      const imports = importing !== undefined
      return { ...base, type: event.type, address: resource.addr, action, reason, imports }
    }
    case 'change_summary':
      return { ...base, type: event.type, counts: event.changes }
    case 'outputs':
      return { ...base, type: event.type, outputs: event.outputs }
    case 'action_start':
    case 'action_complete':
    case 'action_errored': {
      const { action, lifecycle: by } = event.hook
      const trigger = by && { address: by.resource.addr, event: by.trigger_event }
      return { ...base, type: event.type, address: action.addr, trigger }
    }
    default: {
      const time = Date.parse(head.data['@timestamp'] ?? '')
      const { resource, action, id_value: id } = event.hook
      return { ...base, type: event.type, address: resource.addr, action, time, id }
    }
  }
}

/** Describes what this release does not understand in an event. Undefined if it understands all. */
export function unknownIn(event: UiEvent): string | undefined {
  if ('time' in event && !OPERATIONS.includes(event.action)) {
    return `the operation "${event.action}" on ${event.address}`
  }
  if (event.type !== 'other') return undefined
  if (!INCIDENTAL.has(event.kind)) return `an event of type "${event.kind}"`
  const format = event.kind === 'version' ? valueAt(tryParseJson(event.raw), 'ui') : undefined
  // Terraform 1.0 calls the format 0.1.0.
  const isKnown = typeof format !== 'string' || /^[01]\./.test(format)
  return isKnown ? undefined : `events in format ${format}`
}

/** The resource address of a `refresh_complete` event. */
export function refreshedIn(event: UiEvent): string | undefined {
  if (event.type !== 'other' || event.kind !== 'refresh_complete') return undefined
  return textAt(tryParseJson(event.raw), 'hook', 'resource', 'addr')
}

/** Whether the event is a plan's list of outputs, and at least one output changes. */
export function changesOutputs(event: UiEvent): boolean {
  if (event.type !== 'outputs') return false
  const outputs = itemsAt(tryParseJson(event.raw), 'outputs')
  return outputs.some((output) => (textAt(output, 'action') ?? 'noop') !== 'noop')
}

/** The resource that a drift event reports as changed outside Terraform. Moves are ignored. */
export function driftedIn(event: UiEvent): Drifted | undefined {
  if (event.type !== 'other' || event.kind !== 'resource_drift') return undefined
  const change = valueAt(tryParseJson(event.raw), 'change')
  const [address, action] = [textAt(change, 'resource', 'addr'), textAt(change, 'action')]
  return address && (action === 'update' || action === 'delete') ? { address, action } : undefined
}

/** Whether the event is a line that a provisioner has printed. */
export function isProvisionerLine(event: UiEvent): boolean {
  return event.type === 'other' && event.kind === 'provision_progress'
}

/** Whether the event is a line of standard error. */
export function isComplaint(event: UiEvent): boolean {
  return event.type === 'text' && event.stream === 'stderr'
}

/** Whether a line began as an event and does not end as one, as when a write fails half-way. */
export function isTorn(event: UiEvent): boolean {
  return event.type === 'text' && event.stream === 'stdout' && event.raw.startsWith('{"@')
}

/** Reads what `output -json` prints. */
export function parseOutputs(text: string): Record<string, Output> {
  return recordOf(output).parse(parseJson(text))
}

/** Reads what `validate -json` prints. */
export function parseValidation(text: string): UiEvent[] {
  const diagnostics = itemsAt(parseJson(text), 'diagnostics')
  return diagnostics.map((diagnostic) => eventOf('diagnostic', '', { diagnostic }))
}
