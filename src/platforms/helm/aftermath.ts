// Why an install or an upgrade failed, once Helm has cleaned up after it. `atomic`, `cleanup_on_fail`
// and a hook's delete policy delete the pods before Terraform reports the error. Their events outlive
// them, and so does a hook that has no such policy.
import { mapAsync, uniqBy } from 'es-toolkit/array'
import { advice } from '../../messages/advice.js'
import { textAt, valueAt } from '../../support/json.js'
import type { Selection } from '../kubernetes/client/cluster.js'
import { labelOf, type KubeObject, type Ref } from '../kubernetes/client/object.js'
import { creationTimeOf } from '../kubernetes/objects/ownership.js'
import { describeEvent, explainUnready, joined } from '../kubernetes/objects/pods.js'
import type { Explanation } from '../observation.js'
import { hasEnded } from './hooks.js'
import { objectsIn } from './record.js'
import type { Release } from './release.js'

const HOOK_KINDS = [
  { apiVersion: 'batch/v1', kind: 'Job' },
  { apiVersion: 'v1', kind: 'Pod' },
]
const MOST_READ = 20
const MOST_SHOWN = 5
const UNPULLED_IMAGE = /Failed to pull image "([^"]+)"/

/** `since` is when the operation began. Whatever cannot be read is left out. */
export async function explainAftermath(
  release: Release,
  since: number,
  signal: AbortSignal,
): Promise<Explanation> {
  const { cluster, namespace } = release
  const belongs = await namesOfFailed(release, since, signal).catch(() => () => true)
  const createdSince = async (selection: Selection) => {
    const listing = await cluster.list({ ...selection, namespace }, signal).catch(() => undefined)
    const isNew = (one: KubeObject) => (creationTimeOf(one, listing?.skew)?.latest ?? 0) >= since
    return listing?.items.filter(isNew) ?? []
  }

  const hooks = await mapAsync(HOOK_KINDS, async (kind) => {
    const unfinished = (await createdSince(kind)).filter(
      (one) =>
        'helm.sh/hook' in one.metadata.annotations &&
        belongs(one.metadata.name) &&
        !hasEnded(kind.kind, one),
    )
    return mapAsync(unfinished.slice(0, MOST_SHOWN), async (object) => {
      const ref = { ...kind, namespace, name: object.metadata.name }
      const heading = { facts: [`The hook ${labelOf(ref)} has not completed.`] }
      return joined([heading, await explainUnready(cluster, ref, object)])
    })
  })

  const events = await createdSince({ apiVersion: 'v1', kind: 'Event', fields: 'type=Warning' })
  const warnings = events
    .map((event) => ({ event, ref: subjectOf(event, namespace) }))
    .filter(({ ref }) => belongs(ref.name))
  const ofDeleted = await mapAsync(warnings.slice(-MOST_READ), async (one) => {
    const isDeleted = await cluster.get(one.ref, signal).then(
      ({ object }) => !isStill(object, one.event),
      () => false,
    )
    return isDeleted ? one : []
  })
  const shown = uniqBy(ofDeleted.flat(), ({ event }) => describeEvent(event)).slice(-MOST_SHOWN)
  return joined([...hooks.flat(), ...shown.map(({ event, ref }) => explainWarning(event, ref))])
}

/**
 * Whether an object's name fits the revision that failed: a pod's name starts with its workload's.
 * An install that `atomic` has uninstalled leaves no revision, so any name may be one of its own.
 */
async function namesOfFailed(release: Release, since: number, signal: AbortSignal) {
  const failed = (await release.revisions(signal)).findLast(
    ({ status, createdAt }) => status !== 'deployed' && (createdAt?.latest ?? 0) >= since,
  )
  if (!failed) return () => true
  const { record } = await release.read(failed, signal)
  const names = [record, ...record.hooks]
    .flatMap(({ manifest }) => objectsIn(manifest, release.namespace))
    .map(({ ref }) => ref.name)
  return (name: string) => names.some((one) => name === one || name.startsWith(`${one}-`))
}

function subjectOf(event: KubeObject, namespace: string): Ref {
  const at = (key: string) => textAt(event, 'involvedObject', key) ?? ''
  return { apiVersion: at('apiVersion') || 'v1', kind: at('kind'), namespace, name: at('name') }
}

/** A StatefulSet's pod comes back under the same name. */
function isStill(object: KubeObject | undefined, event: KubeObject): boolean {
  if (!object || object.metadata.deletionTimestamp) return false
  const { uid } = object.metadata
  return (valueAt(event, 'involvedObject', 'uid') ?? uid) === uid
}

/** Other warnings get no advice, since they may have passed: a pod waits for a new node, and then runs. */
function explainWarning(event: KubeObject, ref: Ref): Explanation {
  const facts = [`${labelOf(ref)}, which has since been deleted: ${describeEvent(event)}`]
  const [, image] = UNPULLED_IMAGE.exec(textAt(event, 'message') ?? '') ?? []
  return { facts, advice: image ? advice('correct-image', image) : undefined }
}
