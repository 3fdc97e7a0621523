// Looks for objects that an earlier run may have created, and that state lacks. Writes nothing.
import { compact, groupBy, zipWith } from 'es-toolkit/array'
import { memoize } from 'es-toolkit/function'
import type { OperationEntry } from '../../../journal/format.js'
import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { isOnlyInState } from '../../../platforms/traits.js'
import { decide } from '../../../policy/decide.js'
import type { InPlace } from '../../../policy/in-place.js'
import { actionIn, refuse, type Decision, type Trigger } from '../../../policy/model.js'
import type { ResourceStatus } from '../../../policy/status.js'
import type { Path } from '../../../support/json.js'
import { blockOf, currentByAddress, moduleInstanceOf, typeOf } from '../../../terraform/address.js'
import { Dependencies } from '../../../terraform/hcl/dependencies.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import { type Contract } from '../../contract/contract.js'
import { periodOf, type Earlier } from '../../journal/earlier.js'
import { hasSameValues, isInDigest } from '../../journal/values.js'
import { factsBeforeApply } from '../../observe/conflicts.js'
import { Observer } from '../../observe/observer.js'
import type { PlannedRun } from '../../stack-run.js'
import { lookInPlace, type IsRebuilt } from './in-place.js'

export type LostCreate = { operation: OperationEntry; change?: ResourceChange } & (
  | /** Its object was looked for, and the policy has decided. */
    { kind: 'decided'; trigger: Trigger<never>; status: ResourceStatus; decision: Decision }
  | InPlace
)

/** `run.first` must be a plan of these addresses with the current configuration. */
export async function lookFor(
  run: PlannedRun,
  earlier: Earlier,
  creates: readonly OperationEntry[],
  isRebuilt: IsRebuilt,
) {
  const contract = await run.contract()
  const facts = {
    ...(await factsBeforeApply(run, contract)),
    earlierCreates: asSent(contract, creates),
  }
  const observer = new Observer(run, facts, run.runtime.cancel)
  const inState = currentByAddress(observer.facts.instances)
  const configuration = await run.stack.sources.configuration()

  const wanted = new Map<
    OperationEntry,
    { change: ResourceChange; trigger: Trigger<never> & { kind: 'lost' } }
  >()
  const occupied: { operation: OperationEntry; change: ResourceChange }[] = []
  const findings = creates.map((operation): LostCreate | undefined => {
    const { address, result, id } = operation
    const [change, isFinished] = [contract.change(address), result === 'done']
    const about = { operation, change }
    if (!change || change.action === 'delete' || change.action === 'forget') {
      if (isOnlyInState(typeOf(address))) return { ...about, kind: 'harmless' }
      const refusal = refuse(reason('left-the-configuration'), advice('move-or-delete', address))
      return { ...about, kind: 'refused', refusal }
    }
    if (change.importId !== undefined) return { ...about, kind: 'harmless' }
    if (inState.has(address)) {
      occupied.push({ operation, change })
      return undefined
    }
    if (change.action !== 'create' && change.action !== 'replace')
      return { ...about, kind: 'harmless' }
    const isSame = hasSameValues(operation, change)
    const period = periodOf(earlier, operation)
    const trigger = { kind: 'lost', period, id, isFinished, hasSameValues: isSame } as const
    wanted.set(operation, { change, trigger })
    return undefined
  })

  const statuses = await observer.ofLost([...wanted.values()])
  const decided = [...wanted].map(
    ([operation, { change, trigger }], index): LostCreate | undefined => {
      const status = statuses[index]
      const decision = status && decide(status, trigger, run.settings)
      return status && decision && { operation, change, kind: 'decided', trigger, status, decision }
    },
  )
  const inPlace = await lookInPlace(run, earlier, occupied, { observer, isRebuilt })
  const placed = zipWith(occupied, inPlace, (about, found): LostCreate => ({ ...about, ...found }))
  const all = compact([...findings, ...placed, ...decided])
  return { observer, findings: withoutUnbegun(all, new Dependencies(configuration)) }
}

/**
 * The values to compare listed objects with. The journal stores none, so the configuration's are
 * used, unless any lost create of that type has been reconfigured since.
 */
function asSent(contract: Contract, creates: readonly OperationEntry[]) {
  const byType = groupBy(creates, ({ address }) => typeOf(address))
  const byAddress = groupBy(creates, ({ address }) => address)
  const wasSent = (address: string, path: Path) =>
    byAddress[address]?.every((one) => isInDigest(one, path)) === true
  const ofType = memoize((type: string) => {
    const rivals = (byType[type] ?? []).map((one) => {
      const change = contract.change(one.address)
      return change && hasSameValues(one, change) ? change : undefined
    })
    return rivals.includes(undefined) ? undefined : { rivals: compact(rivals), wasSent }
  })
  return ({ type }: ResourceChange) => ofType(type)
}

/** Marks a create as harmless if a dependency was never created, so it cannot have begun. */
function withoutUnbegun(findings: LostCreate[], dependencies: Dependencies): LostCreate[] {
  const isUnmade = (one: LostCreate) =>
    one.operation.result === 'failed' ||
    (one.kind === 'decided' &&
      one.operation.result !== 'done' &&
      !one.status.isOnlyInState &&
      (one.status.isNamedOnce || one.status.target.search?.kind === 'none') &&
      one.status.observation.kind === 'absent')
  const unmade = groupBy(
    findings.filter(isUnmade).map(({ operation }) => operation),
    ({ address }) => blockOf(address),
  )
  return findings.map((one) => {
    const { operation, change } = one
    const isInDoubt =
      one.kind === 'unseen' ||
      one.kind === 'refused' ||
      (one.kind === 'decided' && (one.decision.refusal ?? actionIn(one.decision, 'list-again')))
    if (operation.result !== 'planned' || !isInDoubt || !change) return one
    const waitsFor = (other: OperationEntry) =>
      other.run === operation.run && operation.address.startsWith(moduleInstanceOf(other.address))
    const isUnbegun = [...dependencies.of(operation.address)].some((block) =>
      unmade[block]?.some(waitsFor),
    )
    return isUnbegun ? { operation, change, kind: 'harmless' } : one
  })
}
