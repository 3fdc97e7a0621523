// Terraform saves to a remote backend only when an operation ends, and at most every 20 seconds. If
// it dies, it may lose work that finished long before. This restores that work from its events.
import { isDeepStrictEqual } from 'node:util'
import { groupBy } from 'es-toolkit/array'
import { input } from '../../messages/inputs.js'
import { textAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { StateChange } from '../../terraform/state/changes.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Observer } from '../observe/observer.js'
import { removesObject } from '../observe/state-index.js'
import { writeOnlyArguments } from '../observe/write-only.js'
import type { StackRun } from '../stack-run.js'
import { completeRecords } from './complete-records.js'
import {
  importFinished,
  type Finished,
  type Objector,
  type Unrecorded,
} from './finished-creates.js'
import { tryToWrite, writeState } from './state-writer.js'

export interface Recorded {
  /** The addresses whose objects were imported. */
  imported: string[]
  /** The addresses whose destroyed objects were removed from state. */
  dropped: string[]
  unrecorded: Unrecorded[]
  /** Why state may still lack the arguments that an import cannot read. */
  problem?: string
}

/** Extra checks for when a new plan stands in for the plan that was applied. */
export interface Caution extends Objector {
  /** Whether an argument that state lacks is known to have the value that a plan now gives it. */
  mayFill: (change: ResourceChange, name: string) => boolean
}

/** Safe to call again for the same apply: it then does only what is left. */
export async function recordFinishedWork(
  run: StackRun,
  plan: Plan,
  operations: readonly Operation[],
  observer: Pick<Observer, 'targetOf'>,
  caution?: Caution,
): Promise<Recorded> {
  const { stack, settings } = run
  const byAddress = groupBy(operations, ({ address }) => address)
  const planned = groupBy(plan.changes, ({ address }) => address)
  const saved = groupBy((await stack.state.read()).instances, ({ address }) => address)
  const retired: StateChange[] = []
  const lost: Finished[] = []
  const barred: Unrecorded[] = []
  const written: ResourceChange[] = []
  const destroyed: string[] = []
  for (const [address, own] of Object.entries(byAddress)) {
    const changes = planned[address] ?? []
    const change = changes.find(({ deposed }) => deposed === undefined)
    if (!change || change.mode !== 'managed') continue
    const completed = (action: string) =>
      own.filter((one) => one.action === action && one.outcome === 'complete')
    const [made] = completed('create')
    // A move may be unsaved too, so state may still have the old address.
    const savedAs = address in saved ? address : (change.previousAddress ?? address)
    const current = saved[savedAs]?.find(({ deposed }) => !deposed)
    const isOld = current !== undefined && isOldObject(current, change, own, plan)
    const deletions = changes.filter(removesObject).length
    const isCleared = deletions > 0 && completed('delete').length >= deletions
    const wasDestroyed = isCleared ? removesObject(change) : made && change.forgetsOld
    // With no `before`, the old object was already gone when the plan was made. If it has the new
    // object's ID, it must not be deposed, or the next apply would destroy the new object.
    const isOverwritten = made?.id !== undefined && made.id === textAt(current?.values, 'id')
    const isGone = change.before === null || wasDestroyed === true || isOverwritten
    if (isOld && wasDestroyed) destroyed.push(savedAs)
    if (isCleared && saved[savedAs]?.some(({ deposed }) => deposed))
      retired.push({ kind: 'drop-deposed', address: savedAs })
    if (isOld && (isGone || made))
      retired.push({ kind: isGone ? 'drop' : 'park', address: savedAs })
    if (made && (!current || isOld)) {
      const values = Object.assign({}, change.after, made.id && { id: made.id })
      const target = await observer.targetOf(change, values, change.unknown)
      const finished = { change, id: made.id, importId: target.importId ?? made.id }
      const secret = listSome(await writeOnlyArguments(run, change))
      const reason = `an import could put the write-only value of its ${secret} into state`
      if (secret) barred.push({ ...finished, reason })
      else lost.push(finished)
    }
    if (made ?? completed('update')[0]) written.push(change)
  }

  const bar = (reason: string) => lost.splice(0).map((one) => ({ ...one, reason }))
  if (!settings.recover.includes('import')) {
    return {
      imported: [],
      dropped: [],
      unrecorded: [...bar(`${input('recover')} does not allow import`), ...barred],
    }
  }
  if (!stack.previewsImports)
    barred.push(...bar('Terraform before 1.5 cannot show an import in a plan'))
  const unparking = retired.flatMap(({ kind, address }) =>
    kind === 'park' ? ({ kind: 'unpark', address } as const) : [],
  )
  // An import preview needs the old objects out of the way, so that is a separate state write.
  const { imported, unrecorded } = await writeState(run, retired)
    .then(() => importFinished(run, lost, unparking, caution))
    .catch(async (error: unknown) => {
      await tryToWrite(run, unparking)
      throw error
    })
  unrecorded.push(...barred)
  const missing = new Set(unrecorded.flatMap((one) => (one.isInState ? [] : one.change)))
  const problem = await completeRecords(
    run,
    plan,
    written.filter((change) => !missing.has(change)),
    caution?.mayFill,
  )
  const dropped = destroyed.filter((one) => !imported.includes(one))
  return { imported, dropped, unrecorded, problem }
}

/** Whether state still has the object that a change started from, and not what it made. */
function isOldObject(
  { values }: StateInstance,
  { address, before }: ResourceChange,
  operations: readonly Operation[],
  { drift }: Plan,
): boolean {
  const id = textAt(values, 'id')
  const create = operations.find(({ action }) => action === 'create')
  const unrefreshed = drift.find((one) => one.address === address)?.before
  // The plan found the old object gone, but the backend keeps it until the apply first saves.
  if (before === null) {
    // State may use an older schema version than the plan, so compare the ID too.
    const hasOldId = id !== undefined && id === textAt(unrefreshed, 'id')
    return isDeepStrictEqual(unrefreshed, values) || (hasOldId && (create?.id ?? id) !== id)
  }
  if (id !== textAt(before, 'id')) return false
  if (!create || create.ended === Infinity || (create.id ?? id) !== id) return true
  // The IDs are the same, so compare values with the old object's, before and after the refresh.
  return [before, unrefreshed].some((old) => isDeepStrictEqual(old, values))
}
