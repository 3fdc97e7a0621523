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
  /** Lists live objects, and is interrupted by `until` alone. Undefined if the engine cannot. */
  readonly query?: (lists: readonly ListRequest[], until: AbortSignal) => Promise<List[]>
  init(extra: readonly string[]): Promise<Result>
  /**
   * If a shared plugin cache may be behind these errors, has later commands use a private one, and
   * returns true.
   */
  leavePluginCache(errors: readonly Diagnostic[]): boolean
  /** Installs the providers, and leaves the backend and the modules as they are. */
  installProviders(): Promise<Result>
  workspaces(): Promise<string[]>
  /** It leaves the directory's own selection as it was, unless that is deleted. */
  manageWorkspace(action: 'new' | 'delete', name: string): Promise<void>
  /** For this run only: the directory's own selection stays as it is. */
  useWorkspace(name: string): void
  plan(request: PlanRequest): Promise<PlanResult>
  /** The warnings that the configuration alone gives, unfolded. It reads no object and takes no lock. */
  validate(): Promise<UiEvent[]>
  /** Takes in a plan that was made elsewhere. */
  load(content: Buffer): SavedPlan
  /** Opens a plan that another process of this run made or took in. */
  open(file: string, isReviewed: boolean): SavedPlan
  /** Follows an `init`, a `plan` or a `test` that another process started, until it ends. */
  rejoin(launch: Launch): Promise<Result>
  /** Takes a plan's `const` variables, without which its modules cannot be installed or read. */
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
  /** Asked of each line of its output. All are shown without it. */
  isShown?(event: UiEvent): boolean
  /** Hears of each operation and action as it begins and ends. */
  onWork?(event: WorkEvent): void
  /** Whether a cancellation may end the provider of this type of resource half-way. */
  isSafeToCutOff?(type: string): boolean
  /** Another process has started this apply. It is followed from its first line to its end. */
  rejoins?: Launch
}

export interface PlanRequest {
  /** The flags that pick a part of the stack, instead of the user's. */
  scope?: readonly Flag[]
  /** Instead of any `scope`. */
  targets?: readonly string[]
  /** Only reads the objects and works the outputs out again. */
  refreshOnly?: boolean
  /** Whether it reads the objects in state, whatever the user's `-refresh` says. */
  refresh?: 'always' | 'never'
  replace?: readonly string[]
  imports?: readonly Import[]
  /** Its diff will be shown, so it is made without `-json` where that saves a process. */
  printsDiff?: boolean
  /** It is only made to be read, so its output is not shown. */
  quiet?: boolean
  /** It only serves to see live objects: it takes no lock, and is interrupted by `until` alone. */
  readOnly?: {
    until: AbortSignal
    /** Turns the providers' log on, and gets each line of it. That log holds secrets. */
    onLog?: (line: string) => void
  }
  sources?: readonly Source[]
}

export interface PlanResult extends Result {
  plan: SavedPlan
  /** Its errors and warnings were read from text, which has wrapped them and folded the warnings. */
  isPrinted?: boolean
  /** The addresses in state whose objects the provider has read. */
  refreshed: string[]
}

export interface SavedPlan {
  file: string
  /** It was made elsewhere, and came by `plan-file`. */
  isReviewed: boolean
  /** The flags that have picked a part of the stack for it, and that later plans are to have too. */
  scope: readonly Flag[]
  /** As `-detailed-exitcode` has it; undefined if only the plan itself can say. */
  hasChanges?: boolean
  /** Its changes, by name; undefined if only the plan itself can say. */
  listing?: ListedChange[]
  /** What its refresh found changed; undefined if only the plan itself can say. */
  drifted?: Drifted[]
  /** What was not understood among its events. */
  unknowns?: string[]
  /** It takes a process of its own, so it is read once, and only when asked for. */
  details(): Promise<Plan>
  /** The text that `details` is read from, with every secret in clear. */
  json(): Promise<string>
  /** Undefined if the file cannot be read without the engine, as when OpenTofu encrypts it. */
  archive(): Promise<PlanArchive | undefined>
  /** The text of the state that it starts from, with its imports made. It needs an `archive`. */
  priorState(): Promise<string | undefined>
  /** The text of that state before its refresh. It needs an `archive`. */
  previousState(): Promise<string | undefined>
  /** By address, the new values as state would keep them. It needs an `archive`. */
  plannedValues(): Promise<Map<string, unknown>>
  /** The diff, if it takes no process: the plan has printed it, or its file carries it. */
  diff?: string
  /** The diff as `show` prints it. */
  render(): Promise<string>
}

export interface ApplyResult extends Result {
  operations: Operation[]
  invoked: Invoked[]
  /** What was not understood among its events. */
  unknowns: string[]
  /** Undefined unless it was seen to complete. */
  outputs: Record<string, Output> | undefined
}
