import type { Advice } from '../../messages/advice.js'
import { messageOf } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { formatDuration, listSome } from '../../support/text.js'
import { ApiError } from '../kubernetes/client/api.js'
import type { Cluster } from '../kubernetes/client/cluster.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import { watchUntil } from '../kubernetes/client/watch.js'
import { deleting, terminatingNamespace, waitUntilGone, type Seen } from '../kubernetes/deletion.js'
import { describeAdvice } from '../kubernetes/objects/facts.js'
import { OWN_MANAGER } from '../platform.js'
import { originOf } from '../observation.js'
import type { LiveObject, PatchResult, Observation, WaitResult } from '../observation.js'
import type { Subject, Target } from '../target.js'
import { abandonedAt } from './abandoned.js'
import { Attempt, type Records, type ReleaseStatus } from './attempt.js'
import { compareWith } from './provenance.js'
import { readRecord, statusPatch, type ReleaseRecord } from './record.js'
import { describeRevision, helmCommand, isPending, pendingAdvice } from './release.js'
import { recordsOf, revisionsOf, type ReleaseRef, type Revision } from './release.js'

export interface Place {
  cluster: Cluster
  release: ReleaseRef
}

/** The latest revision, when it is failed or pending. */
interface Unfinished {
  revision: Revision
  revisions: Revision[]
  holder: KubeObject
  records: Records
  attempt: Attempt
}

type Busy = false | { fact?: string; advice: Advice }

/** An error that shows that the operation never began, so that no revision is of its making. */
const TURNED_AWAY = /another operation .* is in progress|cannot re-?use a name|: already exists/
const OF_AN_INSTALL = /^(Release ".*" failed|Initial install underway)/
const OF_A_ROLLBACK = /^Rollback /

/** The release of one resource. A wait or a patch is of the revision that was last seen. */
export class LiveRelease {
  private terminating: Seen | undefined
  private unfinished: Unfinished | undefined

  constructor(
    private readonly subject: Subject,
    private readonly names: Pick<Target, 'name' | 'label'>,
    private readonly place: () => Promise<Place>,
    /** Where the path of a local chart starts. */
    private readonly directory: string,
  ) {}

  async observe(signal: AbortSignal): Promise<Observation> {
    const { cluster, release } = await this.place()
    this.terminating = await terminatingNamespace(cluster, release.namespace, signal)
    if (this.terminating) return deleting(this.terminating)
    const revisions = await revisionsOf(cluster, release, signal)
    const [revision] = revisions
    if (!revision) return { kind: 'absent' }
    const facts = [describeRevision(release, revision)]
    // An uninstall that a fault has ended does not go on by itself.
    const hasEnded = this.isTracked && ['transient', 'throttled'].includes(this.subject.class)
    if (revision.status === 'uninstalling' && !hasEnded)
      return { kind: 'deleting', ...this.names, facts }
    const seen: LiveObject = {
      origin: this.originOf(revision),
      uid: revision.metadata.uid,
      // A later revision was born by an upgrade, which says nothing of who made the release.
      createdAt: revision.number === 1 ? revision.createdAt : undefined,
      writtenByTerraform: revision.writtenByTerraform,
      isReplaceable: false,
      facts,
    }
    const assessed = await this.assess(revision, revisions, signal)
    const more = { ...assessed, ...this.importHarm(release, revision) }
    return {
      kind: 'present',
      object: { ...seen, ...more, facts: [...facts, ...(more.facts ?? [])] },
    }
  }

  async waitUntilGone(signal: AbortSignal): Promise<WaitResult> {
    const { cluster, release } = await this.place()
    if (this.terminating) return waitUntilGone(cluster, this.terminating, signal)
    const advice = helmCommand('Find out what holds up its uninstall.', release, 'history')
    return this.waitWhile((revision) => revision.status === 'uninstalling' && { advice }, signal)
  }

  /** Until whoever is at work on it has ended. */
  waitWhilePending(signal: AbortSignal): Promise<WaitResult> {
    const { address } = this.subject
    return this.waitWhile((it) => isPending(it) && { advice: pendingAdvice(address, it) }, signal)
  }

  /** The same, or until nobody can be at work on it any more. */
  async waitUntilIdle(signal: AbortSignal): Promise<WaitResult> {
    const { clock } = (await this.place()).cluster.api
    return this.waitWhile(async (revision, revisions) => {
      if (!isPending(revision)) return false
      const deadline = this.abandonedAt(await this.read(revision, revisions, signal))
      if (deadline <= clock.now()) return false
      const [time, left] = [new Date(deadline).toISOString(), (deadline - clock.now()) / 1000]
      const fact = `An operation may be running on it until ${time.replace(/\.\d+/, '')}.`
      return { fact, advice: { text: `Run again in ${formatDuration(left)}.` } }
    }, signal)
  }

  async waitUntilReady(signal: AbortSignal): Promise<WaitResult> {
    const { cluster, release } = await this.place()
    if (!this.unfinished) return { kind: 'done' }
    const { unfinished } = this
    const { attempt, revision } = unfinished
    let last: ReleaseStatus | undefined
    const check = async (): Promise<WaitResult> => {
      const [now] = await revisionsOf(cluster, release, signal)
      if (now?.metadata.uid !== revision.metadata.uid) {
        const reason = now ? `someone has made revision ${now.number}` : 'it was deleted meanwhile'
        const advice = helmCommand('Find out what else manages it.', release, 'history')
        return { kind: 'hopeless', reason, facts: [], advice }
      }
      last = await attempt.poll(signal)
      const isBusy = isPending(now) && this.mayBeRunning(unfinished, cluster)
      if (last.state === 'ready' && !isBusy) return { kind: 'done' }
      if (last.state !== 'failed') return { kind: 'unfinished', facts: [] }
      return { kind: 'hopeless', reason: last.reason, facts: [], advice: last.advice }
    }
    const watched = [recordsOf(release), ...attempt.selections]
    const result = await watchUntil(cluster, watched, check, signal)
    if (!('facts' in result) || !last || last.state === 'ready') return result
    const { facts, advice } = await attempt.explain(last.unready)
    const slow = 'If it is only slow, raise "recovery-timeout" and run again. If not, find out why:'
    const plain = result.advice ?? (last.unready[0] && describeAdvice(slow, last.unready[0].ref))
    return { ...result, facts: [...facts, ...result.facts], advice: advice ?? plain }
  }

  /** Marks the pending revision as failed, which Helm can go on from. */
  async markFailed(signal: AbortSignal): Promise<PatchResult> {
    const { cluster, release } = await this.place()
    const { unfinished } = this
    if (!unfinished || !isPending(unfinished.revision)) return { kind: 'changed' }
    if (this.mayBeRunning(unfinished, cluster)) return { kind: 'changed' }
    const { revision, holder, records } = unfinished
    // Helm words it so, and that is how a later look tells what the operation was.
    const verb = { install: 'Release', upgrade: 'Upgrade', rollback: 'Rollback' }[records.verb]
    const description = `${verb} "${release.name}" failed: its process ended while it was ${revision.status}`
    return this.mark(holder, { status: 'failed', description }, signal)
  }

  /** Makes the writes with which Helm ends an operation. */
  async finish(signal: AbortSignal): Promise<PatchResult> {
    const { cluster } = await this.place()
    const { unfinished } = this
    if (!unfinished) return { kind: 'patched' }
    if (this.mayBeRunning(unfinished, cluster)) return { kind: 'changed' }
    const { revisions, holder, records } = unfinished
    const description =
      textAt(this.planned, 'description') ??
      `${records.verb === 'install' ? 'Install' : 'Upgrade'} complete`
    // Helm takes the latest of two deployed revisions, so a kill between the writes does no harm.
    const result = await this.mark(holder, { status: 'deployed', description }, signal)
    if (result.kind !== 'patched' || records.verb === 'install') return result
    const before = revisions.find(({ status }) => status === 'deployed') ?? revisions[1]
    if (!before) return result
    const old = await this.fetch(before, signal)
    return this.mark(old.holder, { status: 'superseded' }, signal)
  }

  private async mark(
    holder: KubeObject,
    change: Parameters<typeof statusPatch>[2],
    signal: AbortSignal,
  ): Promise<PatchResult> {
    const { cluster, release } = await this.place()
    const body = statusPatch(holder, release.storage, change)
    try {
      const ref = { ...recordsOf(release), name: holder.metadata.name }
      const patch = { type: 'merge', manager: OWN_MANAGER, body } as const
      return { kind: (await cluster.patch(ref, patch, signal)) ? 'patched' : 'changed' }
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return { kind: 'changed' }
      return { kind: 'failed', reason: messageOf(error) }
    }
  }

  private async waitWhile(
    busy: (latest: Revision, all: Revision[]) => Busy | Promise<Busy>,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const { cluster, release } = await this.place()
    const check = async (): Promise<WaitResult> => {
      const revisions = await revisionsOf(cluster, release, signal)
      const [revision] = revisions
      const found = revision && (await busy(revision, revisions))
      if (!revision || !found) return { kind: 'done' }
      const facts = [describeRevision(release, revision), ...(found.fact ? [found.fact] : [])]
      return { kind: 'unfinished', facts, advice: found.advice }
    }
    return watchUntil(cluster, [recordsOf(release)], check, signal)
  }

  private async assess(
    revision: Revision,
    revisions: Revision[],
    signal: AbortSignal,
  ): Promise<Partial<LiveObject>> {
    const { cluster, release } = await this.place()
    const isOwn = this.isOwn(revision)
    if (revision.status === 'deployed') {
      this.unfinished = undefined
      // Helm has ended well, and its provider has not heard. But `atomic` deploys the old one again.
      const { info } = isOwn ? (await this.fetch(revision, signal)).record : {}
      const isDone = info !== undefined && !OF_A_ROLLBACK.test(info.description)
      return { readiness: 'ready', hasUpdate: isDone, needsFinishing: isDone }
    }
    if (revision.status !== 'failed' && !isPending(revision)) {
      const advice = helmCommand('Clear its history, and run again.', release, 'uninstall')
      const reason = `the release is ${revision.status}`
      return { readiness: 'failed', unusable: { reason, advice } }
    }
    const unfinished = await this.read(revision, revisions, signal)
    const { attempt, records } = unfinished
    const status = await attempt.survey(signal)
    const advice = pendingAdvice(this.subject.address, revision)
    const seen = { hasUpdate: false, stuck: isPending(revision) ? { isOwn, advice } : undefined }
    const source = this.sourceOf(unfinished)
    const isCutShort = status.state === 'failed' && status.isCutShort === true
    const isInstall = records.verb === 'install'
    // No upgrade makes up for the rest of an install, and a timeout would only come again.
    const isRepeatable =
      isCutShort && (!isInstall || this.isTracked) && this.subject.class !== 'wait-timeout'
    if (source !== 'same' || isRepeatable) {
      const reason = this.harmOfUpgrading(attempt, source === 'unknown')
      const unusable = reason
        ? { reason, advice: this.installAfresh(release, revision) }
        : undefined
      return { ...seen, unusable, needsUpdate: !unusable }
    }
    if (status.state !== 'failed') {
      const readiness = this.mayBeRunning(unfinished, cluster) ? 'pending' : status.state
      return { ...seen, readiness, hasUpdate: isOwn, needsFinishing: true }
    }
    const explained = await attempt.explain(status.unready)
    const plain = isInstall && !isOwn ? this.installAfresh(release, revision) : status.advice
    return {
      ...{ ...seen, readiness: 'failed', facts: explained.facts, hasUpdate: isOwn && !isCutShort },
      unusable: { reason: status.reason, advice: explained.advice ?? plain },
      isReplaceable: isOwn && isInstall && isCutShort && attempt.isAllItsOwn,
    }
  }

  /** Whether the revision was rendered from what the plan asks for. */
  private sourceOf({ revision, records }: Unfinished): ReturnType<typeof compareWith> {
    if (records.verb === 'rollback') return 'other'
    if (this.isOwn(revision)) return 'same'
    const { planned, values, unknown, recorded, message } = this.subject
    // This run's own upgrade has not begun, and is to be made whatever came before it.
    if (this.isTracked && message) return 'other'
    const isRecorded = recorded === 'old' || recorded === 'new'
    const saved = isRecorded ? values : undefined
    const wanted = isRecorded && planned ? planned : { values, unknown }
    return compareWith(records.latest, { ...wanted, recorded: saved, directory: this.directory })
  }

  /** Why the upgrade that a plan has for it would do harm. */
  private harmOfUpgrading(attempt: Attempt, isOfUnknownSource: boolean): string | undefined {
    const { running, owedByInstall } = attempt
    if (running) return `its hook ${running} is still running, and an upgrade would start it again`
    // State has it as sound, so that is for Terraform to decide.
    if (this.isTracked) return undefined
    if (owedByInstall.length > 0) return `an upgrade would skip ${listSome(owedByInstall)}`
    return isOfUnknownSource
      ? 'nothing shows whether it was made from the configured values'
      : undefined
  }

  /** State has a tainted release, which the next apply replaces. Any other is in a new install's way. */
  private installAfresh(release: ReleaseRef, revision: Revision): Advice {
    if (this.subject.recorded === 'new' || this.originOf(revision) === 'this-run') {
      return { text: 'Run again without "keep". That installs it afresh, with all its hooks.' }
    }
    return helmCommand('Uninstall it and run again, to install it afresh.', release, 'uninstall')
  }

  private get isTracked(): boolean {
    const { recorded, previous } = this.subject
    return recorded ? recorded === 'old' : previous != null
  }

  /** The provider hides write-only values only while state says that it has sent them. */
  private importHarm(release: ReleaseRef, revision: Revision): Partial<LiveObject> {
    const { recorded, values } = this.subject
    if (recorded !== 'absent' || this.isOwn(revision) || !(Number(values.set_wo_revision) > 0)) {
      return {}
    }
    const reason = 'that would put the values of set_wo into state, or never send them'
    return { unusable: { reason, advice: this.installAfresh(release, revision) } }
  }

  private get planned(): unknown {
    const { planned, values, recorded } = this.subject
    return recorded === 'absent' ? values : (planned?.values ?? values)
  }

  private mayBeRunning(unfinished: Unfinished, { api }: Cluster): boolean {
    const { revision } = unfinished
    const isOthers = isPending(revision) && !this.isOwn(revision)
    return isOthers && this.abandonedAt(unfinished) > api.clock.now()
  }

  private isOwn(revision: Revision): boolean {
    const { unanswered, message } = this.subject
    return originOf(revision, unanswered) === 'this-run' && !TURNED_AWAY.test(message)
  }

  private originOf(revision: Revision): LiveObject['origin'] {
    const { values, recorded } = this.subject
    const mayBeLater = values.upgrade_install === true || values.replace === true
    const isOfCreate = recorded !== 'old' && (revision.number === 1 || mayBeLater)
    return isOfCreate && this.isOwn(revision) ? 'this-run' : originOf(revision)
  }

  private abandonedAt({ revision, records, attempt }: Unfinished): number {
    return abandonedAt(revision, records.latest, attempt.hasHooks, this.subject.values)
  }

  /** Reads the records, unless they are as they were. */
  private async read(revision: Revision, all: Revision[], signal: AbortSignal) {
    const { cluster, release } = await this.place()
    const { uid, resourceVersion } = this.unfinished?.holder.metadata ?? {}
    const isSame =
      uid === revision.metadata.uid && resourceVersion === revision.metadata.resourceVersion
    if (this.unfinished && isSame) return this.unfinished
    const { holder, record: latest } = await this.fetch(revision, signal)
    const older = all.slice(1)
    const deployed = older.findIndex(({ status }) => status === 'deployed')
    const verb = verbOf(revision, latest, deployed >= 0)
    const since = verb === 'install' ? [] : older.slice(0, deployed < 0 ? 1 : deployed + 1)
    const earlier = await Promise.all(
      since.map(async (it) => (await this.fetch(it, signal)).record),
    )
    const records = { latest, earlier, verb, metadata: holder.metadata }
    const attempt = new Attempt(cluster, release, records, this.planned)
    return (this.unfinished = { revision, revisions: all, holder, records, attempt })
  }

  private async fetch({ metadata: { name } }: Revision, signal: AbortSignal) {
    const { cluster, release } = await this.place()
    const { object: holder } = await cluster.get({ ...recordsOf(release), name }, signal)
    if (!holder) throw new ApiError(`its record ${name} has just gone`)
    return { holder, record: readRecord(holder, release.storage) }
  }
}

function verbOf(
  revision: Revision,
  { info }: ReleaseRecord,
  hasDeployed: boolean,
): Records['verb'] {
  if (revision.number === 1) return 'install'
  if (revision.status === 'pending-rollback' || OF_A_ROLLBACK.test(info.description)) {
    return 'rollback'
  }
  // A rollback that fails in its wait is described as an install is.
  if (OF_AN_INSTALL.test(info.description)) return hasDeployed ? 'rollback' : 'install'
  return 'upgrade'
}
