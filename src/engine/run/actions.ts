// Terraform keeps no record of an action. One that was left out when its resource was made is in no
// later plan, so a person must be told.
import { refuse } from '../../policy/model.js'
import { command } from '../../policy/advice.js'
import type { Advice } from '../../support/advice.js'
import { listSome, shellWord } from '../../support/text.js'
import type { Invocation } from '../../terraform/plan/invocation.js'
import type { ApplyResult } from '../../terraform/stack.js'
import type { StackRun } from '../stack-run.js'
import type { Progress } from '../contract/progress.js'
import type { Failure } from '../failures/failure.js'
import { haltOnAny } from '../failures/halt.js'

export function invokeByHand(invocations: readonly Invocation[]): Advice {
  const text = "No later plan will invoke what is left. Do that with this run's variables:"
  return command(text, invocations.map(invokeCommand).join('\n'))
}

function invokeCommand({ address }: Invocation): string {
  return `terraform apply ${shellWord(`-invoke=${address}`)}`
}

/** An action that failed may have done a part of its work, so it is never tried again. */
export function haltOnFailedActions(
  run: StackRun,
  progress: Progress,
  { invoked }: ApplyResult,
  failures: readonly Failure[],
): void {
  const failed = invoked.filter(({ outcome }) => outcome === 'errored')
  if (failed.length === 0) return
  const stranded = progress.strandedInvocations()
  const refusal = refuse(
    `${listSome(failed.map(({ address }) => address))} failed, and may have done a part of its work.`,
    stranded.length > 0
      ? invokeByHand(stranded)
      : { text: 'Check what it has done. The next run invokes it again.' },
  )
  const unowned = failures.filter(({ address }) => address === null)
  haltOnAny(
    run,
    (unowned.length > 0 ? unowned : failures).map((one) => [one, refusal]),
  )
}

/** For a run that has stopped. */
export function warnOfStrandedActions({ ledger }: StackRun, progress: Progress): void {
  const told = ledger
    .all('failure-stopped')
    .map(({ nextStep }) => nextStep?.snippet?.code ?? '')
    .join('\n')
  for (const invocation of progress.strandedInvocations()) {
    if (told.includes(invokeCommand(invocation))) continue
    ledger.notice(
      'warning',
      `${invocation.address} has not completed, and no later plan will invoke it. ` +
        `Do that with: ${invokeCommand(invocation)}`,
    )
  }
}
