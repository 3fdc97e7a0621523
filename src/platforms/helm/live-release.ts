import { advice, type Advice } from '../../messages/advice.js'
import type { Seen } from '../kubernetes/client/object.js'
import { watchUntil } from '../kubernetes/client/watch.js'
import type { Live } from '../kubernetes/cluster-inspector.js'
import { deleting, holdupOf, terminatingNamespace, waitUntilGone } from '../kubernetes/deletion.js'
import { explanationOf, type Explanation, type Observation } from '../observation.js'
import type { PatchResult, WaitResult } from '../observation.js'
import type { Goal, PatchMode } from '../platform.js'
import type { Subject, Target } from '../target.js'
import { explainAftermath } from './aftermath.js'
import { Assessor, type ChartFolders } from './assessor.js'
import type { ReleaseStatus } from './attempt.js'
import { readOperation, type Operation } from './operation.js'
import { isPending, type Release, type Revision } from './release.js'
import { remainsOf, unservedKindsOf } from './remains.js'
import { UNINSTALL_FAILED } from './traits.js'

type Busy = false | { fact?: string; advice: Advice }

const UNINSTALLED = /uninstallation completed with/
const RECORD_DROPPED = 'Helm no longer has the release, but some of its objects still exist.'

/** The release of one resource. A wait or a patch is of the revision that was last observed. */
export class LiveRelease implements Live {
  private readonly assessor: Assessor
  /** Its namespace, or the objects that its uninstall has left. */
  private leaving: Seen[] = []
  private operation: Operation | undefined

  constructor(
    private readonly subject: Subject,
    private readonly names: Pick<Target, 'name' | 'label'>,
    private readonly release: Release,
    folders: ChartFolders,
  ) {
    this.assessor = new Assessor(subject, release, folders)
  }

  async observe(signal: AbortSignal): Promise<Observation> {
    const seen = await this.read(signal)
    const { failedSince } = this.subject
    if (failedSince === undefined || explanationOf(seen)?.facts.length) return seen
    if (seen.kind !== 'absent' && seen.kind !== 'present') return seen
    const explanation = await explainAftermath(this.release, failedSince, signal)
    if (seen.kind === 'absent') return { ...seen, explanation }
    const { object } = seen
    if (object.unusable && explanation.advice) object.unusable.advice = explanation.advice
    return { ...seen, object: { ...object, explanation } }
  }

  async explain(signal: AbortSignal): Promise<Explanation | undefined> {
    const { attempt } = this.operation ?? {}
    const status = await attempt?.poll(signal)
    return status && status.state !== 'ready' ? attempt?.explain(status.unready) : undefined
  }

  private async read(signal: AbortSignal): Promise<Observation> {
    const { release, assessor, subject } = this
    const { cluster } = release
    const namespace = await terminatingNamespace(cluster, release.namespace, signal)
    const [revision, ...older] = await release.revisions(signal).catch((error: unknown) => {
      // The role that allowed this may have gone with the namespace.
      if (namespace) return []
      throw error
    })
    this.leaving = namespace ? [namespace] : []
    const remains = !revision && assessor.isTracked ? await this.observeRemains(signal) : undefined
    if (remains) return remains
    if (namespace) return deleting(cluster, namespace)
    if (!revision) return { kind: 'absent' }
    // An uninstall that a fault has ended does not go on by itself.
    const hasFailed = UNINSTALL_FAILED.test(subject.message)
    const isCutShort = assessor.isTracked && ['transient', 'throttled'].includes(subject.class)
    if (revision.status === 'uninstalling' && !hasFailed && !isCutShort) {
      const held = await remainsOf(release, signal).catch(() => undefined)
      return this.uninstalling(release.describe(revision), held?.objects ?? [])
    }
    if (revision.status === 'deployed') this.operation = undefined
    const isUnfinished = revision.status === 'failed' || isPending(revision)
    const operation = isUnfinished ? await this.operationOf(revision, older, signal) : undefined
    const object = await assessor.assess(revision, operation, signal)
    if (hasFailed) object.unservedKinds = await unservedKindsOf(release, revision, signal)
    return { kind: 'present', object }
  }

  /** For a release that state has, and Helm has not. Undefined if nothing is left of it. */
  private async observeRemains(signal: AbortSignal): Promise<Observation | undefined> {
    const { objects, isWhole } = await remainsOf(this.release, signal)
    if (objects.length > 0) {
      this.leaving = objects
      return { ...(await this.uninstalling(RECORD_DROPPED, objects)), isOnlyRemains: true }
    }
    // Only a moment ago, Helm was still waiting for something.
    const hasTimedOut =
      this.subject.class === 'wait-timeout' && UNINSTALLED.test(this.subject.message)
    // With no error, and no namespace being deleted, the record may have gone in an uninstall that timed out.
    const isUnexplained = this.subject.message === '' && this.leaving.length === 0
    if (isWhole || !(hasTimedOut || isUnexplained)) return undefined
    return {
      kind: 'unknown',
      reason: 'these credentials are not allowed to list every kind of object',
      mayHaveRemains: true,
    }
  }

  private async uninstalling(fact: string, remains: readonly Seen[]) {
    const { facts } = await holdupOf(this.release.cluster, remains)
    return { kind: 'deleting' as const, ...this.names, facts: [fact, ...facts] }
  }

  watch(goal: Goal, signal: AbortSignal): Promise<WaitResult> {
    const { release, leaving, assessor } = this
    switch (goal) {
      case 'ready':
        return this.waitUntilReady(signal)
      case 'gone': {
        if (leaving.length > 0) return waitUntilGone(release.cluster, leaving, signal)
        const busy = { advice: advice('helm-find-holdup', release) }
        return this.waitWhile(({ status }) => status === 'uninstalling' && busy, signal)
      }
      // Until the release is no longer pending.
      case 'unblocked':
        return this.waitWhile((it) => isPending(it) && { advice: assessor.ifStuck(it) }, signal)
      // The same, or until it has been pending for longer than any operation could take.
      case 'idle':
        return this.waitWhile((latest, older) => this.mayBeBusy(latest, older, signal), signal)
    }
  }

  async patch(mode: PatchMode, signal: AbortSignal): Promise<PatchResult> {
    const { operation } = this
    if (!operation) return { kind: mode === 'finish' ? 'patched' : 'changed' }
    if (this.assessor.mayBeRunning(operation)) return { kind: 'changed' }
    return mode === 'finish' ? operation.finish(signal) : operation.markFailed(signal)
  }

  private async waitUntilReady(signal: AbortSignal): Promise<WaitResult> {
    const { release, operation } = this
    if (!operation) return { kind: 'done' }
    const { attempt, revision } = operation
    let last: ReleaseStatus | undefined
    const check = async (): Promise<WaitResult> => {
      const [now] = await release.revisions(signal)
      if (!now || now.metadata.uid !== revision.metadata.uid) {
        const reason = now
          ? `another Helm operation has created revision ${now.number}`
          : 'it was deleted during the wait'
        return { kind: 'hopeless', reason, facts: [], advice: advice('helm-find-manager', release) }
      }
      last = await attempt.poll(signal)
      const isBusy = isPending(now) && this.assessor.mayBeRunning(operation)
      if (last.state === 'ready' && !isBusy) return { kind: 'done' }
      if (last.state !== 'failed') return { kind: 'unfinished', facts: [] }
      return { kind: 'hopeless', reason: last.reason, facts: [], advice: last.advice }
    }
    const watched = [release.records, ...attempt.selections]
    const result = await watchUntil(release.cluster, watched, check, signal)
    if (!('facts' in result) || !last || last.state === 'ready') return result
    const { facts, advice: cure } = await attempt.explain(last.unready)
    const plain = result.advice ?? (last.unready[0] && advice('describe-slow', last.unready[0].ref))
    return { ...result, facts: [...facts, ...result.facts], advice: cure ?? plain }
  }

  private async mayBeBusy(latest: Revision, older: Revision[], signal: AbortSignal): Promise<Busy> {
    if (!isPending(latest)) return false
    const deadline = this.assessor.abandonedAt(await this.operationOf(latest, older, signal))
    const left = (deadline - this.release.cluster.api.clock.now()) / 1000
    if (left <= 0) return false
    const time = new Date(deadline).toISOString().replace(/\.\d+/, '')
    const fact = `A Helm operation could still be running on it until ${time}.`
    return { fact, advice: advice('run-again-later', left) }
  }

  private waitWhile(
    busy: (latest: Revision, older: Revision[]) => Busy | Promise<Busy>,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const { release } = this
    const check = async (): Promise<WaitResult> => {
      const [latest, ...older] = await release.revisions(signal)
      const found = latest && (await busy(latest, older))
      if (!latest || !found) return { kind: 'done' }
      const facts = [release.describe(latest), ...(found.fact ? [found.fact] : [])]
      return { kind: 'unfinished', facts, advice: found.advice }
    }
    return watchUntil(release.cluster, [release.records], check, signal)
  }

  /** Reads the records, unless they are as they were. */
  private async operationOf(revision: Revision, older: Revision[], signal: AbortSignal) {
    const { release, operation } = this
    const { uid, resourceVersion } = operation?.history.metadata ?? {}
    const isSame =
      uid === revision.metadata.uid && resourceVersion === revision.metadata.resourceVersion
    if (operation && isSame) return operation
    const { planned, values, recorded } = this.subject
    const wanted = recorded === 'absent' ? values : (planned?.values ?? values)
    return (this.operation = await readOperation(release, revision, older, wanted, signal))
  }
}
