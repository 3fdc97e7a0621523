// What is known of a resource. The engine gathers it, and the policy goes by nothing else.
import type { Effect } from '../diagnose/types.js'
import { liveObject, type Observation } from '../platforms/observation.js'
import type { LateStep, TypeRecord } from '../platforms/records/record.js'
import type { Lack, Target } from '../platforms/target.js'
import type { Difference } from '../support/difference.js'
import type { ResourceChange } from '../terraform/plan/plan.js'

/** What a retry, an import or an untaint may rest on. */
export interface Proofs {
  /** The gravest of all the tries of this write. */
  effect: Effect
  /** One of them failed in its provider's wait. */
  wasWaiting: boolean
  /** Terraform died, so how the last ended is not known. */
  isCutOff: boolean
  /** A create has left a new object in state, as tainted. */
  isHalfMade: boolean
  /** Its provider got to the end of that create, and said so. */
  hasCreateEnded: boolean
  /** The object did not exist before that create. */
  isNewObject: boolean
  /** Its arguments name one object, so a second create cannot make another. */
  isNamedOnce: boolean
  isOnlyInState: boolean
  /** Its type has a timeout for this operation, or a status, and no record says that it is quick. */
  mayTakeTime: boolean
  record: TypeRecord
  /** Those of the record that a create with these values takes. */
  lateSteps: LateStep[]
  /** `keep` lists it. */
  isKept: boolean
  /** `keep`, `adopt` or a `readiness` entry says that it is to be kept once it is ready. */
  hasUsersWord: boolean
  /** With that word and no record: the arguments that it may lack. Undefined if they cannot be told. */
  unreadArguments?: string[]
  /** Those whose values an import would put into state. */
  writeOnlyArguments: string[]
  /** How often a provisioner of this operation has run, or may have. */
  provisionerRuns: number
  hasProvisionerFailed: boolean
  /** A rule of the user's own has matched the error. */
  isUsersRule: boolean
  /** The engine can show what an import would lead to. */
  previewsImports: boolean
}

/** One resource: its planned change, its entry in state, and its live object. */
export interface ResourceStatus extends Proofs {
  address: string
  type: string
  operation: 'create' | 'update' | 'delete'
  /** As it was planned. */
  change: ResourceChange
  target: Target
  observation: Observation
  inState: 'absent' | 'tainted' | 'tracked'
  /** Our create ended with no clear answer, and the live object is what came of it. */
  isOurs: boolean
  /** This run destroyed an object of this name, and no new one is seen in its place. */
  justDestroyed: boolean
  /** The live object has been changed by the update that failed. */
  updateLanded: boolean
  /** It had every declared value when it was first seen, and has not now. */
  isEdited?: boolean
  /** The live object is not the one that state has. */
  isAnother: boolean
  /** What it waits for, if nothing makes that and something has nearly its name. */
  misspelt?: Lack
  /** Another address under which the state has the same object. */
  heldBy?: string
  /** An address whose planned deletion would take the object along. */
  doomedBy?: string
  /** What a patch of the declared fields would change. */
  overwrites: Difference[]
  /** Ignored arguments that state lacks, so that an update would take them from the object. */
  droppedArguments: string[]
  /** An import would put its secrets into state in clear, and nothing could hide them in the same write. */
  importShowsSecrets: boolean
  hasCreateProvisioner: boolean
  /** The actions that only an apply of the resource's own change would invoke. */
  owedActions: string[]
}

/** The live object in one word. It is `present` if it is there, and shows no readiness. */
export function liveOf({ observation }: Pick<ResourceStatus, 'observation'>) {
  return liveObject(observation)?.readiness ?? observation.kind
}

export function isGone({ observation }: Pick<ResourceStatus, 'observation'>): boolean {
  return observation.kind === 'absent' || observation.kind === 'deleting'
}

export function isUnready(status: ResourceStatus): boolean {
  return liveOf(status) === 'pending' || liveOf(status) === 'failed'
}

/** A create of this run has made it, and state lacks it. */
export function isOrphan({ isOurs, inState, heldBy }: ResourceStatus): boolean {
  return isOurs && inState === 'absent' && heldBy === undefined
}
