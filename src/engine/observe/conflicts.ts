// Finds the existing objects that a plan's creates would conflict with.
import { partition } from 'es-toolkit/array'
import { can, keyOfName, type Target } from '../../platforms/target.js'
import { isSeenThroughProvider, traitsOf } from '../../platforms/traits.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { cached } from '../../support/lazy.js'
import { timeLimit } from '../../support/signals.js'
import { listSome } from '../../support/text.js'
import { typeOf } from '../../terraform/address.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { Observer } from './observer.js'
import { providersOf } from './plans.js'
import { isSupplied } from './supplied.js'
import { differencesOfAll, importIdOf, previewFor } from './takeover.js'

const API_LIMIT_MS = 15_000
/** A plan starts every provider, which can take this long on a large stack. */
const PLAN_LIMIT_MS = 120_000
const MOST_PREVIEWS = 200
const BUILT_IN = 'builtin/terraform'

/** Whether the `predict` and `adopt` inputs call for reading the object at this address. */
export function isPredicted({ settings }: StackRun, address: string): boolean {
  const isListed = findAdoptEntry(settings.adopt, address) !== undefined
  return settings.predict === 'all' || isListed || traitsOf(typeOf(address)).isPredictedUnasked
}

/** In the result, `differences[i]` belongs to `found[i]`. */
export async function findConflicts(
  run: PlannedRun,
  contract: Contract,
  only?: (address: string) => boolean,
) {
  const { settings, reader, runtime } = run
  const isListed = ({ address }: ResourceChange) =>
    findAdoptEntry(settings.adopt, address) !== undefined
  const changes = contract.plan.changes.filter(
    ({ address, provider }) => provider !== BUILT_IN && (only?.(address) ?? true),
  )
  // Skip the leftovers of earlier runs: the report already says what apply will do about them.
  const lost = new Set(run.ledger.all('leftover-found').map(({ leftover }) => leftover.address))
  const creates = changes.filter(
    (one) => one.action === 'create' && isPredicted(run, one.address) && !lost.has(one.address),
  )
  const replacements = changes.filter((one) => one.action === 'replace' && isListed(one))
  if (creates.length + replacements.length === 0) return { found: [], differences: [], unseen: [] }
  const facts = await factsBeforeApply(run, contract)
  const quick = timeLimit(API_LIMIT_MS, runtime.cancel)
  const slow = timeLimit(PLAN_LIMIT_MS, runtime.cancel)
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
  const [directCreates, otherCreates] = partition(creates, isDirect)
  const [direct, indirect] = [new Observer(run, facts, quick), new Observer(run, facts, slow)]
  const seen = await direct.ofCreates(await locateAll(direct, directCreates))
  await warnOfLacks(run, contract.plan, direct, quick)
  const others = await locateAll(indirect, otherCreates)
  for (const change of replacements) {
    if (await takesAnotherName(run, isDirect(change) ? direct : indirect, change)) {
      unseen.push({ address: change.address, reason: 'its old object is still in state' })
    }
  }
  others.sort((a, b) => Number(isListed(b.change)) - Number(isListed(a.change)))
  for (const { change } of others.splice(MOST_PREVIEWS)) {
    unseen.push({ address: change.address, reason: `only ${MOST_PREVIEWS} are` })
  }
  // A single plan looks up the cloud objects, and previews the import of every conflict.
  const previews = seen.flatMap((status) => previewFor(run, status) ?? [])
  for (const { change, target } of others) {
    const { address } = change
    previews.push({ address, importId: importIdOf(run, address, target), isGuess: true })
  }
  return reader.withSnapshot(previews, slow, async () => {
    const all = [...seen, ...(await indirect.ofCreates(others))]
    for (const { address, observation } of all) {
      if (observation.kind === 'unknown') unseen.push({ address, reason: observation.reason })
    }
    const found = all.filter(
      ({ observation: { kind } }) => kind === 'present' || kind === 'deleting',
    )
    return { found, unseen, differences: await differencesOfAll(run, found) }
  })
}

/** Why a create cannot be checked. Undefined if apply could not import its object either. */
function whyUnpredicted(run: StackRun, { address }: ResourceChange, target: Target) {
  if (target.importObstacle) return undefined
  if (target.needsValues) return 'the plan does not have the values that identify it'
  if (importIdOf(run, address, target)) return 'it cannot be looked up before an apply'
  if (takesOver(run, address)) return 'tf-recover cannot work out its import ID'
  return target.isNamedByError ? "only its provider's error gives its ID" : undefined
}

/** Whether a create silently overwrites a cloud object, so only an import preview can compare. */
export function takesOver({ records }: StackRun, address: string): boolean {
  const type = typeOf(address)
  return isSeenThroughProvider(type) && records.of(type).naming === 'put'
}

/** Whether a replacement may take a new name, and so meet an object that apply could import. */
async function takesAnotherName(run: StackRun, observer: Observer, change: ResourceChange) {
  const old = await observer.targetOf(change, change.before)
  const next = await observer.locateCreate(change)
  if (!next || !whyUnpredicted(run, change, next)) return false
  return next.needsValues === true || keyOfName(next.name) !== keyOfName(old.name)
}

/** Reads the objects that state has for these changes, before the plan is applied. */
export async function observeRecorded(run: PlannedRun, changes: readonly ResourceChange[]) {
  if (changes.length === 0) return []
  const facts = await factsBeforeApply(run, await run.contract())
  return new Observer(run, facts, timeLimit(API_LIMIT_MS, run.runtime.cancel)).ofRecorded(changes)
}

/** The observer's facts for a plan that has not been applied. */
export async function factsBeforeApply(
  run: PlannedRun,
  contract: Contract,
): Promise<Observer['facts']> {
  const { plan } = contract
  const providers = await providersOf(run)
  const { instances, lineage } = await run.stack.state.read()
  return {
    ...{ progress: new Progress(contract, []), providers, plan, instances, lineage },
    // The plan has just read its data sources; in state they are as old as the last apply.
    known: [...instances.filter(({ mode }) => mode === 'managed'), ...plan.dataSources],
    newerPlan: () => Promise.resolve(undefined),
    isEncrypted: !(await run.first.archive()),
  }
}

/** Warns if a create needs a namespace or the like that is absent and that nothing creates. */
async function warnOfLacks(run: StackRun, plan: Plan, observer: Observer, signal: AbortSignal) {
  const creates = plan.changes.filter(
    ({ action, type }) => /^(create|replace)$/.test(action) && 'supplies' in traitsOf(type),
  )
  const needy = new Map<string, string[]>()
  for (const change of creates) {
    const target = await observer.targetOf(change, change.after, change.unknown)
    const lack = await run.platforms.lacking(target, signal)
    if (!lack || (await isSupplied(run, plan, change.address, lack))) continue
    const hint = lack.nearest ? ` Did you mean ${lack.nearest}?` : ''
    const text = `${lack.label} does not exist, and nothing in this plan creates it.${hint}`
    cached(needy, text, () => []).push(change.address)
  }
  for (const [text, addresses] of needy) {
    run.ledger.notice('warning', `${text} These need it: ${listSome(addresses)}.`)
  }
}
