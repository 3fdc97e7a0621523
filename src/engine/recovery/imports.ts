// An import, from when a run has decided on it until an apply has made it.
import { isOwnObject } from '../../policy/adoption.js'
import { importIn, refuse } from '../../policy/model.js'
import type { Ledger } from '../../record/ledger.js'
import { messageOf } from '../../support/errors.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Failure } from '../evidence/failure.js'
import { isUnready, lookAgain } from '../evidence/look-again.js'
import { haltOnAny } from '../halt.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from '../state/import-now.js'

export interface PendingImport extends Import {
  /** The one that it is to recover. */
  failure: Failure
  isEarly: boolean
}

/** Those that the ledger has as planned and not done. `failures` are all that applies have had. */
export function pendingImports({ events }: Ledger, failures: readonly Failure[]): PendingImport[] {
  const pending = new Map<string, PendingImport>()
  for (const event of events) {
    if (event.type === 'import-planned') {
      const { address, importId: id } = event
      const failure = failures.findLast(
        (one) => one.id === event.failure && importIn(one.decision.step),
      )
      if (failure) pending.set(address, { address, id, failure, isEarly: false })
    }
    if (event.type === 'import-done') pending.delete(event.address)
    const begun = event.type === 'import-begun-early' ? pending.get(event.address) : undefined
    if (begun) begun.isEarly = true
  }
  return [...pending.values()]
}

/** Halts unless each import is still of the object that it was decided on. */
export async function confirmImports(
  run: StackRun,
  imports: readonly PendingImport[],
): Promise<void> {
  const failures = imports.map(({ failure }) => failure)
  haltOnAny(run, await lookAgain(run, failures))
  const lapsed = failures.filter(
    (one) => one.decision.step.kind === 'await-ready' && isUnready(one),
  )
  haltOnAny(
    run,
    lapsed.map((one) => [one, refuse('It did not stay ready.')]),
  )
}

export async function importEarly(run: StackRun, imports: readonly PendingImport[]): Promise<void> {
  for (const { address, id, failure } of imports.filter(({ isEarly }) => !isEarly)) {
    run.runtime.cancel.throwIfAborted()
    const { evidence } = failure
    const known = evidence && isOwnObject(evidence) ? evidence.target.lostOnImport : undefined
    // A command that fails may have written all the same.
    run.ledger.append({ type: 'import-begun-early', address })
    await importNow(run.stack, { address, id }, known)
  }
}

export function noteImported(ledger: Ledger, imports: readonly PendingImport[]): void {
  for (const { address, id, failure } of imports) {
    const warning = importIn(failure.decision.step)?.warning ?? null
    ledger.append({ type: 'import-done', address })
    ledger.about(failure, { type: 'caveat-found', warning })
    ledger.did(failure, `Imported it as ${id}.`)
  }
}

/** For a run that stops: takes out of state what is not ours, and that no apply has taken over. */
export async function undoEarlyImports(
  { stack, ledger }: StackRun,
  imports: readonly PendingImport[],
): Promise<void> {
  for (const { address, failure, isEarly } of imports) {
    if (!isEarly || (failure.evidence && isOwnObject(failure.evidence))) continue
    try {
      // The plan that vouched for it may be what failed, and the backend with it.
      const state = await stack.state.read().catch(() => undefined)
      if (state?.instances.every((instance) => instance.address !== address)) continue
      await stack.state.forget(address)
    } catch (error) {
      ledger.notice(
        'warning',
        `${address} may be in state, though its import was never applied. Take it out with ` +
          `"state rm" before the next apply, which could replace it. ${messageOf(error)}`,
      )
    }
  }
}
