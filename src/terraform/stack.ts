// All that tf-recover knows of Terraform and OpenTofu: their commands, events, plans, state and
// source. The engine reaches them through `Stack`.
import type { Diagnostic } from '../diagnose/types.js'
import type { PlanArguments, PlanMode } from './arguments/arguments.js'
import type { Flag } from './arguments/flags.js'
import type { StateLock } from './backend/lock.js'
import type { StateStore } from './backend/store.js'
import type { Result } from './cli/cli.js'
import type { Launch } from './cli/launch.js'
import type { Tool } from './cli/tool.js'
import type { Drifted, Output, UiEvent } from './events/events.js'
import type { Invoked, Operation, WorkEvent } from './events/operations.js'
import type { PlanArchive } from './plan/archive.js'
import type { Import, Source } from './plan/import-file.js'
import type { ListedChange } from './plan/listing.js'
import type { Plan } from './plan/plan.js'
import type { Schemas } from './plan/schema.js'
import type { List, ListRequest } from './query.js'
import type { Sources } from './sources.js'
import type { State } from './state/state.js'

/** One root module, and the commands that plan and apply it. */
export interface Stack {
  readonly tool: Pick<Tool, 'name' | 'version'>
  readonly args: PlanArguments
  readonly state: StackState
  readonly lock: Pick<StateLock, keyof StateLock>
  readonly sources: StackSources
  /** Whether a plan can show what an import would lead to. */
  readonly previewsImports: boolean
  /** Whether an import block may give a resource identity in place of an ID. */
  readonly importsByIdentity: boolean
  /** Lists live objects. Only `until` interrupts it. Undefined if there is no `query` command. */
  readonly query?: (lists: readonly ListRequest[], until: AbortSignal) => Promise<List[]>
  init(extra: readonly string[]): Promise<Result>
  /**
   * If a shared plugin cache may have caused these errors, switches later commands to a private
   * cache and returns true.
   */
  leavePluginCache(errors: readonly Diagnostic[]): boolean
  /** Installs the providers, and leaves the backend and the modules as they are. */
  installProviders(): Promise<Result>
  workspaces(): Promise<string[]>
  /** Keeps the directory's selected workspace, unless that is the workspace being deleted. */
  manageWorkspace(action: 'new' | 'delete', name: string): Promise<void>
  /** For this run only: the directory's own selection stays as it is. */
  useWorkspace(name: string): void
  plan(request: PlanRequest): Promise<PlanResult>
  /** Runs `validate`, which lists every warning separately, reads no object and takes no lock. */
  validate(): Promise<UiEvent[]>
  /** Copies a reviewed plan into the scratch directory, and opens it. */
  load(content: Buffer): SavedPlan
  /** Opens a plan file that another process of this run made or loaded. */
  open(file: string, isReviewed: boolean): SavedPlan
  /** Follows an `init`, a `plan` or a `test` that another process started, until it ends. */
  rejoin(launch: Launch): Promise<Result>
  /** Passes a plan's `const` variables to later commands, which need them to load modules. */
  takeConstants(plan: SavedPlan): Promise<void>
  /** Makes later plans take the variables and the mode of a plan that was made elsewhere. */
  planLike(plan: Pick<Plan, 'variables'>, mode: PlanMode): Promise<void>
  apply(plan: SavedPlan, options?: ApplyOptions): Promise<ApplyResult>
  /** Returns the new parallelism. */
  halveParallelism(): number
  outputs(): Promise<Record<string, Output>>
  schemas(): Promise<Schemas>
  /** By source, such as `hashicorp/kubernetes`. */
  providerVersions(): Promise<Record<string, string>>
}

export type StackState = Omit<StateStore, 'saveDump' | 'applied'>

export type StackSources = Omit<Sources, 'read' | 'rootMentions'>

export interface ApplyOptions {
  /** Decides which lines of the apply's output are shown. By default, all are. */
  isShown?(event: UiEvent): boolean
  /** Called when each operation or action begins and ends. */
  onWork?(event: WorkEvent): void
  /** Whether a cancellation may kill the provider during an operation on this resource type. */
  isSafeToCutOff?(type: string): boolean
  /** Follow this apply, which another process started, from its first line to its end. */
  rejoins?: Launch
}

export interface PlanRequest {
  /** The flags that pick a part of the stack, instead of the user's. */
  scope?: readonly Flag[]
  /** Addresses for `-target`. They replace any `scope`. */
  targets?: readonly string[]
  /** Only reads the objects and works the outputs out again. */
  refreshOnly?: boolean
  /** Overrides the user's `-refresh` flag. */
  refresh?: 'always' | 'never'
  replace?: readonly string[]
  imports?: readonly Import[]
  /** The diff will be shown, so plan without `-json` where that saves running `show`. */
  printsDiff?: boolean
  /** The plan is for tf-recover's own use, so its output is not shown. */
  quiet?: boolean
  /** The plan only reads live objects: it takes no lock, and only `until` interrupts it. */
  readOnly?: {
    until: AbortSignal
    /** Turns the providers' log on, and gets each line of it. That log holds secrets. */
    onLog?: (line: string) => void
  }
  sources?: readonly Source[]
}

export interface PlanResult extends Result {
  plan: SavedPlan
  /** Diagnostics were parsed from text, where details are wrapped and similar warnings merged. */
  isPrinted?: boolean
  /** The addresses in state whose objects the provider has read. */
  refreshed: string[]
}

export interface SavedPlan {
  file: string
  /** The plan was made elsewhere, and given in `plan-file`. */
  isReviewed: boolean
  /** The flags, such as `-target`, that limited this plan and must limit later plans too. */
  scope: readonly Flag[]
  /** From `-detailed-exitcode`. If undefined, use `details`. */
  hasChanges?: boolean
  /** The changes, without values. If undefined, use `details`. */
  listing?: ListedChange[]
  /** The drift that the refresh found. If undefined, use `details`. */
  drifted?: Drifted[]
  /** Descriptions of the plan's events that this release does not understand. */
  unknowns?: string[]
  /** Runs `show -json` on first use, and caches the result. */
  details(): Promise<Plan>
  /** The text that `details` is read from, with every secret in clear. */
  json(): Promise<string>
  /** Undefined if the file cannot be read without the engine, as when OpenTofu encrypts it. */
  archive(): Promise<PlanArchive | undefined>
  /** The state after the plan's refresh and imports, read once. Needs a readable `archive`. */
  priorState(): Promise<State>
  /** The text of that state. */
  priorText(): Promise<string | undefined>
  /** The state before the plan's refresh, read once. Needs a readable `archive`. */
  previousState(): Promise<State>
  /** By address, the planned values in state's format. Needs a readable `archive`. */
  plannedValues(): Promise<Map<string, unknown>>
  /** The diff, if known without `show`: the plan printed it, or the plan file stores it. */
  diff?: string
  /** The diff as `show` prints it. */
  render(): Promise<string>
}

export interface ApplyResult extends Result {
  operations: Operation[]
  invoked: Invoked[]
  /** Descriptions of the apply's events that this release does not understand. */
  unknowns: string[]
  /** Undefined unless the apply's events show that it completed. */
  outputs: Record<string, Output> | undefined
}
