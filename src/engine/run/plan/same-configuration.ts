import { isDeepStrictEqual } from 'node:util'
import { childrenOf, textAt, valueAt } from '../../../support/json.js'
import { configurationDifferences } from '../../../terraform/hcl/differences.js'
import type { Plan } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { haltOnChangedConfiguration } from '../../failures/departures.js'
import type { StackRun } from '../../stack-run.js'

/**
 * Halts unless the directory, and the `next` plan if there is one yet, have the configuration of
 * `first`. Provisioners, provider blocks and outputs take effect without showing in a change.
 */
export async function requireSameConfiguration(
  run: StackRun,
  first: SavedPlan,
  next?: SavedPlan,
): Promise<void> {
  const { sources } = run.stack
  const archive = await first.archive()
  const agreed = archive?.modules ?? (await sources.filesAtStart())
  const facts = configurationDifferences(agreed, await sources.filesNow())
  if (next) {
    const [before, after] = await Promise.all([first.details(), next.details()])
    // An encrypted plan's source cannot be read, so compare the configuration in its JSON.
    if (!archive && facts.length === 0) facts.push(...differences(outline(before), outline(after)))
    facts.push(...differences(variablesOf(before), variablesOf(after)))
  }
  await haltOnChangedConfiguration(run, facts)
}

type Parts = Map<string, unknown>

function differences(before: Parts, after: Parts): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)))
    .map((name) => `${name} differs.`)
}

function variablesOf({ variables }: Plan): Parts {
  return new Map(Object.entries(variables).map(([name, value]) => [`var.${name}`, value]))
}

/** The constants and references of each block. */
function outline({ configuration }: Plan): Parts {
  const named = (holder: unknown, key: string, prefix: string) =>
    childrenOf(valueAt(holder, key)).map(
      ([name, block]) => [`${prefix}${textAt(block, 'address') ?? name}`, block] as const,
    )
  const root = valueAt(configuration, 'root_module')
  return new Map([
    ...named(configuration, 'provider_config', 'provider '),
    ...named(root, 'resources', ''),
    ...named(root, 'outputs', 'output '),
    ...named(root, 'module_calls', 'module.'),
  ])
}
