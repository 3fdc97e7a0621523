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
  /** Runs of the main command. */
  attempts: number
  startedAt: string
  seconds: number
  engine: { name: 'terraform' | 'tofu'; version: string } | null
  /** Versions by provider source, such as `hashicorp/kubernetes`. */
  providers: Record<string, string>
  /** The contract; null if no plan was made. With `stacks`, it has their totals, and no diff. */
  plan: PlanRecord | null
  /** Empty unless the stack had to be planned in stages. `plan` then has all of them. */
  stages: Stage[]
  /** Terragrunt's units, or each plan, apply and destroy of a script. Empty for one stack. */
  stacks: StackRecord[]
  /** Set under `command: run`, if the command was a script that is not a test suite. */
  isScript?: true
  failures: FailureRecord[]
  /** What apply would run into; only `plan` looks. */
  predictions: Prediction[]
  /** The deletes and replacements of the plan that will be refused, by the values in state. */
  protectedDeletes: ProtectedDelete[]
  /** Terraform's own, with repeats folded. */
  warnings: Warning[]
  notices: Notice[]
  /** Set with `plan-detail: addresses`, under which no summary shows a value. */
  hidesValues?: true
  /** The non-sensitive Terraform outputs. */
  outputs: Record<string, unknown>
  /** What an interrupt, or the death of Terraform, found unfinished. */
  inFlight: InFlight[]
  /** What earlier runs have left, by the journal. */
  leftovers: Leftover[]
  /** The path of state that is not in its backend, or one a line; null if there is none. */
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
  /** Its last commit. */
  commit: string
}

export interface StackRecord extends Pick<
  RunRecord,
  'workingDirectory' | 'stop' | 'attempts' | 'seconds' | 'engine' | 'plan' | 'stages' | 'outputs'
> {
  /** Its directory as seen from `working-directory`. Entries elsewhere have it as `stack`. */
  name: string
  /** For a script's call: which of that directory's states it was for. `backend` is a digest. */
  state?: { workspace: string; backend: string }
  /** Those of a call that went straight to Terraform. They are among the run's too. */
  warnings?: Warning[]
  command: 'plan' | 'apply' | 'destroy'
  /** `unfinished` if Terraform was still at work when this was written. */
  outcome: Outcome | 'skipped' | 'unfinished'
  /** How many failures it recovered from. */
  recoveries: number
  /** For one that was skipped: the units that failed before it. */
  blockedBy: string[]
  /** Set if Terragrunt has left it out, as for its `exclude` or `prevent_destroy`. */
  isExcluded?: true
  /** The dependencies whose mock outputs it was given. */
  mockedBy: string[]
  /** For a plan: the dependencies that may give other outputs by the time that it is applied. */
  awaits: string[]
}

export interface Cleanup {
  /** Its directory: relative to the workspace, or absolute if it is outside. */
  stack: string
  workspace: string
  test?: string
  /**
   * `destroyed` if all that the tests created is gone, and `left` if some of it may not be. One that is
   * `untouched` has nothing that cleanup may destroy.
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

/** What may be of one of a run's `stacks`. */
export interface OfStack {
  stack?: string
}

export type Stop =
  /** The entries of `failures` whose status is `stopped` say more. */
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
  /** From what state had to what is there. Absent if they are not known. */
  differences?: Difference[]
}

export interface Warning extends OfStack {
  summary: string
  /** That of its first occurrence, as is `location`. */
  detail: string
  location: FailureRecord['location']
  addresses: string[]
  /** In how many places it occurs. */
  count: number
  /** It is a `check` block's assertion that has failed. */
  isFailedCheck: boolean
}

export interface Stage extends Pick<PlanRecord, 'toAdd' | 'toChange' | 'toDestroy'> {
  number: number
  done: boolean
  /** What could not be planned until it was applied. */
  deferred: Deferred[]
}

export interface Deferred {
  /** That of a block or of a module, with no keys. */
  address: string
  reason: string
}

export interface PlannedChange extends OfStack {
  /** Set if a script has planned it in a workspace other than the default. */
  workspace?: string
  address: string
  /** `invoke` is of an `action` block. `unknown` is what a later engine may plan. */
  action:
    | ('create' | 'update' | 'replace' | 'delete' | 'read' | 'import' | 'move' | 'forget')
    | ('invoke' | 'unknown')
  /** Why, in words, where Terraform gives a reason: "tainted", "requested with replace". */
  reason: string | null
  /** Whether this run carried it out or, with `earlier`, found it done. */
  done: boolean
  /** Set if it was done before this run, as by an earlier try of the reviewed plan. */
  earlier?: true
  /** Set if `keep` has made this replacement needless, so that it was left out. */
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
   * `file` is relative to the workspace. Where Terraform gives no address, as for a precondition, `block`
   * is that of the resource, output, variable or module call there, without instance keys.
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
  /** A stable name for each of those. */
  actionCodes: StepCode[]
  /** Time spent on the recovery. */
  seconds: number
  /** Why it was not recovered; null if it was. */
  refusal: string | null
  /** A stable name for that reason. */
  refusalCode: ReasonCode | null
  /** What the write that failed did to its object. Absent if the error is not of a write. */
  effect?: Effect
  /** Set unless it is proved that a new run would neither destroy, double nor hide anything. */
  forbidsRerun?: true
  /** Something to know although it was recovered, such as an object left out of state. */
  warning: string | null
  /** What a takeover changed or, if it was refused, would have. Absent if there is nothing. */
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
  /** What became of it, in one sentence. */
  fate: string
  fateCode: FateCode
  /** What the next run will do to it, in one sentence. */
  next: string
}

export interface Leftover extends OfStack {
  /** Null if it is of the whole stack, as a lock is. */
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
  /** What apply will change on the object or, if it will refuse, how that differs. */
  differences?: Difference[]
  nextStep: WordedAdvice | null
  location: FailureRecord['location']
}

export interface ProtectedDelete extends OfStack {
  address: string
  /** False if it is refused only while the object has something in it. */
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
  /** For each label that had it, what it did in each of the latest runs, oldest first. */
  labels: { label: string; trend: ('absent' | 'recovered' | 'failed')[] }[]
}
