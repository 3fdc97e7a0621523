import { isOnlyInState, traitsOf } from '../../platforms/traits.js'
import { valueAt, type Path } from '../../support/json.js'
import { currentByAddress } from '../../terraform/address.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { changedPaths, isVolatile, repeatsRollout, touches, undoesHotfix } from './changes.js'
import { after, afterAt, before, beforeAt, differences, isSame, isUnknownAfter } from './compare.js'
import { changesIn, isCurrentManaged } from './contract.js'
import type { Progress } from './progress.js'
import { unprovenRetry, unsentValues } from './retries.js'
import type { Allowances, Side, Verdict, Violation } from './verdict.js'

type Ruling = 'allowed' | 'excluded' | Violation

/** Judges each change of a later plan against the contract. Does no I/O. */
export function guard(progress: Progress, plan: Plan, allowances: Allowances): Verdict {
  const verdict: Verdict = { allowed: [], excluded: [], violations: [] }
  const drift = new Map(plan.drift.map((change) => [change.address, change]))
  // Data sources are skipped: a read changes nothing, and its effects show in other resources.
  for (const change of changesIn(plan)) {
    const ruling = rule(progress, allowances, change, drift.get(change.address))
    if (typeof ruling === 'string') verdict[ruling].push(change.address)
    else verdict.violations.push(ruling)
  }
  for (const check of [unprovenRetry, unsentValues]) {
    verdict.violations.push(
      ...plan.changes.flatMap((one) => check(progress, allowances, one) ?? []),
    )
  }
  return verdict
}

/** The unfinished changes of the contract that a plan of the whole stack no longer has. */
export function droppedWork(progress: Progress, plan: Plan, allowances: Allowances): Violation[] {
  const laterChanges = currentByAddress(plan.changes)
  const isDropped = (owed: ResourceChange) => {
    const later = laterChanges.get(owed.address)
    if (owed.action === 'no-op' || (later && later.action !== 'no-op')) return false
    if (owed.action === 'delete' || owed.action === 'forget') return later !== undefined
    if (!later) return true
    if (progress.of(owed.address).adopted) return false
    if (owed.action === 'replace') return true
    // The update may be done after all, by someone else or by a try whose reply was lost. Servers
    // normalise values, so after a try, only an unchanged old value proves that it is not done.
    const wasTried = progress.has(owed.address, 'update', 'errored')
    // `timeouts` is not stored on the object, and a provider may plan no update for it alone.
    return differences(after(owed), after(later), true)
      .filter(([name]) => !wasTried || name !== 'timeouts')
      .filter((path) => touches(owed, path) && counts(allowances, owed, path, 'after'))
      .some((path) => !wasTried || isSame(beforeAt(owed, path), afterAt(later, path)))
  }
  const dropped = progress.unfinished().filter(isCurrentManaged).filter(isDropped)
  return dropped.map((change) => ({ kind: 'dropped', change }))
}

/** `drift` is what the same plan's refresh found at the change's address. */
function rule(
  progress: Progress,
  allowances: Allowances,
  change: ResourceChange,
  drift: ResourceChange | undefined,
): Ruling {
  const { contract } = progress
  const { address, action, deposed, importId, previousAddress } = change
  const agreed = contract.change(address)
  const unplanned: Violation = { kind: 'unplanned', change }
  if (deposed !== undefined) {
    const isOldHalf =
      agreed?.action === 'replace' ||
      (isOnlyInState(change.type) && progress.has(address, 'create', 'errored'))
    return contract.deposedOf(address).includes(deposed) || isOldHalf ? 'allowed' : unplanned
  }
  if (!agreed) return contract.mayBePartial ? 'excluded' : unplanned
  const isOwnImport = allowances.imports.has(address)
  if (previousAddress && previousAddress !== agreed.previousAddress) return unplanned
  if (importId !== undefined && importId !== agreed.importId && !isOwnImport) return unplanned
  if (progress.of(address).leftOut) return 'excluded'
  if (isOwnImport && action === 'replace') return { kind: 'import-replaces', change }
  if (action === 'no-op') return 'allowed'
  return new Judge(progress, allowances, agreed, change, drift).rule() ?? unplanned
}

/** Compares a change with the contract's entry for it. An undefined ruling means unplanned. */
class Judge {
  constructor(
    private readonly progress: Progress,
    private readonly allowances: Allowances,
    private readonly agreed: ResourceChange,
    private readonly change: ResourceChange,
    private readonly drift: ResourceChange | undefined,
  ) {}

  rule(): Ruling | undefined {
    const { progress, agreed, change } = this
    const { address, action } = change
    const { adopted, awaited, edited } = progress.of(address)
    const { imports, recreatable, usesPlanTime } = this.allowances
    const basis = { agreed, counts: this.countsOn('after'), usesPlanTime }
    const isEditedImport = edited === true && imports.has(address)
    if (action === 'update' && (awaited || isEditedImport)) {
      // A plan reports no drift for an object that is not in state yet, so use its diff instead.
      const undone = isEditedImport ? this.undoneValues() : this.undoneDrift()
      if (undoesHotfix(agreed, change, undone)) return undefined
      if (awaited && repeatsRollout(change, basis, undone)) return 'excluded'
    }
    if (action === 'update' && adopted && !progress.has(address, 'update', 'complete')) {
      // An adopted object may be updated, but only towards what the contract would have created.
      const paths = differences(after(agreed), after(change), true)
      return this.onValues('after', paths.filter(this.isTouched))
    }
    if (action === 'create' && recreatable.has(address) && agreed.after !== null) {
      // The object is re-created from the same configuration, but its dependencies may be new too.
      const wasKnown = (path: Path) => !isUnknownAfter(agreed, path)
      return this.onValues(
        'after',
        differences(after(change), after(agreed), true).filter(wasKnown),
      )
    }
    if (agreed.action === 'no-op' || (agreed.action !== 'delete' && progress.isFinished(agreed))) {
      // No create finished on an adopted object, so a value that it lacks may really be missing.
      const mayResend = !adopted || usesPlanTime
      const isRepeat =
        (agreed.action !== 'no-op' || usesPlanTime) &&
        this.undoneDrift().length === 0 &&
        isVolatile(change, { ...basis, mayResend })
      return isRepeat ? 'excluded' : undefined
    }
    return this.ruleOnUnfinished()
  }

  /** Allows the agreed action again, or what is left of an agreed create or replacement. */
  private ruleOnUnfinished(): Ruling | undefined {
    const { agreed, change, isTouched } = this
    const { address, action, reason } = change
    const { isHalfMade } = this.progress.of(address)
    const makesNew = agreed.action === 'create' || agreed.action === 'replace'
    const isOwnFailure = action === 'replace' && reason === 'replace_because_tainted' && isHalfMade
    const isRemainder = makesNew && (action === 'create' || isOwnFailure)
    if (!isRemainder && action !== agreed.action) return undefined

    const isUpdate = action === 'update'
    const afterPaths = differences(after(agreed), after(change))
      // In an update, ignore the values that neither plan changes.
      .filter((path) => !isUpdate || touches(agreed, path) || isTouched(path))
      // References to an object that is being re-created are unknown again until it exists.
      .filter((path) => this.allowances.recreatable.size === 0 || !isUnknownAfter(change, path))
    const ruling = this.onValues('after', afterPaths)
    if (ruling !== 'allowed' || isRemainder) return ruling
    const beforePaths = differences(before(agreed), before(change))
    return this.onValues('before', isUpdate ? beforePaths.filter(isTouched) : beforePaths)
  }

  private undoneValues(): Path[] {
    const wasSet = (path: Path) => beforeAt(this.change, path).known != null
    return changedPaths(this.change).filter(wasSet).filter(this.countsOn('before'))
  }

  private undoneDrift(): Path[] {
    const drifted = this.drift ? changedPaths(this.drift) : []
    return drifted.filter(this.isTouched).filter(this.countsOn('before'))
  }

  private onValues(side: Side, candidates: Path[]): Ruling {
    const { agreed, change } = this
    const paths = candidates.filter(this.countsOn(side))
    return paths.length > 0 ? { kind: 'values', change, agreed, side, paths } : 'allowed'
  }

  private readonly isTouched = (path: Path) => touches(this.change, path)

  private countsOn(side: Side) {
    return (path: Path) => counts(this.allowances, this.change, path, side)
  }
}

/** Whether the configuration, and not the provider, decides a value. */
function counts(allowances: Allowances, change: ResourceChange, path: Path, side: Side): boolean {
  const declaring = traitsOf(change.type).declaredAt?.(change.type, path)
  if (!declaring) return !allowances.isComputed(change, path)
  const declares = (values: unknown) => valueAt(values, ...declaring) !== undefined
  return side === 'before' && [change.before, change.after].some(declares)
}
