// The only code that edits resources in state, which lint enforces. It records its intent in the
// ledger, then makes all the given changes in one write.
import { uniq, uniqBy } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { messageOf } from '../../support/errors.js'
import { listSome } from '../../support/text.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { StateChange } from '../../terraform/state/changes.js'
import type { InstanceEdit } from '../../terraform/state/state.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import { withRetry } from '../failures/poll.js'
import { previewImports, type ImportPreview } from '../observe/import-previews.js'
import type { StackRun } from '../stack-run.js'

/**
 * Makes the changes that it can, and resolves to the reasons for the others, by address. Waits out
 * a held lock or a backend outage, and skips addresses that another run has changed.
 */
export async function tryToWrite(
  run: StackRun,
  given: readonly StateChange[],
): Promise<Map<string, string>> {
  const { stack, ledger } = run
  // Two errors of one resource may call for the same change.
  const changes = uniqBy(given, (one) => (one.kind === 'edit' ? one : `${one.kind} ${one.address}`))
  const failAll = (why: string) => new Map(changes.map(({ address }) => [address, why]))
  // A write would fork the backend from the state that is still to be pushed.
  if (changes.length === 0 || isUnsaved(ledger))
    return failAll('State that is not saved yet must be pushed first.')
  const intent = changes.map((one) => pick(one, ['kind', 'address']))
  ledger.append({ type: 'state-write-begun', changes: intent })
  const leftOut = await withRetry(run, () => stack.state.writeEntries(changes)).catch(
    (error: unknown) => failAll(messageOf(error)),
  )
  ledger.append({ type: 'state-write-ended' })
  return leftOut
}

/** Like `tryToWrite`, but rejects unless every change is made. */
export async function writeState(run: StackRun, changes: readonly StateChange[]): Promise<void> {
  const [problem] = (await tryToWrite(run, changes)).values()
  if (problem !== undefined) throw new Error(problem)
}

/** After taking over a run, warns if its process ended in the middle of a state write. */
export function warnOfUnendedWrite({ ledger }: StackRun): void {
  const begun = ledger.all('state-write-begun')
  const { changes = [] } = begun[ledger.all('state-write-ended').length] ?? {}
  const addresses = listSome(uniq(changes.map(({ address }) => address)))
  if (!addresses) return
  ledger.append({ type: 'state-write-ended' })
  const text =
    'The run ended while it was changing these resources in state, so check them in the next plan'
  ledger.notice('warning', `${text}: ${addresses}.`)
}

/** An object that is to go into state without an apply. */
export interface DirectImport extends Import {
  /** Edits that add what the provider's import cannot read. */
  edits: InstanceEdit[]
  /** Taints the object, because its create was interrupted and it may not be whole. */
  isTainted?: boolean
  /** Without the edits, state would have a secret in clear. */
  hidesSecrets?: boolean
  /** Why the object that the preview has found must stay out of state. */
  objectTo?(preview: ImportPreview): Promise<string | undefined> | string | undefined
}

/**
 * Previews the imports, then writes those that pass, followed by `more`, in one state write.
 * Resolves to the reason, by address, that each of the others was left out.
 */
export async function writeImports(
  run: StackRun,
  given: readonly DirectImport[],
  more: readonly StateChange[] = [],
): Promise<Map<string, string>> {
  const imports = uniqBy(given, ({ address }) => address)
  const previews = await previewImports(run, imports)
  const leftOut = new Map<string, string>()
  const changes: StateChange[] = []
  for (const wanted of imports) {
    const { address, id, edits, isTainted } = wanted
    const preview = previews.get(address) ?? 'its import found nothing'
    const objection =
      typeof preview === 'string' ? preview : await objectionTo(wanted, preview).catch(messageOf)
    if (objection !== undefined) leftOut.set(address, objection)
    else if (typeof preview !== 'string') {
      const { source } = preview
      changes.push(source ? { kind: 'copy', address, source } : { kind: 'import', address, id })
      changes.push(...edits.map((edit) => ({ kind: 'edit', address, edit }) as const))
      if (isTainted) changes.push({ kind: 'taint', address })
    }
  }
  return new Map([...(await tryToWrite(run, [...changes, ...more])), ...leftOut])
}

async function objectionTo(wanted: DirectImport, preview: ImportPreview) {
  // An encrypted plan has no state to copy, and `tofu import` writes state before any edit is made.
  if (!preview.source && wanted.isTainted)
    return 'it cannot be imported and tainted in one write of state'
  if (!preview.source && wanted.hidesSecrets) return 'importing it would put its secrets into state'
  return wanted.objectTo?.(preview)
}
