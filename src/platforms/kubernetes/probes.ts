import { itemsAt, valueAt } from '../../support/json.js'
import { unreadable, type WaitResult } from '../observation.js'
import { only, type Cluster, type Selection } from './client/cluster.js'
import { labelOf, namespaceRef, type Ref } from './client/object.js'
import { watchUntil } from './client/watch.js'

export interface BlockerWatch {
  waitingFor: string
  wait(signal: AbortSignal): Promise<WaitResult>
}

interface Probe {
  waitingFor: string
  watches: Selection[]
  isClear: (cluster: Cluster, signal: AbortSignal) => Promise<boolean>
}

const UNSERVED =
  /could not find the requested resource|GroupVersion(Kind|Resource)|isn't valid for cluster/

/** A way to watch whatever an error says is not there yet. `ref` is the resource's own object. */
export function probeFor(
  message: string,
  ref: Ref | undefined,
  connect: () => Promise<Cluster>,
): BlockerWatch | undefined {
  const probe =
    webhook(message) ?? definition(message, ref) ?? existence(missingObject(message, ref))
  if (!probe) return undefined
  const { waitingFor, watches, isClear } = probe
  const wait = async (signal: AbortSignal): Promise<WaitResult> => {
    const cluster = await connect()
    const check = async (): Promise<WaitResult> =>
      (await isClear(cluster, signal)) ? { kind: 'done' } : { kind: 'unfinished', facts: [] }
    return watchUntil(cluster, watches, check, signal)
  }
  return { waitingFor, wait: (signal) => wait(signal).catch(unreadable) }
}

function webhook(message: string): Probe | undefined {
  if (!/failed calling (admission )?webhook|conversion webhook/.test(message)) return undefined
  const [, name, namespace] = /https:\/\/([a-z\d-]+)\.([a-z\d-]+)\.svc\b/.exec(message) ?? []
  if (!name || !namespace) return undefined
  const endpoints = { apiVersion: 'v1', kind: 'Endpoints', namespace, name }
  const slices = {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    namespace,
    labels: `kubernetes.io/service-name=${name}`,
  }
  return {
    waitingFor: `the webhook's Service ${namespace}/${name} to have a ready endpoint`,
    watches: [slices, only(endpoints)],
    // Older servers route by Endpoints, and newer ones by EndpointSlices.
    isClear: async (cluster, signal) => {
      const { items } = await cluster.list(slices, signal)
      const sliced = items.flatMap((slice) => itemsAt(slice, 'endpoints'))
      if (sliced.some((endpoint) => valueAt(endpoint, 'conditions', 'ready') !== false)) return true
      const { object } = await cluster.get(endpoints, signal)
      return itemsAt(object, 'subsets').some((subset) => valueAt(subset, 'addresses', 0))
    },
  }
}

/** The kind that an error says the cluster does not serve. */
export function missingKind(message: string, ref: Ref | undefined) {
  const [, kind = ref?.kind, form, name] =
    /no matches for kind "(\w+)" in (group|version) "([\w./-]+)"/.exec(message) ?? []
  const apiVersion = form === 'version' ? name : ref?.apiVersion
  return kind && apiVersion && (form ?? UNSERVED.test(message)) ? { apiVersion, kind } : undefined
}

function definition(message: string, ref: Ref | undefined): Probe | undefined {
  const { apiVersion, kind } = missingKind(message, ref) ?? {}
  if (!kind || !apiVersion) return undefined
  return {
    waitingFor: `the CRD of ${kind} to be established`,
    // Discovery lists a kind once it is established, and may be read by anyone, but not watched.
    watches: [],
    isClear: async (cluster, signal) =>
      (await cluster.pathOf({ apiVersion, kind }, signal)) !== undefined,
  }
}

/** The object that an error says is not there. */
export function missingObject(message: string, ref: Ref | undefined): Ref | undefined {
  const namespace = /namespaces "([a-z\d-]+)" not found/.exec(message)?.[1]
  if (namespace !== undefined) return namespaceRef(namespace)
  const name = /serviceaccounts? "([a-z\d.-]+)" not found/.exec(message)?.[1]
  if (name && ref)
    return { apiVersion: 'v1', kind: 'ServiceAccount', namespace: ref.namespace, name }
  return ref && message.includes(`"${ref.name}" does not exist`) ? ref : undefined
}

function existence(awaited: Ref | undefined): Probe | undefined {
  if (!awaited) return undefined
  return {
    waitingFor: `${labelOf(awaited)} to exist`,
    watches: [only(awaited)],
    isClear: async (cluster, signal) => (await cluster.get(awaited, signal)).object !== undefined,
  }
}
