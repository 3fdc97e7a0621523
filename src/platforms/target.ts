import type { FailureClass } from '../diagnose/types.js'
import type { Advice } from '../messages/advice.js'

/** What tf-recover can do for an object. */
export type Ability =
  /** See it, and so wait until it is gone. */
  | 'observe'
  /** Wait until it is ready. */
  | 'await-ready'
  /** Say at plan time that a create will run into it. */
  | 'predict'
  /** Patch the declared keys in, and leave the others. */
  | 'merge'
  /** Take the declared fields from their other managers. */
  | 'force'
  /** Mark an operation that has died as failed, and one whose object has got ready as done. */
  | 'finish'

/** Names an object within one cluster or account. */
export interface ObjectName {
  platform: string
  kind: string
  name: string
}

/** Names an object among all. */
export interface ObjectId extends ObjectName {
  /** The cluster or account. Null if that cannot be told: it is then the same as no other. */
  scope: string | null
}

export function keyOfName({ platform, kind, name }: ObjectName): string {
  return JSON.stringify([platform, kind, name])
}

export function isSameObject(a: ObjectId, b: ObjectId): boolean {
  return a.scope !== null && a.scope === b.scope && keyOfName(a) === keyOfName(b)
}

/** A stretch of this machine's clock, in epoch milliseconds. */
export interface Period {
  started: number
  ended: number
}

/** Where a provider block acts. */
export interface Account {
  account: string
  partition: string
  region: string
  zone?: string
}

/** A listed object that a create which got no answer could have made. */
export interface Candidate {
  name: string
  importId: string
}

/** What listing a type shows about a create that got no response. The likeliest candidate comes first. */
export type Search = { candidates: Candidate[] } & (
  | /** The one candidate was created during that create. A read must still show that it matches the configuration. */
    { kind: 'found'; createdAt: { earliest: number; latest: number } }
  | { kind: 'none' }
  /** There is none so far, but a new object may take `leftMs` more to show. */
  | { kind: 'too-early'; leftMs: number }
  | { kind: 'unclear'; why: string }
)

/** A resource instance that failed, or that a plan is about to create. */
export interface Subject {
  address: string
  type: string
  /** The planned attributes, or the old ones for a delete. Unknown values are missing. */
  values: Record<string, unknown>
  /** The attributes before an update. */
  previous?: unknown
  /** A tree shaped like `values`, with `true` at each that the plan does not know. */
  unknown?: unknown
  /** What the plan asks for, where `values` are those in state. */
  planned?: { values: unknown; unknown: unknown }
  /** Terraform's error; empty for a prediction. */
  message: string
  /** The class that the error's text gives. */
  class: FailureClass
  /** When this run tried what has failed, and got no clear answer. */
  unanswered?: readonly Period[]
  /** When the create or update began, if it failed because its object did not become ready. */
  failedSince?: number
  /** By the journal, when earlier runs wrote to an object that state has, and did not see that end. */
  earlierTries?: readonly Period[]
  /** The `unanswered` tries are an earlier run's, so the configuration may have changed since. */
  isOfEarlierRun?: boolean
  /** By the journal, the digest of its `inputsOf` in each write that an earlier run left unfinished. */
  earlierInputs?(): readonly (Period & { digest: string })[]
  /** The user has said to accept what an earlier run left as it is. */
  isAccepted?: boolean
  /**
   * What state has at its address: nothing, an `old` object, or the `new` one of a create that failed.
   * Undefined if its object is only to be named, which must cost nothing.
   */
  recorded?: 'absent' | 'old' | 'new'
  /** The import ID that `adopt` gives. */
  givenId?: string
  search?: Search
  /** Tells this stack's state from any other. Undefined until there is one. */
  lineage: string | undefined
  /** Tells this stack from any other, even before it has a state. */
  stackId: () => string
  providerVersion: string | undefined
  /**
   * The evaluated arguments of the resource's own provider block, with each nested block as an
   * array of objects. Rejects, with the reason, if they cannot be evaluated.
   */
  providerArguments(): Promise<Record<string, unknown>>
  /** Such as `kubernetes.blue`, as the resource's own module knows it. */
  providerReference(): Promise<string>
  /** That of the resource's own provider; undefined if it cannot be told. This may cost a plan. */
  account?(): Promise<Account | undefined>
}

/** The object that a resource stands for, and what may be done about it. */
export interface Target {
  name: ObjectName
  /** For people only, such as `ConfigMap kube-system/kube-dns`. */
  label: string
  abilities: readonly Ability[]
  /** The object whose deletion takes this one along: its namespace. */
  within?: ObjectName
  /** The error says that `within` is being deleted. */
  isWithinDeleted?: boolean
  /** What the error says is in the way, if that can be watched. It completes "waiting for". */
  blocker?: string
  /** Values that it needs were unknown in the plan; a newer plan may know them. */
  needsValues?: boolean
  /** Undefined if the type cannot be imported, or the ID cannot be derived. */
  importId: string | undefined
  /** It is read by its import ID, so finding nothing may only mean that the ID is not its own. */
  isReadById?: boolean
  /** Set if only a list leads to its object. */
  search?: Search
  /** What a snippet has in place of an ID that cannot be derived, if more than `ID`. */
  idPlaceholder?: string
  /**
   * Declared values that an import leaves out of state, where their absence can make the provider
   * plan a replacement. They may be filled in only for an object that is known to have them.
   */
  lostOnImport?: Record<string, unknown>
  /** What ends this kind of failure for good, such as a provider upgrade. */
  lastingFix?: Advice
  /** Why importing cannot work here, such as a provider version that crashes on it. */
  importObstacle?: string
  /** Its import ID may come with the error of a create, and from nowhere else. */
  isNamedByError?: boolean
  /** A create writes over whatever has the name, with no error. */
  writesOver?: boolean
  /** Such a create fails where another manager owns a field that it would change. */
  sparesOthersFields?: boolean
  /** What the error says a controller or a webhook changed after the provider wrote it. */
  rewritten?: { fields: string[]; advice: Advice }
  /** Its provider has undone the operation that timed out, so there is nothing to wait for. */
  undone?: { reason: string; advice: Advice }
  /** The error is about some other object, such as one inside a Helm chart. */
  aboutAnotherObject?: boolean
}

/** Something that an object needs, and that is not there. */
export interface Lack {
  kind: string
  name: string
  label: string
  /** The label of one with nearly that name. */
  nearest: string | undefined
}

export function can({ abilities }: Pick<Target, 'abilities'>, ability: Ability): boolean {
  return abilities.includes(ability)
}
