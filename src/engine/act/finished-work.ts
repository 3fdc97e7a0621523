// Terraform saves to a remote backend only as an operation ends, and at most every 20 seconds, so one
// that dies may lose work that it finished long before. This puts into state what its events say that it finished.
import { isDeepStrictEqual } from 'node:util'
import { groupBy } from 'es-toolkit/array'
import { textAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { Retirement } from '../../terraform/state/instances.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Inspection } from '../observe/observer.js'
import { removesObject } from '../observe/state-index.js'
import { writeOnlyArguments } from '../observe/write-only.js'
import type { StackRun } from '../stack-run.js'
import { completeRecords } from './complete-records.js'
import { importFinished, type Finished, type Unrecorded } from './import-finished.js'
import { patiently } from '../backend/poll.js'

export interface Recorded {
  /** The addresses whose objects were imported. */
  imported: string[]
  /** The addresses whose destroyed objects were taken out. */
  dropped: string[]
  unrecorded: Unrecorded[]
}

/** It may be called again for the same apply, and then does only what is left. */
export async function recordFinishedWork(
  run: StackRun,
  plan: Plan,
  operations: readonly Operation[],
  inspection: Pick<Inspection, 'targetOf'>,
): Promise<Recorded> {
  const { stack, settings } = run
  const byAddress = groupBy(operations, ({ address }) => address)
  const planned = groupBy(plan.changes, ({ address }) => address)
  const saved = groupBy((await stack.state.read()).instances, ({ address }) => address)
  const fates = new Map<string, Retirement>()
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
    // A move is saved no sooner than the rest.
    const savedAs = address in saved ? address : (change.previousAddress ?? address)
    const current = saved[savedAs]?.find(({ deposed }) => !deposed)
    const isOld = current !== undefined && isOldObject(current, change, own, plan)
    const deletions = changes.filter(removesObject).length
    const isCleared = deletions > 0 && completed('delete').length >= deletions
    const wasDestroyed = isCleared ? removesObject(change) : made && change.forgetsOld
    // With no `before`, the old object had vanished by the time of the plan.
    const isGone = change.before === null || wasDestroyed
    if (isOld && wasDestroyed) destroyed.push(savedAs)
    const fate: Retirement = {
      current: isOld && isGone ? 'drop' : isOld && made ? 'park' : undefined,
      dropsDeposed: isCleared && saved[savedAs]?.some(({ deposed }) => deposed),
    }
    if (fate.current ?? fate.dropsDeposed) fates.set(savedAs, fate)
    if (made && (!current || isOld)) {
      const values = Object.assign({}, change.after, made.id && { id: made.id })
      const target = await inspection.targetOf(change, values, change.unknown)
      const finished = { change, id: made.id, importId: target.importId ?? made.id }
      const secret = listSome(await writeOnlyArguments(run, change))
      const reason = `an import could put the write-only value of its ${secret} into state`
      if (secret) barred.push({ ...finished, reason })
      else lost.push(finished)
    }
    if (made ?? completed('update')[0]) written.push(change)
  }

  if (!settings.recover.includes('import')) {
    const reason = '"recover" does not allow import'
    return {
      imported: [],
      dropped: [],
      unrecorded: [...lost, ...barred].map((one) => ({ ...one, reason })),
    }
  }
  if (fates.size > 0) await patiently(run, () => stack.state.retire(fates))
  const { imported, unrecorded } = await importFinished(run, plan, lost).finally(async () => {
    if ([...fates.values()].some(({ current }) => current === 'park')) await stack.state.unpark()
  })
  unrecorded.push(...barred)
  const missing = new Set(unrecorded.flatMap((one) => (one.isInState ? [] : one.change)))
  await completeRecords(
    run,
    plan,
    written.filter((change) => !missing.has(change)),
  )
  return { imported, dropped: destroyed.filter((one) => !imported.includes(one)), unrecorded }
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
  // The plan found it gone, and the backend has that only from the apply's first save on.
  if (before === null) {
    // State may spell it by an older schema than the plan does.
    const hasOldId = id !== undefined && id === textAt(unrefreshed, 'id')
    return isDeepStrictEqual(unrefreshed, values) || (hasOldId && (create?.id ?? id) !== id)
  }
  if (id !== textAt(before, 'id')) return false
  if (!create || create.ended === Infinity || (create.id ?? id) !== id) return true
  // The new object has the same ID. State has the old one as it was before or after the refresh.
  return [before, unrefreshed].some((old) => isDeepStrictEqual(old, values))
}
