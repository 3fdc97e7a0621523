// Decides whether unsaved state may be pushed: it must be this stack's, and no other run may have
// written to the backend since.
import { isOnlyInState } from '../platforms/traits.js'
import { textAt } from '../support/json.js'
import { listSome } from '../support/text.js'
import { differing } from '../terraform/backend/witness.js'
import { writtenByOthers, type Origin } from '../terraform/state/origin.js'
import { recordsOf, type State, type StateInstance } from '../terraform/state/state.js'

export type PushVerdict =
  | { kind: 'push'; over: State }
  /** `reason` is a clause. `unproven`: the file may be this stack's. `foreign`: it is not. */
  | { kind: 'foreign' | 'unproven'; reason: string }
  /** The backend has been written since. `lacks` lists the file's objects that it lacks. */
  | { kind: 'overtaken'; reason: string; lacks: string[] }

/**
 * `saved` is what the backend has now, and `origin.here` is this run's stack. Undefined if the file
 * does not say which state its apply started from, so that only the live objects can tell.
 */
export function decidePush(
  saved: State,
  unsaved: State,
  origin: (Origin & { here: Origin['stack'] }) | undefined,
): PushVerdict | undefined {
  const push: PushVerdict = { kind: 'push', over: saved }
  const isEmpty = recordsOf(saved).size === 0
  const isSameLineage = Boolean(unsaved.lineage) && unsaved.lineage === saved.lineage
  const lacks = lackedBy(saved, unsaved).map(({ address }) => address)
  const overtaken = (reason: string): PushVerdict => ({ kind: 'overtaken', reason, lacks })
  const written = `the backend has been written since${lacks[0] ? `, and lacks its ${listSome(lacks)}` : ''}`

  if (origin) {
    const { stack: named, here } = origin
    // Connection settings may differ between runs, so a shared lineage also proves
    // the same backend.
    const isSameBackend = named.backend === here.backend || (isSameLineage && !isEmpty)
    if (named.workspace !== here.workspace || !isSameBackend) {
      const spell = ({ type, backend, workspace }: Origin['stack']) =>
        `the workspace ${workspace} of the ${type} backend ${backend}`
      const reason = `it is another stack's state: it names ${spell(named)}, and this is ${spell(here)}`
      return { kind: 'foreign', reason }
    }
    // Some backends save a blank state at `init`.
    if (isEmpty && !isSameLineage && saved.serial <= 1) return push
  } else if (!isSameLineage) {
    // The state of a first apply gets its lineage only when it is saved.
    if (!isEmpty && lacks.length === 0 && !unsaved.lineage) return overtaken(written)
    const reason = 'nothing shows that it belongs to this backend and workspace'
    return { kind: isEmpty ? 'unproven' : 'foreign', reason }
  }

  const { base } = origin ?? {}
  if (base?.serial === saved.serial && base.lineage === saved.lineage) return push
  if (!isSameLineage || saved.serial > unsaved.serial) return overtaken(written)
  if (differing(recordsOf(saved), recordsOf(unsaved)).length === 0) return push
  if (saved.serial === unsaved.serial) return overtaken(written)
  if (!base) return undefined
  const theirs = writtenByOthers(saved, unsaved, base)
  if (!theirs[0]) return push
  return overtaken(`another run has changed ${listSome(theirs)} in state since`)
}

/** The objects in `other` but not in `state`. State-only resources match by address alone. */
export function lackedBy(state: State, other: State): StateInstance[] {
  const keyOf = ({ address, type, values }: StateInstance) =>
    `${isOnlyInState(type) ? '' : (textAt(values, 'id') ?? '')} ${address}`
  const known = new Set(state.instances.map(keyOf))
  return other.instances.filter((one) => one.mode === 'managed' && !known.has(keyOf(one)))
}
