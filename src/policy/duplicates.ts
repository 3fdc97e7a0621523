import { liveObject } from '../platforms/observation.js'
import { cached } from '../support/lazy.js'
import { listSome } from '../support/text.js'
import { importIn, refuse, type Decision, type Evidence, type Refusal } from './model.js'

interface Claim {
  address: string | null
  resourceType: string | null
  evidence: Evidence | undefined
  decision: Decision
}

/** Refuses the addresses that would take over the same object, or patch one key in two ways. */
export function refuseDuplicates<T extends Claim>(claims: readonly T[]): [T, Refusal][] {
  const byObject = new Map<string, T[]>()
  for (const claim of claims) {
    const object = objectOf(claim)
    if (object !== undefined) cached(byObject, object, () => []).push(claim)
  }
  return [...byObject.values()].flatMap((same) => {
    const addresses = [...new Set(same.map(({ address }) => address ?? ''))]
    if (addresses.length === 1 || canShare(same)) return []
    const refusal = refuse(`The same object is declared by ${listSome(addresses)}.`, {
      text: 'Keep one of them, or give their objects different names.',
    })
    return same.map((claim): [T, Refusal] => [claim, refusal])
  })
}

/** What tells apart the object that would be imported or patched. */
function objectOf({ resourceType, evidence, decision: { step } }: Claim): string | undefined {
  const uid = liveObject(evidence?.observation)?.uid
  if (step.kind === 'patch-only') return uid
  const wanted = importIn(step)
  return wanted && (uid ?? `${resourceType ?? ''} ${wanted.id}`)
}

function canShare(claims: readonly Claim[]): boolean {
  const values = new Map<string, string>()
  return claims.every(({ evidence, decision }) => {
    if (decision.step.kind !== 'patch-only' || evidence?.observation.kind !== 'present')
      return false
    return Object.entries(evidence.observation.object.keys?.declared ?? {}).every(
      ([name, value]) => cached(values, name, () => value) === value,
    )
  })
}
