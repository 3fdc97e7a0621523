import type { FailureRecord, RunRecord, Stop } from '../../record/record.js'
import { textEvent, type UiEvent } from '../../terraform/events/events.js'
import type { ApplyCall } from './call.js'
import { ownEvent, type Heard } from './log.js'

export interface ClosingFacts {
  /** Terraform's own text for the outputs. */
  outputs?: string
  /** The addresses whose objects were patched, and are not in state. */
  leftOut?: readonly string[]
}

/** The last of a call's output: the errors that remain, or one summary of all that was applied. */
export function closingEvents(
  record: RunRecord,
  call: ApplyCall,
  heard: Heard,
  { outputs, leftOut = [] }: ClosingFacts = {},
): UiEvent[] {
  const warnings = [...heard.checks, ...record.failures.flatMap((one) => caveatOf(one, leftOut))]
  if (record.stop) return [...warnings, ...remainingErrors(record.stop, record.failures, heard)]
  const events = [...warnings, ...heard.stderr]
  if (!call.json && !call.planFile && record.plan?.hasChanges === false) {
    const why =
      call.subject === 'destroy'
        ? 'No objects need to be destroyed.'
        : 'Your infrastructure matches the configuration.'
    events.push(textEvent(`No changes. ${why}`))
  }
  events.push(summaryOf(record, call, heard, new Set(leftOut).size))
  if (outputs !== undefined) return [...events, textEvent(`\nOutputs:\n\n${outputs}`)]
  return [...events, heard.outputs ?? outputsOf(record)]
}

/** Warns where a recovery's result differs from a plain apply's, since the test may notice. */
function caveatOf({ address, warning }: FailureRecord, leftOut: readonly string[]): UiEvent[] {
  if (!warning) return []
  if (!leftOut.includes(address ?? '')) return [ownEvent('log', `tf-recover: ${warning}`)]
  const detail = `${warning} A destroy will not remove the keys that were merged into it.`
  return [diagnosticEvent('warning', `tf-recover left an object out of state\n${detail}`, address)]
}

/** A run that succeeds has carried out its first plan, however many applies that took. */
function summaryOf(record: RunRecord, call: ApplyCall, heard: Heard, leftOut: number): UiEvent {
  const { plan, attempts, failures, stages } = record
  const { toAdd = 0, toChange: change = 0, toDestroy: remove = 0 } = plan ?? {}
  const add = toAdd - leftOut
  const { imports, summary } = heard
  const isWhole =
    attempts === 1 && stages.length === 0 && !failures.some(({ phase }) => phase === 'apply')
  if (call.command === 'apply' && isWhole && summary) return summary
  const imported = imports > 0 ? `${imports} imported, ` : ''
  const message =
    call.command === 'destroy'
      ? `Destroy complete! Resources: ${remove} destroyed.`
      : `Apply complete! Resources: ${imported}${add} added, ${change} changed, ${remove} destroyed.`
  const invoked = plan?.changes.filter(({ action }) => action === 'invoke').length || undefined
  const counts = { add, change, import: imports, remove }
  const changes = { ...counts, action_invocation: invoked, operation: call.command }
  const actions = invoked ? ` Actions: ${invoked} invoked.` : ''
  return ownEvent('change_summary', message + actions, { changes })
}

/** For a call whose last step was a repair of state, so that no apply listed the outputs. */
function outputsOf({ outputs: values }: RunRecord): UiEvent {
  const entries = Object.entries(values).map(
    ([name, value]) => [name, { sensitive: false, value }] as const,
  )
  return ownEvent('outputs', `Outputs: ${entries.length}`, { outputs: Object.fromEntries(entries) })
}

function remainingErrors(stop: Stop, failures: FailureRecord[], heard: Heard): UiEvent[] {
  const left = failures.filter(({ status }) => status !== 'recovered')
  const isRecovered = (event: UiEvent) =>
    failures.some((failure) => tells(event, failure)) && !left.some((one) => tells(event, one))
  const told = [...heard.errors.filter((event) => !isRecovered(event)), ...heard.stderr]
  // Failures that Terraform printed no error for, such as a later plan that the guard refused.
  const untold = left.filter((failure) => !told.some((event) => tells(event, failure)))
  const own = untold.map(({ message, address }) => diagnosticEvent('error', message, address))
  const isExplained = left.length > 0 || told.some(({ type }) => type === 'diagnostic')
  return [...told, ...own, ...(isExplained ? [] : [diagnosticEvent('error', stop.message, null)])]
}

function tells(event: UiEvent, { message, address }: FailureRecord): boolean {
  if (event.type === 'text') return event.message.includes(`Error: ${message.split('\n')[0] ?? ''}`)
  if (event.type !== 'diagnostic') return false
  const { summary, address: its = address } = event.diagnostic
  return message.includes(summary) && (address === null || its === address)
}

function diagnosticEvent(
  severity: 'error' | 'warning',
  message: string,
  address: string | null,
): UiEvent {
  const [summary = '', ...detail] = message.split('\n')
  const diagnostic = { severity, summary, detail: detail.join('\n'), address }
  const [label, level] = severity === 'error' ? ['Error', 'error'] : ['Warning', 'warn']
  return ownEvent('diagnostic', `${label}: ${summary}`, { '@level': level, diagnostic })
}
