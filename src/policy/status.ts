// What is known about a resource. The engine gathers this, and the policy reads nothing itself.
import type { Effect } from '../diagnose/types.js'
import { liveObject, type Observation } from '../platforms/observation.js'
import type { LateStep, TypeRecord } from '../platforms/records/record.js'
import type { Lack, Target } from '../platforms/target.js'
import type { Difference } from '../support/difference.js'
import type { ResourceChange } from '../terraform/plan/plan.js'

/** The evidence that can justify a retry, an import or an untaint. */
export interface Proofs {
  /** The most serious effect among all the failed tries of this write. */
  effect: Effect
  /** A try failed while the provider was waiting for the object. */
  wasWaiting: boolean
  /** Terraform died, so the result of the last try is unknown. */
  isCutOff: boolean
  /** A create has left a new object in state, as tainted. */
  isHalfMade: boolean
  /** The provider ran the create to its end, and only reported an inconsistent result. */
  hasCreateEnded: boolean
  /** The object did not exist before the failed create. */
  isNewObject: boolean
  /** The arguments identify one object, so a second create cannot make a duplicate. */
  isNamedOnce: boolean
  isOnlyInState: boolean
  /** The type has a timeout for this operation or a status, and no record says it is quick. */
  mayTakeTime: boolean
  record: TypeRecord
  /** The steps that a create with these values runs after its wait, by the type record. */
  lateSteps: LateStep[]
  /** The `keep` input lists the resource. */
  isKept: boolean
  /** `keep`, `adopt` or a `readiness` entry says to keep the object once it is ready. */
  hasUsersWord: boolean
  /**
   * The arguments that the object may lack, where `hasUsersWord` is set but no type record says
   * that the object is whole. Undefined if they cannot be determined.
   */
  unreadArguments?: string[]
  /** The write-only arguments whose values an import would put into state. */
  writeOnlyArguments: string[]
  /** How often a provisioner of this operation has run, or may have. */
  provisionerRuns: number
  hasProvisionerFailed: boolean
  /** One of the user's own rules matched the error. */
  isUsersRule: boolean
  /** This version of Terraform can preview an import in a plan. */
  previewsImports: boolean
}

/** One resource: its planned change, its entry in state, and its live object. */
export interface ResourceStatus extends Proofs {
  address: string
  type: string
  operation: 'create' | 'update' | 'delete'
  /** The change as it was planned. */
  change: ResourceChange
  target: Target
  observation: Observation
  inState: 'absent' | 'tainted' | 'tracked'
  /** Our create got no clear answer, but is known to have made the live object. */
  isOurs: boolean
  /** This run destroyed an object of this name, and no new object has taken the name. */
  justDestroyed: boolean
  /** The live object has been changed by the update that failed. */
  updateLanded: boolean
  /** The object had every declared value when first read, but no longer does. */
  isEdited?: boolean
  /** The live object is not the one that state has. */
  isAnother: boolean
  /** A missing dependency that looks like a typo: nothing creates it, and a near match exists. */
  misspelt?: Lack
  /** Another address under which the state has the same object. */
  heldBy?: string
  /** An address whose planned deletion would delete this object too, such as its namespace. */
  doomedBy?: string
  /** What a patch of the declared fields would change. */
  overwrites: Difference[]
  /** Arguments in `ignore_changes` that state lacks, so an update would remove them. */
  droppedArguments: string[]
  /** An import would write secrets to state in clear, with no way to hide them in that write. */
  importShowsSecrets: boolean
  hasCreateProvisioner: boolean
  /** The actions that only an apply of the resource's own change would invoke. */
  owedActions: string[]
}

/** The object's readiness if it has any, or else the kind of the observation. */
export function liveOf({ observation }: Pick<ResourceStatus, 'observation'>) {
  return liveObject(observation)?.readiness ?? observation.kind
}

export function isGone({ observation }: Pick<ResourceStatus, 'observation'>): boolean {
  return observation.kind === 'absent' || observation.kind === 'deleting'
}

export function isUnready(status: ResourceStatus): boolean {
  return liveOf(status) === 'pending' || liveOf(status) === 'failed'
}

/** Whether our create made the object, and state does not have it at any address. */
export function isOrphan({ isOurs, inState, heldBy }: ResourceStatus): boolean {
  return isOurs && inState === 'absent' && heldBy === undefined
}

/** Whether a create overwrites an object that already has its name. */
export function writesOver({ target, record }: ResourceStatus): boolean {
  return target.writesOver === true || record.naming === 'put'
}
