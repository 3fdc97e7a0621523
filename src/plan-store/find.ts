// Finds the stored plan to apply. The run's commit leads to the pull request that was merged as
// that commit, by any merge method. The pull request's last commit leads to the plan.
import { uniqBy } from 'es-toolkit/array'
import { reason } from '../messages/reasons.js'
import type { Run } from '../runtime/runtime.js'
import { relativePath } from '../settings/settings.js'
import { askGit } from '../support/git.js'
import { listSome } from '../support/text.js'
import { isFromFork, subjectOf, type RunEvent } from './event.js'
import { artifactName, unpack, type StoredPlan } from './parcel.js'
import type { PullRequest, Repository } from './repository.js'
import { stop } from './stop.js'

/** GitHub may mark a pull request as merged only after the push has started a run. */
const MERGE_PAUSES_MS = [1000, 3000]
/** GitHub may take tens of seconds more to link a merged pull request's commits to it. */
const LINK_PAUSES_MS = [2000, 4000, 8000, 16_000, 30_000]
/** Files that may belong to one of the stack's modules, wherever they are in the repository. */
const CONFIGURATION = /\.(tf|tofu|tfvars|hcl)(\.json)?$|\.tftpl$/

const short = (commit: string) => commit.slice(0, 7)

export class Finder {
  constructor(
    private readonly run: Run,
    private readonly event: RunEvent,
    private readonly repository: Repository,
  ) {}

  /** Halts if there is no plan that may be applied. */
  async find(): Promise<StoredPlan> {
    const { planRun } = this.run.settings
    const plan = planRun === undefined ? await this.ofMerge() : await this.ofRun(planRun)
    await this.requireNoLaterChange()
    return plan
  }

  private async ofRun(runId: string): Promise<StoredPlan> {
    const own = await this.open(undefined, runId)
    if (own) return own
    const pull = await this.mergedAsCommit()
    if (pull) this.reportTo(pull)
    const plan = pull && (await this.open(pull, runId))
    if (plan) return plan
    throw this.noPlan(`commit ${short(this.event.commit)} by run ${runId}`)
  }

  private async ofMerge(): Promise<StoredPlan> {
    const last = await this.waitFor(() => this.mergedAsCommit(), MERGE_PAUSES_MS)
    if (!last) throw stop(reason('no-merged-pull-request', short(this.event.commit)))
    this.reportTo(last)
    const others = await this.mergedBeside(last)
    if (others.length > 0) return this.ofGroup([...others, last])
    const plan = await this.open(last)
    if (plan) return plan
    if (isFromFork(last, this.event)) throw stop(reason('merged-from-fork', last.number))
    throw this.noPlan(this.nameOf(last))
  }

  /**
   * A merge queue may push several pull requests at once, each planned without the others. One of
   * their plans can be applied only if the other pull requests do not affect this stack.
   */
  private async ofGroup(pulls: PullRequest[]): Promise<StoredPlan> {
    const planned = []
    for (const pull of pulls) {
      const plan = await this.open(pull)
      if (plan) planned.push({ pull, plan })
    }
    const [changing, second] = planned.filter(({ plan }) => plan.hasChanges)
    const together = stop(
      reason(
        'merged-together',
        pulls.map(({ number }) => number),
      ),
    )
    if (second) throw together
    const chosen = changing ?? planned.at(-1)
    if (!chosen) throw this.noPlan(listSome(pulls.map((pull) => this.nameOf(pull))))
    for (const pull of pulls.filter((one) => one !== chosen.pull)) {
      const files = await this.repository.filesOf(pull)
      // An empty plan shows that changes outside the stack are harmless, but not those in it.
      const isCleared = planned.some((one) => one.pull === pull)
      if (files.some((file) => (isCleared ? this.isInStack(file) : this.mayBear(file))))
        throw together
    }
    this.reportTo(chosen.pull)
    return chosen.plan
  }

  private async mergedAsCommit(): Promise<PullRequest | undefined> {
    const { pullRequest: own, commit, branch } = this.event
    if (own) return own.merged_at ? own : undefined
    if (branch === undefined) return undefined
    const isIt = (pull: PullRequest) =>
      pull.merge_commit_sha === commit && pull.base?.ref === branch
    const linked = (await this.repository.mergedWith(commit)).find(isIt)
    return linked ?? (await this.repository.lastMergedInto(branch)).find(isIt)
  }

  /** Retries `ask` until it has an answer. Only on a push, which can outrun GitHub's API. */
  private async waitFor<T>(ask: () => Promise<T | undefined>, pauses: number[]) {
    const { clock, cancel } = this.run.runtime
    let answer = await ask()
    for (const pause of this.event.name === 'push' ? pauses : []) {
      if (answer) break
      await clock.sleep(pause, cancel)
      answer = await ask()
    }
    return answer
  }

  /** The other pull requests that the same push has merged. */
  private async mergedBeside(last: PullRequest): Promise<PullRequest[]> {
    const { pushed, commit, branch } = this.event
    const found = []
    for (const other of pushed.filter((one) => one !== commit && one !== last.head.sha)) {
      const pulls = await this.waitFor(async () => {
        const linked = await this.repository.mergedWith(other)
        return linked.length > 0 ? linked : undefined
      }, LINK_PAUSES_MS)
      if (!pulls) throw stop(reason('no-merged-pull-request', short(other)))
      found.push(
        ...pulls.filter(({ number, base }) => number !== last.number && base?.ref === branch),
      )
    }
    // Skip pull requests merged earlier: a stacked branch keeps their commits after a squash.
    const now = found.filter(({ merge_commit_sha: sha }) => !sha || pushed.includes(sha))
    return uniqBy(now, ({ number }) => number)
  }

  /** Opens the newest stored plan, which is the reviewed one, and never an older plan. */
  private async open(pull?: PullRequest, runId?: string): Promise<StoredPlan | undefined> {
    if (pull && isFromFork(pull, this.event)) return undefined
    const { label, planPassphrase = '' } = this.run.settings
    const subject = subjectOf(this.event, label, pull)
    const artifact = await this.repository.newestArtifact(
      artifactName(subject),
      subject.commit,
      runId,
    )
    if (!artifact) return undefined
    const zip = artifact.expired ? undefined : await this.repository.download(artifact.id)
    if (!zip) {
      throw stop(reason('stored-plan-expired', pull ? this.nameOf(pull) : `run ${artifact.runId}`))
    }
    const plan = await unpack(zip, subject, artifact.runId, planPassphrase)
    // A merge approves only a plan stored before it. A later one needs `plan-run` or a re-run.
    const isAskedFor = runId !== undefined || this.event.isRerun
    if (!isAskedFor && artifact.storedAt > Date.parse(pull?.merged_at ?? ''))
      throw stop(reason('planned-after-merge', artifact.runId))
    return plan
  }

  /**
   * Halts a re-run if the branch has changed the stack since. A re-run keeps its original commit,
   * and state cannot show that an unapplied change was reverted. With `resume`, an up-to-date
   * checkout is enough, because the plan is compared with the checkout.
   */
  private async requireNoLaterChange(): Promise<void> {
    const { isRerun, commit, branch } = this.event
    if (!isRerun || branch === undefined) return
    const changesSince = async (known: string) => {
      const compared = await this.repository.compare(known, branch)
      if (!compared) return undefined
      if (compared.isDropped) return 'the history'
      if (!compared.isWhole) return 'hundreds of files'
      return listSome(compared.files.filter((file) => this.mayBear(file)))
    }
    const changes = await changesSince(commit)
    if (!changes) return
    const { settings, runtime } = this.run
    if (settings.stalePlan === 'resume') {
      const checkout = await askGit(['rev-parse', 'HEAD'], settings.directory, runtime.env)
      if (checkout && checkout !== commit && (await changesSince(checkout)) === '') return
    }
    throw stop(reason('branch-has-moved', branch, changes))
  }

  private isInStack(file: string): boolean {
    const folder = relativePath(this.run.settings.root, this.run.settings.directory)
    return folder === '.' || file.startsWith(`${folder}/`)
  }

  private mayBear(file: string): boolean {
    return this.isInStack(file) || CONFIGURATION.test(file)
  }

  private reportTo({ number, head }: PullRequest): void {
    this.run.ledger.append({ type: 'merge-found', pullRequest: { number, commit: head.sha } })
  }

  private nameOf({ number, head }: PullRequest): string {
    return `pull request #${number} at ${short(head.sha)}`
  }

  private noPlan(owner: string) {
    return stop(reason('no-stored-plan', this.run.settings.label, owner))
  }
}
