import { isDeepStrictEqual } from 'node:util'
import type { Module } from '../../../terraform/hcl/module.js'
import { readTerms } from '../../../terraform/hcl/terms.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { StackRun } from '../../stack-run.js'

/**
 * Reads a plan's variables from its file, or gives undefined if that is not enough. The file omits
 * variables left at their defaults, so each of those must have the same default here.
 */
export async function variablesIn({ stack }: StackRun, archive: PlanArchive) {
  if (!archive.hasExactVariables) return undefined
  const configuration = await stack.sources.configuration()
  const now = configuration.module([])
  const then = now.withSources(archive.modules.get('') ?? [])
  const isUnchanged = (name: string) =>
    archive.variables.has(name) ||
    (configuration.assignmentsOf(name).every(({ source }) => source === 'default') &&
      isDeepStrictEqual(defaultOf(then, name), defaultOf(now, name)))
  const isWhole = then.namesOf('variable').every(isUnchanged)
  return isWhole ? Object.fromEntries(archive.variables) : undefined
}

/** A variable's default expression, without comments or layout. */
export function defaultOf(root: Module, variable: string) {
  return readTerms(root.block('variable', variable)?.attributes.get('default') ?? '')
}
