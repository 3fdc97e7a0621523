// When resuming, other merges may have changed the configuration, but not what open changes use.
import { uniq } from 'es-toolkit/array'
import { blockDifferences } from '../../../terraform/hcl/differences.js'
import { Reach } from '../../../terraform/hcl/reach.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import { isChange, type ResourceChange } from '../../../terraform/plan/plan.js'
import { haltOnChangedConfiguration } from '../../failures/departures.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'
import { compareFiles, READS_FILES } from '../plan/file-digests.js'
import { originsOf } from '../plan/origins.js'
import { otherValues } from './variables.js'

/**
 * Describes how the blocks, files and providers behind these changes differ from the reviewed ones.
 * With `isStale`, a file that cannot be compared counts as a difference.
 */
export async function differencesUnder(
  { stack, settings }: StackRun,
  archive: PlanArchive,
  changes: readonly ResourceChange[],
  isStale: boolean,
): Promise<string[]> {
  if (changes.length === 0) return []
  const configuration = await stack.sources.configuration()
  const reach = new Reach(configuration)
  for (const change of changes) reach.addResource(change.address, change)
  const blocks = blockDifferences(archive.modules, await stack.sources.filesNow())
  const files = compareFiles(configuration, settings.directory, changes, originsOf(archive).files)
  const versions = await stack.providerVersions()
  const upgrades = uniq(changes.map(({ provider }) => provider)).flatMap((provider) => {
    const then = archive.providerVersions.get(provider) ?? 'absent'
    const now = versions[provider] ?? 'absent'
    return then === now ? [] : `The provider ${provider} was ${then}, and is ${now}.`
  })
  return [
    ...blocks.filter((one) => reach.includes(one)).map(({ text }) => text),
    ...files.changed,
    ...(isStale ? files.unknown : []),
    ...upgrades,
  ]
}

/** Describes the `other` variables that affect these changes in a way that no plan shows. */
export async function unshownVariablesUnder(
  { stack }: StackRun,
  changes: readonly ResourceChange[],
  other: Record<string, unknown>,
): Promise<string[]> {
  const reach = new Reach(await stack.sources.configuration(), 'credentials')
  for (const change of changes) reach.addResource(change.address, change)
  return variablesIn(reach, other)
}

/**
 * Halts if a later merge has reverted the plan. Terraform would still apply it, since a failed try
 * and a revert may both leave state unchanged. Resolves to true if only a new plan can tell,
 * because a file with no digest decides which instances exist.
 */
export async function haltIfReverted(run: PlannedRun): Promise<boolean> {
  const { stack, first, settings } = run
  const archive = await first.archive()
  if (!archive) return false
  const configuration = await stack.sources.configuration()
  const blocks = blockDifferences(archive.modules, await stack.sources.filesNow())
  const other = await otherValues(run, archive, false)
  // Rule out a revert first if possible, since reading the plan costs a process.
  const isSame = blocks.length + Object.keys(other).length === 0
  if (isSame && !configuration.mentions(READS_FILES)) return false
  const plan = await first.details()
  const changes = plan.changes.filter((one) => isChange(one) && one.mode === 'managed')
  const reachOf = (skipped?: 'credentials') => {
    const reach = new Reach(configuration, skipped)
    for (const { address } of changes) reach.addResource(address)
    for (const { name, isChanged } of plan.outputs) if (isChanged) reach.addOutput(name)
    return reach
  }
  const filesBehind = (role: 'values' | 'instances') =>
    compareFiles(configuration, settings.directory, changes, originsOf(archive).files, role)
  const instances = filesBehind('instances')
  const whole = blocks.length > 0 ? reachOf() : undefined
  const facts = [
    ...blocks.filter((one) => whole?.includes(one)).map(({ text }) => text),
    ...(Object.keys(other).length > 0 ? variablesIn(reachOf('credentials'), other) : []),
    ...new Set([...filesBehind('values').changed, ...instances.changed]),
  ]
  if (facts.length + instances.unknown.length === 0) return false
  const [then, now] = [await first.priorState(), await stack.state.read()]
  // A stale plan is checked against a new plan instead, which shows more.
  if (then.serial !== now.serial) return false
  if (facts.length === 0) return then.lineage === now.lineage
  await haltOnChangedConfiguration(run, facts, 'configuration-reverted')
  return false
}

function variablesIn({ variables }: Reach, other: Record<string, unknown>): string[] {
  return Object.keys(other)
    .filter((name) => variables.has(name))
    .map((name) => `var.${name} has another value here than in the plan.`)
}
