import type { Effect, FailureClass } from '../diagnose/types.js'
import type { WordedAdvice } from '../messages/advice.js'
import type { ReasonCode } from '../messages/reasons.js'
import type { StepCode } from '../messages/steps.js'
import type { Observation, ObjectOrigin } from '../platforms/observation.js'
import type { ObjectId, ObjectName } from '../platforms/target.js'
import type { Difference } from '../support/difference.js'
import type { ProcessEvent } from '../terraform/cli/launch.js'
import type { WorkEvent } from '../terraform/events/operations.js'
import type { Topic } from '../terraform/events/warnings.js'
import type { StateChange } from '../terraform/state/changes.js'
import type {
  Cleanup,
  Deferred,
  FailureRecord,
  InFlight,
  Leftover,
  MergedPullRequest,
  Notice,
  PlanRecord,
  Prediction,
  ProtectedDelete,
  RunRecord,
  StackRecord,
  Stop,
  Warning,
} from './record.js'

/** The version of a ledger's file. Adding an event or a field does not change it. */
export const LEDGER_VERSION = 1

export type Phase = FailureRecord['phase']

/** Which failure an event is about. One that comes back keeps its `id`. */
export interface FailureRef {
  id: number
  address: string | null
  phase: Phase
}

/** One of Terraform's warnings, at one place. */
export interface GivenWarning extends Pick<Warning, 'summary' | 'detail' | 'location'> {
  address?: string
  topic: Exclude<Topic, 'undecided'>
}

/** One thing that has happened in a run, as plain JSON. */
export type LedgerEvent =
  | RunEvent
  | ProcessEvent
  | StateEvent
  | JournalEvent
  | WorkEvent
  | ProgressEvent
  | (FailureRef & FailureEvent)

type RunEvent =
  | ({ type: 'run-started'; version: typeof LEDGER_VERSION; at: number } & Pick<
      RunRecord,
      'command' | 'label' | 'workingDirectory' | 'hidesValues'
    >)
  | { type: 'run-ended'; at: number; stop: Stop | null; address: string | null }
  | { type: 'engine-found'; engine: NonNullable<RunRecord['engine']> }
  | { type: 'providers-found'; providers: RunRecord['providers'] }
  /** The run was interrupted: by a signal if `isCancel`, and otherwise by `timeout`. */
  | { type: 'run-interrupted'; at: number; isCancel: boolean }
  /** `plan` is the file that an apply is given. */
  | { type: 'command-started'; phase: Phase; plan?: string }
  /** `file` is the plan file that is the contract. */
  | { type: 'contract-made'; file: string; isReviewed: boolean }
  /** `pid` leads the test command's session. `mark` is in the command line of each of its shims. */
  | { type: 'suite-started'; pid: number; mark: string; exchange: string }
  /** The objects that a suite's call has left in a state. A later call may destroy them. */
  | {
      type: 'stack-left'
      directory: string
      lineage?: string
      test?: string
      addresses: string[]
      wasInterrupted: boolean
    }
  /** Replaces any earlier event with this `id`. `entry` is null if nothing was left after all. */
  | { type: 'cleanup-reported'; id: string; isFinal: boolean; entry: Cleanup | null }
  | { type: 'left-in-flight'; operations: InFlight[] }
  | { type: 'plan-adopted'; plan: PlanRecord }
  /** Another run wrote state first, so the apply that was started did nothing. */
  | { type: 'plan-overtaken' }
  | { type: 'plan-completed' }
  | { type: 'stage-planned'; number: number; deferred: Deferred[] }
  | { type: 'stage-ended' }
  | {
      type: 'plan-cut-short'
      listing: Pick<PlanRecord, 'toAdd' | 'toChange' | 'toDestroy' | 'changes'>
    }
  /** One command's warnings. With `ranAllChecks`, a check that is not among them has passed. */
  | { type: 'warnings-given'; warnings: GivenWarning[]; ranAllChecks: boolean }
  | { type: 'conflict-predicted'; prediction: Prediction }
  | { type: 'delete-protected'; entry: ProtectedDelete }
  | { type: 'output-found'; name: string; value: unknown }
  | { type: 'output-withheld'; name: string }
  | ({ type: 'notice' } & Notice)

  /** Replaces an earlier report of a Terragrunt unit. A script's calls are merged into rows. */
  | { type: 'stack-reported'; stack: StackRecord }
  | { type: 'warning-relayed'; warning: Warning }
  /** The file that has the plans of all the stacks. */
  | { type: 'plans-filed'; file: string }
  | { type: 'merge-found'; pullRequest: MergedPullRequest }
  /** The command's output shows that it is a test runner. */
  | { type: 'tests-seen' }
  /** A failure of a suite's call to Terraform, as that process reported it. */
  | { type: 'failure-relayed'; id: number; entry: FailureRecord }

type StateEvent =
  /** Every lock that the commands so far left has been released, or is reported as still held. */
  | { type: 'lock-checked'; isHeldByAnother: boolean }
  /** `offered` is the path to upload: that of an encrypted copy, or `file` itself. */
  | { type: 'state-unsaved'; file: string; offered: string | null }
  | { type: 'state-pushed' }
  /** These state entries are about to change. The result is unknown until `state-write-ended`. */
  | { type: 'state-write-begun'; changes: Pick<StateChange, 'kind' | 'address'>[] }
  | { type: 'state-write-ended' }

/** The events, besides operations, that the journal is derived from. Only with a journal. */
type JournalEvent =
  /** `known` has the IDs of the runs that were in the journal when it was first read. */
  | { type: 'journal-opened'; run: string; known: string[] }
  /** This run's reviewed plan. `isCovered` if nothing else has written state since it was made. */
  | { type: 'journal-plan'; digest: string; isCovered: boolean; done: string[] }
  | { type: 'apply-begun'; at: number; serial?: number; writes: PlannedWrite[] }
  /** All the apply's events were read, so an operation that has not begun never will. */
  | { type: 'apply-ended' }
  /** The backend has saved everything that the apply finished. */
  | { type: 'apply-saved' }
  /** Nobody else has written state since an earlier run left these addresses. */
  | { type: 'leftovers-covered'; addresses: string[] }
  /** Work that earlier runs left unfinished at `from` has moved to the address `to`. */
  | { type: 'leftover-moved'; from: string; to: string }
  /** The earlier `run` no longer has unfinished work at these addresses. */
  | { type: 'leftovers-closed'; run: string; addresses: string[] }
  /** The state that an earlier `run` could not save is pushed, or never will be. */
  | { type: 'leftover-state-closed'; run: string }
  /** Replaces any earlier event about the same leftover. */
  | { type: 'leftover-found'; leftover: Leftover }

export interface PlannedWrite {
  address: string
  action: 'create' | 'update' | 'delete'
  /** The ID of the object that an update will change. */
  id?: string
  /** The object that state has at the address, if this write will remove it. */
  old?: { id?: string }
}

/** What a failed write did. `isHalfMade` if it left a new, tainted object in state. */
export interface WriteFailure {
  effect: Effect
  wasWaiting: boolean
  isHalfMade: boolean
  hasProvisionerFailed: boolean
}

/** The events, besides operations, that the guard checks a later plan against. */
type ProgressEvent = { address: string } & (
  | ({ type: 'write-failed'; action: string; started: number } & WriteFailure)
  /** The next apply is proven safe to repeat the last failed write, or to replace its object. */
  | { type: 'retry-allowed'; retry: 'repeat' | 'replace' }
  /** The update failed, but is no longer planned, and the object was seen to be sound. */
  | { type: 'update-proven' }
  | {
      type: 'object-seen'
      name: ObjectName
      found: Observation['kind']
      uid?: string
      origin?: ObjectOrigin
    }
  /** The resource's create completed, but on an object that was being deleted. */
  | { type: 'create-doomed' }
  | { type: 'deletion-awaited'; object: ObjectId }
  /**
   * The object was seen to be ready. `isOwnWork` if state has this run's create or update of it,
   * and `isEdited` if someone changed its configured values meanwhile.
   */
  | { type: 'readiness-awaited'; isOwnWork: boolean; isEdited: boolean }
  /** `isOwn` if this resource's own create made the object. */
  | {
      type: 'import-planned'
      importId: string
      failure: number
      isOwn: boolean
      warning?: string
    }
  /** The object was written to state before the next plan, since an import block could not. */
  | { type: 'import-recorded' }
  | { type: 'import-done' }
  /** A run that was stopping put the object into state, whether or not it was ready. */
  | { type: 'object-recorded' }
  | { type: 'untainted' }
  /** An earlier try of the reviewed plan, or another run, already made the resource's change. */
  | { type: 'found-done'; deposed?: string }
  /** A failed create tainted the resource, in this run or an earlier try of the reviewed plan. */
  | { type: 'found-tainted' }
  /** The object is kept, and needs at most an update. `isSpared` if it was to be replaced. */
  | { type: 'found-kept'; isSpared: boolean }
  /** The object was patched in place, and is to stay out of state. */
  | { type: 'left-out' }
  /** Whether state has a failed update's values, in which case an empty plan proves nothing. */
  | { type: 'values-checked'; hasUnappliedValues: boolean }
  /** The report tells a person to invoke this action. */
  | { type: 'action-named' }
)

export type FailureEvent =
  | ({ type: 'failure-seen' } & Pick<
      FailureRecord,
      'resourceType' | 'class' | 'rule' | 'reason' | 'message' | 'location' | 'effect'
    >)
  /** The failure's class once its object and state are read. It replaces the earlier class. */
  | ({ type: 'failure-judged'; class: FailureClass; nextStep?: WordedAdvice | null } & Pick<
      FailureRecord,
      'reason' | 'evidence' | 'lastingFix' | 'forbidsRerun'
    >)
  | { type: 'test-named'; test: string }
  | { type: 'stack-named'; stack: string }
  | { type: 'differences-found'; differences: Difference[] }
  | { type: 'evidence-added'; evidence: string[] }
  | { type: 'recovery-begun'; recovery: NonNullable<FailureRecord['recovery']> }
  /** `text` is one sentence in the past tense. */
  | { type: 'step-taken'; actionCode: StepCode; text: string; isQuiet?: boolean }
  | { type: 'time-spent'; seconds: number }
  | {
      type: 'caveat-found'
      warning?: string | null
      lastingFix?: WordedAdvice
      caution?: WordedAdvice
    }
  | { type: 'failure-recovered' }
  | {
      type: 'failure-stopped'
      refusalCode: ReasonCode
      refusal: string
      nextStep: WordedAdvice | null
    }
  /** A new run may be unsafe: for example, state may have values that the object lacks. */
  | { type: 'rerun-forbidden' }
  /** The failure could have been recovered, but another failure prevented that. */
  | { type: 'failure-left'; refusalCode: ReasonCode; refusal: string }

export type EventOf<T extends LedgerEvent['type']> = Extract<LedgerEvent, { type: T }>
