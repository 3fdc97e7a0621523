import type { Advice } from '../messages/advice.js'
import { messageOf } from '../support/errors.js'
import type { Path } from '../support/json.js'
import type { ResourceChange } from '../terraform/plan/plan.js'
import type { ObjectName, Period, Target } from './target.js'

export type Observation =
  /**
   * It could not be read. `isPassing` if another read may work soon, and `isOfAnother` if its import
   * ID leads to a different object. With `mayHaveRemains`, the provider reports it as gone, but parts
   * of it may be left that these credentials cannot list.
   */
  | {
      kind: 'unknown'
      reason: string
      isPassing?: boolean
      isOfAnother?: boolean
      mayHaveRemains?: true
    }
  /** `cause` is a clause that says why one that was seen before is gone. */
  | { kind: 'absent'; cause?: string; explanation?: Explanation }
  /**
   * The object or its namespace is being deleted, and `name` and `label` say which. With
   * `isOnlyRemains`, the provider reports it as gone, and only parts of it are left.
   */
  | { kind: 'deleting'; name: ObjectName; label: string; facts: string[]; isOnlyRemains?: true }
  | { kind: 'present'; object: LiveObject }

/** The object, if it was seen and is not on its way out. */
export function liveObject(observation: Observation | undefined): LiveObject | undefined {
  return observation?.kind === 'present' ? observation.object : undefined
}

export function factsOf(observation: Observation): string[] {
  if (observation.kind === 'deleting') return observation.facts
  return [...(liveObject(observation)?.facts ?? []), ...(explanationOf(observation)?.facts ?? [])]
}

/** Why an object is not ready, or why the operation on it failed: what its pods and events say. */
export interface Explanation {
  facts: string[]
  /** Undefined if nothing shows that it is more than slow. */
  advice?: Advice
}

export function explanationOf(observation: Observation | undefined): Explanation | undefined {
  return (observation?.kind === 'absent' ? observation : liveObject(observation))?.explanation
}

export function unreadable(error: unknown): Extract<Observation, { kind: 'unknown' }> {
  return { kind: 'unknown', reason: messageOf(error) }
}

/** When something may have happened, in epoch milliseconds. Both ends are included. */
export interface TimeSpan {
  earliest: number
  latest: number
}

/** It is of `this-run` if a create of this very resource made it. */
export type ObjectOrigin = 'this-run' | 'foreign' | 'unknown'

export interface LiveObject {
  origin: ObjectOrigin
  /** Tells this object from an earlier or later one of the same name. */
  uid?: string
  /** When the server created it, by this machine's clock. */
  createdAt?: TimeSpan
  /** A Terraform field manager wrote it, or another state has claimed it. */
  writtenByTerraform?: boolean
  /** Another system's mark, in words: "Helm release web/api". */
  owner?: string
  /** Present if the resource has a wait condition. `failed` can never become `ready`. */
  readiness?: 'ready' | 'pending' | 'failed'
  /** It has every declared value. */
  matchesConfiguration?: boolean
  /** Why the object cannot be imported or untainted as it is: "its status is failed". */
  unusable?: { reason: string; advice: Advice }
  /**
   * It is what the plan asks for, and its provider did not see the operation end. Once it is ready, a
   * `finish` patch and the planned values in state stand in for that.
   */
  needsFinishing?: boolean
  /** Why it may not be what the plan asks for after all. It must then be neither finished nor redone. */
  unproven?: { reason: string; advice: Advice }
  /** It is half made, and not as the plan asks. It has no readiness: the plan's update waits for that. */
  needsUpdate?: boolean
  /** Overrules its type's record, where that depends on how far its create got. */
  isReplaceable?: boolean
  /** It is marked as being worked on. `isOwn` if that is by an operation of this run, which has ended. */
  stuck?: { isOwn: boolean; advice: Advice }
  /** Why the provider could not manage the object once it was imported. */
  unmanageable?: string
  /** Why its deletion will never end. */
  undeletable?: string
  /** The kinds of its parts that the cluster no longer serves, which keeps it from being deleted. */
  unservedKinds?: string[]
  /** Present for an object whose keys may have several owners, as a ConfigMap's do. */
  keys?: KeyComparison
  /** The field managers, and the fields, that the error says are in conflict. */
  conflictingManagers?: string[]
  conflictingFields?: string[]
  /** The field managers under which this stack's recoveries write. */
  ownManagers?: string[]
  /** Goes up with each change to what is asked of the object. */
  generation?: number
  /** The declared fields that it has other values for. A patch overwrites them. */
  overwrites?: Overwrite[]
  /** Those among them that the resource does not let differ. */
  rewritten?: Rewritten
  /** It has what the update that failed was to write, if `matchesConfiguration` does not tell. */
  hasUpdate?: boolean
  /**
   * Only its provider has seen it. So a deletion shows only in a status, and a create that timed out
   * may have left some arguments for an update to set.
   */
  isProvidersView?: boolean
  /** The API's own answer was read, and has no status, so it is not of a kind that takes time. */
  hasNoStatus?: boolean
  /** What a plan would do to it once it is imported, if reading it took such a plan. */
  preview?: ResourceChange
  explanation?: Explanation
  /** What was seen, for the report. Never a Secret's data. */
  facts: string[]
}

/** Declared fields that something else has written to, and the argument that would allow that. */
export type Rewritten = NonNullable<Target['rewritten']>

export interface Overwrite {
  path: Path
  live: unknown
  declared: unknown
  isSecret: boolean
}

export interface KeyComparison {
  /** The declared values, by the names that `clashing` uses. */
  declared: Record<string, string>
  /** Declared keys under which someone else has a different value. */
  clashing: string[]
  /** Those, apart from `clashing`, whose different value another stack may have patched in. */
  contested: string[]
  /** Undeclared keys, labels and annotations that an apply would strip. */
  foreign: string[]
  /** Its values are defaults that may be overwritten. */
  holdsDefaults: boolean
  /** It is immutable, and the declared data differs. */
  frozen: boolean
  /** The block that manages only the declared keys. */
  dataResource: Advice
}

export type WaitResult =
  | { kind: 'done' }
  /** The signal aborted first. `facts` say what is still in the way. */
  | { kind: 'unfinished'; facts: string[]; advice?: Advice }
  /** It can no longer happen: the Job failed, the object was deleted. */
  | { kind: 'hopeless'; reason: string; facts: string[]; advice?: Advice }
  /** Reading it is not permitted, or the API has stayed out of reach. */
  | { kind: 'unknown'; reason: string }

export type PatchResult =
  | { kind: 'patched' }
  /** The object changed or vanished since it was seen: observe and decide again. */
  | { kind: 'changed' }
  | { kind: 'failed'; reason: string }

export type Marks = Pick<LiveObject, 'createdAt' | 'writtenByTerraform' | 'owner'>

/** Whose an object is, from when it was made and by whom. */
export function originOf(marks: Marks, unanswered?: readonly Period[]): ObjectOrigin {
  const { createdAt, writtenByTerraform, owner } = marks
  if (writtenByTerraform && isDuring(createdAt, unanswered)) return 'this-run'
  return owner !== undefined || writtenByTerraform === false ? 'foreign' : 'unknown'
}

export function isDuring(span: TimeSpan | undefined, periods: readonly Period[] = []): boolean {
  if (!span) return false
  return periods.some(({ started, ended }) => span.latest >= started && span.earliest <= ended)
}
