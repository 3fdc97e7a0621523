// A retry that does not refresh the whole stack again. The first plan has read it, and Terraform
// itself applies a saved plan with no refresh. So the retry is planned from state, and a second,
// targeted plan reads only the objects in play: those that have failed or will change, and what they
// depend on. If the two plans disagree, neither is used, and the caller plans with a full refresh.
import { isDeepStrictEqual } from 'node:util'
import { pick } from 'es-toolkit/object'
import { blockOf } from '../../../terraform/address.js'
import { lastValue } from '../../../terraform/arguments/flags.js'
import { listingOfPlan } from '../../../terraform/plan/listing.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import type { PlanRequest, PlanResult, SavedPlan } from '../../../terraform/stack.js'
import { parseState } from '../../../terraform/state/state.js'
import { currentByAddress, isCurrentManaged } from '../../contract/contract.js'
import type { Progress } from '../../contract/progress.js'
import { othersWork, readPlan } from '../../observe/plans.js'
import { latestFailures, type PlannedRun } from '../../stack-run.js'
import { plan } from './retry.js'

/** Terraform reads ten objects at once, so reading this many costs less than a second plan. */
const FEW_OBJECTS = 20
/** After this much waiting, anything may have changed. */
const LONG_WAIT_MS = 60_000

/** Undefined if the whole stack has to be read, or if that costs little. */
export async function planInPlay(
  run: PlannedRun,
  progress: Progress,
  request: PlanRequest,
): Promise<SavedPlan | undefined> {
  if (!(await isStateRecent(run))) return undefined
  const owed = progress.unfinished().filter(({ mode }) => mode === 'managed')
  const inPlay = new Set([...owed.map(({ address }) => address), ...latestFailures(run).keys()])
  const isRead = await withDependencies(run, inPlay)
  const spared = progress.contract.plan.changes.filter(
    (one) => isCurrentManaged(one) && one.action !== 'delete' && !isRead(one),
  )
  if (spared.length <= FEW_OBJECTS) return undefined

  const saved = await planFromState(run, request)
  if (!saved || !(await isStateRecent(run)) || (await othersWork(run, saved)).size > 0)
    return undefined
  const listing = saved.listing ?? listingOfPlan(await saved.details())
  for (const { address, action } of listing)
    if (!/^(read|invoke)$/.test(action)) inPlay.add(address)
  // The guard needs the plan's details next, and their process can run beside the targeted plan.
  const [isSound] = await Promise.all([isConfirmed(run, request, saved, inPlay), saved.details()])
  if (!isSound) return undefined
  run.runtime.log.info('Refreshed only the resources to retry, and what they depend on.')
  return saved
}

/** Whether state has what this run last saw of the objects that are not in play. */
async function isStateRecent({ stack, ledger, budget, first }: PlannedRun) {
  return (
    lastValue(stack.args.other, 'refresh') !== 'false' &&
    // Only an apply that has begun saves its plan's refresh, and only if Terraform lives to do so.
    ledger.has('operation-begun') &&
    !ledger.all('process-ended').some(({ hasDied }) => hasDied) &&
    // An awaited object has changed since state got it, and a deletion may take others along.
    !ledger.has('readiness-awaited') &&
    !ledger.has('deletion-awaited') &&
    budget.totalMs - budget.remainingMs < LONG_WAIT_MS &&
    stack.state.othersWork.size === 0 &&
    // A plan that OpenTofu has encrypted does not show whether another run has written state.
    (await first.archive()) !== undefined
  )
}

/** Gives a test of whether a plan that is targeted at these addresses reads a resource. */
async function withDependencies({ stack }: PlannedRun, addresses: ReadonlySet<string>) {
  const graph = await stack.sources.dependencies()
  const blocks = new Set([...addresses].flatMap((address) => [...graph.of(address)]))
  return ({ address }: { address: string }) =>
    addresses.has(address) || blocks.has(blockOf(address))
}

/** Undefined if a block of the configuration fails, which may be for the old values alone. */
async function planFromState(run: PlannedRun, request: PlanRequest) {
  let hasFailed = false as boolean
  const isAccepted = ({ errors }: PlanResult) =>
    Promise.resolve((hasFailed = errors.every(({ address, range }) => address ?? range)))
  const saved = await plan(run, { ...request, refresh: 'never' }, { isAccepted })
  return hasFailed ? undefined : saved
}

/** Whether a refresh would have led to the same plan for the objects in play. */
async function isConfirmed(
  run: PlannedRun,
  { imports, replace }: PlanRequest,
  fromState: SavedPlan,
  inPlay: ReadonlySet<string>,
): Promise<boolean> {
  const isRead = await withDependencies(run, inPlay)
  // Imports and data sources are read even with no refresh.
  const { instances } = parseState((await fromState.previousState()) ?? '')
  if (!instances.some((one) => one.mode === 'managed' && isRead(one))) return true

  const { cancel } = run.runtime
  const read = await run.reader.planChanges([...inPlay], cancel, { imports, replace })
  cancel.throwIfAborted()
  const { drifted } = read.plan
  if (read.errors.length > 0 || !drifted || drifted.some(({ address }) => inPlay.has(address)))
    return false
  if (drifted.length === 0) return true
  // A dependency often reads back with more than its create returned, which need not matter.
  const planned = currentByAddress((await fromState.details()).changes)
  const outcomeOf = (one?: ResourceChange) =>
    !one || one.action === 'no-op' ? undefined : pick(one, ['action', 'after', 'unknown'])
  return (await readPlan(run, read.plan)).changes
    .filter(isCurrentManaged)
    .every((one) => isDeepStrictEqual(outcomeOf(one), outcomeOf(planned.get(one.address))))
}
