// All that is particular to a family of providers. Each platform is one folder, with its `Traits`,
// which are pure and always loaded, and its `Inspector`, which is loaded at the first failure.
import type { Diagnostic, FailureClass } from '../diagnose/types.js'
import type { Clock } from '../support/clock.js'
import type { Path } from '../support/json.js'
import type { Explanation, Observation, PatchResult, WaitResult } from './observation.js'
import type { Reader } from './reader.js'
import type { Records } from './records/records.js'
import type { Ability, Lack, Subject, Target } from './target.js'

/** What can be said of a resource from its type and its values alone. */
export interface Traits {
  name: string
  owns(type: string): boolean
  /** The most that can be done for a resource of this type. Its target may allow less. */
  abilities(type: string): readonly Ability[]
  /** Whether `predict: auto` checks all its objects, and not only those in `adopt`. */
  isPredictedUnasked: boolean
  /** Where an imported object has values that any update overwrites, though no plan says with what. */
  overwrites?(values: unknown): Path[]
  /** The arguments that every update sends whole, and that an import cannot read. */
  sentByUpdate?: readonly string[]
  /**
   * If a resource with these values has secrets that its provider hides only while state names them:
   * the attributes that hide them in an imported instance.
   */
  cloak?(
    values: unknown,
    unknown: unknown,
  ): ((imported: unknown, namesOnly?: boolean) => Record<string, unknown>) | undefined
  /** Whether its provider, of these by source, may drop an object that it has only failed to read. */
  dropsOnErrors?(type: string, providers: Record<string, string>): boolean
  /** Its provider takes it for gone while some of its objects are still being deleted. */
  leavesRemains?: true
  /** Killing its provider loses nothing: each write is one request, and its object can be found by name. */
  isSafeToCutOff: boolean
  /** Whether a create writes over whatever has the name, with no error. */
  writesOver?(type: string): boolean
  /** Whether these values say that an operation was left half done, which any plan then finishes. */
  isUnfinished?(values: unknown): boolean
  /** The number of its revision, for a type whose failed update leaves a revision that state lacks. */
  revisionOf?(values: unknown): number | undefined
  /** Arguments to leave out of state for an unfinished object: its provider plans the update wrongly unless one changes. */
  leftForUpdate?: readonly string[]
  /** Whether state has such an object from an import, and not from an apply of these arguments. */
  wasImported?(recorded: unknown, planned: unknown): boolean
  /** The kind of its object, for a type that may declare any. */
  kindOf?(type: string, values: unknown): string | undefined
  /** The API group of that kind. */
  groupOf?(values: unknown): string | undefined
  /** Whether a resource with these values makes what another lacks. */
  supplies?(type: string, values: unknown, wanted: Need): 'yes' | 'maybe' | undefined
  /** What the error of a plan says is lacking. */
  lackNamedIn?(message: string): Need | undefined
  /** Where the values have the object's name and namespace. */
  namePaths?(type: string): Path[]
  /** Whether a create that failed like this may have made its object, whatever its class says. */
  mayLeaveObject?(error: Diagnostic, found: FailureClass): boolean
  /** What tells the object in these values from its namesakes, and from its own later versions. */
  versionOf?(values: unknown): { uid?: string; generation?: number }
  /** Whether a path is of the kind that controllers add to, such as a label. */
  isTag?(path: Path): boolean
  /** For a path at which the provider keeps a live value: the path that declares that value. */
  declaredAt?(type: string, path: Path): Path | undefined
  /** By resource type. Terraform's marks do not follow into the copy. */
  mirrors?: Readonly<Record<string, Mirror>>
  /** More places that hold unmarked secrets. `mirrored` has those that the mirror has given. */
  secretPlaces?(type: string, sides: readonly Side[], mirrored: readonly Path[]): Path[]
  /** The secrets in a resource's values that Terraform does not know for such. */
  secretsIn?(values: unknown): string[]
  /** Matches a rendered diff that may show an unmarked secret. */
  signOfCopies?: RegExp
}

/** What a resource's provider reads besides its arguments. */
export interface Inputs {
  digest: string
  /** When their files last changed, in epoch milliseconds. */
  changedAt: number
  /** What the digest was made from. */
  texts: string[]
}

export type Need = Pick<Lack, 'kind' | 'name'>

/** An argument, and the attribute that repeats it in the same shape. */
export interface Mirror {
  source: string
  copy: string
}

/** A resource's values before or after a change, and the mask of the sensitive ones. */
export interface Side {
  values: unknown
  mask: unknown
}

/**
 * The way to a platform's live objects. While the API cannot be reached, `observe` answers `unknown`,
 * `watch` keeps trying until its signal aborts, and `patch` rejects. Each is called only for a
 * target whose `abilities` allow it, so which methods exist decides nothing.
 */
export interface Inspector<T extends Target = Target> {
  /** Names the object behind a resource, and asks nobody. Undefined if the values do not name it. */
  locate(subject: Subject): Promise<T | undefined>
  /** One observation for each target, in order. */
  observe(targets: readonly T[], signal: AbortSignal): Promise<Observation[]>
  /** The cluster or account that its name is a name in. Undefined if that cannot be told. */
  scopeOf(target: T, signal: AbortSignal): Promise<string | undefined>
  /** False if `observe` would surely find nothing in the way. Many objects share one request. */
  mayConflict?(target: T, signal: AbortSignal): Promise<boolean>
  /** What its error says is missing or, if it has not been tried, the absent object that it is `within`. */
  lacking?(target: T, signal: AbortSignal): Promise<Lack | undefined>
  /** Without it, `observe` is polled. */
  watch?(target: T, goal: Goal, signal: AbortSignal): Promise<WaitResult>
  /** Why the object that was last observed is still not ready. It may be asked during a `watch`. */
  explain?(target: T, signal: AbortSignal): Promise<Explanation | undefined>
  /** How often it is polled, if not at the pace of an API that is asked for each object. */
  pace?: Pace
  /** Writes only if the object is still as it was last seen. */
  patch?(target: T, mode: PatchMode, signal: AbortSignal): Promise<PatchResult>
}

export interface Pace {
  /** The shortest and the longest pause between two reads. */
  briskMs: number
  slowestMs: number
  /** Between those, the pause is this share of the wait so far. */
  easing: number
  /** It is at least this for each object. */
  msPerObject: number
  /** It pauses before the first read too. */
  isPatient?: boolean
}

/**
 * What the object last seen is awaited to be. It is `gone` also once a new one has its name, `ready`
 * when it meets the resource's own wait condition, `unblocked` when its target's blocker is over, and
 * `idle` when no operation can be running on it.
 */
export type Goal = 'gone' | 'ready' | 'unblocked' | 'idle'

/**
 * `merge` adds the declared keys. `claim` then marks the object as this state's, so that no other
 * takes it. `force` applies the declared fields, taking them from their other managers. `mark-failed`
 * marks a dead operation as failed, and `finish` marks one whose object has got ready as done.
 */
export type PatchMode = 'merge' | 'claim' | 'force' | 'mark-failed' | 'finish'

/** The name under which tf-recover's own patches are known to a server. */
export const OWN_MANAGER = 'tf-recover'

/** What the engine gives each inspector. */
export interface PlatformContext {
  env: NodeJS.ProcessEnv
  clock: Clock
  /** The Terraform directory, which a provider's relative paths start from. */
  directory: string
  /** The `kubeconfig` input, as an absolute path, and the `kube-context` input. */
  kubeconfig?: string
  kubeContext?: string
  reader: Reader
  records: Records
  /** Reports a credential or Secret value as soon as it is read, so that it is redacted. */
  addSecret(secret: string): void
}

export const REPLACE_ANNOTATION = 'tf-recover/replace'

/** The annotation in which an object asks for resources to be rebuilt. */
export interface ReplaceRequest {
  label: string
  text: string
  /** Takes out the lines that `isHonoured` picks, and leaves any that were added meanwhile. */
  remove(isHonoured: (line: string) => boolean, signal: AbortSignal): Promise<void>
}
