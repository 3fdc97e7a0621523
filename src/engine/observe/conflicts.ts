// Finds the live objects that are in the way of a plan's creates.
import { can, keyOfName, type Target } from '../../platforms/target.js'
import { isSeenThroughProvider, traitsOf } from '../../platforms/traits.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { timeLimit } from '../../support/signals.js'
import { typeOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import type { StackRun } from '../stack-run.js'
import { warnOfLacks } from './lacking.js'
import { Observer } from './observer.js'
import { providersOf } from './plans.js'
import { differencesOfAll, previewFor } from './takeover.js'

const API_LIMIT_MS = 15_000
/** A plan starts every provider, which can take this long on a large stack. */
const PLAN_LIMIT_MS = 120_000
const MOST_PREVIEWS = 200
const BUILT_IN = 'builtin/terraform'

/** `differences` has an entry for each of `found`. */
export async function findConflicts(
  run: StackRun,
  contract: Contract,
  only?: (address: string) => boolean,
) {
  const { settings, reader, runtime } = run
  const isListed = ({ address }: ResourceChange) =>
    findAdoptEntry(settings.adopt, address) !== undefined
  const changes = contract.plan.changes.filter(({ address }) => only?.(address) ?? true)
  const creates = changes.filter(
    (one) =>
      one.action === 'create' &&
      one.provider !== BUILT_IN &&
      (settings.predict === 'all' || isListed(one) || traitsOf(one.type).isPredictedUnasked),
  )
  const replacements = changes.filter(
    (one) => one.action === 'replace' && one.provider !== BUILT_IN && isListed(one),
  )
  if (creates.length + replacements.length === 0) return { found: [], differences: [], unseen: [] }
  const facts = await factsOf(run, contract)
  const [quick, slow] = [API_LIMIT_MS, PLAN_LIMIT_MS].map((ms) =>
    timeLimit(ms, runtime.cancel),
  ) as [AbortSignal, AbortSignal]
  const unseen: { address: string; reason: string }[] = []
  const locateAll = async (observer: Observer, some: ResourceChange[]) => {
    const targets = await Promise.all(some.map((change) => observer.locateCreate(change)))
    return some.flatMap((change, index) => {
      const target = targets[index]
      if (target && can(target, 'predict')) return { change, target }
      const reason = target && isListed(change) && whyUnpredicted(run, change, target)
      if (reason) unseen.push({ address: change.address, reason })
      return []
    })
  }

  const isDirect = ({ type }: ResourceChange) => !isSeenThroughProvider(type)
  const direct = new Observer(run, facts, quick)
  const seen = await direct.ofCreates(await locateAll(direct, creates.filter(isDirect)))
  await warnOfLacks(run, contract.plan, direct, quick)
  const indirect = new Observer(run, facts, slow)
  const others = await locateAll(
    indirect,
    creates.filter((one) => !isDirect(one)),
  )
  for (const change of replacements) {
    if (await takesAnotherName(run, isDirect(change) ? direct : indirect, change)) {
      unseen.push({ address: change.address, reason: 'its old object is still in state' })
    }
  }
  others.sort((a, b) => Number(isListed(b.change)) - Number(isListed(a.change)))
  for (const { change } of others.splice(MOST_PREVIEWS)) {
    unseen.push({ address: change.address, reason: `only ${MOST_PREVIEWS} are` })
  }
  // One plan finds the others, and shows how all that are in the way differ.
  const wanted = [
    ...seen.flatMap((status) => previewFor(run, status) ?? []),
    ...others.map(({ change: { address }, target }) => ({
      address,
      importId: findAdoptEntry(settings.adopt, address)?.id ?? target.importId,
      isGuess: true,
    })),
  ]
  return reader.withSnapshot(wanted, slow, async () => {
    const all = [...seen, ...(await indirect.ofCreates(others))]
    for (const { address, observation } of all) {
      if (observation.kind === 'unknown') unseen.push({ address, reason: observation.reason })
    }
    const found = all.filter(
      ({ observation }) => observation.kind === 'present' || observation.kind === 'deleting',
    )
    return { found, unseen, differences: await differencesOfAll(run, found) }
  })
}

/** For a create that cannot be looked up. Undefined if apply could not import its object either. */
function whyUnpredicted(run: StackRun, { address }: ResourceChange, target: Target) {
  if (target.importObstacle) return undefined
  if (target.needsValues) return 'the plan does not have what names it'
  if (findAdoptEntry(run.settings.adopt, address)?.id ?? target.importId) {
    return 'it cannot be looked up before an apply'
  }
  if (takesOver(run, address)) return 'its import ID cannot be derived'
  return target.isNamedByError ? "only its provider's error gives its ID" : undefined
}

/** Whether a create writes over an object that only a preview of its import can be compared with. */
export function takesOver({ records }: StackRun, address: string): boolean {
  const type = typeOf(address)
  return isSeenThroughProvider(type) && records.of(type).naming === 'put'
}

/** Whether a replacement may run into an object that apply could import. */
async function takesAnotherName(run: StackRun, observer: Observer, change: ResourceChange) {
  const old = await observer.targetOf(change, change.before)
  const next = await observer.locateCreate(change)
  if (!next || !whyUnpredicted(run, change, next)) return false
  return next.needsValues === true || keyOfName(next.name) !== keyOfName(old.name)
}

async function factsOf(run: StackRun, contract: Contract): Promise<Observer['facts']> {
  const { plan } = contract
  const providers = await providersOf(run)
  const { instances, lineage } = await run.stack.state.read()
  return {
    ...{ progress: new Progress(contract, []), providers, plan, instances, lineage },
    // The plan has just read its data sources; in state they are as old as the last apply.
    known: [...instances.filter(({ mode }) => mode === 'managed'), ...plan.dataSources],
    newerPlan: () => Promise.resolve(undefined),
  }
}
