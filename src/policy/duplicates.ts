import { groupBy, uniq } from 'es-toolkit/array'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { cached } from '../support/lazy.js'
import { actionIn, refuse, type Decision, type Refusal } from './model.js'
import type { ResourceStatus } from './status.js'

interface Claim {
  status?: ResourceStatus
  decision: Decision
}

/** Refuses the addresses that would take over the same object, or patch one key in two ways. */
export function refuseDuplicates<T extends Claim>(claims: readonly T[]): [T, Refusal][] {
  const byObject = groupBy(claims.filter(objectOf), (one) => objectOf(one) ?? '')
  return Object.values(byObject).flatMap((same) => {
    const addresses = uniq(same.map(({ status }) => status?.address ?? ''))
    if (addresses.length === 1 || canShare(same)) return []
    const refusal = refuse(reason('declared-twice', addresses), advice('declare-once'))
    return same.map((claim): [T, Refusal] => [claim, refusal])
  })
}

/** A key that identifies the object which the decision would import or patch. */
function objectOf({ status, decision }: Claim): string | undefined {
  const uid = liveObject(status?.observation)?.uid
  if (actionIn(decision, 'patch-only')) return uid
  const wanted = actionIn(decision, 'import')
  return wanted && (uid ?? `${status?.type ?? ''} ${wanted.id}`)
}

function canShare(claims: readonly Claim[]): boolean {
  const values = new Map<string, string>()
  return claims.every(({ status, decision }) => {
    const object = liveObject(status?.observation)
    if (!actionIn(decision, 'patch-only') || !object) return false
    return Object.entries(object.keys?.declared ?? {}).every(
      ([name, value]) => cached(values, name, () => value) === value,
    )
  })
}
