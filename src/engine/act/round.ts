// Carries out what the policy has decided: waits, patches, imports and untaints.
import { refuseDuplicates } from '../../policy/duplicates.js'
import { isWait, refuse } from '../../policy/model.js'
import { plural } from '../../support/text.js'
import type { Failure } from '../failures/failure.js'
import { causeOf, judgeAgain } from '../decide.js'
import { haltOnAny, refusedAmong } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { spareOthersObjects } from '../run/plan/other-writers.js'
import { Awaiter } from './await.js'
import { settleAbandoned } from './settle.js'
import { writeAll } from './execute.js'

/** How often to look and decide again for an object that changes under a patch. */
const MOST_PASSES = 6

/** The recovery of all the failures of one attempt, together. It makes no plan. */
export class Round {
  private readonly awaiter: Awaiter
  private passes = 0

  constructor(
    private readonly run: StackRun,
    private readonly attempt: number,
  ) {
    this.awaiter = new Awaiter(run, attempt)
  }

  /**
   * Waits, then writes, so that no write rests on a look from before a wait. Resolves to the failures
   * whose objects are to stay out of state. They are untouched until a plan shows that they can.
   */
  async act(failures: readonly Failure[]): Promise<Failure[]> {
    const { run, awaiter } = this
    if (this.passes === 0) this.announce(failures)
    for (let open = failures; ;) {
      this.passes++
      this.haltIfRefused(open)
      if (this.passes === 1) this.easeOffIfThrottled(open)
      const stuck = open.filter(({ decision }) => decision.step.kind === 'mark-failed')
      if (stuck.length > 0) {
        await settleAbandoned(run, stuck)
        await judgeAgain(
          run,
          open.filter((one) => !stuck.includes(one)),
        )
        continue
      }
      const unseen = open.filter(({ decision }) => decision.step.kind === 'look-again')
      if (unseen.length > 0) {
        haltOnAny(run, (await awaiter.awaitAll(unseen)).refusals)
        open = await judgeAgain(run, open)
        continue
      }
      const writes = open.filter(({ decision }) => !isWait(decision.step))
      const { hasWaited, refusals } = await awaiter.awaitAll(open)
      haltOnAny(run, refusals)
      if (hasWaited && writes.length > 0) {
        open = await judgeAgain(run, writes)
        continue
      }
      await spareOthersObjects(run, writes)
      const leftOut = writes.filter(({ decision }) => decision.step.kind === 'patch-only')
      const changed = await writeAll(
        run,
        writes.filter((one) => !leftOut.includes(one)),
      )
      haltOnAny(run, await awaiter.awaitForced(writes.filter((one) => !changed.includes(one))))
      if (changed.length === 0) return leftOut
      open = await judgeAgain(run, [...changed, ...leftOut])
    }
  }

  /** Patches what `act` has left. Resolves to those that had changed, and so need it again. */
  async leaveOut(failures: readonly Failure[]): Promise<Failure[]> {
    return judgeAgain(this.run, await writeAll(this.run, failures))
  }

  private announce(failures: readonly Failure[]): void {
    const { log } = this.run.runtime
    log.endGroup()
    for (const failure of failures) {
      const { address, phase, decision } = failure
      log.info(`${address ?? phase}: ${decision.class}. ${causeOf(failure)}`, address)
    }
  }

  private easeOffIfThrottled(failures: readonly Failure[]): void {
    const { stack, ledger } = this.run
    const throttled = failures.find(({ decision }) => decision.class === 'throttled')
    if (throttled && throttled.phase !== 'init') {
      ledger.did(throttled, `Halved parallelism, to ${stack.halveParallelism()}.`)
    }
  }

  private haltIfRefused(open: readonly Failure[]): void {
    const { run } = this
    const refuseAll = (reason: string) =>
      haltOnAny(
        run,
        open.map((one) => [one, refuse(reason)]),
      )
    run.runtime.cancel.throwIfAborted()
    haltOnAny(run, [...refusedAmong(open), ...refuseDuplicates(open)])
    if (this.passes > MOST_PASSES)
      refuseAll('The object kept changing while it was being recovered.')
    if (this.attempt >= run.settings.maxAttempts) {
      const attempts = plural(this.attempt, 'attempt')
      refuseAll(`It failed on the last of the ${attempts} that "max-attempts" allows.`)
    }
  }
}
