import { messageOf } from '../../support/errors.js'
import { valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import type { Handle, LiveObject, PatchResult, Sighting, Subject, WaitResult } from '../platform.js'
import { ApiError, type Reply } from './client/api.js'
import { only, scopeOf, type Cluster } from './client/cluster.js'
import { blind } from './client/clusters.js'
import { stringsAt } from './client/connection.js'
import { labelOf, namespaceRef, type KubeObject } from './client/object.js'
import { watchUntil } from './client/watch.js'
import { deleting, terminatingNamespace, waitUntilGone, type Seen } from './deletion.js'
import { compareConfigMap, configMapPatch, type Ignored } from './objects/config-map.js'
import {
  hasDeclared,
  lacksValues,
  whyUnmanageable,
  type Declaration,
} from './objects/declaration.js'
import {
  describeAdvice,
  describeConditions,
  describeOrigin,
  recentEvents,
} from './objects/facts.js'
import {
  birthOf,
  claimOf,
  fieldsInConflict,
  isClaimedByAnother,
  managersInConflict,
  OWN_MANAGER,
  ownerOf,
  writtenByTerraform,
} from './objects/ownership.js'
import { waitConditionOf } from './objects/readiness.js'
import { probeFor } from './probes.js'
import { forgetsManifests, importObstacle, lastingFix } from './provider-versions.js'

/** The way to the object of one Kubernetes resource. */
export function createHandle(
  subject: Subject,
  declaration: Declaration,
  connect: () => Promise<Cluster>,
): Handle {
  const { ref, style, body, fieldManager } = declaration
  const { lineage } = subject
  const label = labelOf(ref)
  const isConfigMap = ref.kind === 'ConfigMap' && ref.apiVersion === 'v1' && style !== 'partial'
  const waitCondition = once(() => waitConditionOf(declaration, subject.values))
  let seen: Seen | undefined

  function lastSeen(): Seen {
    if (!seen) throw new Error(`${label} has not been seen`)
    return seen
  }

  async function mayConflict(signal: AbortSignal): Promise<boolean> {
    const cluster = await connect()
    if (style === 'partial') return false
    if (await cluster.listed(ref, signal)) return true
    if (ref.namespace === undefined) return false
    const namespace = await cluster.listed(namespaceRef(ref.namespace), signal)
    return Boolean(namespace?.metadata.deletionTimestamp)
  }

  async function look(signal: AbortSignal): Promise<Sighting> {
    const cluster = await connect()
    const [{ object, skew }, namespace] = await Promise.all([
      cluster.get(ref, signal),
      terminatingNamespace(cluster, ref.namespace, signal),
    ])
    seen = namespace ?? (object && { ref, object })
    if (!seen) return { kind: 'absent' }
    if (seen.object.metadata.deletionTimestamp) return deleting(seen)
    return { kind: 'present', object: await assess(seen.object, skew) }
  }

  async function assess(object: KubeObject, skew: Reply['skew']): Promise<LiveObject> {
    const readiness = (await waitCondition())?.(object)
    const owner = ownerOf(object)
    return {
      uid: object.metadata.uid,
      born: birthOf(object, skew),
      writtenByTerraform:
        writtenByTerraform(object, fieldManager) || isClaimedByAnother(object, lineage),
      owner,
      readiness: readiness?.state,
      matchesConfiguration: body && hasDeclared(object, body),
      providerForgets: forgetsManifests(subject),
      unmanageable: whyUnmanageable(object, declaration),
      configMap: isConfigMap
        ? compareConfigMap(
            object,
            declaration,
            subject.address,
            await ignoredKeys(subject),
            await subject.providerReference(),
          )
        : undefined,
      conflictingManagers: managersInConflict(subject.message),
      conflictingFields: fieldsInConflict(subject.message),
      generation: object.metadata.generation,
      facts: [
        describeOrigin(ref, object),
        ...(owner ? [`It is marked as managed by ${owner}.`] : []),
      ],
    }
  }

  async function waitUntilReady(signal: AbortSignal): Promise<WaitResult> {
    const [cluster, isReady] = await Promise.all([connect(), waitCondition()])
    const { uid } = lastSeen().object.metadata
    const advice = describeAdvice('Find out why it is not ready, then run again.', ref)
    const check = async (): Promise<WaitResult> => {
      const { object } = await cluster.get(ref, signal)
      if (!object || object.metadata.uid !== uid || object.metadata.deletionTimestamp) {
        return { kind: 'hopeless', reason: 'it was deleted meanwhile', facts: [] }
      }
      const readiness = isReady?.(object)
      if (!readiness || readiness.state === 'ready') return { kind: 'done' }
      const facts = describeConditions(object)
      if (readiness.state === 'failed') return { kind: 'hopeless', reason: readiness.why, facts }
      return { kind: 'unfinished', facts: [`Not ready: ${readiness.why}.`, ...facts], advice }
    }
    const result = await watchUntil(cluster, [only(ref)], check, signal)
    if (!('facts' in result)) return result
    return { ...result, facts: [...result.facts, ...(await recentEvents(cluster, ref))] }
  }

  /** Every patch carries the resource version last seen, so it fails if that is out of date. */
  async function write(
    patch: Parameters<Cluster['patch']>[1],
    signal: AbortSignal,
  ): Promise<PatchResult> {
    try {
      const object = await (await connect()).patch(ref, patch, signal)
      if (object) seen = { ref, object }
      return { kind: object ? 'patched' : 'changed' }
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return { kind: 'changed' }
      return { kind: 'failed', reason: messageOf(error) }
    }
  }

  function patch(signal: AbortSignal): Promise<PatchResult> {
    const merge = configMapPatch(lastSeen().object, declaration)
    return write({ type: 'merge', manager: OWN_MANAGER, body: merge }, signal)
  }

  /** Applies the values that are there already, which only adds a field manager. */
  function claim(manager: string, signal: AbortSignal): Promise<PatchResult> {
    const { metadata, ...data } = configMapPatch(lastSeen().object, declaration)
    const { apiVersion, kind, name } = ref
    const same = { apiVersion, kind, metadata: { ...metadata, name }, ...data }
    return write({ type: 'apply', manager, body: same }, signal)
  }

  function forceFields(manager: string, signal: AbortSignal): Promise<PatchResult> {
    const { resourceVersion, uid } = lastSeen().object.metadata
    const metadata = Object.assign({}, valueAt(body, 'metadata'), { resourceVersion, uid })
    return write({ type: 'apply', manager, body: { ...body, metadata } }, signal)
  }

  return {
    label,
    within: ref.namespace === undefined ? undefined : labelOf(namespaceRef(ref.namespace)),
    scope: (signal) => scopeOf(connect, signal),
    needsValues: lacksValues(subject),
    importId: declaration.importId,
    lostOnImport: style === 'manifest' ? { manifest: subject.values.manifest } : undefined,
    importObstacle: importObstacle(subject),
    lastingFix: lastingFix(subject),
    probe: probeFor(subject.message, ref, connect),
    // Without leave to list, each object is looked at by itself.
    mayConflict: (signal) => mayConflict(signal).catch(() => true),
    look: (signal) => look(signal).catch(blind),
    waitUntilGone: async (signal) => waitUntilGone(await connect(), lastSeen(), signal),
    waitUntilReady,
    patch: isConfigMap ? patch : undefined,
    claim: isConfigMap && lineage ? (signal) => claim(claimOf(lineage), signal) : undefined,
    forceFields:
      fieldManager === undefined ? undefined : (signal) => forceFields(fieldManager, signal),
  }
}

async function ignoredKeys(subject: Subject): Promise<Ignored> {
  const args = await subject.providerArguments().catch(() => ({}))
  const patterns = {
    labels: stringsAt(args, 'ignore_labels'),
    annotations: stringsAt(args, 'ignore_annotations'),
  }
  if (patterns.labels.length + patterns.annotations.length === 0) return () => false
  const { RE2JS } = await import('re2js')
  return (section, key) => patterns[section].some((text) => RE2JS.compile(text).matcher(key).find())
}
