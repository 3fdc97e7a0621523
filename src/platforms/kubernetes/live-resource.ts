import { advice } from '../../messages/advice.js'
import { scalarsOf, valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import {
  originOf,
  type Explanation,
  type KeyComparison,
  type LiveObject,
  type Observation,
  type PatchResult,
  type WaitResult,
} from '../observation.js'
import type { Goal, PatchMode } from '../platform.js'
import type { Subject } from '../target.js'
import type { Reply } from './client/api.js'
import { only, type Cluster, type Patch } from './client/cluster.js'
import { labelOf, namespaceRef, type KubeObject, type Seen } from './client/object.js'
import { watchUntil } from './client/watch.js'
import type { Live } from './cluster-inspector.js'
import { deleting, terminatingNamespace, waitUntilGone } from './deletion.js'
import { hasDeclared, overwritesIn } from './objects/comparison.js'
import { compareConfigMap, configMapPatch, type Ignored } from './objects/config-map.js'
import { isWholeConfigMap, whyUnmanageable, type Declaration } from './objects/declaration.js'
import { hasLanded, withSensitive } from './objects/kubectl.js'
import {
  claimOf,
  creationTimeOf,
  describeOrigin,
  isClaimedByAnother,
  ownerOf,
  ownManagers,
  patcherOf,
  writtenByTerraform,
} from './objects/ownership.js'
import { explainUnready } from './objects/pods.js'
import { waitConditionOf } from './objects/readiness.js'
import { fieldsInConflict, managersInConflict, rewrittenAmong } from './objects/rewritten.js'
import { describeConditions } from './objects/rollout.js'

/** The object of one Kubernetes resource. A wait or a patch is of the object as last observed. */
export class LiveResource implements Live {
  private seen: Seen | undefined
  private readonly waitCondition = once(() =>
    waitConditionOf(this.declaration, this.subject.values, this.subject.providerVersion),
  )

  constructor(
    private readonly subject: Subject,
    private readonly declaration: Declaration,
    private readonly cluster: Cluster,
  ) {}

  async mayConflict(signal: AbortSignal): Promise<boolean> {
    const { ref, style } = this.declaration
    if (style === 'partial') return false
    if (await this.cluster.listed(ref, signal)) return true
    if (ref.namespace === undefined) return false
    const namespace = await this.cluster.listed(namespaceRef(ref.namespace), signal)
    return Boolean(namespace?.metadata.deletionTimestamp)
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    const { ref } = this.declaration
    const [{ object, skew }, namespace] = await Promise.all([
      this.cluster.get(ref, signal),
      terminatingNamespace(this.cluster, ref.namespace, signal),
    ])
    const seen = (this.seen = namespace ?? (object && { ref, object }))
    if (!seen) return { kind: 'absent' }
    if (seen.object.metadata.deletionTimestamp) return deleting(this.cluster, seen)
    return { kind: 'present', object: await this.assess(seen.object, skew) }
  }

  async explain(signal: AbortSignal): Promise<Explanation | undefined> {
    const { object } = await this.cluster.get(this.declaration.ref, signal)
    return object && this.whyUnready(object)
  }

  private async whyUnready(object: KubeObject): Promise<Explanation | undefined> {
    const { state = 'ready' } = (await this.waitCondition())?.(object) ?? {}
    if (state === 'ready') return undefined
    return explainUnready(this.cluster, this.declaration.ref, object)
  }

  watch(goal: Goal, signal: AbortSignal): Promise<WaitResult> {
    if (goal === 'gone') return waitUntilGone(this.cluster, [this.lastSeen], signal)
    return this.waitUntilReady(signal)
  }

  private async waitUntilReady(signal: AbortSignal): Promise<WaitResult> {
    const { ref } = this.declaration
    const isReady = await this.waitCondition()
    const { uid } = this.lastSeen.object.metadata
    const nextStep = advice('describe-unready', ref)
    let last = this.lastSeen.object
    const check = async (): Promise<WaitResult> => {
      const { object } = await this.cluster.get(ref, signal)
      last = object ?? last
      if (!object || object.metadata.uid !== uid || object.metadata.deletionTimestamp) {
        return { kind: 'hopeless', reason: 'it was deleted during the wait', facts: [] }
      }
      const readiness = isReady?.(object)
      if (!readiness || readiness.state === 'ready') return { kind: 'done' }
      const { state, why } = readiness
      const facts = describeConditions(object)
      if (state === 'failed') return { kind: 'hopeless', reason: why, facts }
      return { kind: 'unfinished', facts: [`It is not ready: ${why}.`, ...facts], advice: nextStep }
    }
    const result = await watchUntil(this.cluster, [only(ref)], check, signal)
    if (!('facts' in result)) return result
    const { facts, advice: cure } = await explainUnready(this.cluster, ref, last)
    return { ...result, facts: [...result.facts, ...facts], advice: cure ?? result.advice }
  }

  async patch(mode: PatchMode, signal: AbortSignal): Promise<PatchResult> {
    const { ref } = this.declaration
    const patch = this.patchFor(mode)
    if (!patch)
      return { kind: 'failed', reason: 'tf-recover has no field manager to patch it with' }
    const object = await this.cluster.patch(ref, patch, signal)
    if (object) this.seen = { ref, object }
    return { kind: object ? 'patched' : 'changed' }
  }

  /** Every patch carries the resource version last seen, so it fails if that is out of date. */
  private patchFor(mode: PatchMode): Patch | undefined {
    const { ref, body, fieldManager } = this.declaration
    const { object } = this.lastSeen
    if (mode === 'force') {
      if (fieldManager === undefined) return undefined
      const { resourceVersion, uid } = object.metadata
      const metadata = Object.assign({}, valueAt(body, 'metadata'), { resourceVersion, uid })
      return { type: 'apply', manager: fieldManager, body: { ...body, metadata } }
    }
    const merge = configMapPatch(object, this.declaration)
    const { lineage, stackId } = this.subject
    if (mode === 'merge') return { type: 'merge', manager: patcherOf(stackId()), body: merge }
    if (!lineage) return undefined
    // It applies the values that are there already, which only adds a field manager.
    const { apiVersion, kind, name } = ref
    const same = { apiVersion, kind, ...merge, metadata: { ...merge.metadata, name } }
    return { type: 'apply', manager: claimOf(lineage), body: same }
  }

  private get lastSeen(): Seen {
    if (!this.seen) throw new Error(`${labelOf(this.declaration.ref)} has not been seen`)
    return this.seen
  }

  private async assess(object: KubeObject, skew: Reply['skew']): Promise<LiveObject> {
    const { subject, declaration } = this
    const { ref, body, fieldManager } = declaration
    const marks = {
      createdAt: creationTimeOf(object, skew),
      writtenByTerraform:
        writtenByTerraform(object, fieldManager) || isClaimedByAnother(object, subject.lineage),
      owner: ownerOf(object),
    }
    const isKubectl = declaration.style === 'kubectl'
    // Its create may have written over an older object, and state says which.
    const isRecorded =
      isKubectl && subject.recorded === 'new' && subject.values.uid === object.metadata.uid
    const differing = body ? overwritesIn({ ...object, kind: ref.kind }, body) : []
    const paths = differing.map(({ path }) => path)
    return {
      ...marks,
      origin: isRecorded ? 'this-run' : originOf(marks, subject.unanswered),
      uid: object.metadata.uid,
      readiness: (await this.waitCondition())?.(object).state,
      matchesConfiguration: body && hasDeclared(object, body),
      hasUpdate: isKubectl ? hasLanded(object, body, subject) : undefined,
      overwrites: body && withSensitive(differing, subject.values),
      rewritten: rewrittenAmong(paths, declaration, subject.values),
      unmanageable: whyUnmanageable(object, declaration),
      keys: isWholeConfigMap(declaration) ? await this.compareKeys(object) : undefined,
      conflictingManagers: managersInConflict(subject.message),
      ownManagers: ownManagers(subject),
      conflictingFields: fieldsInConflict(subject.message),
      generation: object.metadata.generation,
      explanation: await this.whyUnready(object),
      facts: describeOrigin(ref, object),
    }
  }

  private async compareKeys(object: KubeObject): Promise<KeyComparison> {
    const { subject, declaration } = this
    const [isIgnored, own] = [await ignoredKeys(subject), ownManagers(subject)]
    const provider = await subject.providerReference()
    return compareConfigMap(object, declaration, subject.address, isIgnored, own, provider)
  }
}

async function ignoredKeys(subject: Subject): Promise<Ignored> {
  const args = await subject.providerArguments().catch(() => ({}))
  const patternsOf = (section: string) => scalarsOf(valueAt(args, `ignore_${section}`))
  if (['labels', 'annotations'].flatMap(patternsOf).length === 0) return () => false
  const { RE2JS } = await import('re2js')
  return (section, key) => patternsOf(section).some((it) => RE2JS.compile(it).matcher(key).find())
}
