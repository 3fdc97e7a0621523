import {
  recoveryOf,
  refuse,
  type Recording,
  type Refusal,
  type Tainting,
  type Write,
} from '../../policy/model.js'
import { messageOf } from '../../support/errors.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Case } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { importNow } from '../state/import-now.js'
import type { Imports } from './imports.js'

/** `changed` if the object was no longer as it had been seen, so that nothing was written. */
export type WriteEnding = 'done' | 'changed' | Refusal

/** Carries out the recoveries that change a live object or state. */
export class Writer {
  constructor(
    private readonly context: Context,
    private readonly contract: Contract | undefined,
    private readonly imports: Imports,
  ) {}

  async writeAll(writes: readonly { one: Case; step: Write }[]): Promise<WriteEnding[]> {
    const { clock, stack, journal } = this.context
    const broken = writes
      .filter(({ step }) => step.kind === 'drop-identity')
      .map(({ one }) => one.entry)
    if (broken.length > 0)
      await stack.state.dropNullIdentities(broken.map(({ address }) => address ?? ''))
    for (const entry of broken) journal.did(entry, 'Removed its null identity from state.')
    return Promise.all(
      writes.map(async ({ one, step }) => {
        const started = clock.now()
        one.entry.recovery = recoveryOf(step)
        const ending = await this.write(one, step)
        one.entry.seconds += (clock.now() - started) / 1000
        return ending
      }),
    )
  }

  async record(one: Case, recording: Recording | Tainting): Promise<'done' | Refusal> {
    const address = one.entry.address ?? ''
    if (recording.kind === 'taint') return this.recordAsTainted(one, { address, id: recording.id })
    const progress = this.contract?.progress(address) ?? { operations: [] }
    if (recording.kind === 'import') {
      this.imports.add(address, recording.id, one)
      progress.adopted = 'planned'
      return 'done'
    }
    try {
      await this.context.stack.state.untaint(address)
    } catch (error) {
      return refuse(`It is ready, but could not be untainted: ${messageOf(error)}`)
    }
    progress.adopted = 'recorded'
    this.context.journal.did(one.entry, 'Untainted it.')
    return 'done'
  }

  private async recordAsTainted({ entry }: Case, wanted: Import): Promise<'done' | Refusal> {
    const { stack, journal } = this.context
    try {
      await importNow(stack, wanted)
      await stack.state.taint(wanted.address)
    } catch (error) {
      return refuse(`It is half made, and could not be recorded as tainted: ${messageOf(error)}`)
    }
    journal.did(entry, 'Recorded it in state as tainted, so that the retry replaces it.')
    return 'done'
  }

  private async write(one: Case, step: Write): Promise<WriteEnding> {
    const { journal, cancel } = this.context
    const { entry, evidence } = one
    if (step.kind === 'import' || step.kind === 'untaint') return this.record(one, step)
    if (!evidence) return 'done'
    const { handle } = evidence
    const isForced = step.kind === 'force-fields'
    // A manifest that shared its keys with our patch would meet a conflict at its next change.
    const applies = isForced || (step.kind === 'patch' && handle.forceFields !== undefined)
    const result = await (applies ? handle.forceFields?.(cancel) : handle.patch?.(cancel))
    if (result?.kind === 'changed') return 'changed'
    if (result?.kind !== 'patched') {
      return refuse(`${handle.label} could not be patched: ${result?.reason ?? 'it has no patch'}.`)
    }
    if (isForced) journal.did(entry, `Took over the declared fields of ${handle.label} by force.`)
    else journal.did(entry, `Patched the declared keys into ${handle.label}.`)
    if (step.kind === 'patch-only') {
      entry.warning = step.warning
      entry.lastingFix = step.lastingFix
    }
    if (step.kind !== 'patch') return 'done'
    // The import is as sound without the claim, which only warns off other states.
    if (!applies && (await handle.claim?.(cancel))?.kind === 'changed') return 'changed'
    return this.record(one, step.then)
  }
}
