import { randomUUID } from 'node:crypto'
import type { FailureClass } from '../diagnose/types.js'
import type { Advice } from '../support/advice.js'

/** What the engine asks of all the platforms together. */
export interface Platforms {
  locate(subject: Subject): Promise<Handle>
  /** Reads the `replace-from` object, in the cluster of this Kubernetes provider. */
  readReplaceRequest(
    wanted: ObjectName,
    provider: { arguments: () => Promise<unknown>; version: string | undefined },
    signal: AbortSignal,
  ): Promise<ReplaceRequest>
}

/** A Kubernetes object, with its kind spelled in any way that kubectl takes. */
export interface ObjectName {
  kind: string
  namespace: string | undefined
  name: string
}

export const REPLACE_ANNOTATION = 'tf-recover/replace'

/** The annotation in which an object asks for resources to be rebuilt. */
export interface ReplaceRequest {
  label: string
  text: string
  /** Takes out the lines that `isHonoured` picks, and leaves any that were added meanwhile. */
  remove(isHonoured: (line: string) => boolean, signal: AbortSignal): Promise<void>
}

/** A family of resources whose live objects can be looked at. */
export interface Platform {
  handles(resourceType: string): boolean
  /** Finds the object behind a resource, without changing anything. */
  locate(subject: Subject): Promise<Handle>
}

/** A resource instance that failed, or that a plan is about to create. */
export interface Subject {
  address: string
  type: string
  /** The planned attributes, or the old ones for a delete. Unknown values are missing. */
  values: Record<string, unknown>
  /** A tree shaped like `values`, with `true` at each that the plan does not know. */
  unknown?: unknown
  /** Terraform's error; empty for a prediction. */
  message: string
  /** The class that the error's text gives. */
  class: FailureClass
  /** Tells this stack's state from any other. Undefined until there is one. */
  lineage: string | undefined
  providerVersion: string | undefined
  /**
   * The evaluated arguments of the resource's own provider block, with each nested block as an
   * array of objects. Rejects, with the reason, if they cannot be evaluated.
   */
  providerArguments(): Promise<Record<string, unknown>>
  /** Such as `kubernetes.blue`, as the resource's own module knows it. */
  providerReference(): Promise<string>
}

/**
 * The way to one live object. No method rejects because the API cannot be reached: `look` answers
 * `blind`, and a wait keeps trying until its signal aborts. A missing method is a thing that the
 * platform cannot do for this object.
 */
export interface Handle {
  /** Such as `ConfigMap kube-system/kube-dns`. */
  label: string
  /** The label of the object whose deletion takes this one along: its namespace. */
  within?: string
  /** The cluster or account that its label is a name in. Undefined if that cannot be told. */
  scope?(signal: AbortSignal): Promise<string | undefined>
  /** Values that it needs were unknown in the plan; a newer plan may know them. */
  needsValues?: boolean
  /** Undefined if the type cannot be imported, or the ID cannot be derived. */
  importId: string | undefined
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
  /** The error is about some other object, such as one inside a Helm chart. */
  aboutAnotherObject?: boolean
  /** False if `look` would surely find nothing in the way. Many objects share one request. */
  mayConflict?(signal: AbortSignal): Promise<boolean>
  look(signal: AbortSignal): Promise<Sighting>
  /** Until the object last seen is gone: deleted, or replaced by a new one of the same name. */
  waitUntilGone?(signal: AbortSignal): Promise<WaitResult>
  /** Until the object last seen meets the resource's own wait condition. */
  waitUntilReady?(signal: AbortSignal): Promise<WaitResult>
  /** Watches what the error says is in the way: a CRD, a webhook, another operation. */
  probe?: { waitingFor: string; wait(signal: AbortSignal): Promise<WaitResult> }
  /** Merges the declared keys into the ConfigMap, if it is still as last seen. */
  patch?(signal: AbortSignal): Promise<PatchResult>
  /** Marks the ConfigMap just patched as this state's, so that no other state takes it. */
  claim?(signal: AbortSignal): Promise<PatchResult>
  /** Applies the declared fields by force, taking them from their other managers. */
  forceFields?(signal: AbortSignal): Promise<PatchResult>
}

/** Tells the object that `label` names, beside this handle's, from its namesakes elsewhere. */
export async function keyOf(handle: Handle, label: string, signal: AbortSignal): Promise<string> {
  // What cannot be placed is the same as nothing else.
  const scope = handle.scope ? ((await handle.scope(signal)) ?? randomUUID()) : ''
  return JSON.stringify([scope, label])
}

export type Sighting =
  | { kind: 'blind'; reason: string }
  | { kind: 'absent' }
  /** The object is on its way out, or its namespace is. `what` is the label of that one. */
  | { kind: 'deleting'; what: string; facts: string[] }
  | { kind: 'present'; object: LiveObject }

/** The object, if it was seen and is not on its way out. */
export function liveObject(sighting: Sighting | undefined): LiveObject | undefined {
  return sighting?.kind === 'present' ? sighting.object : undefined
}

export interface LiveObject {
  /** Tells this object from an earlier or later one of the same name. */
  uid?: string
  /** The span of this machine's clock, in milliseconds, in which the server created it. */
  born?: { earliest: number; latest: number }
  /** A Terraform field manager wrote it, or another state has claimed it. */
  writtenByTerraform?: boolean
  /** Another system's mark, in words: "Helm release web/api". */
  owner?: string
  /** Present if the resource has a wait condition. `failed` can never become `ready`. */
  readiness?: 'ready' | 'pending' | 'failed'
  /** It has every declared value. */
  matchesConfiguration?: boolean
  /** The provider version in use drops an object from state when its wait times out. */
  providerForgets?: boolean
  /** Why the object cannot be imported or untainted as it is: "the release is failed". */
  unusable?: { reason: string; advice: Advice }
  /** Why the provider could not manage the object once it was imported. */
  unmanageable?: string
  configMap?: ConfigMapComparison
  /** The field managers, and the fields, that the error says are in conflict. */
  conflictingManagers?: string[]
  conflictingFields?: string[]
  /** Goes up with each change to what is asked of the object. */
  generation?: number
  /** What was seen, for the report. Never a Secret's data. */
  facts: string[]
}

export interface ConfigMapComparison {
  /** The declared values, by the names that `clashing` uses. */
  declared: Record<string, string>
  /** Declared keys under which someone else has a different value. */
  clashing: string[]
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
  /** Looking is not permitted, or the API has stayed out of reach. */
  | { kind: 'blind'; reason: string }

export type PatchResult =
  | { kind: 'patched' }
  /** The object changed or vanished since it was seen: look and decide again. */
  | { kind: 'changed' }
  | { kind: 'failed'; reason: string }

/** What the engine gives each platform. */
export interface PlatformContext {
  env: NodeJS.ProcessEnv
  /** The Terraform directory, which a provider's relative paths start from. */
  directory: string
  /** The `kubeconfig` input, as an absolute path, and the `kube-context` input. */
  kubeconfig?: string
  kubeContext?: string
  /** Reports a credential or Secret value as soon as it is read, so that it is redacted. */
  addSecret(secret: string): void
}

/** The handle of a resource whose values do not say which object it is. */
export function unnamed({ address }: Subject): Handle {
  const reason = 'the plan does not yet know the values that name it'
  const look = () => Promise.resolve({ kind: 'blind', reason } as const)
  return { label: address, importId: undefined, needsValues: true, look }
}
