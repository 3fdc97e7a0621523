// Tracks an import from the decision until an apply makes it. Most are `import` blocks in the next
// plan. The few that a block cannot make are written to state before that plan.
import { compact } from 'es-toolkit/array'
import { reason } from '../../messages/reasons.js'
import { step } from '../../messages/steps.js'
import { liveObject } from '../../platforms/observation.js'
import { refuseReplacingImport } from '../../policy/adoption.js'
import { actionIn, refuse } from '../../policy/model.js'
import type { ResourceStatus } from '../../policy/status.js'
import type { FailureRef } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Plan } from '../../terraform/plan/plan.js'
import { fillAttributes } from '../../terraform/state/state.js'
import { changeAt } from '../contract/contract.js'
import type { Failure, Refused } from '../failure.js'
import { haltOnAll, haltOnAny } from '../failures/halt.js'
import type { ImportPreview } from '../observe/import-previews.js'
import { hidesSecrets, noteTakeovers } from '../observe/takeover.js'
import type { StackRun } from '../stack-run.js'
import { confirmObjects, hasLapsed, LAPSED } from './confirm.js'
import { needsOwnRecord, ownImport, secretsHidden } from './own-record.js'
import { writeImports, type DirectImport } from './state-writer.js'

const WOULD_REPLACE = 'the next plan would replace it'

/** An import as the ledger records it, which is all that a process taking over a run knows. */
export interface PlannedImport extends Import {
  /** The failure that the import recovers. */
  failure: FailureRef
  isInState: boolean
  warning: string | undefined
}

export interface PendingImport extends PlannedImport {
  failure: Failure
  status: ResourceStatus
}

/** The imports that are planned, and that no apply has completed yet. */
function plannedImports({ events }: Ledger): PlannedImport[] {
  const planned = new Map<string, PlannedImport>()
  for (const event of events) {
    if (event.type === 'import-planned') {
      const { address, importId: id, warning } = event
      const failure = { id: event.failure, address, phase: 'apply' } as const
      planned.set(address, { address, id, failure, isInState: false, warning })
    }
    if (event.type === 'import-done') planned.delete(event.address)
    const recorded = event.type === 'import-recorded' ? planned.get(event.address) : undefined
    if (recorded) recorded.isInState = true
  }
  return [...planned.values()]
}

/** The planned imports, each with the status of its object. */
export function pendingImports({ ledger, failures }: StackRun): PendingImport[] {
  return plannedImports(ledger).flatMap((planned) => {
    const failure = failures.get(planned.failure.id)
    return failure?.status && actionIn(failure.decision, 'import')
      ? { ...planned, failure, status: failure.status }
      : []
  })
}

/** Halts if an object to import has been replaced, deleted or become unready since. */
export async function confirmImports(run: StackRun): Promise<void> {
  const failures = pendingImports(run).map(({ failure }) => failure)
  haltOnAny(run, await confirmObjects(run, failures))
  const lapsed = failures.filter((one) => hasLapsed(run, one))
  haltOnAll(run, lapsed, LAPSED)
}

/** Whether an import block would lose an argument, or put a secret into state. */
export async function isUnfitForBlock(run: StackRun, { status }: PendingImport): Promise<boolean> {
  return status.isOurs ? needsOwnRecord(run, status.change) : hidesSecrets(status.change)
}

/**
 * Whether the provider would replace the object only because an import forgets how it was declared, as
 * it does for a manifest whose kind has free-form fields.
 */
export function isReplacedNeedlessly(plan: Plan, { address, status }: PendingImport): boolean {
  const { action, importId, reason: cause } = changeAt(plan, address) ?? {}
  const isOfValues = action === 'replace' && cause !== 'replace_by_triggers'
  return isOfValues && importId !== undefined && valuesLostOnImport(status) !== undefined
}

/** Writes the imports that `needsIt` picks straight to state. Resolves to whether any were. */
export async function importAhead(
  run: StackRun,
  needsIt: (one: PendingImport) => Promise<boolean> | boolean,
) {
  const picked: PendingImport[] = []
  for (const one of pendingImports(run))
    if (!one.isInState && (await needsIt(one))) picked.push(one)
  if (picked.length === 0) return false
  await confirmImports(run)
  const failures = picked.map(({ failure }) => failure)
  await noteTakeovers(run, failures)

  const { cancel } = run.runtime
  const imports: DirectImport[] = []
  for (const one of picked) imports.push(await directImportOf(run, one))
  cancel.throwIfAborted()
  const leftOut = await writeImports(run, imports)
  const refused = picked.flatMap((one): Refused[] => {
    const { address, failure, status } = one
    const problem = leftOut.get(address)
    if (problem === WOULD_REPLACE) return [[failure, refuseReplacingImport(status)]]
    if (problem !== undefined) return [[failure, refuse(reason('state-not-written', problem))]]
    run.ledger.append({ type: 'import-recorded', address })
    tellOfImport(run.ledger, one)
    return []
  })
  cancel.throwIfAborted()
  haltOnAny(run, refused)
  return true
}

async function directImportOf(run: StackRun, pending: PendingImport): Promise<DirectImport> {
  const { address, id, failure, status } = pending
  const { change, target } = status
  const values = valuesLostOnImport(status)
  if (status.isOurs) {
    const own = await ownImport(run, change, id, values)
    const why = reason('arguments-ignored', target.label, own.dropped)
    if (own.dropped.length > 0) haltOnAll(run, [failure], refuse(why, target.lastingFix))
    return own
  }
  // Check the preview now: once the object is in state, any apply would carry out that change.
  const objectTo = async (preview: ImportPreview) => {
    const { action } = (await preview.change()) ?? {}
    if (run.runtime.cancel.aborted || !action)
      return 'no plan has shown what would change after its import'
    return action === 'replace' && !values ? WOULD_REPLACE : undefined
  }
  const edits = compact([secretsHidden(change), values && fillAttributes(values)])
  return { address, id, edits, hidesSecrets: hidesSecrets(change), objectTo }
}

/** The declared values that an import loses, but only if the object is known to have them. */
function valuesLostOnImport({ isOurs, observation, target }: ResourceStatus) {
  return isOurs || liveObject(observation)?.matchesConfiguration ? target.lostOnImport : undefined
}

/** Records as done the planned imports that an apply has completed. */
export function noteImported(
  ledger: Ledger,
  isMade: (one: PlannedImport) => boolean = () => true,
): void {
  for (const one of plannedImports(ledger).filter(isMade)) {
    ledger.append({ type: 'import-done', address: one.address })
    if (!one.isInState) tellOfImport(ledger, one)
  }
}

function tellOfImport(ledger: Ledger, { id, failure, warning }: PlannedImport): void {
  ledger.about(failure, { type: 'caveat-found', warning: warning ?? null })
  ledger.did(failure, step('imported', id))
}
