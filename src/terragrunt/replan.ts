// A unit is planned again when it is a later stage of a reviewed plan, and when Terragrunt retries it.
// Nobody has seen that new plan, so it may only have the addresses and actions of the earlier one.
import { isDeepStrictEqual } from 'node:util'
import { union } from 'es-toolkit/array'
import { haltOnChangedConfiguration, haltOnDepartures } from '../engine/failures/departures.js'
import { isCurrent } from '../engine/observe/plans.js'
import type { StackRun } from '../engine/stack-run.js'
import type { PlannedChange } from '../record/record.js'
import { hasNoObject } from '../suite/writes.js'
import { configurationDifferences, type ModuleFiles } from '../terraform/hcl/differences.js'
import { listingOfPlan, type ListedChange } from '../terraform/plan/listing.js'
import type { SavedPlan } from '../terraform/stack.js'
import { differingSettings } from '../terraform/state/location.js'
import { changedInputs, type UnitBasis } from './basis.js'
import { inputsFromDependencies } from './inputs.js'
import type { ReviewedUnit } from './plans.js'

/**
 * Whether state has been written since the plan was made. A state that was never saved gets a
 * new lineage at each read.
 */
export async function hasMoved(run: StackRun, saved: SavedPlan): Promise<boolean> {
  if (await isCurrent(run, saved)) return false
  const states = [await saved.priorState(), await run.stack.state.read()]
  return states.some(({ serial, instances }) => Boolean(serial) || instances.length > 0)
}

async function holdTo(
  run: StackRun,
  saved: SavedPlan,
  allowed: readonly PlannedChange[],
  why: string,
) {
  const isAllowed = ({ address, action, reason }: ListedChange) => {
    // A failed create is redone as a replacement. If that would destroy an object, it needs a review.
    const isRedone = reason?.includes('tainted') && hasNoObject(address)
    const actions = isRedone ? [action, 'create'] : [action]
    // The delete of a deposed object does not allow that of the current one.
    const isSameObject = (one: PlannedChange) => one.reason !== 'deposed' || reason === 'deposed'
    return allowed.some(
      (one) => one.address === address && actions.includes(one.action) && isSameObject(one),
    )
  }
  const extra = listingOfPlan(await saved.details()).filter(
    (change) => change.action !== 'read' && !isAllowed(change),
  )
  const departures = extra.map(({ address, action }) => ({
    address,
    facts: [`The new plan would ${action} it, ${why}.`],
  }))
  await haltOnDepartures(run, departures)
}

/** For Terragrunt's retry of a unit whose first plan had these changes. */
export function asRetry(run: StackRun, changes: readonly PlannedChange[]): StackRun {
  const left = changes.filter(({ done }) => !done)
  const checkPlan = (saved: SavedPlan) =>
    holdTo(run, saved, left, 'which is not among the changes that the first try left undone')
  return { ...run, checkPlan }
}

/**
 * For a unit that is planned again in place of its reviewed plan `first`. Undefined if that plan is
 * encrypted, is from an older release, or was made with `-destroy`, `-refresh-only` or `-replace`.
 */
export async function asLaterStage(
  run: StackRun,
  first: SavedPlan,
  reviewed: ReviewedUnit,
  now: UnitBasis,
): Promise<StackRun | undefined> {
  const then = await first.archive()
  if (then?.mode !== 'normal' || then.replacements.length > 0 || !reviewed.source) return undefined
  const changed = changedInputs(reviewed, now)
  const mayChangeAny = changed.some((name) => /^extra_arguments$|\.tfvars(\.json)?$/.test(name))
  const fed = inputsFromDependencies(now.files)
  const mayChange = (name: string) =>
    mayChangeAny || (changed.includes(`var.${name}`) && (fed?.includes(name) ?? true))
  const written = (modules: ModuleFiles): ModuleFiles => {
    const own = (modules.get('') ?? []).filter(({ file }) => !now.generated.includes(file))
    return new Map(modules).set('', own)
  }
  const checkPlan = async (saved: SavedPlan) => {
    const next = await saved.archive()
    if (!next) return haltOnChangedConfiguration(run, ['The new plan is encrypted.'])
    const [was, is] = [then.location, next.location]
    const isSameState =
      was.type === is.type && was.workspace === is.workspace && !differingSettings(was, is)[0]
    const variables = union([...then.variables.keys()], [...next.variables.keys()])
      .filter((name) => !isDeepStrictEqual(then.variables.get(name), next.variables.get(name)))
      .filter((name) => !mayChange(name))
    await haltOnChangedConfiguration(run, [
      ...(reviewed.source === now.source
        ? []
        : [
            "The unit's Terragrunt configuration, a file that it reads, or a feature flag differs.",
          ]),
      ...(isSameState ? [] : ['The backend or the workspace differs.']),
      ...(isDeepStrictEqual(then.providerVersions, next.providerVersions)
        ? []
        : ["A provider's version differs."]),
      ...configurationDifferences(written(then.modules), written(next.modules)),
      ...variables.map(
        (name) =>
          `var.${name} differs from the reviewed plan, and the new value is not from a dependency.`,
      ),
    ])
    // Once state has been written, an update or a delete could undo a newer deploy.
    const { changes } = reviewed.listing
    const resumable = run.settings.stalePlan === 'resume' ? changes.filter(isCreate) : []
    await holdTo(run, saved, changes, 'which was not reviewed')
    if (await hasMoved(run, first))
      await holdTo(run, saved, resumable, 'and state has changed since the review')
  }
  return { ...run, settings: { ...run.settings, planFile: undefined }, checkPlan }
}

const isCreate = ({ action }: PlannedChange) => action === 'create'
