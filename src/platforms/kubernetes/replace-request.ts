import { UserError } from '../../support/errors.js'
import { OWN_MANAGER, REPLACE_ANNOTATION, type ReplaceRequest } from '../platform.js'
import type { Clusters } from './client/clusters.js'
import { labelOf, type Ref } from './client/object.js'

const CONFLICT_RETRIES = 5

/** The kind may be spelled in any way that kubectl takes. `providers` are those of the root module. */
export async function readReplaceRequest(
  clusters: Clusters,
  wanted: Omit<Ref, 'apiVersion'>,
  providers: { argumentsOf(name: string): Promise<unknown>; versions: Record<string, string> },
  signal: AbortSignal,
): Promise<ReplaceRequest> {
  const version = providers.versions['hashicorp/kubernetes']
  const cluster = await clusters.of(() => providers.argumentsOf('kubernetes'), version)
  const found = await cluster.findKind(wanted.kind, signal)
  if (!found) throw new UserError(`the cluster has no kind "${wanted.kind}"`)
  if (found.namespaced && wanted.namespace === undefined) {
    throw new UserError(`a ${found.kind} is in a namespace; write kind/namespace/name`)
  }
  const namespace = found.namespaced ? wanted.namespace : undefined
  const ref = { apiVersion: found.apiVersion, kind: found.kind, namespace, name: wanted.name }
  const { object } = await cluster.get(ref, signal)
  if (!object) throw new UserError(`${labelOf(ref)} does not exist`)
  const text = object.metadata.annotations[REPLACE_ANNOTATION] ?? ''

  const remove: ReplaceRequest['remove'] = async (isHonoured, signal) => {
    for (let tries = 0; tries <= CONFLICT_RETRIES; tries++) {
      const { object } = await cluster.get(ref, signal)
      const lines = object?.metadata.annotations[REPLACE_ANNOTATION]?.split('\n') ?? []
      if (!lines.some(isHonoured)) return
      const rest = lines.filter((line) => !isHonoured(line)).join('\n')
      const metadata = {
        resourceVersion: object?.metadata.resourceVersion,
        annotations: { [REPLACE_ANNOTATION]: rest.trim() === '' ? null : rest },
      }
      const patch = { type: 'merge', manager: OWN_MANAGER, body: { metadata } } as const
      if (await cluster.patch(ref, patch, signal)) return
    }
    throw new Error(`${labelOf(ref)} keeps changing`)
  }
  return { label: labelOf(ref), text, remove }
}
