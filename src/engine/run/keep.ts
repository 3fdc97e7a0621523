// Awaits and untaints the tainted objects that a plan would replace: those that `keep` lists, and those
// of the slow creates that the journal has.
import { advice } from '../../messages/advice.js'
import { step } from '../../messages/steps.js'
import { decisionOf } from '../../policy/model.js'
import { MOVED } from '../../policy/tainted.js'
import { noteRecovered } from '../../record/open-failures.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { splitterOf, whenToPutOff } from '../act/put-off.js'
import type { Rebuilds } from '../act/rebuilds.js'
import { Round } from '../act/round.js'
import { instanceAt } from '../contract/contract.js'
import { enterResource } from '../decide.js'
import type { Case, Failure } from '../failure.js'
import { noteAdvice } from '../failures/enter.js'
import { haltOnAll } from '../failures/halt.js'
import { observerOf } from '../observe/observer.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { slowCreateAt, tellOfSlow, triggerOfSlow } from './earlier/slow-creates.js'
import { enterLeftovers } from './leftovers.js'
import { withPlan } from './plan/first-plan.js'
import type { Stages } from './stages/stages.js'

const TAINTED = { kind: 'tainted' } as const

/** Why a tainted object comes before the policy. The user's word outranks the journal. */
export function triggerToKeep(run: StackRun, change: ResourceChange): Case['trigger'] {
  return isListed(run, change) ? TAINTED : (triggerOfSlow(run, change) ?? TAINTED)
}

/** One that has moved may be listed by its old address. */
function isListed({ settings }: StackRun, { address, previousAddress = address }: ResourceChange) {
  return [address, previousAddress].some((one) => findAdoptEntry(settings.keep, one))
}

/** The replacements of a plan that `keep` stands in the way of. One that was asked for is not among them. */
export async function toKeep(
  run: StackRun,
  saved: SavedPlan,
  requested: readonly string[],
): Promise<ResourceChange[]> {
  const { settings, journal } = run
  // Only the whole plan has the old address of one that has moved.
  const hasNone = saved.listing?.every(({ reason = '' }) => !reason.endsWith('tainted'))
  if (hasNone || (settings.keep.length === 0 && !journal?.earlier.operations[0])) return []

  const [{ changes }, archive] = await Promise.all([saved.details(), saved.archive()])
  const { taint, rebuiltBySuite } = settings
  const deliberate = [requested, archive?.replacements, taint, rebuiltBySuite].flat()
  return changes.filter(
    (change) =>
      change.reason === 'replace_because_tainted' &&
      (isListed(run, change) || slowCreateAt(run, change) !== undefined) &&
      !deliberate.includes(change.address),
  )
}

/**
 * The first plan or, if `keep` has untainted some of what that would replace, a second. It halts on a
 * misspelt rebuild first, whose object must not be kept for want of its replacement. If an object is
 * slow to get ready, the plan is a stage of what does not need it, and the next stage comes here again.
 */
export async function planKeeping(run: StackRun, stages: Stages, sources: Rebuilds['sources']) {
  const replace = [...sources.keys()]
  const saved = await stages.plan({ replace })
  const changes = run.settings.command === 'plan' ? [] : await toKeep(run, saved, replace)
  if (changes.length === 0) return saved
  const planned = withPlan(run, saved)
  await stages.checkRebuilds(planned, sources)
  let stage: SavedPlan | undefined
  const goesAhead = async (awaited: readonly Failure[]) => {
    run.runtime.log.group('Attempt 1')
    const addresses = awaited.flatMap(({ address }) => address ?? [])
    const split = (await splitterOf(planned))(awaited)
    stage = await stages.planAhead(await saved.details(), addresses, split)
    return stage !== undefined
  }
  const mayStage = stages.isFirst && replace.length === 0
  if (!(await keep(planned, changes, mayStage ? goesAhead : undefined))) return saved
  if (stage) return stage
  run.runtime.log.group(stages.isFirst ? 'Attempt 1' : 'Next stage')
  return stages.plan({ replace, refresh: 'always' })
}

/** Those among them that are still tainted, and the means to read them. */
export async function stillTainted(run: PlannedRun, changes: readonly ResourceChange[]) {
  const addresses = changes.map(({ address }) => address)
  const observer = await observerOf(run, (await run.contract()).plan, addresses)
  const { instances } = observer.facts
  const tainted = changes.filter(({ address }) => instanceAt(instances, address)?.tainted)
  return { observer, tainted }
}

/**
 * Resolves to whether any is to be kept. It halts on one that cannot be. `goesAhead` is offered those
 * that hold up other work, and resolves to whether they are left tainted for now.
 */
export async function keep(
  run: PlannedRun,
  changes: readonly ResourceChange[],
  goesAhead?: (awaited: readonly Failure[]) => Promise<boolean>,
): Promise<boolean> {
  const { ledger } = run
  if (changes.length === 0) return false
  const decision = decisionOf('wait-timeout', MOVED)
  const moved = changes.filter(({ previousAddress }) => previousAddress !== undefined)
  const entered = moved.map((one) =>
    enterResource(run, one.address, { trigger: triggerToKeep(run, one), decision }),
  )
  haltOnAll(run, await Promise.all(entered), MOVED)

  const { observer, tainted } = await stillTainted(run, changes)
  const failures = await enterLeftovers(run, observer, tainted, (one) => triggerToKeep(run, one))
  for (const failure of failures.filter((one) => !one.decision.refusal)) {
    noteAdvice(run, failure, 'caution', advice('replace', failure.address ?? ''))
  }
  const tell = tellOfSlow(run, tainted, failures)
  const act = async () => {
    const round = new Round(run, 0)
    await round.act(failures, goesAhead && (await whenToPutOff(run, failures, true)))
    const awaited = round.putOff
    if (awaited.length === 0) return
    if (await goesAhead?.(awaited)) for (const one of awaited) ledger.did(one, step('put-off'))
    else await round.act(awaited)
  }
  await act().finally(() => {
    tell()
    noteRecovered(ledger, ({ address }) => ledger.addressesIn('untainted').includes(address))
  })
  return failures.length > 0
}
