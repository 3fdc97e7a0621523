import type { Advice } from '../../support/advice.js'
import { messageOf } from '../../support/errors.js'
import { formatDuration, listSome } from '../../support/text.js'
import { ApiError } from '../kubernetes/client/api.js'
import type { Cluster } from '../kubernetes/client/cluster.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import { watchUntil } from '../kubernetes/client/watch.js'
import { deleting, terminatingNamespace, waitUntilGone, type Seen } from '../kubernetes/deletion.js'
import { describeAdvice } from '../kubernetes/objects/facts.js'
import { OWN_MANAGER } from '../platform.js'
import { originOf } from '../sighting.js'
import type { LiveObject, PatchResult, Sighting, WaitResult } from '../sighting.js'
import type { Subject, Target } from '../target.js'
import { abandonedAt } from './abandoned.js'
import { Attempt, type Records, type Standing } from './attempt.js'
import { hookRuns, owedByInstall } from './hooks.js'
import { failingPatch, readRecord, type ReleaseRecord } from './record.js'
import { describeRevision, helmCommand, isPending, pendingAdvice } from './release.js'
import { recordsOf, revisionsOf, type ReleaseRef, type Revision } from './release.js'
import { shortfallOf, type History } from './shortfall.js'

export interface Place {
  cluster: Cluster
  release: ReleaseRef
}

/** The latest revision, when it is failed or pending. */
interface Unfinished {
  revision: Revision
  holder: KubeObject
  records: Records
  attempt: Attempt
}

type Busy = false | { fact?: string; advice: Advice }

/** An error that shows that the operation never began, so that no revision is of its making. */
const TURNED_AWAY = /another operation .* is in progress|cannot re-?use a name|: already exists/
const OF_AN_INSTALL = /^(Release ".*" failed|Initial install underway)/

/** The release of one resource. A wait or a patch is of the revision that was last seen. */
export class LiveRelease {
  private terminating: Seen | undefined
  private unfinished: Unfinished | undefined

  constructor(
    private readonly subject: Subject,
    private readonly names: Pick<Target, 'name' | 'label'>,
    private readonly place: () => Promise<Place>,
  ) {}

  async look(signal: AbortSignal): Promise<Sighting> {
    const { cluster, release } = await this.place()
    this.terminating = await terminatingNamespace(cluster, release.namespace, signal)
    if (this.terminating) return deleting(this.terminating)
    const revisions = await revisionsOf(cluster, release, signal)
    const [revision] = revisions
    if (!revision) return { kind: 'absent' }
    const facts = [describeRevision(release, revision)]
    if (revision.status === 'uninstalling') return { kind: 'deleting', ...this.names, facts }
    const seen: LiveObject = {
      origin: this.originOf(revision),
      uid: revision.metadata.uid,
      // A later revision was born by an upgrade, which says nothing of who made the release.
      born: revision.number === 1 ? revision.born : undefined,
      writtenByTerraform: revision.writtenByTerraform,
      facts,
    }
    const more = await this.assess(revision, revisions, signal)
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
    const { attempt, revision } = this.unfinished
    let last: Standing | undefined
    const check = async (): Promise<WaitResult> => {
      const [now] = await revisionsOf(cluster, release, signal)
      if (now?.metadata.uid !== revision.metadata.uid) {
        const reason = now ? `someone has made revision ${now.number}` : 'it was deleted meanwhile'
        const advice = helmCommand('Find out what else manages it.', release, 'history')
        return { kind: 'hopeless', reason, facts: [], advice }
      }
      last = await attempt.poll(signal)
      if (last.state === 'ready') return { kind: 'done' }
      if (last.state === 'pending') return { kind: 'unfinished', facts: [] }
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

  /** Marks the pending revision as failed, which Helm can upgrade from. */
  async settle(signal: AbortSignal): Promise<PatchResult> {
    const { cluster, release } = await this.place()
    const { unfinished } = this
    if (!unfinished || !isPending(unfinished.revision)) return { kind: 'changed' }
    const { revision, holder } = unfinished
    const isOwn = this.isOwn(revision)
    if (!isOwn && this.abandonedAt(unfinished) > cluster.api.clock.now()) return { kind: 'changed' }
    // Helm words it so, and that is how a later look tells an install from an upgrade.
    const verb = revision.status === 'pending-install' ? 'Release' : 'Upgrade'
    const why = `${verb} "${release.name}" failed: its process ended while it was ${revision.status}`
    const body = failingPatch(holder, release.storage, why)
    try {
      const ref = { ...recordsOf(release), name: holder.metadata.name }
      const patched = await cluster.patch(
        ref,
        { type: 'merge', manager: OWN_MANAGER, body },
        signal,
      )
      return { kind: patched ? 'patched' : 'changed' }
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
    const { release } = await this.place()
    if (revision.status === 'deployed') return this.assessDeployed(revision, revisions, signal)
    if (revision.status !== 'failed' && !isPending(revision)) {
      const advice = helmCommand('Clear its history, and run again.', release, 'uninstall')
      const reason = `the release is ${revision.status}`
      return { readiness: 'failed', unusable: { reason, advice } }
    }
    const { attempt } = await this.read(revision, revisions, signal)
    const standing = await attempt.survey(signal)
    const { harm } = attempt
    const isFinal = harm !== undefined && standing.state !== 'ready'
    const explained = isFinal ? await attempt.explain(standing.unready) : undefined
    const [extra, jobs] = [listSome(attempt.extraHooks), listSome(attempt.fleetingJobs)]
    const repeats = [
      extra && `The upgrade that finished it ran its upgrade hooks: ${extra}.`,
      jobs && `An upgrade starts a Job again if its TTL has removed it: ${jobs}.`,
    ]
    const isOwn = this.isOwn(revision)
    return {
      readiness: standing.state,
      facts: explained?.facts,
      unusable: harm
        ? { reason: harm, advice: explained?.advice ?? this.installAfresh(release, revision) }
        : undefined,
      unfinished: {
        busy: attempt.busy,
        undoes: attempt.undoes,
        needsProof: attempt.owed.some(({ onUpgrade }) => onUpgrade === 'unknown'),
        warning: repeats.filter(Boolean).join(' ') || undefined,
      },
      stuck: isPending(revision)
        ? { isOwn, advice: pendingAdvice(this.subject.address, revision) }
        : undefined,
    }
  }

  /** A chart may render a hook or an object for an install, and not for the upgrade that finishes it. */
  private async assessDeployed(revision: Revision, all: Revision[], signal: AbortSignal) {
    const { release } = await this.place()
    const history = await this.sinceFailedInstall(all, signal)
    const shortfall = history && shortfallOf(history, release.namespace)
    if (!shortfall) return { readiness: 'ready' } as const
    const reason = `the upgrade that finished it has ${shortfall}`
    const unusable = { reason, advice: this.installAfresh(release, revision) }
    return { readiness: 'ready', unusable } as const
  }

  /** For a release that this run has finished, or that an earlier one has left tainted. */
  private async sinceFailedInstall(
    all: Revision[],
    signal: AbortSignal,
  ): Promise<History | undefined> {
    const { cluster, release } = await this.place()
    const { records, attempt, revision } = this.unfinished ?? {}
    const read = (some: Revision[]) =>
      Promise.all(some.map(async (one) => (await this.fetch(one, signal)).record))
    // `max_history` may have pruned the install's record by now.
    if (records?.install && attempt && revision) {
      const later = all.filter(({ number }) => number > revision.number)
      // With none, it has been installed afresh.
      if (later.length === 0) return undefined
      return { install: records.install, owed: attempt.owed, upgrades: await read(later) }
    }
    if (this.subject.standing !== 'new' || all.length === 1) return undefined
    const upgrades = await read(all)
    const install = upgrades.pop()
    if (!install || !OF_AN_INSTALL.test(install.info.description)) return undefined
    const place = { namespace: release.namespace, hasObjects: true }
    const hasHooks = this.subject.values.disable_webhooks !== true
    const runs = hasHooks ? await hookRuns(cluster, install, place, signal) : []
    return { install, owed: owedByInstall(install, runs), upgrades }
  }

  /** State has, or will have, a release of ours as tainted. Any other is in a new install's way. */
  private installAfresh(release: ReleaseRef, revision: Revision) {
    const { standing, class: found } = this.subject
    const longer = found === 'wait-timeout' ? "Raise the release's `timeout`, and run" : 'Run'
    if (standing === 'new' || (standing === 'absent' && this.wasOurs(revision))) {
      return { text: `${longer} again. That installs it afresh, with all its hooks.` }
    }
    return helmCommand('Uninstall it and run again, so that its hooks run.', release, 'uninstall')
  }

  private wasOurs(revision: Revision): boolean {
    return this.originOf(this.unfinished?.revision ?? revision) === 'this-run'
  }

  private isOwn(revision: Revision): boolean {
    const { unanswered, message } = this.subject
    return originOf(revision, unanswered) === 'this-run' && !TURNED_AWAY.test(message)
  }

  private originOf(revision: Revision): LiveObject['origin'] {
    const { values, standing } = this.subject
    const mayBeLater = values.upgrade_install === true || values.replace === true
    const isOfCreate = standing !== 'old' && (revision.number === 1 || mayBeLater)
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
    let install: ReleaseRecord | undefined
    for (const earlier of all) {
      if (earlier.status !== 'failed' && !isPending(earlier)) break
      const record = earlier === revision ? latest : (await this.fetch(earlier, signal)).record
      // A rollback that fails is described as an install is.
      const isFirst = all.every(({ status }) => status !== 'deployed')
      if (earlier.number === 1 || (isFirst && OF_AN_INSTALL.test(record.info.description))) {
        install = record
        break
      }
    }
    const records = { latest, install, metadata: holder.metadata }
    const attempt = new Attempt(cluster, release.namespace, records, this.subject.values)
    return (this.unfinished = { revision, holder, records, attempt })
  }

  private async fetch({ metadata: { name } }: Revision, signal: AbortSignal) {
    const { cluster, release } = await this.place()
    const { object: holder } = await cluster.get({ ...recordsOf(release), name }, signal)
    if (!holder) throw new ApiError(`its record ${name} has just gone`)
    return { holder, record: readRecord(holder, release.storage) }
  }
}
