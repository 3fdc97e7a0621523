import { isOnlyInState, traitsOf } from '../../platforms/traits.js'
import { valueAt, type Path } from '../../support/json.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { changedPaths, isVolatile, repeatsRollout, touches, undoesHotfix } from './changes.js'
import { after, at, before, differences, isSame } from './compare.js'
import { changesIn } from './contract.js'
import type { Progress } from './progress.js'
import { unprovenRetries, unsentValues } from './retries.js'
import type { Allowances, Verdict, Violation } from './verdict.js'

type Ruling = 'allowed' | 'excluded' | Violation

/** Judges each change of a later plan against the contract. It is pure. */
export function guard(progress: Progress, plan: Plan, allowances: Allowances): Verdict {
  const verdict: Verdict = { allowed: [], excluded: [], violations: [] }
  const judge = new Judge(progress, plan, allowances)
  // Reading a data source changes nothing, and what it changes elsewhere shows there.
  for (const change of changesIn(plan)) {
    const ruling = judge.rule(change)
    if (typeof ruling === 'string') verdict[ruling].push(change.address)
    else verdict.violations.push(ruling)
  }
  verdict.violations.push(
    ...unprovenRetries(progress, plan, allowances),
    ...unsentValues(progress, plan, allowances),
  )
  return verdict
}

/** The unfinished changes of the contract that a plan of the whole stack no longer has. */
export function droppedWork(progress: Progress, plan: Plan, allowances: Allowances): Violation[] {
  const later = new Map(plan.changes.flatMap((one) => (one.deposed ? [] : [[one.address, one]])))
  const judge = new Judge(progress, plan, allowances)
  return progress
    .unfinished()
    .filter((owed) => owed.mode === 'managed' && owed.deposed === undefined)
    .filter((owed) => judge.isDropped(owed, later.get(owed.address)))
    .map((change) => ({ kind: 'dropped', change }))
}

class Judge {
  private readonly drift: Map<string, ResourceChange>

  constructor(
    private readonly progress: Progress,
    plan: Plan,
    private readonly allowances: Allowances,
  ) {
    this.drift = new Map(plan.drift.map((change) => [change.address, change]))
  }

  rule(change: ResourceChange): Ruling {
    const { progress, allowances } = this
    const { contract } = progress
    const { address, action } = change
    const agreed = contract.change(address)
    const unplanned: Violation = { kind: 'unplanned', change }
    if (change.deposed !== undefined) {
      const isOldHalf =
        agreed?.action === 'replace' ||
        (isOnlyInState(change.type) && progress.has(address, 'create', 'errored'))
      return contract.deposedOf(address).includes(change.deposed) || isOldHalf
        ? 'allowed'
        : unplanned
    }
    if (!agreed) return contract.mayBePartial ? 'excluded' : unplanned
    if (change.previousAddress && change.previousAddress !== agreed.previousAddress)
      return unplanned
    const isOwnImport = allowances.imports.has(address)
    if (change.importId !== undefined && change.importId !== agreed.importId && !isOwnImport) {
      return unplanned
    }
    const { leftOut, adopted } = progress.of(address)
    if (leftOut) return 'excluded'
    if (isOwnImport && action === 'replace') return { kind: 'import-replaces', change }
    if (action === 'no-op') return 'allowed'
    const ruling = action === 'update' ? this.ruleOnAwaited(agreed, change) : undefined
    if (ruling) return ruling
    if (adopted && action === 'update' && !progress.has(address, 'update', 'complete')) {
      return this.ruleOnAdopted(agreed, change)
    }
    if (action === 'create' && allowances.recreatable.has(address) && agreed.after !== null) {
      // It is rebuilt from the same configuration, but what it refers to may be rebuilt too.
      const paths = differences(after(change), after(agreed), true)
      const wasKnown = (path: Path) => at(after(agreed), ...path).unknown !== true
      return this.onValues(agreed, change, 'after', paths.filter(wasKnown))
    }
    if (agreed.action === 'no-op' || (agreed.action !== 'delete' && progress.isFinished(agreed))) {
      // No create has completed an adopted one, so a value that it lacks is not one that it never shows.
      const mayResend = !adopted || allowances.usesPlanTime
      const isRepeat =
        (agreed.action !== 'no-op' || allowances.usesPlanTime) &&
        this.undoneDrift(change).length === 0 &&
        isVolatile(change, { ...this.basisOf(agreed, change), mayResend })
      return isRepeat ? 'excluded' : unplanned
    }
    return this.ruleOnUnfinished(agreed, change) ?? unplanned
  }

  isDropped(owed: ResourceChange, later: ResourceChange | undefined): boolean {
    if (later && later.action !== 'no-op') return false
    if (owed.action === 'no-op') return false
    if (owed.action === 'delete' || owed.action === 'forget') return later !== undefined
    if (!later) return true
    if (this.progress.of(owed.address).adopted) return false
    if (owed.action === 'replace') return true
    // It may be done after all: by someone else, or by an update whose reply was lost. The server
    // respells values, so after such an update only the old value shows that it is not.
    const wasTried = this.progress.has(owed.address, 'update', 'errored')
    // No object holds its timeouts, and a provider may plan no update for them alone.
    return differences(after(owed), after(later), true)
      .filter(([name]) => !wasTried || name !== 'timeouts')
      .filter((path) => touches(owed, path) && this.counts(owed, path, 'after'))
      .some((path) => !wasTried || isSame(at(before(owed), ...path), at(after(later), ...path)))
  }

  /** The same action, or the half of it that is left. Undefined for any other. */
  private ruleOnUnfinished(agreed: ResourceChange, change: ResourceChange): Ruling | undefined {
    const { address, action } = change
    const makesNew = agreed.action === 'create' || agreed.action === 'replace'
    const isOwnFailure =
      action === 'replace' &&
      change.reason === 'replace_because_tainted' &&
      this.progress.of(address).isHalfMade === true
    const isRemainder = makesNew && (action === 'create' || isOwnFailure)
    if (!isRemainder && action !== agreed.action) return undefined

    // In an update, a value that neither plan changes is only along for the ride.
    const isUpdate = action === 'update'
    // What refers to an object that is being re-created is unknown again until it is back.
    const isPending = (path: Path) =>
      this.allowances.recreatable.size > 0 && at(after(change), ...path).unknown === true
    const afterPaths = differences(after(agreed), after(change))
      .filter((path) => !isUpdate || touches(agreed, path) || touches(change, path))
      .filter((path) => !isPending(path))
    const ruling = this.onValues(agreed, change, 'after', afterPaths)
    if (ruling !== 'allowed' || isRemainder) return ruling
    const beforePaths = differences(before(agreed), before(change)).filter(
      (path) => !isUpdate || touches(change, path),
    )
    return this.onValues(agreed, change, 'before', beforePaths)
  }

  /** An adopted object may be updated, but only towards what the contract would have created. */
  private ruleOnAdopted(agreed: ResourceChange, change: ResourceChange): Ruling {
    const paths = differences(after(agreed), after(change), true)
    return this.onValues(
      agreed,
      change,
      'after',
      paths.filter((path) => touches(change, path)),
    )
  }

  private basisOf(agreed: ResourceChange, change: ResourceChange) {
    const counts = (path: Path) => this.counts(change, path, 'after')
    return { agreed, counts, usesPlanTime: this.allowances.usesPlanTime }
  }

  /** Undefined if having waited for the object makes no difference. */
  private ruleOnAwaited(agreed: ResourceChange, change: ResourceChange): Ruling | undefined {
    const { awaited, edited } = this.progress.of(change.address)
    const isEditedImport = edited === true && this.allowances.imports.has(change.address)
    if (!awaited && !isEditedImport) return undefined
    // Of an object that state lacks, no plan reports drift.
    const undone = isEditedImport
      ? changedPaths(change).filter(
          (path) =>
            at(before(change), ...path).known != null && this.counts(change, path, 'before'),
        )
      : this.undoneDrift(change)
    if (undoesHotfix(agreed, change, undone)) return { kind: 'unplanned', change }
    return awaited && repeatsRollout(change, this.basisOf(agreed, change), undone)
      ? 'excluded'
      : undefined
  }

  private undoneDrift(change: ResourceChange): Path[] {
    const drift = this.drift.get(change.address)
    const drifted = drift ? changedPaths(drift) : []
    return drifted.filter((path) => touches(change, path) && this.counts(change, path, 'before'))
  }

  private onValues(
    agreed: ResourceChange,
    change: ResourceChange,
    side: 'before' | 'after',
    candidates: Path[],
  ): Ruling {
    const paths = candidates.filter((path) => this.counts(change, path, side))
    return paths.length > 0 ? { kind: 'values', change, agreed, side, paths } : 'allowed'
  }

  private counts(change: ResourceChange, path: Path, side: 'before' | 'after'): boolean {
    const declaring = traitsOf(change.type).declaredAt?.(change.type, path)
    if (declaring) {
      const declares = (values: unknown) => valueAt(values, ...declaring) !== undefined
      return side === 'before' && [change.before, change.after].some(declares)
    }
    return !this.allowances.isComputed(change, path)
  }
}
