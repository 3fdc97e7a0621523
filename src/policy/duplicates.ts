import { liveObject } from '../platforms/platform.js'
import { refuse } from './model.js'
import { cached } from '../support/lazy.js'
import { listSome } from '../support/text.js'
import type { Case, Refused } from '../engine/evidence/classify.js'

/** Refuses the addresses that would take over the same object, or patch one key in two ways. */
export function rivalClaims(cases: readonly Case[]): Refused[] {
  const claims = new Map<string, Case[]>()
  for (const one of cases) {
    const object = objectOf(one)
    if (object !== undefined) cached(claims, object, () => []).push(one)
  }
  return [...claims.values()].flatMap((rivals) => {
    const addresses = [...new Set(rivals.map(({ entry }) => entry.address ?? ''))]
    if (addresses.length === 1 || canShare(rivals)) return []
    const refusal = refuse(`The same object is declared by ${listSome(addresses)}.`, {
      text: 'Keep one of them, or give their objects different names.',
    })
    return rivals.map((one): Refused => [one, refusal])
  })
}

/** What tells apart the object that a case would import or patch. */
function objectOf({ entry, evidence, decision: { step } }: Case): string | undefined {
  const uid = liveObject(evidence?.sighting)?.uid
  if (step.kind === 'patch-only') return uid
  const recording = 'then' in step ? step.then : step
  if (recording?.kind !== 'import') return undefined
  return uid ?? `${entry.resourceType ?? ''} ${recording.id}`
}

function canShare(rivals: readonly Case[]): boolean {
  const values = new Map<string, string>()
  return rivals.every(({ evidence, decision }) => {
    if (decision.step.kind !== 'patch-only' || evidence?.sighting.kind !== 'present') return false
    return Object.entries(evidence.sighting.object.configMap?.declared ?? {}).every(
      ([name, value]) => cached(values, name, () => value) === value,
    )
  })
}
