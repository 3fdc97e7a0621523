// What someone else has changed in a release's object, so that it is not as planned. An object also
// differs from its chart by what the server has respelt and a webhook has mutated, but those changes
// have no field manager of their own.
import { uniq } from 'es-toolkit/array'
import {
  childrenOf,
  formatPath,
  textAt,
  tryParseJson,
  valueAt,
  type Path,
} from '../../support/json.js'
import type { KubeObject, Metadata } from '../kubernetes/client/object.js'
import { hasDeclared, overwritesIn } from '../kubernetes/objects/comparison.js'

type Entry = Metadata['managedFields'][number]

const HELM = /^(helm|terraform-provider-)/
const CONTROL_PLANE = /^(kube-|k3s$)/
/** Charts leave a placeholder in other objects for their own controller to fill in. */
const BY_HAND = /^(kubectl|k9s$|oc$)/
/** An autoscaler's and a certificate injector's, which any upgrade sets again. */
const CONTROLLED = /^(spec\.replicas$|metadata\.|status\.)|\.caBundle$/
/** Helm patches a custom resource only where two revisions differ. */
const BUILT_IN = /^([^.]*|.*\.k8s\.io\/.*)$/

/** The declared fields of `spec` that an object does not have as they are declared. */
export function lackingIn(object: KubeObject, body: unknown): string[] {
  return namesOf(overwritesIn(object, { spec: valueAt(body, 'spec') }).map(({ path }) => path))
}

/** The declared fields that another manager has written since the record of a revision was made. */
export function overwrittenIn(
  object: KubeObject,
  body: unknown,
  { since, isAwaited }: { since: Metadata; isAwaited: boolean },
): string[] {
  if (!BUILT_IN.test(textAt(body, 'apiVersion') ?? '')) return []
  const { managedFields } = object.metadata
  const isHelm = ({ manager }: Entry) =>
    HELM.test(manager) || since.managedFields.some((one) => one.manager === manager)
  const isEditor = (entry: Entry) =>
    !isHelm(entry) &&
    !CONTROL_PLANE.test(entry.manager) &&
    (isAwaited || BY_HAND.test(entry.manager)) &&
    (textAt(entry, 'time') ?? '') >= (since.creationTimestamp ?? '')
  const differing = (entries: Entry[]) =>
    namesOf(entries.flatMap(({ fieldsV1 }) => differingIn(fieldsV1, object, body, [])))
  // Two managers share a field only while they agree on its value.
  const shared = differing(managedFields.filter(isHelm))
  return differing(managedFields.filter(isEditor)).filter((name) => !shared.includes(name))
}

/**
 * The declared fields that have been taken out of an object that an install made. Whoever only takes
 * out gets no entry as a manager, so the sign of that is a generation that no entry accounts for.
 */
export function removedFrom(object: KubeObject, body: unknown): string[] {
  const { generation = 1, managedFields } = object.metadata
  const writers = managedFields.filter(({ fieldsV1 }) => valueAt(fieldsV1, 'f:spec') !== undefined)
  if (generation === 1 || writers.length !== 1) return []
  const gone = overwritesIn(object, { spec: valueAt(body, 'spec') }).filter(
    ({ live, declared }) =>
      live === undefined || childrenOf(live).length < childrenOf(declared).length,
  )
  return namesOf(gone.map(({ path }) => path))
}

function namesOf(paths: Path[]): string[] {
  return uniq(paths.map(formatPath)).filter((name) => !CONTROLLED.test(name))
}

/** `fields` is a manager's set, in which `f:NAME` is a field and `k:KEYS` an item of a list. */
function differingIn(fields: unknown, live: unknown, declared: unknown, path: Path): Path[] {
  if (declared == null || declared === '') return []
  const owned = childrenOf(fields).filter(([step]) => step !== '.')
  if (owned.length === 0) return path.length === 0 || hasDeclared(live, declared) ? [] : [path]
  return owned.flatMap(([step, inner]) => {
    const [has, wanted] = [live, declared].map((side) => keyIn(side, String(step)))
    if (has === undefined || wanted === undefined) return []
    return differingIn(inner, valueAt(live, has), valueAt(declared, wanted), [...path, wanted])
  })
}

function keyIn(parent: unknown, step: string): Path[number] | undefined {
  if (step.startsWith('f:')) return step.slice(2)
  if (!step.startsWith('k:')) return undefined
  const keys = childrenOf(tryParseJson(step.slice(2)))
  // A port's protocol is one of its keys, and has a default.
  const isIt = (item: unknown) =>
    keys.every(([key, value]) => (valueAt(item, key) ?? (key === 'protocol' && 'TCP')) === value)
  return childrenOf(parent).find(([, item]) => isIt(item))?.[0]
}
