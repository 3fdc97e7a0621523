// The policy's inputs (triggers) and outputs (actions, refusals and decisions).
import type { FailureClass } from '../diagnose/types.js'
import type { Advice } from '../messages/advice.js'
import type { Reason } from '../messages/reasons.js'
import type { Period } from '../platforms/target.js'
import type { Recovery, Settings } from '../settings/settings.js'

/** What is known about an error before its resource's object is read. */
export interface Symptom {
  /** The class that the error's text matches. */
  class: FailureClass
  phase: 'init' | 'plan' | 'apply'
  /** This run has seen the same error before, and has already tried to recover from it. */
  repeated: boolean
  /** The plan failed because state has a null resource identity. */
  nullIdentity?: boolean
  /** A recent change by this run, such as a new IAM grant, that may explain the error. */
  cause?: string
  /** The id of the rule that classified the error. */
  rule?: string
  isCertain?: boolean
  /** A resource change has completed since the error was last seen. */
  hasProgressed?: boolean
  /** The provider made the change but returned other values or, if `isVanished`, no object. */
  isInconsistent?: boolean
  isVanished?: boolean
  /**
   * A delete failed because its object is in use, and this run has not deleted or updated anything
   * that could be using the object.
   */
  isHeldByOthers?: boolean
  /** The cluster that holds an object to delete is unreachable, and may no longer exist. */
  mayBeGone?: boolean
}

/** Why a resource needs a decision. */
export type Trigger<Error extends Symptom = Symptom> =
  | { kind: 'error'; error: Error }
  /** The resource is tainted, so a plan would replace it, but the `keep` input lists it. */
  | { kind: 'tainted' }
  /**
   * An earlier run began the resource's change. A new plan shows the change as `done`, or as
   * `unfinished` if it would start over. `isResumed` is set under `stale-plan: resume`.
   */
  | {
      kind: 'earlier-run'
      change: 'done' | 'unfinished'
      isResumed: boolean
      mayBeDeliberate?: boolean
    }
  /**
   * The journal shows that an earlier run's create ran during `period`, but its object is not in
   * state. `id` is the ID that Terraform printed for that create.
   */
  | { kind: 'lost'; period: Period; isFinished: boolean; id?: string; hasSameValues?: boolean }
  /**
   * The journal shows that an earlier run's create left the resource tainted. `isCovered`: nobody
   * has written state since. `hasOtherValues`: the configuration has changed since.
   */
  | { kind: 'slow'; isCovered: boolean; mayHaveTimedOut: boolean; hasOtherValues: boolean }
  /** The journal shows that an earlier run changed the object but never saw it become ready. */
  | { kind: 'unready'; hasUnappliedValues: boolean }
  /** A plan would create the resource. `isFreed`: the plan also deletes the name's holder. */
  | { kind: 'predict'; isFreed: boolean }
  /**
   * The resource's update failed, but the next plan has no update for it. `hasUnappliedValues`:
   * that may be because state has the new values while the object does not.
   */
  | { kind: 'verify'; error: Error; hasUnappliedValues: boolean }
  /**
   * The run is stopping, and an object that it created is not in state. `losesArguments`: an import
   * could not record every argument that the object was created with.
   */
  | { kind: 'stopping'; losesArguments: boolean }

export type Policy = Pick<Settings, 'recover' | 'adopt' | 'command'>

/** The total time to wait for one failure, and what to report when that runs out. */
export interface Limit {
  ms: number
  reason: string
  /** Defaults to the advice of the error's rule. */
  advice?: Advice
}

export type Wait =
  /** Pause, then read the object and decide again. */
  | { kind: 'read-again'; limit: Limit }
  /** Pause until a listing can prove that a create made no object, then decide again. */
  | { kind: 'list-again'; ms: number }
  | { kind: 'backoff' | 'probe'; limit?: Limit }
  | { kind: 'retry' | 'replan' | 'await-deletion' | 'await-lock' | 'await-ready' }

export type Write =
  /** Adds an import of the object to the next plan. */
  | { kind: 'import'; id: string; warning?: string }
  /** Imports an object that we partly created as tainted, so that the retry replaces it. */
  | { kind: 'import-tainted'; id: string }
  /** Imports an object that we created straight into state, as no further plan will do so. */
  | { kind: 'import-orphan'; id: string; isTainted: boolean }
  /** Imports the object of a create that an earlier run finished but did not save. */
  | { kind: 'import-finished' }
  /**
   * With `isOnTrial`, the resource is tainted again if the next plan would change it. The arguments
   * in `unsets` are cleared in state, so that the next plan's update sends them.
   */
  | { kind: 'untaint'; isOnTrial?: boolean; unsets?: string[] }
  | { kind: 'patch-only'; warning: string; lastingFix: Advice }
  /** Marks a dead operation, such as a Helm upgrade, as failed. `isOwn`: this run began it. */
  | { kind: 'mark-failed'; isOwn: boolean }
  /** Tells the guard what the next apply may do about the write that failed. */
  | { kind: 'allow-retry'; retry: Retry }
  /** The provider will overwrite the existing object itself. Used only in predictions. */
  | { kind: 'write-over' }
  | { kind: 'patch' | 'force-fields' | 'finish' | 'drop-identity' | 'push-state' }

export type Action = Wait | Write

/** `replace` destroys the object that a failed create has left tainted, and creates it anew. */
export type Retry = 'repeat' | 'replace'

export interface Refusal {
  reason: Reason
  nextStep?: Advice
}

/** Actions run in order, and only the first may be a wait. An empty list means "go ahead". */
export type Choice = readonly Action[] | Refusal

export interface Decision {
  /** The failure's class, which the resource's status may have corrected. */
  class: FailureClass
  /** Empty if there is a `refusal`. */
  actions: readonly Action[]
  refusal?: Refusal
}

export function refuse(why: Reason, nextStep?: Advice): Refusal {
  return { reason: why, nextStep }
}

export function isRefusal(choice: Choice | Retry | undefined): choice is Refusal {
  return typeof choice === 'object' && 'reason' in choice
}

export function decisionOf(found: FailureClass, choice: Choice): Decision {
  return isRefusal(choice)
    ? { class: found, actions: [], refusal: choice }
    : { class: found, actions: choice }
}

export function actionIn<K extends Action['kind']>(
  { actions }: Pick<Decision, 'actions'>,
  kind: K,
) {
  return actions.find((one): one is Action & { kind: K } => one.kind === kind)
}

const RECOVERIES: Record<Action['kind'], Recovery> = {
  ...{ retry: 'wait', backoff: 'wait', probe: 'wait', 'read-again': 'wait', replan: 'replan' },
  ...{ 'await-deletion': 'wait', 'await-lock': 'wait', 'await-ready': 'wait' },
  ...{ 'list-again': 'wait', 'allow-retry': 'wait', 'import-tainted': 'wait', untaint: 'untaint' },
  ...{ import: 'import', 'import-orphan': 'import', 'import-finished': 'import' },
  'drop-identity': 'import',
  ...{ patch: 'patch', 'patch-only': 'patch', 'force-fields': 'patch', 'write-over': 'patch' },
  ...{ 'mark-failed': 'patch', finish: 'patch', 'push-state': 'push-state' },
}

/** The name by which the `recover` input allows these actions, and the outputs report them. */
export function recoveryOf(actions: readonly Action[]): Recovery {
  return actions.map(({ kind }) => RECOVERIES[kind]).find((one) => one !== 'wait') ?? 'wait'
}

const WAITS: Record<Wait['kind'], true> = {
  ...{ retry: true, replan: true, backoff: true, probe: true },
  ...{ 'read-again': true, 'list-again': true },
  ...{ 'await-deletion': true, 'await-lock': true, 'await-ready': true },
}

export function waitIn({ actions: [first] }: Decision): Wait | undefined {
  const isWait = (one: Action): one is Wait => one.kind in WAITS
  return first && isWait(first) ? first : undefined
}

/** Whether the decision is anything other than to go ahead. */
export function intervenes({ actions, refusal }: Decision): boolean {
  return refusal !== undefined || actions.length > 0
}
