// Terragrunt 1.0 passes over a unit's `terraform_binary` when it runs all units. The wrong engine
// would then write that unit's state.
import path from 'node:path'
import { mapAsync } from 'es-toolkit/array'
import { attempt } from 'es-toolkit/util'
import type { Run } from '../runtime/runtime.js'
import { takeFlag } from '../settings/terragrunt.js'
import { enginesOnPath } from '../suite/install.js'
import { UserError } from '../support/errors.js'
import { textAt } from '../support/json.js'
import { findExecutable } from '../terraform/cli/tool.js'
import type { Terragrunt, Unit } from './terragrunt.js'

const DECLARED = /^\s*terraform_binary\s*=\s*(?:"([^"$]+)"\s*$)?/m

/**
 * The engines to put shims in place of. One that is `chosen` is for every unit. `declared` has the
 * executable that each unit asks for, if they do not agree.
 */
export async function enginesFor(run: Run, terragrunt: Terragrunt, units: readonly Unit[]) {
  const { settings, runtime } = run
  const engines = enginesOnPath(run)
  const find = (name: string) => {
    const [, file] = attempt(() => findExecutable(name, settings.directory, runtime.env))
    if (file) return file
    throw new UserError(`Terragrunt is to use ${name}, but there is no such executable.`)
  }
  const [args, given = runtime.env.TG_TF_PATH] = takeFlag(settings.terragruntArgs, 'tf-path')
  const wishes = await mapAsync(given ? [] : units, async (unit) => {
    return [unit.name, await binaryOf(terragrunt, unit)] as const
  })
  const [first, ...others] = new Set(wishes.map(([, binary]) => binary))
  const wanted = given || (others.length === 0 ? first : undefined)
  if (wanted) {
    const chosen = path.basename(wanted)
    return { engines: engines.set(chosen, find(wanted)), args, chosen, declared: {} }
  }
  // For its error, which says how to install one.
  if (engines.size === 0) findExecutable('auto', settings.root, runtime.env)
  const declared = wishes.flatMap(([name, binary]) =>
    binary ? [[name, find(binary)] as const] : [],
  )
  return { engines, args, chosen: undefined, declared: Object.fromEntries(declared) }
}

async function binaryOf(terragrunt: Terragrunt, unit: Unit) {
  const [declaration, literal] = DECLARED.exec(terragrunt.sourceOf(unit)) ?? []
  if (declaration === undefined || literal !== undefined) return literal
  const rendered = await terragrunt.render(unit)
  if (rendered !== undefined) return textAt(rendered, 'terraform_binary') || undefined
  throw new UserError(
    `The terraform_binary of ${unit.name} cannot be worked out. Name the engine with --tf-path in "terragrunt-args".`,
  )
}
