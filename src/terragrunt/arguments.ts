// Builds Terragrunt's arguments and environment, and checks the inputs against the units.
import { findKey } from 'es-toolkit/object'
import { input, type InputName } from '../messages/inputs.js'
import type { Run } from '../runtime/runtime.js'
import { matches } from '../settings/adopt.js'
import { relativePath, type Settings } from '../settings/settings.js'
import { flagName, splitFlag } from '../settings/terragrunt.js'
import { UserError } from '../support/errors.js'
import { nearestTo } from '../support/nearest.js'
import { listSome } from '../support/text.js'
import { isOn, valuesOf } from '../terraform/arguments/flags.js'
import type { Plans } from './plans.js'

/**
 * Terraform rejects this flag, so a unit that bypasses the launcher applies nothing. It is passed in
 * the environment, because a configuration can copy the arguments into state.
 */
export const GUARD = '-tf-recover-unit'
export const GUARDED = ['plan', 'apply', 'destroy']

/** These variables would override our flags, hide the log, or make a unit's call look like a hook's. */
const RESERVED =
  /^(TG|TERRAGRUNT)_(LOG_(FORMAT|CUSTOM_FORMAT|DISABLE)|TF_FORWARD_STDOUT|OUT_DIR|REPORT_(FILE|FORMAT)|WORKING_DIR|NO_AUTO_APPROVE|ALL|GRAPH|CTX_HOOK_NAME)$/

export function environmentOf(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => !RESERVED.test(name)))
  for (const name of GUARDED.map(variableOf)) own[name] = `${env[name] ?? ''} ${GUARD}`
  return { ...own, TG_NO_TIPS: 'true', TG_SUMMARY_DISABLE: 'true' }
}

export function withoutGuard(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const own = GUARDED.map(variableOf).map(
    (name) => [name, env[name]?.replaceAll(` ${GUARD}`, '') || undefined] as const,
  )
  return { ...env, ...Object.fromEntries(own) }
}

const variableOf = (command: string) => `TF_CLI_ARGS_${command}`

/** Terragrunt must be told of a destroy, so that it reverses the order and honours `prevent_destroy`. */
export function unitCommandOf({ command, planArgs }: Settings, reviewed?: Plans) {
  const destroys = command === 'destroy' || isOn(planArgs, 'destroy') || reviewed?.destroys === true
  const own = command === 'plan' ? 'plan' : destroys ? 'destroy' : 'apply'
  return { command: own, destroys } as const
}

export function terragruntArguments(
  settings: Settings,
  given: readonly string[],
  reviewed: Plans | undefined,
  reportFile: string,
): string[] {
  const { command, destroys } = unitCommandOf(settings, reviewed)
  const names = given.map(flagName)
  const switches = ['non-interactive', 'no-color', ...(settings.init ? [] : ['no-auto-init'])]
  return [
    ...['run', '--all', '--log-format=json', '--log-level=debug', `--report-file=${reportFile}`],
    ...switches.flatMap((name) => (names.includes(name) ? [] : `--${name}`)),
    ...given,
    ...(names.some((name) => name.startsWith('filter')) ? [] : filtersOf(reviewed)),
    ...['--', command, ...(command === 'plan' && destroys ? ['-destroy'] : [])],
  ]
}

/** Selects the reviewed units, so that no other's hooks run. Empty if a name could be read as a pattern. */
function filtersOf(reviewed: Plans | undefined): string[] {
  const names = reviewed?.units.map(({ name }) => name) ?? []
  const arePlain = names.every((name) => /^[\w./-]+$/.test(name) && !/^\.\.?(\/|$)/.test(name))
  return arePlain ? names.map((name) => `--filter=./${name}`) : []
}

/** The feature flags that Terragrunt is given, each as `NAME=VALUE`. */
export function featuresOf({ settings, runtime }: Run): string[] {
  const given = splitFlag(settings.terragruntArgs, 'feature').values
  return [runtime.env.TG_FEATURE ?? '', ...given].flatMap((one) => one.split(','))
}

export function checkReviewed(settings: Settings, reviewed: Plans): void {
  const { planFile = '', root, directory } = settings
  const here = relativePath(root, directory)
  if (reviewed.workingDirectory !== here) {
    throw new UserError(
      `${planFile} was planned in ${reviewed.workingDirectory}, and ${input('working-directory')} is ${here}. Nothing was applied. Use the same directory as the plan.`,
    )
  }
  if (unitCommandOf(settings).destroys && !reviewed.destroys) {
    throw new UserError(
      `${planFile} is not a destroy plan. Make one with ${input('plan-args', '-destroy')}, or use ${input('command', 'apply')}.`,
    )
  }
}

/** These inputs name resources by address, and several units may have the same address. */
export function requireOneUnit(settings: Settings, selected: readonly string[]): void {
  const given = {
    replace: settings.replace.length + valuesOf(settings.planArgs, 'replace').length > 0,
    targets: settings.targets.length + valuesOf(settings.planArgs, 'target').length > 0,
    taint: settings.taint.length > 0,
    'replace-from': settings.replaceFrom !== undefined,
  }
  const single = findKey(given, Boolean)
  if (single) requireOne(single, selected)
}

export function requireOne(given: InputName, units: readonly string[]): string {
  const [name = 'UNIT'] = units
  if (units.length === 1) return name
  throw new UserError(
    `${input(given)} is for one unit, and there are ${units.length}. Select that one alone, as with ` +
      `${input('terragrunt-args', `--filter ${name === '.' ? name : `./${name}`}`)}.`,
  )
}

/** Checks that each directory in `adopt`, `keep`, `protect` and `assume-absent` is a unit. */
export function checkLines({ settings, ledger }: Run, units: () => string[]): void {
  for (const { directory } of [
    ...settings.adopt,
    ...settings.keep,
    ...settings.protect,
    ...settings.assumeAbsent,
  ]) {
    if (directory === undefined || units().some((name) => matches(directory, name))) continue
    const nearest = nearestTo(directory, units())
    throw new UserError(
      `A line of ${input('adopt')}, ${input('keep')}, ${input('protect')} or ${input('assume-absent')} names ${directory}, which is no unit under ${input('working-directory')}. ` +
        (nearest ? `Did you mean ${nearest}?` : `The units are: ${listSome(units(), 20)}.`),
    )
  }
  const bare = settings.adopt.flatMap(({ directory, pattern }) => (directory ? [] : pattern))
  if (bare.length > 0 && units().length > 1) {
    ledger.notice(
      'warning',
      `${input('adopt')} lets every unit take over ${listSome(bare)}. To name one, write DIRECTORY:ADDRESS.`,
    )
  }
}
