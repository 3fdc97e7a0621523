// A revert may change only a variable's value, so this compares values with the plan's. The apply
// step need not repeat the plan step's variables, so a missing value is not a revert.
import { isDeepStrictEqual } from 'node:util'
import { term } from '../../../messages/inputs.js'
import { UserError } from '../../../support/errors.js'
import { childrenOf, isList, isRecord, stringifyJson } from '../../../support/json.js'
import { once } from '../../../support/lazy.js'
import { listSome } from '../../../support/text.js'
import type { Configuration } from '../../../terraform/hcl/configuration.js'
import { spell } from '../../../terraform/hcl/json-syntax.js'
import { VARIABLE_SOURCES, type Assignment } from '../../../terraform/hcl/variables.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { PlannedRun } from '../../stack-run.js'
import { originsOf, type Origins } from '../plan/origins.js'
import { defaultOf, variablesIn } from '../plan/reviewed-variables.js'

/**
 * The variables that this checkout and step set differently from the plan. With `isStrict`, a
 * default counts too if the plan file does not say where its own value came from.
 */
export async function otherValues(run: PlannedRun, archive: PlanArchive, isStrict: boolean) {
  const { stack, settings, runtime } = run
  const planned = (await variablesIn(run, archive)) ?? (await run.first.details()).variables
  const configuration = await stack.sources.configuration()
  const { variables: origins } = originsOf(archive)
  const now = configuration.module([])
  const then = once(() => now.withSources(archive.modules.get('') ?? []))

  const expressions = Object.entries(planned).flatMap(([name, value]): [string, string][] => {
    if (now.blocks('variable', [name]).length === 0 || configuration.isEphemeral(name)) return []
    const origin = origins[name]
    // Terragrunt passes a unit's inputs to every command, so a missing input has been removed.
    const given = givenNow(configuration, name, origin, settings.stack !== undefined)
    const wasSet = archive.variables.has(name)
    const hasSameDefault = isDeepStrictEqual(defaultOf(then(), name), defaultOf(now, name))
    const isExcused = hasSameDefault && (!wasSet || (!origin && !isStrict))
    if (!given || (given.source === 'default' && isExcused)) return []
    return given.expression === spell(value) ? [] : [[name, given.expression]]
  })
  if (expressions.length === 0) return {}
  const values = await stack.sources.constants(new Map(expressions), runtime.cancel).catch(() => {
    runtime.cancel.throwIfAborted()
    const names = listSome(expressions.map(([name]) => `var.${name}`))
    throw new UserError(
      `The values that this ${term('step')} gives ${names} cannot be read, so a revert cannot be ruled out. ` +
        'Nothing was applied. Correct them, and run again.',
    )
  })
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => !isSameValue(value, planned[name])),
  )
}

/** The assignment that sets the variable now. Undefined if the plan's value should stand. */
function givenNow(
  configuration: Configuration,
  name: string,
  origin: Origins['variables'][string] | undefined,
  isEnvironmentWhole: boolean,
): Assignment | undefined {
  const winner = configuration.assignmentsOf(name).at(-1)
  const rank = (one: Pick<Assignment, 'source'> | undefined) =>
    one ? VARIABLE_SOURCES.indexOf(one.source) : -1
  if (!origin || winner?.source === 'flag') return winner
  if (origin.file !== undefined) {
    // Read the plan's variable file from the checkout, even if this step does not pass it.
    const inFile = configuration.assignmentsIn(origin.file)
    const isNamed = configuration.namesVariableFile(origin.file)
    if (inFile) return (isNamed ? undefined : inFile.get(name)) ?? winner
  }
  const isOfCheckout =
    origin.source === 'automatic-file' || (origin.source === 'environment' && isEnvironmentWhole)
  return isOfCheckout || rank(winner) >= rank(origin) ? winner : undefined
}

/** Compares scalars as strings, since `2` in a file is `"2"` on a command line. */
function isSameValue(a: unknown, b: unknown): boolean {
  const plain = (value: unknown): unknown => {
    if (isList(value)) return value.map(plain)
    if (!isRecord(value))
      return typeof value === 'string' || value == null ? value : stringifyJson(value)
    return Object.fromEntries(childrenOf(value).map(([key, member]) => [key, plain(member)]))
  }
  return isDeepStrictEqual(plain(a), plain(b))
}
