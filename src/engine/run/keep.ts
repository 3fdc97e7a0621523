// Waits for and untaints objects that a plan would replace for their taint: those that `keep`
// lists, and those that the journal shows an earlier run's slow create left.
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

/** The trigger for a tainted object. An entry in `keep` takes priority over the journal. */
export function triggerToKeep(run: StackRun, change: ResourceChange): Case['trigger'] {
  return isListed(run, change) ? TAINTED : (triggerOfSlow(run, change) ?? TAINTED)
}

/** Whether `keep` lists the resource, by its current address or the one it moved from. */
function isListed({ settings }: StackRun, { address, previousAddress = address }: ResourceChange) {
  return [address, previousAddress].some((one) => findAdoptEntry(settings.keep, one))
}

/** The replacements of tainted objects that may be avoided. Requested ones are left out. */
export async function toKeep(
  run: StackRun,
  saved: SavedPlan,
  requested: readonly string[],
): Promise<ResourceChange[]> {
  const { settings, journal } = run
  // Check only for taints here: the listing lacks the old address of a moved resource.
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
 * Makes the first plan, and plans again if objects that it would replace get untainted. Checks the
 * `replace` addresses first, so that a typo does not get an object kept. If an object is slow to
 * become ready, returns a stage of the changes that do not need it, and is called again later.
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

/** The changes whose resources are still tainted in state, and an observer to read them. */
export async function stillTainted(run: PlannedRun, changes: readonly ResourceChange[]) {
  const addresses = changes.map(({ address }) => address)
  const observer = await observerOf(run, (await run.contract()).plan, addresses)
  const { instances } = observer.facts
  const tainted = changes.filter(({ address }) => instanceAt(instances, address)?.tainted)
  return { observer, tainted }
}

/**
 * Waits for and untaints the objects, and resolves to whether there were any. Halts on one that
 * cannot be kept. `goesAhead` is given the objects that delay other work, and resolves to true to
 * leave them tainted for now.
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
