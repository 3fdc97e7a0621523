import { isOwnObject } from '../../policy/adoption.js'
import { messageOf } from '../../support/errors.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Case } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { importNow } from '../state/import-now.js'

interface Pending {
  id: string
  one: Case
  /** It was made by command, ahead of its plan, and must be undone if that is never applied. */
  isEarly: boolean
}

/** The imports that a run has decided on, from then until an apply has made them. */
export class Imports {
  readonly pending = new Map<string, Pending>()

  constructor(private readonly context: Context) {}

  add(address: string, id: string, one: Case): void {
    this.pending.set(address, { id, one, isEarly: false })
  }

  /** Those that the next plan is to make. */
  get blocks(): Import[] {
    return [...this.pending].flatMap(([address, { id, isEarly }]) =>
      isEarly ? [] : { address, id },
    )
  }

  async makeEarly(addresses: readonly string[]): Promise<void> {
    for (const [address, pending] of this.pending) {
      if (pending.isEarly || !addresses.includes(address)) continue
      this.context.cancel.throwIfAborted()
      const { evidence } = pending.one
      const known = evidence && isOwnObject(evidence) ? evidence.handle.lostOnImport : undefined
      // A command that fails may have written all the same.
      pending.isEarly = true
      await importNow(this.context.stack, { address, id: pending.id }, known)
    }
  }

  /** Notes as done those that `isMade` picks. */
  settle(contract: Contract, isMade: (address: string, isEarly: boolean) => boolean): void {
    for (const [address, { id, one, isEarly }] of this.pending) {
      if (!isMade(address, isEarly)) continue
      const { step } = one.decision
      const recording = 'then' in step ? step.then : step
      if (recording?.kind === 'import') one.entry.warning = recording.warning ?? null
      this.context.journal.did(one.entry, `Imported it as ${id}.`)
      contract.progress(address).adopted = 'recorded'
      this.pending.delete(address)
    }
  }

  /** For a run that stops: takes out of state what is not ours, and that no apply has taken over. */
  async undoEarly(): Promise<void> {
    const { stack, journal } = this.context
    for (const [address, { one, isEarly }] of this.pending) {
      if (!isEarly || (one.evidence && isOwnObject(one.evidence))) continue
      try {
        // The plan that vouched for it may be what failed, and the backend with it.
        const state = await stack.state.read().catch(() => undefined)
        if (state?.instances.every((instance) => instance.address !== address)) continue
        await stack.state.forget(address)
      } catch (error) {
        journal.notice(
          'warning',
          `${address} may be in state, though its import was never applied. Take it out with ` +
            `"state rm" before the next apply, which could replace it. ${messageOf(error)}`,
        )
      }
    }
  }
}
