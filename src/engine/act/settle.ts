// Takes the mark of a dead operation off an object, so that its provider can go on with it.
import { refuse } from '../../policy/model.js'
import type { Failure, Refused } from '../failures/failure.js'
import { judgeAgain } from '../decide.js'
import { haltOnAny } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { waitTogether } from '../failures/wait-together.js'

/** For what our own Terraform has left. It is done at once, whether or not the run goes on. */
export async function settleOwn(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const own = failures.filter(({ decision: { step } }) => step.kind === 'mark-failed' && step.isOwn)
  for (const [{ address }, { reason }] of await settle(run, own, run.runtime.forceStop)) {
    run.ledger.notice('warning', `${reason} List ${address ?? ''} in "adopt" on the next run.`)
  }
}

/** Waits until nobody can be at work on each, settles it, and decides again. */
export async function settleAbandoned(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { platforms, runtime } = run
  const waiters = failures.flatMap((failure) => {
    const { evidence, decision } = failure
    if (!evidence || decision.step.kind !== 'mark-failed' || decision.step.isOwn) return []
    const { target, observation } = evidence
    const waitingFor = `any operation on ${target.label} to end`
    const watch = (signal: AbortSignal) => platforms.watch(target, 'idle', observation, signal)
    return { failure, waiting: { waitingFor, run: watch } }
  })
  const endings = waiters.length > 0 ? await waitTogether(run, waiters) : []
  runtime.cancel.throwIfAborted()
  const refused = waiters.flatMap(({ failure }, index): Refused[] => {
    const ending = endings[index]
    return typeof ending === 'object' ? [[failure, ending]] : []
  })
  haltOnAny(run, refused)
  haltOnAny(run, await settle(run, failures, runtime.cancel))
}

async function settle(run: StackRun, failures: readonly Failure[], signal: AbortSignal) {
  const { platforms, ledger } = run
  const refused: Refused[] = []
  for (const failure of failures) {
    const { target } = failure.evidence ?? {}
    if (!target) continue
    const result = await platforms.patch(target, 'mark-failed', signal)
    if (result.kind === 'failed') {
      refused.push([failure, refuse(`${target.label} is left pending: ${result.reason}.`)])
    } else if (result.kind === 'patched') {
      ledger.about(failure, { type: 'recovery-begun', recovery: 'patch' })
      ledger.did(failure, `Marked the pending operation on ${target.label} as failed.`)
    }
  }
  await judgeAgain(run, failures)
  return refused
}
