// Records the work that an earlier run finished but did not save, as when Terraform died. That
// run's plan is gone, so a new plan stands in for it wherever the values are the same.
import type { OperationEntry } from '../../../journal/format.js'
import { step } from '../../../messages/steps.js'
import { isSeenThroughProvider, isOnlyRemembered } from '../../../platforms/traits.js'
import { NOT_AS_CONFIGURED } from '../../../policy/leftovers.js'
import type { Refusal } from '../../../policy/model.js'
import { valueAt } from '../../../support/json.js'
import type { Operation } from '../../../terraform/events/operations.js'
import { masksAny } from '../../../terraform/masks.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import { recordFinishedWork, type Caution } from '../../act/finished-work.js'
import { after, at, before, differences } from '../../contract/compare.js'
import { enterFinding } from '../../failures/enter.js'
import { periodOf, type Earlier } from '../../journal/earlier.js'
import { hasSameValues } from '../../journal/values.js'
import { isEmpty } from '../../observe/ignored.js'
import type { Observer } from '../../observe/observer.js'
import type { PlannedRun } from '../../stack-run.js'
import { refuseUnrecorded } from '../death.js'

export const WORK_NOT_SAVED = {
  class: 'transient',
  rule: 'work-not-saved',
  phase: 'apply',
  reason: 'An earlier run ended before it had saved all of its completed changes in state.',
} as const

/** Resolves to a refusal, by address, for each create that could not be fully recorded. */
export async function recordLostWork(
  run: PlannedRun,
  earlier: Earlier,
  finished: readonly OperationEntry[],
  observer: Observer,
): Promise<Map<string, Refusal>> {
  const { ledger } = run
  if (finished.length === 0) return new Map()
  const contract = await run.contract()
  const isSame = (one: OperationEntry) => {
    const change = contract.change(one.address)
    return change !== undefined && hasSameValues(one, change) === true
  }
  const same = new Set(finished.filter(isSame).map(({ address }) => address))
  const operations = finished.map((one): Operation => {
    const { address, action, id } = one
    return { address, action, id, outcome: 'complete', ...periodOf(earlier, one) }
  })
  const caution: Caution = {
    async objectTo({ address, type }, preview) {
      if (!isSeenThroughProvider(type)) return undefined
      const change = await preview.change()
      const wouldReplace = change?.action === 'replace' && !same.has(address)
      return !change || wouldReplace || hasOtherValues(change) ? NOT_AS_CONFIGURED : undefined
    },
    // A secret may have changed since, so leave it for an update to send, unless
    // that would replace.
    mayFill: ({ address, action, afterSensitive }, name) =>
      same.has(address) && (action === 'replace' || !masksAny(valueAt(afterSensitive, name))),
  }

  const work = await recordFinishedWork(run, contract.plan, operations, observer, caution)
  const { imported, dropped, unrecorded } = work
  if (imported.length + dropped.length > 0) {
    const failure = await enterFinding(run, WORK_NOT_SAVED)
    ledger.about(failure, { type: 'recovery-begun', recovery: 'import' })
    if (imported[0]) ledger.did(failure, step('imported-finished', imported))
    if (dropped[0]) ledger.did(failure, step('dropped-destroyed', dropped))
    ledger.about(failure, { type: 'failure-recovered' })
  }
  // Stop, or the next plan could replace an object for an argument that it already has.
  if (work.problem !== undefined) throw new Error(`a plan has failed: ${work.problem}`)
  return new Map(unrecorded.map((one) => [one.change.address, refuseUnrecorded(one)]))
}

/** Whether the import read a value that differs from the configuration, ignoring empty ones. */
function hasOtherValues(change: ResourceChange): boolean {
  return differences(after(change), before(change), true).some(
    (path) => !isEmpty(at(before(change), ...path).known) && !isOnlyRemembered(change, path),
  )
}
