import type { FailureRecord, PlanRecord, RunRecord, Stop } from '../record/record.js'
import { formatDuration, plural } from '../support/text.js'

// The words that every rendering of a run shares.

const SUBJECTS: Record<RunRecord['command'], string> = {
  plan: 'Plan',
  apply: 'Apply',
  destroy: 'Destroy',
  test: 'Tests',
  run: 'Tests',
}

/** How the run ended, in a few words that hold nothing from outside. */
export function headline(record: RunRecord): string {
  const { command, stop, plan } = record
  const subject = SUBJECTS[command]
  if (stop) return stopHeadline(subject, stop)
  if (record.outcome === 'recovered') {
    const count = record.failures.filter(({ status }) => status === 'recovered').length
    return `${subject} recovered from ${plural(count, 'failure')}`
  }
  if (command === 'test' || command === 'run') return 'Tests passed'
  if (plan && !plan.hasChanges) return command === 'destroy' ? 'Nothing to destroy' : 'No changes'
  if (plan?.changes[0] && plan.changes.every(({ earlier }) => earlier)) return 'Already applied'
  const { length: stages } = record.stages
  if (command === 'plan' && plan) return `Plan${stages > 0 ? ' of the first stage' : ''}: ${planCounts(plan)}`
  return `${subject} complete${stages > 0 ? `, in ${stages} stages` : ''}`
}

function stopHeadline(subject: string, stop: Stop): string {
  switch (stop.kind) {
    case 'failure':
      return `${subject} failed (${stop.class})`
    case 'cancelled':
      return `${subject} cancelled`
    case 'timeout':
      return `${subject} timed out`
    case 'changes':
      return 'Plan found changes'
    case 'bad-input':
      return 'Bad input'
    case 'internal':
      return `${subject} stopped by an error in tf-recover`
  }
}

export function planCounts({ toAdd, toChange, toDestroy, changes }: PlanRecord): string {
  const actions = changes.filter(({ action }) => action === 'invoke').length
  const invoking = actions > 0 ? `, ${plural(actions, 'action')} to invoke` : ''
  return `${toAdd} to add, ${toChange} to change, ${toDestroy} to destroy${invoking}`
}

/** Such as "2 attempts in 14s"; undefined if nothing ran. */
export function effort({ attempts, seconds }: RunRecord): string | undefined {
  return attempts > 0 ? `${plural(attempts, 'attempt')} in ${formatDuration(seconds)}` : undefined
}

/** What failed: its address, or else the step that it failed in. */
export function subjectOf({ address, resourceType, phase }: FailureRecord): string {
  return address ?? resourceType ?? phase
}

const URGENCY: FailureRecord['status'][] = ['stopped', 'left', 'recovered']

/** The failures that need a person first; then by address, since Terraform's order is chance. */
export function byUrgency(failures: readonly FailureRecord[]): FailureRecord[] {
  // A collator takes milliseconds to load, which a clean run need not spend.
  if (failures.length < 2) return [...failures]
  const collator = new Intl.Collator('en', { numeric: true })
  return failures.toSorted(
    (a, b) =>
      URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) ||
      collator.compare(a.address ?? '', b.address ?? ''),
  )
}
