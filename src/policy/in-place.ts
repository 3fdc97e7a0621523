// Decides on an earlier run's create at an address where state still has the previous object. If
// the new object has the same ID, a refresh mistakes it for the old one, even if it is incomplete.
import { isOnlyInState } from '../platforms/traits.js'
import type { ResourceChange } from '../terraform/plan/plan.js'
import { PROVISIONER_CUT_OFF } from './leftovers.js'
import type { Refusal } from './model.js'

export type InPlace =
  /** The create finished. Its object can be imported once the old one is out of state. */
  | { kind: 'replaced' }
  /** The create made no object, or the plan already accounts for the object. */
  | { kind: 'harmless' }
  /** The object cannot be looked for. `why` completes "It cannot be looked for, because". */
  | { kind: 'unseen'; why: string }
  /** This run will destroy whichever object is there. The entry stays open until then. */
  | { kind: 'rebuilt' }
  /** The create may have done work that is unsafe to repeat, or to assume complete. */
  | { kind: 'refused'; refusal: Refusal }

/** What the journal, state and the configuration say about such a create. */
export interface EarlierCreate {
  hasBegun: boolean
  isFinished: boolean
  /** The ID that the create printed. */
  id: string | undefined
  /** The ID of the object that it was to replace. */
  oldId: string | undefined
  /** The ID that state has now. */
  savedId: string | undefined
  /** Nobody has written state since before that run's apply. */
  isStateUnwritten: boolean
  /** The configuration has changed since. */
  hasOtherValues: boolean
  /** The same run's delete at that address, if it planned one. */
  removal: { hasBegun: boolean } | undefined
  hasProvisioner: boolean
  /** This run has been asked to destroy whichever object is there. */
  isRebuilt: boolean
}

export const HARMLESS = { kind: 'harmless' } as const
const REPLACED = { kind: 'replaced' } as const
const REBUILT = { kind: 'rebuilt' } as const
const CUT_OFF = { kind: 'refused', refusal: PROVISIONER_CUT_OFF } as const
const BESIDE_OLD = { kind: 'unseen', why: 'state has its old object' } as const

/** `change` is what a new plan would do. Undefined if the object has to be read. */
export function decideInPlace(create: EarlierCreate, change: ResourceChange): InPlace | undefined {
  const { id, oldId, removal } = create
  const makesAnother = change.action === 'create' || change.action === 'replace'
  const mustReplace = change.reason === 'replace_because_cannot_update'
  const isReal = !isOnlyInState(change.type)
  if (create.isFinished) {
    if (id !== oldId && id === create.savedId) return mustReplace ? REPLACED : HARMLESS
    if (id !== oldId) return makesAnother ? REPLACED : isReal ? BESIDE_OLD : HARMLESS
    if (!makesAnother) return HARMLESS
    // The old and new objects share an ID, so only the serial shows which one state has.
    if (create.isStateUnwritten) return REPLACED
    if (!isReal || create.hasOtherValues) return HARMLESS
    return create.isRebuilt ? REBUILT : undefined
  }
  if (!isReal) return makesAnother && create.hasProvisioner ? CUT_OFF : HARMLESS

  // If the earlier plan had no delete, the old object was gone before the create began.
  const wentFirst = create.hasBegun && removal?.hasBegun === false
  if (wentFirst || (removal && change.createsFirst) || change.action === 'create') return BESIDE_OLD
  // The plan still has to replace the object, so it is the old one: a new one would match.
  if (mustReplace) return HARMLESS
  return create.isRebuilt ? REBUILT : undefined
}
