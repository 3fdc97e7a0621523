import {
  INTERRUPT_RULE,
  type Cleanup,
  type FailureRecord,
  type Leftover,
  type OfStack,
  type PlanRecord,
  type Prediction,
  type ProtectedDelete,
  type RunRecord,
  type StackRecord,
  type Warning,
} from '../record/record.js'
import type { Progress } from '../runtime/log.js'
import { CANCELLED } from '../runtime/stopping.js'
import { formatDuration, listSome, plural } from '../support/text.js'
import { stopHeadline } from './stop-headline.js'

// The words that every rendering of a run shares.

const SUBJECTS: Record<RunRecord['command'], string> = {
  plan: 'Plan',
  apply: 'Apply',
  destroy: 'Destroy',
  test: 'Tests',
  run: 'Script',
}

export const ENGINES = { terraform: 'Terraform', tofu: 'OpenTofu' }

/** What apply will do about a conflict. */
export const RESPONSES: Record<Prediction['response'], string> = {
  ...{ wait: 'wait', import: 'import', patch: 'patch', untaint: 'untaint', unlock: 'unlock' },
  ...{ 'push-state': 'push state', replan: 'plan again', refuse: 'stop' },
}

/** How the run ended, in a few words. It quotes no outside text, so it needs no escaping. */
export function headline(record: RunRecord): string {
  const { stop, plan, stacks } = record
  const command = commandOf(record)
  const subject = SUBJECTS[command]
  if (stop) {
    const cause = record.failures.find(
      (one) => one.status === 'stopped' && stop.kind === 'failure' && one.class === stop.class,
    )
    // The script itself failed, so do not blame the last Terraform command that it ran.
    if (record.isScript && cause?.nextStep?.code === 'read-test-output')
      return 'Script failed, with no error from Terraform'
    return stopHeadline(subject, stop, cause)
  }
  const failed = failedStacks(record)
  if (failed > 0 && record.isScript)
    return `Script succeeded, but ${plural(failed, 'stack')} failed`
  if (failed > 0) return `${subject} complete, but ${plural(failed, 'unit')} failed`
  const isOfUnits = stacks.length > 0 || (plan !== null && !record.engine)
  if (isOfUnits && stacks.every(({ outcome }) => outcome === 'skipped')) {
    return `No unit ran, so nothing was ${command === 'plan' ? 'planned' : 'applied'}`
  }
  if (record.outcome === 'recovered') {
    const count = record.failures.filter(({ status }) => status === 'recovered').length
    return `${subject} recovered from ${plural(count, 'failure')}`
  }
  if (command === 'test') return 'Tests passed'
  if (command === 'plan' && plan?.drift && !plan.hasChanges)
    return `No changes to apply, but ${describeDrift(plan)}`
  if (plan && !plan.hasChanges) return command === 'destroy' ? 'Nothing to destroy' : 'No changes'
  if (plan?.changes[0] && plan.changes.every(({ earlier }) => earlier)) return 'Already applied'
  const stages = record.stages.length
  const scope = stages > 0 ? 'Plan of the first stage' : 'Plan'
  if (command === 'plan' && plan) return `${scope}: ${planCounts(plan)}`
  const totals = stacks.length > 0 && plan ? `: ${planCounts(plan)}` : ''
  return `${subject} complete${stages > 0 ? `, in ${stages} stages` : ''}${totals}`
}

/**
 * How many stacks failed although the script or Terragrunt carried on. It is 0 for a test suite,
 * which may have expected the failure.
 */
export function failedStacks({ command, isScript, stacks }: RunRecord): number {
  return (isScript ?? command !== 'run') ? stacks.filter(({ stop }) => stop).length : 0
}

/** The command to report: `test` for a suite, and for a script its one command, or else `run`. */
export function commandOf({ command, stacks, isScript }: RunRecord): RunRecord['command'] {
  if (command !== 'run') return command
  if (!isScript) return 'test'
  const [first = command, other] = new Set(stacks.map((one) => one.command))
  return other ? command : first
}

export function counts(of: Pick<PlanRecord, 'toAdd' | 'toChange' | 'toDestroy'>): string {
  return `${of.toAdd} to add, ${of.toChange} to change, ${of.toDestroy} to destroy`
}

export function describeDrift({ drift = [] }: PlanRecord): string {
  return `${plural(drift.length, 'object has', 'objects have')} changed outside Terraform`
}

export function planCounts(plan: PlanRecord): string {
  const count = (kind: string) => plan.changes.filter(({ action }) => action === kind).length
  const [imports, actions] = [count('import'), count('invoke')]
  const importing = imports > 0 ? `${imports} to import, ` : ''
  const invoking = actions > 0 ? `, ${plural(actions, 'action')} to invoke` : ''
  return importing + counts(plan) + invoking
}

/** Such as "2 attempts in 14s"; undefined if nothing ran. */
export function effort({ attempts, seconds }: RunRecord): string | undefined {
  return attempts > 0 ? `${plural(attempts, 'attempt')} in ${formatDuration(seconds)}` : undefined
}

export function describeWait({ waitingFor, elapsedSeconds, remainingSeconds }: Progress): string {
  const elapsed = formatDuration(Math.round(elapsedSeconds))
  const remaining = formatDuration(Math.max(0, Math.ceil(remainingSeconds)))
  return `Waiting for ${waitingFor}... [${elapsed} elapsed, up to ${remaining} more]`
}

/** What failed: its address or its block, or else its stack or the step that it failed in. */
export function subjectOf(failure: FailureRecord): string {
  const { address, location, resourceType, phase, stack } = failure
  const own = address ?? location?.block ?? resourceType
  // The `test` phase also covers scripts, so say "command" unless a test is known.
  const step = phase === 'test' && failure.test === undefined ? 'command' : phase
  return own === null ? (stack ?? step) : addressOf({ address: own, stack })
}

/** Such as `infra/main.tf:12`. The digests in the path of Terragrunt's copy tell a reader nothing. */
export function placeOf({ location }: Pick<FailureRecord, 'location'>): string | undefined {
  const file = location?.file.replace(/(?<=\.terragrunt-cache\/)[^/]+\/[^/]+/, '…')
  return location ? `${file ?? ''}:${location.line}` : undefined
}

export function subjectOfLeftover({ address, stack }: Leftover): string {
  return address === null ? (stack ?? 'The stack') : addressOf({ address, stack })
}

/** The address prefixed with its stack, in the form that `adopt` and `keep` accept. */
export function addressOf({ address, stack = '.' }: { address: string } & OfStack): string {
  return stack === '.' ? address : `${stack}:${address}`
}

/** Whether the differences were written to the object. A patch stays even if the run stops. */
export function wasTakenOver({ status, recovery, actions }: FailureRecord): boolean {
  return status !== 'stopped' || (recovery === 'patch' && actions.length > 0)
}

/** Whether the failures already explain why the run stopped. */
export function isExplained({ stop, failures }: RunRecord): boolean {
  if (stop?.kind !== 'failure' || stop.code === 'cleanup-incomplete') return false
  return failures.some(({ status }) => status === 'stopped')
}

/** Whether the stop's message would only repeat the headline or the failures. */
export function isSaidElsewhere(record: RunRecord): boolean {
  return record.stop?.message === CANCELLED.message || isExplained(record)
}

/** The failures to show, most urgent first. An interrupt's are shown as work in flight. */
export function failuresToTell({ failures, inFlight }: RunRecord): FailureRecord[] {
  const told = new Set(inFlight.map(addressOf))
  const isInFlight = (one: FailureRecord) =>
    one.rule === INTERRUPT_RULE && (one.address === null || told.has(subjectOf(one)))
  return byUrgency(failures.filter((one) => !isInFlight(one)))
}

/** The warnings to show. Those only about failed resources are omitted, except deprecations. */
export function warningsToTell({ warnings, failures }: RunRecord): Warning[] {
  const failed = new Set(failures.map(subjectOf))
  return warnings.filter(
    ({ summary, addresses, stack }) =>
      addresses.length === 0 ||
      /deprecat/i.test(summary) ||
      addresses.some((address) => !failed.has(addressOf({ address, stack }))),
  )
}

/** A note on why a stack failed or was skipped, or what its plan assumes. May be empty. */
export function stackNotes(stack: StackRecord, { failures }: RunRecord): string {
  const { name, outcome, stop, blockedBy, mockedBy, awaits } = stack
  const isTold = failures.some((one) => one.status === 'stopped' && (one.stack ?? '.') === name)
  if (stop && stop.kind !== 'cancelled' && !isTold) return stop.message
  if (stack.isExcluded) return 'Terragrunt has excluded it.'
  if (blockedBy.length > 0) return `It was not run, because ${listSome(blockedBy, 3)} failed.`
  if (outcome === 'skipped') return 'It was not started.'
  if (mockedBy.length > 0) return `Its plan uses the mock outputs of ${listSome(mockedBy, 3)}.`
  if (awaits.length === 0) return ''
  return `The outputs of ${listSome(awaits, 3)} may change during the apply. If they do, this unit is planned again or stopped.`
}

const URGENCY: FailureRecord['status'][] = ['stopped', 'left', 'recovered']

/** Failures that need a person first, then by address, since Terraform's order is arbitrary. */
function byUrgency(failures: readonly FailureRecord[]): FailureRecord[] {
  // A collator takes milliseconds to load, which a clean run need not spend.
  if (failures.length < 2) return [...failures]
  const collator = new Intl.Collator('en', { numeric: true })
  return failures.toSorted(
    (a, b) =>
      URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) ||
      collator.compare(a.stack ?? '', b.stack ?? '') ||
      collator.compare(a.address ?? '', b.address ?? ''),
  )
}

export function stackLabel(name: string, { workspace }: { workspace?: string }): string {
  return workspace === undefined ? name : `${name} (${workspace})`
}

/** A cleaned-up stack's label, relative to `working-directory` as elsewhere in the report. */
export function cleanupLabel(
  { stack: directory, workspace, test }: Cleanup,
  { workingDirectory }: RunRecord,
) {
  const base = `${workingDirectory}/`
  const stack = directory.startsWith(base) ? directory.slice(base.length) : directory
  const details = [workspace === 'default' ? [] : workspace, test ?? []].flat()
  return details.length > 0 ? `${stack} (${details.join(', ')})` : stack
}

/** What `cleanup` has done to a stack, in a few sentences. */
export function describeCleanup({ destroyed, left, refusal }: Cleanup): string {
  return [
    destroyed.length > 0 ? `Destroyed ${listSome(destroyed, 20)}.` : [],
    left.length > 0 ? `Left ${listSome(left, 20)}.` : [],
    refusal ?? [],
  ]
    .flat()
    .join(' ')
}

export function byName(a: StackRecord, b: StackRecord): number {
  return a.name.localeCompare(b.name, 'en', { numeric: true })
}

/** The protected deletes to show: all for a plan, and otherwise those that explain a failure. */
export function protectedToTell({
  command,
  protectedDeletes,
  failures,
}: RunRecord): ProtectedDelete[] {
  if (command === 'plan') return protectedDeletes
  const stopped = new Set(
    failures.flatMap(({ status, address, stack }) =>
      status === 'stopped' && address ? addressOf({ address, stack }) : [],
    ),
  )
  return protectedDeletes.filter((one) => stopped.has(addressOf(one)))
}
