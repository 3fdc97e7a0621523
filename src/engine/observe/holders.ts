// When a delete fails because the object is in use, finds what uses it, and whether this run has
// done anything that may release it.
import { mentions } from '../../diagnose/attribute.js'
import { commandListingHolders, holderNamedIn, saysInUse } from '../../diagnose/rules/holders.js'
import { advice } from '../../messages/advice.js'
import { isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import { scalarsOf, textAt } from '../../support/json.js'
import { blockOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { Classified } from '../failure.js'
import type { PlannedRun } from '../stack-run.js'
import { removesObject } from './state-index.js'

export async function withHolder(run: PlannedRun, error: Classified): Promise<Classified> {
  const { address, message, rule } = error
  const last = run.ledger.all('operation-begun').findLast((one) => one.address === address)
  if (!saysInUse(rule) || last?.action !== 'delete') return error
  const { changes } = (await run.contract()).plan
  const held = changes.find((one) => one.address === address && removesObject(one))
  if (!held) return error
  // If the source cannot be read, assume that this run may have released the object.
  const isHeldByOthers = !(await mayBeFreed(run, held, message, changes).catch(() => true))
  const holder = holderNamedIn(message)
  if (holder) {
    const reason = `${holder} still uses the object.`
    return { ...error, isHeldByOthers, reason, advice: advice('remove-holder', holder) }
  }
  const command = commandListingHolders(held.type, held.before)
  return { ...error, isHeldByOthers, ...(command && { advice: advice('list-holders', command) }) }
}

/** Whether this run has begun to delete or update something that may have used the object. */
async function mayBeFreed(
  { ledger, stack }: PlannedRun,
  held: ResourceChange,
  message: string,
  changes: readonly ResourceChange[],
): Promise<boolean> {
  const [graph, configuration] = await Promise.all([
    stack.sources.dependencies(),
    stack.sources.configuration(),
  ])
  const begun = ledger
    .all('operation-begun')
    .filter(({ action }) => /^(delete|update)$/.test(action))
  const touched = new Set(begun.map(({ address }) => address))
  const names = namesOf(held)
  return changes.some((change) => {
    const { address, type, before } = change
    if (address === held.address || !touched.has(address)) return false
    if (isOnlyInState(type) && !configuration.hasProvisioner(address, 'destroy')) return false
    // A cluster's controllers create load balancers and disks that no plan knows about.
    if (!isOnlyInState(type) && !isSeenThroughProvider(type) && removesObject(change)) return true
    return (
      graph.of(address).has(blockOf(held.address)) ||
      scalarsOf(before).some((value) => names.some((name) => mentions(value, name))) ||
      namesOf(change).some((name) => mentions(message, name))
    )
  })
}

function namesOf({ before }: ResourceChange): string[] {
  return ['id', 'arn', 'name'].flatMap((attribute) => textAt(before, attribute) ?? [])
}
