import { difference, partition } from 'es-toolkit/array'
import { reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import { refuseDuplicates } from '../../policy/duplicates.js'
import { actionIn, recoveryOf, refuse, waitIn, type Action } from '../../policy/model.js'
import { decideOn } from '../decide.js'
import { causeOf, type Failure } from '../failure.js'
import { blockersOf } from '../failures/blockers.js'
import { reserveRetries } from '../failures/failed-tries.js'
import { haltOnAll, haltOnAny, refusedAmong } from '../failures/halt.js'
import { othersWork } from '../observe/plans.js'
import type { StackRun } from '../stack-run.js'
import { Awaiter } from './awaiter.js'
import { execute, TAKEN_BY_ANOTHER_RUN } from './execute.js'
import { markAbandoned } from './pending.js'
import type { PutsOff } from './put-off.js'

/** How often to read and decide again for an object that changes under a patch. */
const MOST_PASSES = 6

/** The recovery of all the failures of one attempt, together. It makes no plan. */
export class Round {
  /** The failures whose waits the last `act` put off. A later `act` reuses their decisions. */
  putOff: Failure[] = []
  private readonly awaiter: Awaiter
  private passes = 0

  constructor(
    private readonly run: StackRun,
    private readonly attempt: number,
  ) {
    this.awaiter = new Awaiter(run, attempt)
  }

  /**
   * Waits, then writes, so that no write relies on a read from before a wait. Resolves to
   * the `patch-only` failures, which are not patched until a plan shows that they can stay
   * out of state.
   */
  async act(failures: readonly Failure[], putsOff?: PutsOff): Promise<Failure[]> {
    const { run, awaiter } = this
    this.putOff = []
    if (this.passes === 0 && failures.length > 0) this.announce(failures)
    for (let open = failures; open.length > 0;) {
      this.passes++
      this.haltIfRefused(open)
      if (this.passes === 1) this.easeOffIfThrottled(open)

      // These actions may change every other decision, so they run first.
      const marked = having(open, 'mark-failed')
      const unseen = [...having(open, 'read-again'), ...having(open, 'list-again')]
      if (marked.length + unseen.length > 0) {
        await (marked.length > 0 ? markAbandoned(run, marked) : this.waitThenWrite(unseen))
        open = await decideOn(run, open)
        continue
      }
      const [waits, writes] = partition(open, ({ decision }) => waitIn(decision) !== undefined)
      if ((await this.waitThenWrite(waits, putsOff)) && writes.length > 0) {
        open = await decideOn(run, writes)
        continue
      }
      await spareOthersObjects(run, writes)
      const leftOut = having(writes, 'patch-only')
      const changed = await this.write(difference(writes, leftOut))
      haltOnAny(run, await awaiter.awaitForced(having(difference(writes, changed), 'force-fields')))
      if (changed.length === 0) return leftOut
      open = await decideOn(run, [...changed, ...leftOut])
    }
    return []
  }

  /** Patches the failures that `act` returned. Resolves to those that changed and need `act`. */
  async leaveOut(failures: readonly Failure[]): Promise<Failure[]> {
    return decideOn(this.run, await this.write(failures))
  }

  /** Records the ready objects even if another wait halts. Resolves to whether it waited. */
  private async waitThenWrite(failures: readonly Failure[], putsOff?: PutsOff): Promise<boolean> {
    this.noteBegun(failures)
    const { hasWaited, ready, refused, cut } = await this.awaiter.awaitAll(failures, putsOff)
    this.putOff.push(...cut)
    const written = await execute(this.run, ready)
    if (written.changed.length > 0) this.run.runtime.cancel.throwIfAborted()
    haltOnAny(this.run, [...refused, ...written.refused])
    return hasWaited
  }

  /** Resolves to the failures whose objects changed before they could be written. */
  private async write(failures: readonly Failure[]): Promise<Failure[]> {
    const { run } = this
    run.runtime.cancel.throwIfAborted()
    this.noteBegun(failures)
    const { changed, refused } = await execute(run, failures)
    run.runtime.cancel.throwIfAborted()
    haltOnAny(run, refused)
    return changed
  }

  private noteBegun(failures: readonly Failure[]): void {
    for (const failure of failures) {
      const recovery = recoveryOf(failure.decision.actions)
      this.run.ledger.about(failure, { type: 'recovery-begun', recovery })
    }
  }

  private announce(failures: readonly Failure[]): void {
    const { log } = this.run.runtime
    log.endGroup()
    for (const failure of failures) {
      const { address, phase, decision } = failure
      log.info(`${address ?? phase}: ${decision.class}. ${causeOf(failure)}`, address)
      for (const fact of blockersOf(this.run, failure)) log.info(`${address}: ${fact}`, address)
    }
  }

  private easeOffIfThrottled(failures: readonly Failure[]): void {
    const { stack, ledger } = this.run
    const throttled = failures.find(({ decision }) => decision.class === 'throttled')
    if (throttled && throttled.phase !== 'init') {
      ledger.did(throttled, step('halved-parallelism', stack.halveParallelism()))
    }
  }

  private haltIfRefused(open: readonly Failure[]): void {
    const { run, attempt } = this
    run.runtime.cancel.throwIfAborted()
    haltOnAny(run, [...refusedAmong(open), ...refuseDuplicates(open)])
    if (this.passes > MOST_PASSES) haltOnAll(run, open, refuse(reason('kept-changing')))
    if (attempt >= run.settings.maxAttempts)
      haltOnAll(run, open, refuse(reason('out-of-attempts', attempt)))
    haltOnAny(run, reserveRetries(run, open))
  }
}

function having(failures: readonly Failure[], kind: Action['kind']): Failure[] {
  return failures.filter(({ decision }) => actionIn(decision, kind))
}

/** Halts before patching an object whose state entry another run has changed. */
async function spareOthersObjects(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const patches = failures.filter(({ decision }) => recoveryOf(decision.actions) === 'patch')
  if (patches.length === 0) return
  const others = await othersWork(run)
  const taken = patches.filter(({ address }) => others.has(address ?? ''))
  haltOnAll(run, taken, TAKEN_BY_ANOTHER_RUN)
}
