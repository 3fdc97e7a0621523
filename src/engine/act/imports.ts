// An import, from when a run has decided on it until an apply has made it.
import { liveObject } from '../../platforms/observation.js'
import { describeDropped } from '../../policy/adoption.js'
import { importIn, refuse } from '../../policy/model.js'
import type { FailureRef } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import { messageOf } from '../../support/errors.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Failure } from '../failures/failure.js'
import { isUnready, lookAgain } from './confirm.js'
import { haltOnAny } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from './state-writer.js'
import { needsOwnRecord, ownRecord, secretsHidden } from './own-record.js'
import { isUnsaved } from '../backend/export-unsaved.js'

/** As the ledger has it, which is all that a process that finishes the run knows. */
export interface PlannedImport extends Import {
  /** The one that it is to recover. */
  failure: FailureRef
  isEarly: boolean
  isOwn: boolean
  warning: string | undefined
}

export interface PendingImport extends PlannedImport {
  failure: Failure
}

/** Those that are planned and not done. */
export function plannedImports({ events }: Ledger): PlannedImport[] {
  const planned = new Map<string, PlannedImport>()
  for (const event of events) {
    if (event.type === 'import-planned') {
      const { address, importId: id, isOwn, warning } = event
      const failure = { id: event.failure, address, phase: 'apply' } as const
      planned.set(address, { address, id, failure, isEarly: false, isOwn, warning })
    }
    if (event.type === 'import-done') planned.delete(event.address)
    const begun = event.type === 'import-begun-early' ? planned.get(event.address) : undefined
    if (begun) begun.isEarly = true
  }
  return [...planned.values()]
}

/** The same, each with the evidence on its object. `failures` are all that applies have had. */
export function pendingImports(ledger: Ledger, failures: readonly Failure[]): PendingImport[] {
  return plannedImports(ledger).flatMap((planned) => {
    const failure = failures.findLast(
      (one) => one.id === planned.failure.id && importIn(one.decision.step),
    )
    return failure ? { ...planned, failure } : []
  })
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

/** Those that no import block can make: it would lose an argument, or put a secret into state. */
export async function unfitForBlocks(run: StackRun, imports: readonly PendingImport[]) {
  const unfit: PendingImport[] = []
  for (const one of imports.filter(({ isEarly }) => !isEarly)) {
    const { create } = one.failure.evidence ?? {}
    if (create && (one.isOwn ? await needsOwnRecord(run, create) : secretsHidden(create)))
      unfit.push(one)
  }
  return unfit
}

export async function importEarly(run: StackRun, imports: readonly PendingImport[]): Promise<void> {
  for (const { address, id, failure, isOwn } of imports.filter(({ isEarly }) => !isEarly)) {
    run.runtime.cancel.throwIfAborted()
    const { target, create } = failure.evidence ?? {}
    const hiding = create && secretsHidden(create)
    const { edit = hiding, dropped = [] } = (await ownRecord(run, isOwn ? create : undefined)) ?? {}
    if (target && dropped.length > 0) {
      const reason = `${target.label} cannot be imported: no plan knows what it was given, and ${describeDropped(dropped)}.`
      haltOnAny(run, [[failure, refuse(reason, target.lastingFix)]])
    }
    // A command that fails may have written all the same.
    run.ledger.append({ type: 'import-begun-early', address })
    await importNow(
      run.stack,
      { address, id },
      { values: valuesLostOnImport(failure), edit, hidesSecrets: hiding !== undefined },
    )
  }
}

/** They may be filled in only for an object that is known to have them. */
export function valuesLostOnImport({ evidence }: Failure) {
  const hasThem =
    evidence?.createdByThisRun === true || liveObject(evidence?.observation)?.matchesConfiguration
  return hasThem ? evidence?.target.lostOnImport : undefined
}

export function noteImported(ledger: Ledger, imports: readonly PlannedImport[]): void {
  for (const { address, id, failure, warning = null } of imports) {
    ledger.append({ type: 'import-done', address })
    ledger.about(failure, { type: 'caveat-found', warning })
    ledger.did(failure, `Imported it as ${id}.`)
  }
}

/** For a run that stops: takes out of state what is not ours, and that no apply has taken over. */
export async function undoEarlyImports({ stack, ledger }: StackRun): Promise<void> {
  for (const { address, isOwn, isEarly } of plannedImports(ledger)) {
    if (!isEarly || isOwn) continue
    // A write to the backend now would fork it from the state that is still to be pushed.
    if (isUnsaved(ledger)) {
      ledger.notice(
        'warning',
        `${address} was imported, and the unsaved state has it. Once that is pushed, read the ` +
          'next plan before you apply it: it could replace the object.',
      )
      continue
    }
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
