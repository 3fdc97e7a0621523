import type { Effect, FailureClass } from '../diagnose/types.js'
import type { LateStep, TypeRecord } from '../platforms/records/record.js'
import type { Observation } from '../platforms/observation.js'
import type { Lack, Target } from '../platforms/target.js'
import type { Difference } from '../support/difference.js'
import type { Recovery, Settings } from '../settings/settings.js'
import type { ResourceChange } from '../terraform/plan/plan.js'
import type { Advice } from '../support/advice.js'

/** What is known of a failure without looking. */
export interface Symptom {
  /** The class that its text gives. */
  class: FailureClass
  phase: 'init' | 'plan' | 'apply'
  /** The recovery for it has been tried before, in this run. */
  repeated: boolean
  /** It is the plan error that a null identity in state causes. */
  nullIdentity?: boolean
  /** What this run has just made that explains it, if anything does. */
  cause?: string
  /** Some change has been completed since it was last seen. */
  hasProgressed?: boolean
  /** The provider made the change, and gave back other values or, if `isVanished`, no object. */
  isInconsistent?: boolean
  isVanished?: boolean
}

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
}

/** What is known of the resource that an apply failed on. */
export interface Evidence extends Proofs {
  address: string
  type: string
  operation: 'create' | 'update' | 'delete'
  target: Target
  observation: Observation
  state: 'absent' | 'tainted' | 'tracked'
  /** Our create ended with no clear answer, and the live object is what came of it. */
  createdByThisRun: boolean
  /** This run destroyed an object of this name, and no new one is seen in its place. */
  justDestroyed: boolean
  /** The live object has been changed by the update that failed. */
  updateLanded: boolean
  /** It had every declared value when it was first seen, and has not now. */
  isEdited?: boolean
  /** The live object is not the one that state has. */
  isAnother?: boolean
  /** What it waits for, if nothing makes that and something has nearly its name. */
  misspelt?: Lack
  /** Another address under which the state has the same object. */
  heldBy?: string
  /** An address whose planned deletion would take the object along. */
  doomedBy?: string
  /** What a patch of the declared fields would change. */
  overwrites?: Difference[]
  /** As it was planned. */
  change: ResourceChange
  /** The create that failed, as it was planned. */
  create?: ResourceChange
  /** Ignored arguments that state lacks, so that an update would take them from the object. */
  droppedArguments?: string[]
  hasCreateProvisioner: boolean
  /** The actions that only an apply of the resource's own change would invoke. */
  owedActions?: string[]
}

export type Policy = Pick<Settings, 'recover' | 'adopt' | 'command'>

/** How an object gets into state as a sound one. */
export type Recording =
  /** `isOnTrial` if it stays so only if the next plan has no change for it. */
  { kind: 'untaint'; isOnTrial?: boolean } | { kind: 'import'; id: string; warning?: string }

/** How a half-made object of ours gets into state, so that the retry replaces it. */
export interface Tainting {
  kind: 'taint'
  id: string
}

/** How long a failure may be waited for in all, and what to say then. */
export interface Limit {
  ms: number
  reason: string
  advice: Advice
}

export type Wait =
  /** A pause, after which it is decided on anew. */
  | { kind: 'look-again'; limit: Limit }
  | { kind: 'retry' | 'replan' | 'await-deletion' | 'await-lock' }
  | { kind: 'backoff' | 'probe'; then?: Tainting | Recording; limit?: Limit }
  | { kind: 'await-ready'; then?: Recording }

export type Write =
  | Recording
  | { kind: 'patch'; then: Recording }
  | { kind: 'patch-only'; warning: string; lastingFix: Advice }
  | { kind: 'mark-failed'; isOwn: boolean }
  | { kind: 'force-fields' | 'drop-identity' | 'push-state' }

export interface Refusal {
  kind: 'refuse'
  reason: string
  nextStep?: Advice
}

export type Step = Wait | Write | Refusal

export interface Decision {
  /** The class that the evidence settles on. */
  class: FailureClass
  step: Step
}

export function refuse(reason: string, nextStep?: Advice): Refusal {
  return { kind: 'refuse', reason, nextStep }
}

export function isWait(step: Step): step is Wait {
  return (
    ['retry', 'replan', 'backoff', 'probe', 'look-again'].includes(step.kind) ||
    step.kind.startsWith('await-')
  )
}

/** The import that a step comes to, at once or in the end. */
export function importIn(step: Step): Extract<Recording, { kind: 'import' }> | undefined {
  const last = 'then' in step ? step.then : step
  return last?.kind === 'import' ? last : undefined
}

/** The name by which the `recover` input allows a step, and the outputs report it. */
export function recoveryOf(step: Wait | Write): Recovery {
  switch (step.kind) {
    case 'await-ready':
      return step.then?.kind ?? 'wait'
    case 'retry':
    case 'backoff':
    case 'probe':
    case 'look-again':
    case 'await-deletion':
    case 'await-lock':
      return 'wait'
    case 'patch':
    case 'patch-only':
    case 'force-fields':
    case 'mark-failed':
      return 'patch'
    case 'drop-identity':
      return 'import'
    case 'import':
    case 'untaint':
    case 'push-state':
    case 'replan':
      return step.kind
  }
}
