// Imports the objects that an apply created but did not save, and checks that no value is lost.
import { MIRRORS } from '../../platforms/traits.js'
import { childrenOf, textAt, valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import { parseAddress } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateChange } from '../../terraform/state/changes.js'
import { instanceAt } from '../contract/contract.js'
import type { ImportPreview } from '../observe/import-previews.js'
import type { StackRun } from '../stack-run.js'
import { ownImport } from './own-record.js'
import { writeImports, writeState, type DirectImport } from './state-writer.js'

/** A create that completed. */
export interface Finished {
  change: ResourceChange
  /** The ID that the apply printed. */
  id: string | undefined
  importId: string | undefined
}

export interface Unrecorded extends Finished {
  /** Completes "It is not in state, because". */
  reason: string
  /** The object is in state, but without some of its values. */
  isInState?: boolean
}

export interface Objector {
  /** Why the object that an import has found must stay out of state. */
  objectTo(create: ResourceChange, preview: ImportPreview): Promise<string | undefined>
}

/** The changes in `more` go into the same state write, even if the imports fail. */
export async function importFinished(
  run: StackRun,
  lost: readonly Finished[],
  more: StateChange[],
  objector?: Objector,
) {
  const imports: DirectImport[] = []
  for (const one of lost) {
    const objectTo = (preview: ImportPreview) =>
      objectionTo(one, preview.values) ?? objector?.objectTo(one.change, preview)
    if (one.importId)
      imports.push({ ...(await ownImport(run, one.change, one.importId)), objectTo })
  }
  const leftOut = await writeImports(run, imports, more)
  // If an import does not fit state, its address's other changes are skipped too, so write
  // them again.
  await writeState(
    run,
    more.filter(({ address }) => leftOut.has(address)),
  )
  const { instances = [] } = imports.length > leftOut.size ? await run.stack.state.read() : {}

  const [imported, unrecorded]: [string[], Unrecorded[]] = [[], []]
  for (const one of lost) {
    const { address } = one.change
    const why = one.importId ? leftOut.get(address) : 'its import ID is not known'
    if (why !== undefined) {
      unrecorded.push({ ...one, reason: why })
      continue
    }
    imported.push(address)
    run.ledger.append({ type: 'import-done', address })
    const missing = listSome(
      await lostValues(run, one.change, instanceAt(instances, address)?.values),
    )
    if (missing)
      unrecorded.push({
        ...one,
        reason: `the provider cannot read its ${missing} back`,
        isInState: true,
      })
  }
  return { imported, unrecorded }
}

function objectionTo({ change, id, importId }: Finished, values: unknown): string | undefined {
  if (id !== undefined && textAt(values, 'id') !== id)
    return 'its import ID leads to a different object'
  // Some providers import a password by using the import ID as its value.
  const isMadeUp = (name: string) =>
    isGeneratedSecret(change, name) && textAt(values, name) === importId
  return generatedOf(change).some(isMadeUp)
    ? 'an import would put a wrong value for its secret into state'
    : undefined
}

/** The secret or referenced attributes that only the create returned, and the import lacks. */
async function lostValues({ stack }: StackRun, change: ResourceChange, values: unknown) {
  const configuration = await stack.sources.configuration()
  const block = `${change.type}.${parseAddress(change.address).resource?.name ?? ''}`
  const mirror = MIRRORS.get(change.type)?.copy
  return generatedOf(change).filter((name) => {
    const value = valueAt(values, name)
    if (name === mirror || configuration.resource(change.address)?.attributes.has(name))
      return false
    if (isGeneratedSecret(change, name)) return value === null || value === ''
    return value === null && [block, ']'].some((it) => configuration.mentions(`${it}.${name}`))
  })
}

function generatedOf({ unknown }: ResourceChange): string[] {
  return childrenOf(unknown).flatMap(([name, mask]) => (mask === true ? String(name) : []))
}

function isGeneratedSecret({ afterSensitive }: ResourceChange, name: string): boolean {
  return valueAt(afterSensitive, name) === true
}
