// A unit is planned with its dependencies' outputs of that moment, and applying them may change those.
// This records what a unit was planned with, and tells whether its reviewed plan is outdated.
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { difference, union } from 'es-toolkit/array'
import { haltOnFinding } from '../engine/failures/halt.js'
import type { StackRun } from '../engine/stack-run.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { refuse } from '../policy/model.js'
import { sha256 } from '../support/digest.js'
import { stringifyJson } from '../support/json.js'
import { listSome } from '../support/text.js'
import { valuesOf, type Flag } from '../terraform/arguments/flags.js'
import type { TerragruntFacts } from './facts.js'
import { givenTo, type DependencyUse } from './mocks.js'
import type { ReviewedUnit } from './plans.js'
import { digestOfSource, regularFileText } from './source.js'

const SOURCE = /\.(tf|tofu|tfvars)(\.json)?$/
/** Terragrunt writes a hidden one for inputs that are null. */
const VAR_FILE = /^[^.].*\.tfvars(\.json)?$/

/** The inputs and files that Terragrunt gives a unit in this run. */
export interface UnitBasis extends DependencyUse {
  /** By name, a digest of each variable, file and argument list that could hold a dependency's output. */
  inputs: Record<string, string>
  /** By dependency, a digest of its outputs. */
  outputs: Record<string, string>
  generated: string[]
  /**
   * A digest of the files that people have written for it, and of the feature flags. Only a run
   * with a plan file needs it.
   */
  source?: string
  /** Its Terragrunt configuration, with includes. */
  files: string[]
}

/** Terragrunt passes all inputs to the module, so only those count that it declares as variables. */
export async function basisOf(
  { stack, runtime: { env }, settings: { directory, planFile } }: StackRun,
  facts: TerragruntFacts,
  features: readonly string[],
  unit: string,
  extra: readonly Flag[],
): Promise<UnitBasis> {
  const configuration = await stack.sources.configuration()
  const variables = configuration
    .module([])
    .blocks('variable', [])
    .flatMap(({ labels }) => labels)
    .filter((name) => !configuration.isEphemeral(name))
  const pathOf = (name: string) => path.resolve(directory, name)
  const read = (name: string) => regularFileText(pathOf(name))
  const generated = facts.generatedFor(unit, directory)
  const files = [...readdirSync(directory).filter((name) => SOURCE.test(name)), ...generated]
  const given = [...valuesOf(extra, 'var'), ...valuesOf(extra, 'var-file').map(read)]
  const digests = new Map<string, string>()
  for (const name of variables) digests.set(`var.${name}`, sha256(env[`TF_VAR_${name}`] ?? ''))
  for (const name of files) digests.set(name, sha256(read(name)))
  const inputs = { ...Object.fromEntries(digests), extra_arguments: sha256(given.join('\0')) }
  const known = await givenTo(facts, unit)
  const outputs = known.targets.map(
    (target) => [target, sha256(stringifyJson(facts.outputs.get(target) ?? {}))] as const,
  )
  const varFiles = difference(
    [...files.filter((name) => VAR_FILE.test(name)), ...valuesOf(extra, 'var-file')].map(pathOf),
    generated.map(pathOf),
  )
  const own = facts.filesOf(unit)
  const source = planFile && digestOfSource(own, [...varFiles.map(regularFileText), ...features])
  return { ...known, inputs, outputs: Object.fromEntries(outputs), generated, source, files: own }
}

export function changedInputs({ inputs }: ReviewedUnit, { inputs: now }: UnitBasis): string[] {
  return Object.keys(inputs).filter((name) => name in now && now[name] !== inputs[name])
}

export interface Outdated {
  rule: 'mock-outputs' | 'outdated-inputs'
  cause: string
  /** The unit now gets real, current outputs, so a new plan would be right. */
  canPlanAgain: boolean
}

/**
 * Why a reviewed plan's values no longer match its dependencies' outputs; undefined if they match.
 * `early` lists the units whose outputs Terragrunt read and cached before this apply changed them.
 */
export function whyOutdated(
  reviewed: ReviewedUnit,
  now: UnitBasis,
  early: readonly string[],
): Outdated | undefined {
  const { mockedBy, awaits, outputs, listing } = reviewed
  const tooSoon = listSome([...awaits, ...mockedBy].filter((unit) => early.includes(unit)))
  const canPlanAgain = now.mockedBy.length === 0 && !tooSoon
  if (mockedBy.length > 0) {
    const cause = `It was planned with the mock outputs of ${listSome(mockedBy)}.`
    return { rule: 'mock-outputs', cause, canPlanAgain }
  }
  if (tooSoon) {
    const cause = `This apply changes the outputs of ${tooSoon}, but Terragrunt read them earlier and still gives this unit the old values.`
    return { rule: 'outdated-inputs', cause, canPlanAgain }
  }
  // Outputs that another run has changed matter only if this plan has changes, which could undo that run's.
  const differs = (unit: string) => outputs !== undefined && outputs[unit] !== now.outputs[unit]
  const others = listing.hasChanges ? now.targets.filter(differs) : []
  const causes = listSome(union(awaits, others))
  const changed = listSome(changedInputs(reviewed, now))
  if (!causes || !changed) return undefined
  const cause = `The outputs of ${causes} have changed since this unit was planned, and so has ${changed}.`
  return { rule: 'outdated-inputs', cause, canPlanAgain }
}

export function haltAsOutdated(run: StackRun, { rule, cause }: Outdated): Promise<never> {
  const finding = { class: 'stale-plan', phase: 'apply', rule, reason: cause } as const
  const isDestroy = run.settings.command === 'destroy'
  const nextStep = advice(isDestroy ? 'destroy-without-plan' : 'plan-after-dependencies')
  return haltOnFinding(run, finding, refuse(reason('unit-inputs-outdated'), nextStep))
}
