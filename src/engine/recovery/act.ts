import { isWait, refuse } from '../../policy/model.js'
import { plural } from '../../support/text.js'
import { Awaiter } from './await.js'
import { haltOn, reopen, stopCase, type Case, type Refused } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { Imports } from './imports.js'
import { isUnready, recheck } from '../evidence/recheck.js'
import { rivalClaims } from '../../policy/duplicates.js'
import { Writer } from './write.js'

/** How often to look and decide again for an object that changes under a patch. */
const MOST_PASSES = 6

/** The recovery of all the failures of one attempt, together. */
export class Round {
  private readonly writer: Writer
  private readonly awaiter: Awaiter

  constructor(
    private readonly context: Context,
    readonly cases: readonly Case[],
    private readonly attempt: number,
    private readonly contract?: Contract,
    readonly imports = new Imports(context),
  ) {
    this.writer = new Writer(context, contract, imports)
    this.awaiter = new Awaiter(context, attempt, contract, this.writer)
  }

  /**
   * Waits, then writes, so that no write rests on a look from before a wait. `prepare` makes the
   * next plan, and runs before a ConfigMap that is to stay out of state is touched.
   */
  async recover<T>(prepare: () => Promise<T>): Promise<T>
  async recover(): Promise<undefined>
  async recover(prepare = () => Promise.resolve<unknown>(undefined)): Promise<unknown> {
    this.announce()
    let open = this.cases
    for (let pass = 1; ; pass++) {
      this.haltIfRefused(open, pass)
      if (pass === 1) this.easeOffIfThrottled()
      const writes = open.filter(({ decision }) => !isWait(decision.step))
      if ((await this.wait(open)) && writes.length > 0) {
        open = await this.reopen(writes)
        continue
      }
      const isLeftOut = ({ decision }: Case) => decision.step.kind === 'patch-only'
      const leftOut = writes.filter(isLeftOut)
      const changed = await this.write(writes.filter((one) => !isLeftOut(one)))
      this.haltOnAny(await this.awaiter.awaitForced(writes.filter((one) => !changed.includes(one))))
      if (changed.length > 0) {
        open = await this.reopen([...changed, ...leftOut])
        continue
      }
      this.markLeftOut(leftOut, true)
      const prepared = await prepare().finally(() => this.markLeftOut(leftOut, false))
      const unpatched = await this.write(leftOut)
      this.markLeftOut(
        leftOut.filter((one) => !unpatched.includes(one)),
        true,
      )
      if (unpatched.length === 0) return prepared
      open = await this.reopen(unpatched)
    }
  }

  /** Halts unless each import is still of the object that it was decided on. */
  async confirmImports(): Promise<void> {
    const cases = [...this.imports.pending.values()].map(({ one }) => one)
    this.haltOnAny(await recheck(cases, this.context.cancel))
    const lapsed = cases.filter((one) => one.decision.step.kind === 'await-ready' && isUnready(one))
    this.haltOnAny(lapsed.map((one) => [one, refuse('It did not stay ready.')]))
  }

  /** Ends the run on these cases, if there are any. */
  haltOnAny(refusals: readonly Refused[]): void {
    for (const [one, refusal] of refusals) stopCase(this.context, one, refusal)
    if (refusals.length > 0) throw haltOn(this.context)
  }

  private announce(): void {
    const { log } = this.context
    log.endGroup()
    for (const { entry } of this.cases) {
      log.info(`${entry.address ?? entry.phase}: ${entry.class}. ${entry.reason}`, entry.address)
    }
  }

  private easeOffIfThrottled(): void {
    const { stack, journal } = this.context
    const { entry } = this.cases.find((one) => one.entry.class === 'throttled') ?? {}
    if (entry && entry.phase !== 'init') {
      journal.did(entry, `Halved parallelism, to ${stack.halveParallelism()}.`)
    }
  }

  private haltIfRefused(open: readonly Case[], pass: number): void {
    const { cancel, settings } = this.context
    const refuseAll = (reason: string) => this.haltOnAny(open.map((one) => [one, refuse(reason)]))
    cancel.throwIfAborted()
    this.haltOnAny([
      ...open.flatMap((one): Refused[] =>
        one.decision.step.kind === 'refuse' ? [[one, one.decision.step]] : [],
      ),
      ...rivalClaims(open),
    ])
    if (pass > MOST_PASSES) refuseAll('The object kept changing while it was being recovered.')
    if (this.attempt >= settings.maxAttempts) {
      const attempts = plural(this.attempt, 'attempt')
      refuseAll(`It failed on the last of the ${attempts} that "max-attempts" allows.`)
    }
  }

  private reopen(cases: readonly Case[]): Promise<Case[]> {
    return Promise.all(cases.map((one) => reopen(this.context, one)))
  }

  /** Carries out those steps that are waits. Returns whether any time was spent. */
  private async wait(cases: readonly Case[]): Promise<boolean> {
    const { hasWaited, refusals } = await this.awaiter.awaitAll(cases)
    this.haltOnAny(refusals)
    return hasWaited
  }

  /** Returns the cases whose objects changed before they could be written. */
  private async write(cases: readonly Case[]): Promise<Case[]> {
    const { cancel } = this.context
    const writes = cases.flatMap((one) => {
      const { step } = one.decision
      return step.kind === 'refuse' || isWait(step) ? [] : { one, step }
    })
    cancel.throwIfAborted()
    const endings = await this.writer.writeAll(writes)
    cancel.throwIfAborted()
    this.haltOnAny(
      writes.flatMap(({ one }, index): Refused[] => {
        const ending = endings[index]
        return typeof ending === 'object' ? [[one, ending]] : []
      }),
    )
    return writes.flatMap(({ one }, index) => (endings[index] === 'changed' ? one : []))
  }

  private markLeftOut(cases: readonly Case[], leftOut: boolean): void {
    for (const { entry } of cases) {
      if (this.contract && entry.address) this.contract.progress(entry.address).leftOut = leftOut
    }
  }
}
