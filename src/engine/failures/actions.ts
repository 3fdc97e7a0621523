// Terraform keeps no record of actions. If one is skipped when its resource is applied, no later
// plan invokes it, so the user must be told.
import { advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { refuse } from '../../policy/model.js'
import type { Run } from '../../runtime/runtime.js'
import type { Invocation } from '../../terraform/invocation.js'
import type { ApplyResult } from '../../terraform/stack.js'
import type { Progress } from '../contract/progress.js'
import type { Failure } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { wordFor } from './enter.js'
import { haltOnAll } from './halt.js'

/** Returns the actions' addresses for a next step, and suppresses their separate warning. */
export function nameActions({ ledger }: Run, invocations: readonly Invocation[]): string[] {
  for (const { address } of invocations) ledger.append({ type: 'action-named', address })
  return invocations.map(({ address }) => address)
}

/** An action that failed may have done a part of its work, so it is never tried again. */
export function haltOnFailedActions(
  run: StackRun,
  progress: Progress,
  { invoked }: ApplyResult,
  failures: readonly Failure[],
): void {
  const failed = invoked.flatMap(({ address, outcome }) => (outcome === 'errored' ? address : []))
  if (failed.length === 0 || failures.length === 0) return
  const stranded = nameActions(run, progress.strandedInvocations())
  const nextStep = stranded.length > 0 ? advice('invoke-by-hand', stranded) : advice('check-action')
  const unowned = failures.filter(({ address }) => address === null)
  const refusal = refuse(reason('action-failed', failed), nextStep)
  haltOnAll(run, unowned.length > 0 ? unowned : failures, refusal)
}

/** When a run has stopped, warns of the actions that no later plan will invoke. */
export function warnOfStrandedActions(run: StackRun, progress: Progress): void {
  const named = run.ledger.addressesIn('action-named')
  for (const { address } of progress.strandedInvocations()) {
    if (named.includes(address)) continue
    const command = wordFor(run, advice('invoke-by-hand', [address])).snippet?.code ?? ''
    run.ledger.notice(
      'warning',
      `${address} has not completed, and no later plan will invoke it. Invoke it with: ${command}`,
    )
  }
}
