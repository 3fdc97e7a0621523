// When a delete fails because the object is in use, finds what uses it, and whether this run has
// done anything that may release it.
import { uniq } from 'es-toolkit/array'
import { mentions } from '../../diagnose/attribute.js'
import { commandListingHolders, holderNamedIn, saysInUse } from '../../diagnose/rules/holders.js'
import { advice } from '../../messages/advice.js'
import { isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import { scalarsOf, textAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { blockOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { Classified } from '../failure.js'
import type { PlannedRun } from '../stack-run.js'
import { removesObject } from './state-index.js'

type User = Awaited<ReturnType<typeof usersOf>>[number]

export function withHolders(run: PlannedRun, errors: readonly Classified[]): Promise<Classified[]> {
  const users = once(() => usersOf(run))
  return Promise.all(errors.map((error) => withHolder(run, error, users)))
}

async function withHolder(
  run: PlannedRun,
  error: Classified,
  users: () => Promise<User[]>,
): Promise<Classified> {
  const { address, message, rule } = error
  const last = run.ledger.all('operation-begun').findLast((one) => one.address === address)
  if (!saysInUse(rule) || last?.action !== 'delete') return error
  const { changes } = (await run.contract()).plan
  const held = changes.find((one) => one.address === address && removesObject(one))
  if (!held) return error
  // If the source cannot be read, assume that this run may have released the object.
  const isHeldByOthers = await users()
    .then((all) => !mayBeFreed(held, message, all))
    .catch(() => false)
  const holder = holderNamedIn(message)
  if (holder) {
    const reason = `${holder} still uses the object.`
    return { ...error, isHeldByOthers, reason, advice: advice('remove-holder', holder) }
  }
  const command = commandListingHolders(held.type, held.before)
  return { ...error, isHeldByOthers, ...(command && { advice: advice('list-holders', command) }) }
}

/** What this run has begun to delete or update, and what each of those may have used. */
async function usersOf({ ledger, stack, contract }: PlannedRun) {
  const [graph, configuration, { plan }] = await Promise.all([
    stack.sources.dependencies(),
    stack.sources.configuration(),
    contract(),
  ])
  const begun = ledger
    .all('operation-begun')
    .filter(({ action }) => /^(delete|update)$/.test(action))
  const touched = new Set(begun.map(({ address }) => address))
  return plan.changes.flatMap((change) => {
    const { address, type, before } = change
    if (!touched.has(address)) return []
    if (isOnlyInState(type) && !configuration.hasProvisioner(address, 'destroy')) return []
    return {
      address,
      // A cluster's controllers create load balancers and disks that no plan knows about.
      mayUseAny: !isOnlyInState(type) && !isSeenThroughProvider(type) && removesObject(change),
      blocks: graph.of(address),
      values: scalarsOf(before).join('\0'),
      names: namesOf(change),
    }
  })
}

function mayBeFreed(held: ResourceChange, message: string, users: readonly User[]): boolean {
  const [block, names] = [blockOf(held.address), namesOf(held)]
  return users.some(
    (user) =>
      user.address !== held.address &&
      (user.mayUseAny ||
        user.blocks.has(block) ||
        names.some((name) => mentions(user.values, name)) ||
        user.names.some((name) => mentions(message, name))),
  )
}

function namesOf({ before }: ResourceChange): string[] {
  return uniq(['id', 'arn', 'name'].flatMap((attribute) => textAt(before, attribute) ?? []))
}
