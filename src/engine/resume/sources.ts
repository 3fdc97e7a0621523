// Other merges may have changed the configuration, but not what the open changes rest on.
import { blockDifferences } from '../../terraform/hcl/differences.js'
import { Reach } from '../../terraform/hcl/reach.js'
import type { PlanArchive } from '../../terraform/plan/archive.js'
import { isChange, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import { parseState } from '../../terraform/state/state.js'
import { haltOnChangedConfiguration } from '../contract/stale.js'
import type { PlannedRun, StackRun } from '../stack-run.js'

/** How the blocks and the providers of these changes differ from the reviewed ones, in words. */
export async function differencesUnder(
  { stack }: StackRun,
  archive: PlanArchive,
  changes: readonly ResourceChange[],
): Promise<string[]> {
  if (changes.length === 0) return []
  const reach = new Reach(await stack.sources.configuration())
  for (const change of changes) reach.addResource(change.address, change)
  const blocks = blockDifferences(archive.modules, await stack.sources.filesNow())
  const versions = await stack.providerVersions()
  const upgrades = [...new Set(changes.map(({ provider }) => provider))].flatMap((provider) => {
    const [then, now] = [archive.providerVersions.get(provider), versions[provider]]
    return then === now
      ? []
      : `The provider ${provider} was ${then ?? 'absent'}, and is ${now ?? 'absent'}.`
  })
  return [...blocks.filter((one) => reach.includes(one)).map(({ text }) => text), ...upgrades]
}

/** The root variables that a plan's changes rest on: all, then those whose effect it does not show. */
export async function variablesUnder({ stack }: StackRun, plan: Plan): Promise<Set<string>[]> {
  const configuration = await stack.sources.configuration()
  const [all, unshown] = [new Reach(configuration), new Reach(configuration)]
  for (const change of plan.changes.filter((one) => isChange(one) && one.mode === 'managed')) {
    all.addResource(change.address)
    unshown.addResource(change.address, change)
  }
  return [all.variables, unshown.variables]
}

/**
 * Terraform applies a plan that is not stale as it was made, even if a later merge has reverted it:
 * a try that failed and a revert may both leave state as it was.
 */
export async function haltIfReverted(run: PlannedRun): Promise<void> {
  const { stack, first } = run
  const archive = await first.archive()
  const blocks = archive ? blockDifferences(archive.modules, await stack.sources.filesNow()) : []
  if (blocks.length === 0) return
  const reach = new Reach(await stack.sources.configuration())
  for (const { address, mode } of (await first.details()).changes.filter(isChange)) {
    if (mode === 'managed') reach.addResource(address)
  }
  const facts = blocks.filter((one) => reach.includes(one)).map(({ text }) => text)
  if (facts.length === 0) return
  const [then, now] = [parseState((await first.priorState()) ?? ''), await stack.state.read()]
  // A stale plan is judged by a new one, which tells more.
  if (then.serial === now.serial)
    throw haltOnChangedConfiguration(run, facts, 'Applying the plan would ignore that')
}
