import { advice, type Advice } from '../../messages/advice.js'
import { listSome } from '../../support/text.js'
import { isDuring, originOf, type LiveObject } from '../observation.js'
import type { Subject } from '../target.js'
import { abandonedAt } from './abandoned.js'
import type { Attempt } from './attempt.js'
import { OF_A_ROLLBACK, type Operation } from './operation.js'
import { isAsDownloaded } from './download.js'
import { localPathOf } from './local-chart.js'
import { compareWith, type Source } from './provenance.js'
import type { ReleaseRecord } from './record.js'
import { isPending, type Release, type Revision } from './release.js'

/** An error that shows that the operation never began, so that no revision is of its making. */
const TURNED_AWAY = /another operation .* is in progress|cannot re-?use a name|: already exists/

export interface ChartFolders {
  /** Where the path of a local chart starts. */
  directory: string
  /** Where the provider downloads any other chart to. */
  cache: string
}

/** Says what the latest revision of a release means for one resource. It writes nothing. */
export class Assessor {
  constructor(
    private readonly subject: Subject,
    private readonly release: Release,
    private readonly folders: ChartFolders,
  ) {}

  /** A revision has an `operation` if it is failed or pending. */
  async assess(
    revision: Revision,
    operation: Operation | undefined,
    signal: AbortSignal,
  ): Promise<LiveObject> {
    const found = await (operation
      ? this.ofUnfinished(revision, operation, signal)
      : this.ofFinished(revision, signal))
    return {
      origin: this.originOf(revision),
      uid: revision.metadata.uid,
      // An upgrade creates each later revision, which says nothing of who made the release.
      createdAt: revision.number === 1 ? revision.createdAt : undefined,
      writtenByTerraform: revision.writtenByTerraform,
      isReplaceable: false,
      ...found,
      ...this.importHarm(revision),
      facts: [this.release.describe(revision)],
    }
  }

  /** State has it, and not as the tainted object of a create. */
  get isTracked(): boolean {
    const { recorded, previous } = this.subject
    return recorded ? recorded === 'old' : previous != null
  }

  mayBeRunning(operation: Operation): boolean {
    const isOthers = isPending(operation.revision) && !this.isOwn(operation.revision)
    return isOthers && this.abandonedAt(operation) > this.release.cluster.api.clock.now()
  }

  abandonedAt({ revision, history, attempt }: Operation): number {
    return abandonedAt(revision, history.latest, attempt.hasHooks, this.subject.values)
  }

  ifStuck({ status }: Revision): Advice {
    return advice('helm-adopt-pending', this.subject.address, status)
  }

  private async ofFinished(revision: Revision, signal: AbortSignal): Promise<Partial<LiveObject>> {
    if (revision.status !== 'deployed') {
      const reason = `the release is ${revision.status}`
      const unusable = { reason, advice: advice('helm-clear-history', this.release) }
      return { readiness: 'failed', unusable }
    }
    // This run's operation succeeded although the provider reported an error, unless the deployed
    // revision is the rollback that `atomic` makes.
    const { record } = this.isOwn(revision) ? await this.release.read(revision, signal) : {}
    if (!record || OF_A_ROLLBACK.test(record.info.description))
      return { readiness: 'ready', hasUpdate: false, needsFinishing: false }
    const source = this.sourceOf(revision, record)
    if (source === 'other') return { readiness: 'ready', hasUpdate: false, needsUpdate: true }
    const unproven = this.doubtOn(revision, source)
    return { readiness: 'ready', hasUpdate: true, needsFinishing: true, unproven }
  }

  private async ofUnfinished(
    revision: Revision,
    operation: Operation,
    signal: AbortSignal,
  ): Promise<Partial<LiveObject>> {
    const { attempt, history } = operation
    const isOwn = this.isOwn(revision)
    const status = await attempt.survey(signal)
    const stuck = isPending(revision) ? { isOwn, advice: this.ifStuck(revision) } : undefined
    const explanation = await attempt.explain(status.state === 'ready' ? [] : status.unready)
    const seen = { hasUpdate: false, stuck, explanation }
    const source = history.verb === 'rollback' ? 'other' : this.sourceOf(revision, history.latest)
    const isCutShort = status.state === 'failed' && status.isCutShort === true
    const isInstall = history.verb === 'install'
    // An upgrade does not run an install's hooks, and an operation that timed out would time out again.
    const isRepeatable =
      isCutShort && (!isInstall || this.isTracked) && this.subject.class !== 'wait-timeout'
    if (source === 'other' || source === 'unknown' || isRepeatable) {
      const reason = this.harmOfUpgrading(attempt, source === 'unknown')
      const unusable = reason ? { reason, advice: this.installAfresh(revision) } : undefined
      return { ...seen, unusable, needsUpdate: !unusable }
    }
    if (status.state !== 'failed') {
      const readiness = this.mayBeRunning(operation) ? 'pending' : status.state
      const unproven = this.doubtOn(revision, source)
      return { ...seen, readiness, hasUpdate: isOwn, needsFinishing: true, unproven }
    }
    const plain = isInstall && !isOwn ? this.installAfresh(revision) : status.advice
    return {
      ...{ ...seen, readiness: 'failed', hasUpdate: isOwn && !isCutShort },
      unusable: { reason: status.reason, advice: explanation.advice ?? plain },
      isReplaceable: isOwn && isInstall && isCutShort && attempt.isAllItsOwn,
    }
  }

  /** Whether the revision was rendered from what the plan asks for. */
  private sourceOf(revision: Revision, record: ReleaseRecord): Source {
    const { planned, values, unknown, recorded, message, isOfEarlierRun } = this.subject
    const isOwn = this.isOwn(revision)
    if (isOwn && !isOfEarlierRun) return 'same'
    // This run's own upgrade has not begun, and is to be made whatever came before it.
    if (this.isTracked && message) return 'other'
    const isRecorded = recorded === 'old' || recorded === 'new'
    const saved = isRecorded ? values : undefined
    const wanted = isRecorded && planned ? planned : { values, unknown }
    const { digest } =
      this.subject.earlierInputs?.().findLast((one) => isDuring(revision.createdAt, [one])) ?? {}
    const { directory, cache } = this.folders
    const source = compareWith(record, { ...wanted, recorded: saved, directory, digest })
    if (source === 'same' && localPathOf(wanted.values, directory) === undefined)
      return isAsDownloaded(record, wanted.values, cache, revision.createdAt?.earliest)
        ? source
        : 'unproven'
    // This stack made it, so only an edit since then could make it differ.
    return isOwn && source === 'unknown' ? 'unproven' : source
  }

  private doubtOn({ number }: Revision, source: Source): LiveObject['unproven'] {
    const { address, isAccepted } = this.subject
    if (source !== 'unproven' || isAccepted) return undefined
    const reason =
      `revision ${number} may lack a later edit. Helm's record cannot show one to a subchart, ` +
      "a post-renderer's files or some kinds of values, nor which files a template has read, " +
      'and no journal rules it out. A chart from a repository may have been published again'
    return { reason, advice: advice('helm-upgrade-or-accept', address) }
  }

  /** Why the upgrade that a plan has for it would do harm. */
  private harmOfUpgrading(attempt: Attempt, isOfUnknownSource: boolean): string | undefined {
    const { running, owedByInstall } = attempt
    if (running) return `its hook ${running} is still running, and an upgrade would start it again`
    // It is in state and not tainted, so plain Terraform would upgrade it too.
    if (this.isTracked) return undefined
    if (owedByInstall.length > 0) return `an upgrade would skip ${listSome(owedByInstall)}`
    if (!isOfUnknownSource) return undefined
    return 'tf-recover cannot tell whether it was installed with the configured values'
  }

  /** The next apply replaces a tainted release. One that is not in state has to be uninstalled first. */
  private installAfresh(revision: Revision): Advice {
    const { recorded, isOfEarlierRun } = this.subject
    const isTainted =
      recorded === 'new' || (this.originOf(revision) === 'this-run' && !isOfEarlierRun)
    return isTainted ? advice('helm-install-afresh') : advice('helm-uninstall', this.release)
  }

  /** The provider hides write-only values only while state says that it has sent them. */
  private importHarm(revision: Revision): Partial<LiveObject> {
    const { recorded, values } = this.subject
    const hasWriteOnly = Number(values.set_wo_revision) > 0
    if (recorded !== 'absent' || this.isOwn(revision) || !hasWriteOnly) return {}
    const reason =
      'an import would either write the values of set_wo to state, or never send them to Helm'
    return { unusable: { reason, advice: this.installAfresh(revision) } }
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
}
