// Plans a retry without refreshing the whole stack again. The first plan has refreshed it, and
// Terraform itself applies a saved plan with no refresh. So the retry is planned from state, and a
// second, targeted plan refreshes only the objects in play: those that failed or will change, and
// their dependencies. If the two plans could disagree, the caller plans with a full refresh.
import { isDeepStrictEqual } from 'node:util'
import { pick } from 'es-toolkit/object'
import { childrenOf } from '../../../support/json.js'
import { blockOf, currentByAddress } from '../../../terraform/address.js'
import { lastValue } from '../../../terraform/arguments/flags.js'
import { differing } from '../../../terraform/backend/witness.js'
import { masksAny } from '../../../terraform/masks.js'
import { destroysObject, listingOfPlan } from '../../../terraform/plan/listing.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import { isOutput, recordsOf } from '../../../terraform/state/state.js'
import { differences } from '../../contract/compare.js'
import { changesIn, isCurrentManaged } from '../../contract/contract.js'
import type { Progress } from '../../contract/progress.js'
import { othersWork, readPlan } from '../../observe/plans.js'
import { writeOnlyArguments } from '../../observe/write-only.js'
import { latestFailures, type PlannedRun } from '../../stack-run.js'
import { plan } from './retry.js'

/** Terraform reads ten objects at once, so reading this many costs less than a second plan. */
const FEW_OBJECTS = 20
/** After this much waiting, anything may have changed. */
const LONG_WAIT_MS = 60_000

interface Scope {
  /** The addresses that have failed or will change. */
  inPlay: ReadonlySet<string>
  targets: string[]
  /** Whether a plan with those targets reads a resource. */
  isRead: (resource: { address: string }) => boolean
}

/** Undefined if the whole stack needs a refresh, or if a full refresh is cheap. */
export async function planInPlay(
  run: PlannedRun,
  progress: Progress,
  request: PlanRequest,
): Promise<SavedPlan | undefined> {
  if (!(await isStateRecent(run))) return undefined
  const owed = progress.unfinished().filter(({ mode }) => mode === 'managed')
  if (!(await scopeOf(run, progress, owed))) return undefined

  const saved = await planFromState(run, request)
  if (!saved || !(await isStateRecent(run)) || (await othersWork(run, saved)).size > 0)
    return undefined
  const listing = saved.listing ?? listingOfPlan(await saved.details())
  const listed = listing.filter(({ action }) => !/^(read|invoke)$/.test(action))
  const scope = await scopeOf(run, progress, [...owed, ...listed])
  if (!scope) return undefined
  // The guard needs the plan's details next, so run `show` alongside the targeted plan.
  const [isSound] = await Promise.all([isConfirmed(run, request, saved, scope), saved.details()])
  if (!isSound) return undefined
  run.runtime.log.info('Refreshed only the resources to retry, and what they depend on.')
  return saved
}

/** Whether state has what this run last saw of the objects that are not in play. */
async function isStateRecent({ stack, ledger, budget, first }: PlannedRun) {
  const lastApply = ledger.events.findLastIndex(
    (event) => event.type === 'command-started' && event.phase === 'apply',
  )
  return (
    lastValue(stack.args.other, 'refresh') !== 'false' &&
    // An apply saves its plan's refresh only if it began an operation, and Terraform did not die.
    ledger.events.findLastIndex(({ type }) => type === 'operation-begun') > lastApply &&
    !ledger.all('process-ended').some(({ hasDied }) => hasDied) &&
    // An awaited object has changed since it was saved, and a deletion may remove other
    // objects too.
    !ledger.has('readiness-awaited') &&
    !ledger.has('deletion-awaited') &&
    budget.totalMs - budget.remainingMs < LONG_WAIT_MS &&
    stack.state.othersWork.size === 0 &&
    // A plan that OpenTofu has encrypted does not show whether another run has written state.
    (await first.archive()) !== undefined
  )
}

/** What to refresh for these changes. Undefined if that is too much of the stack to be worth it. */
async function scopeOf(
  run: PlannedRun,
  progress: Progress,
  changes: readonly { address: string; action: string }[],
): Promise<Scope | undefined> {
  const agreed = progress.contract.plan.changes.filter(
    (one) => isCurrentManaged(one) && one.action !== 'delete',
  )
  const inPlay = new Set([...changes.map(({ address }) => address), ...latestFailures(run).keys()])
  // A delete relies on finished changes that stopped using its object, and no reference
  // shows those.
  const done = changes.some(destroysObject) ? agreed.filter((it) => progress.isFinished(it)) : []
  const targets = new Set([...inPlay, ...done.map(({ address }) => address)])
  const graph = await run.stack.sources.dependencies()
  const blocks = new Set([...targets].flatMap((address) => [...graph.of(address)]))
  const isRead: Scope['isRead'] = ({ address }) =>
    targets.has(address) || blocks.has(blockOf(address))
  // Each target is planned twice, so the objects skipped must outnumber the targets.
  const isWorthIt =
    agreed.filter((one) => !isRead(one)).length > Math.max(FEW_OBJECTS, targets.size)
  return isWorthIt ? { inPlay, targets: [...targets], isRead } : undefined
}

/** Plans with no refresh. Undefined if a block fails, which stale values alone may cause. */
async function planFromState(run: PlannedRun, request: PlanRequest) {
  let hasFailed = false as boolean
  const isAccepted = ({ errors }: PlanResult) =>
    Promise.resolve((hasFailed = errors.every(({ address, range }) => address ?? range)))
  const saved = await plan(run, { ...request, refresh: 'never' }, { isAccepted })
  return hasFailed ? undefined : saved
}

/** Whether a refresh would have led to the same apply for the objects in play. */
async function isConfirmed(
  run: PlannedRun,
  { imports, replace }: PlanRequest,
  fromState: SavedPlan,
  { inPlay, targets, isRead }: Scope,
): Promise<boolean> {
  const state = await fromState.previousState()
  // Imports and data sources are read even with no refresh.
  if (!state.instances.some((one) => one.mode === 'managed' && isRead(one))) return true

  const { cancel } = run.runtime
  const read = await run.reader.planChanges(targets, cancel, { imports, replace })
  cancel.throwIfAborted()
  if (read.errors.length > 0) return false
  // Terraform announces no drift of a deposed object, so the states themselves are compared.
  const [saved, live] = [recordsOf(state), recordsOf(await read.plan.priorState())]
  const drifted = differing(saved, live).filter((name) => saved.has(name) && !isOutput(name))
  const isUnconfirmed = (address: string) =>
    saved.has(address) && (drifted.includes(address) || !read.refreshed.has(address))
  if ([...inPlay].some(isUnconfirmed)) return false
  if (drifted.length === 0) return true

  // A dependency often refreshes with more values than its create returned, which may be harmless.
  const hasNewValues = (address: string) =>
    differences({ known: saved.get(address) }, { known: live.get(address) }).length > 0
  if (await mayUseUnseen(run, fromState, drifted.filter(hasNewValues))) return false
  const planned = currentByAddress((await fromState.details()).changes)
  const outcomeOf = (one?: ResourceChange) =>
    !one || one.action === 'no-op' ? undefined : pick(one, ['action', 'after', 'unknown'])
  return (await readPlan(run, read.plan)).changes
    .filter(isCurrentManaged)
    .every((one) => isDeepStrictEqual(outcomeOf(one), outcomeOf(planned.get(one.address))))
}

/**
 * Whether the apply may use stale values of the `outdated` resources where no plan shows them: in a
 * provider, an action, a provisioner, or a write-only or unknown argument.
 */
async function mayUseUnseen(run: PlannedRun, saved: SavedPlan, outdated: readonly string[]) {
  if (outdated.length === 0) return false
  const details = await saved.details()
  if (details.invocations.length > 0) return true
  const { sources } = run.stack
  const [graph, configuration] = [await sources.dependencies(), await sources.configuration()]
  const hasOutdated = (blocks: Set<string>) => outdated.some((it) => blocks.has(blockOf(it)))
  for (const change of changesIn(details)) {
    const { address, unknown } = change
    if (hasOutdated(graph.withAllBehind(graph.behindProviderOf(address)))) return true
    const block = configuration.resource(address)
    if (!block || !hasOutdated(graph.of(address))) continue
    const nested = block.blocks.map(({ type, labels }) => (type === 'dynamic' ? labels[0] : type))
    const isSet = (name: string) => block.attributes.has(name) || nested.includes(name)
    const isUnknown = childrenOf(unknown).some(([name, mask]) => isSet(`${name}`) && masksAny(mask))
    if (isUnknown || isSet('provisioner') || (await writeOnlyArguments(run, change)).length > 0)
      return true
  }
  return false
}
