import type { Effect, FailureClass } from '../diagnose/types.js'
import type { WordedAdvice } from '../messages/advice.js'
import type { FateCode } from '../messages/fates.js'
import type { LeftCode, ResponseCode } from '../messages/leftovers.js'
import type { ForecastCode } from '../messages/predictions.js'
import type { ProtectionCode } from '../messages/protections.js'
import type { ReasonCode } from '../messages/reasons.js'
import type { StepCode } from '../messages/steps.js'
import type { Command, Recovery } from '../settings/settings.js'
import type { Difference } from '../support/difference.js'

/** The version of the JSON report. Adding a field does not change it. */
export const REPORT_VERSION = 1

/** The `rule` of an error that the run's own interrupt has caused. */
export const INTERRUPT_RULE = 'interrupted'

export type Outcome = 'clean' | 'recovered' | 'failed'

/**
 * Everything that a run found and did. The log's last lines, the summary, annotations, check run,
 * comment, outputs and JSON report are all renderings of it. Its text is already redacted, but it
 * comes from Terraform and the cluster, so every renderer must escape it.
 */
export interface RunRecord {
  version: typeof REPORT_VERSION
  command: Command
  label: string
  /** Relative to the workspace, with forward slashes. */
  workingDirectory: string
  outcome: Outcome
  /** Why the run failed; null unless it did. */
  stop: Stop | null
  /** How many times the main command ran. */
  attempts: number
  startedAt: string
  seconds: number
  engine: { name: 'terraform' | 'tofu'; version: string } | null
  /** Versions by provider source, such as `hashicorp/kubernetes`. */
  providers: Record<string, string>
  /** The first plan; null if none was made. With `stacks`, it has their totals and no diff. */
  plan: PlanRecord | null
  /** Empty unless the stack had to be planned in stages. `plan` then has all of them. */
  stages: Stage[]
  /** Terragrunt's units, or each plan, apply and destroy of a script. Empty for one stack. */
  stacks: StackRecord[]
  /** Set under `command: run`, if the command was a script that is not a test suite. */
  isScript?: true
  failures: FailureRecord[]
  /** The conflicts that an apply would run into. Only `plan` looks for them. */
  predictions: Prediction[]
  /** The planned deletes and replacements that will be refused, judging by the values in state. */
  protectedDeletes: ProtectedDelete[]
  /** Terraform's own warnings, with repeats merged. */
  warnings: Warning[]
  notices: Notice[]
  /** Set with `plan-detail: addresses`, under which no summary shows a value. */
  hidesValues?: true
  /** The non-sensitive Terraform outputs. */
  outputs: Record<string, unknown>
  /** The operations that were unfinished when Terraform was interrupted or died. */
  inFlight: InFlight[]
  /** What earlier runs left unfinished, according to the journal. */
  leftovers: Leftover[]
  /** The paths of state files that are not in their backends, one on each line; null if none. */
  unsavedState: string | null
  /** With `cleanup`: each stack that the tests left objects in, in the order of their destroys. */
  cleanup?: Cleanup[]
  /** With `plan-store: artifact`: the pull request whose merge this run is to apply. */
  merged?: MergedPullRequest
  /** With `history-file`: the latest runs of this label, this one included. */
  history?: Trends
}

export interface MergedPullRequest {
  number: number
  /** The pull request's last commit. */
  commit: string
}

export interface StackRecord extends Pick<
  RunRecord,
  'workingDirectory' | 'stop' | 'attempts' | 'seconds' | 'engine' | 'plan' | 'stages' | 'outputs'
> {
  /** The stack's directory relative to `working-directory`. Other entries give it as `stack`. */
  name: string
  /** For a script's call: which of that directory's states it was for. `backend` is a digest. */
  state?: { workspace: string; backend: string }
  /** The warnings of a call that passed through to Terraform. The run's `warnings` has them too. */
  warnings?: Warning[]
  command: 'plan' | 'apply' | 'destroy'
  /** `unfinished` if Terraform was still at work when this was written. */
  outcome: Outcome | 'skipped' | 'unfinished'
  /** How many failures it recovered from. */
  recoveries: number
  /** For a skipped unit: the failed units that blocked it. */
  blockedBy: string[]
  /** Set if Terragrunt left the unit out, as it does for `exclude` or `prevent_destroy`. */
  isExcluded?: true
  /** The dependencies whose mock outputs it was given. */
  mockedBy: string[]
  /** For a plan: the dependencies whose outputs may change before it is applied. */
  awaits: string[]
}

export interface Cleanup {
  /** Its directory: relative to the workspace, or absolute if it is outside. */
  stack: string
  workspace: string
  test?: string
  /**
   * `destroyed` if everything that the tests created is gone, and `left` if some may remain.
   * `untouched` if the stack has nothing that cleanup may destroy.
   */
  status: 'destroyed' | 'left' | 'untouched' | 'unfinished'
  destroyed: string[]
  left: string[]
  /** Why anything is left; null if nothing is. */
  refusal: string | null
  refusalCode: ReasonCode | null
  /** The copy of its state, which is also in `unsavedState`. */
  stateFile: string | null
  nextStep: WordedAdvice | null
}

/** An entry that may belong to one of a run's `stacks`. */
export interface OfStack {
  stack?: string
}

export type Stop =
  /** The entries of `failures` with the status `stopped` have the details. */
  | { kind: 'failure'; class: FailureClass; code: ReasonCode; message: string }
  | {
      kind: 'cancelled' | 'timeout' | 'changes' | 'drift' | 'bad-input' | 'internal'
      message: string
    }

export interface PlanRecord {
  /** As `-detailed-exitcode` has it: changes to outputs count. */
  hasChanges: boolean
  toAdd: number
  toChange: number
  toDestroy: number
  changes: PlannedChange[]
  /** Terraform's own rendering, without colour; null with `plan-detail: addresses`. */
  diff: string | null
  /** What has changed outside Terraform since the last apply. Absent if nothing has. */
  drift?: Drift[]
  /** Where the plan was saved or read from, as the user gave it. */
  file: string | null
}

export interface Drift extends OfStack {
  address: string
  action: 'update' | 'delete'
  /** The differences between state and the real object. Absent if they are not known. */
  differences?: Difference[]
}

export interface Warning extends OfStack {
  summary: string
  /** The detail of the first occurrence. `location` is the first one's too. */
  detail: string
  location: FailureRecord['location']
  addresses: string[]
  /** In how many places it occurs. */
  count: number
  /** The warning is a failed assertion of a `check` block. */
  isFailedCheck: boolean
}

export interface Stage extends Pick<PlanRecord, 'toAdd' | 'toChange' | 'toDestroy'> {
  number: number
  done: boolean
  /** What could not be planned until this stage was applied. */
  deferred: Deferred[]
}

export interface Deferred {
  /** The address of a block or a module, without instance keys. */
  address: string
  reason: string
}

export interface PlannedChange extends OfStack {
  /** Set if a script has planned it in a workspace other than the default. */
  workspace?: string
  address: string
  /** `invoke` is for an `action` block. `unknown` is for whatever a later Terraform may plan. */
  action:
    | ('create' | 'update' | 'replace' | 'delete' | 'read' | 'import' | 'move' | 'forget')
    | ('invoke' | 'unknown')
  /** Why, in words, where Terraform gives a reason: "tainted", "requested with replace". */
  reason: string | null
  /** Whether this run carried it out or, with `earlier`, found it done. */
  done: boolean
  /** Set if it was done before this run, as by an earlier try of the reviewed plan. */
  earlier?: true
  /** Set if `keep` made this replacement unnecessary, so that it was skipped. */
  kept?: true
}

export interface FailureRecord extends OfStack {
  address: string | null
  resourceType: string | null
  class: FailureClass
  rule: string
  /** The cause, in one plain sentence. */
  reason: string
  /** Terraform's error: its summary, then its detail. */
  message: string
  phase: 'init' | 'plan' | 'apply' | 'test'
  /** The test, or the test file, that it happened in. Absent if none is known. */
  test?: string
  /** How many attempts ended with this failure. */
  occurrences: number
  /**
   * `file` is relative to the workspace. If Terraform gives no address, as for a precondition,
   * `block` is the address of the resource, output, variable or module call at that line.
   */
  location: { file: string; line: number; endLine: number; block?: string } | null
  /** What was seen on the live object or in state, one fact an entry. */
  evidence: string[]
  /**
   * `stopped` ended the run. `left` could have been recovered, or was being recovered, when the run
   * ended for another reason.
   */
  status: 'recovered' | 'stopped' | 'left'
  /** The recovery that was applied, whether or not it was enough. */
  recovery: Recovery | null
  /** What was done, in order, one past-tense sentence an entry. */
  actions: string[]
  /** A stable code for each entry of `actions`. */
  actionCodes: StepCode[]
  /** Time spent on the recovery. */
  seconds: number
  /** Why it was not recovered; null if it was. */
  refusal: string | null
  /** A stable code for `refusal`. */
  refusalCode: ReasonCode | null
  /** What the write that failed did to its object. Absent if the error is not of a write. */
  effect?: Effect
  /** Set unless a new run is proven not to destroy or duplicate an object, or hide a failure. */
  forbidsRerun?: true
  /** Something to know although it was recovered, such as an object left out of state. */
  warning: string | null
  /** What a takeover changed, or would have if it was refused. Absent if nothing differs. */
  differences?: Difference[]
  /** How to get this run through; null if it was recovered. */
  nextStep: WordedAdvice | null
  /** How to keep it from happening again. */
  lastingFix: WordedAdvice | null
  /** What the next run will do to an object that is left tainted or out of state, and how to choose otherwise. */
  caution?: WordedAdvice
}

export interface InFlight extends OfStack {
  address: string
  /** `create`, `update` or `delete`. */
  action: string
  /** What became of the operation, in one sentence. */
  fate: string
  fateCode: FateCode
  /** What the next run will do to the resource, in one sentence. */
  next: string
}

export interface Leftover extends OfStack {
  /** Null if the leftover concerns the whole stack, as a lock does. */
  address: string | null
  /** When the run that left it started, and its page if it ran on GitHub. */
  startedAt: string
  runUrl: string | null
  /** What that run left, in one sentence. */
  left: string
  leftCode: LeftCode
  /** What this run did about it or, in a plan, what apply will do. */
  response: string
  responseCode: ResponseCode
}

export interface Prediction extends OfStack {
  address: string
  /** Such as `ConfigMap kube-system/kube-dns`. */
  object: string
  found: 'exists' | 'terminating' | 'tainted' | 'pending'
  /** What apply will do about it. */
  response: Recovery | 'refuse'
  explanation: string
  explanationCode: ForecastCode | ReasonCode
  /** What apply will change on the object or, if it will refuse, how the object differs. */
  differences?: Difference[]
  nextStep: WordedAdvice | null
  location: FailureRecord['location']
}

export interface ProtectedDelete extends OfStack {
  address: string
  /** False if the delete is refused only while the object is not empty. */
  isCertain: boolean
  explanation: string
  explanationCode: ProtectionCode
  location: FailureRecord['location']
}

export interface Notice {
  level: 'info' | 'warning'
  text: string
}

/** What a flake history says of the latest runs of each label. */
export interface Trends {
  labels: string[]
  /** How many of those runs ended each way. */
  outcomes: Record<Outcome, number>
  /** The most frequent first. */
  flakes: Flake[]
}

/** A failure over many runs. Its text is that of its latest occurrence. */
export interface Flake {
  fingerprint: string
  /** Tests that share a `fingerprint` each have an entry. */
  test?: string
  address: string | null
  class: string
  rule: string
  message: string
  fix: string | null
  /** How many of the latest runs had it. */
  runs: number
  secondsLost: number
  /** In the whole history. */
  firstSeen: { at: string; commit: string | null; runUrl: string | null }
  /** For each label that had the failure, its outcome in each of the latest runs, oldest first. */
  labels: { label: string; trend: ('absent' | 'recovered' | 'failed')[] }[]
}
