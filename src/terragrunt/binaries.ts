// Terragrunt picks each unit's engine. But under `run --all`, 1.0 checks the version of a unit's
// `terraform_binary` and then calls the default engine, so the wrong one would write that unit's state.
import { realpathSync } from 'node:fs'
import path from 'node:path'
import { input } from '../messages/inputs.js'
import type { Run } from '../runtime/runtime.js'
import { splitFlag } from '../settings/terragrunt.js'
import { enginesOnPath } from '../suite/install.js'
import type { CallRequest } from '../suite/shim/request.js'
import { unlessThrown, UserError } from '../support/errors.js'
import { findExecutable } from '../terraform/cli/tool.js'
import type { TerragruntFacts } from './facts.js'

/** The engines that get a launcher. `chosen` is the one that `--tf-path` names for all units. */
export function enginesFor(run: Run) {
  const { settings, runtime } = run
  const engines = enginesOnPath(run)
  const { rest: args, values } = splitFlag(settings.terragruntArgs, 'tf-path')
  const given = values.at(-1) ?? runtime.env.TG_TF_PATH
  if (given) {
    const chosen = path.basename(given)
    return {
      engines: engines.set(chosen, find(given, settings.directory, runtime.env)),
      args,
      chosen,
    }
  }
  // This throws the error that says how to install an engine.
  if (engines.size === 0) findExecutable('auto', settings.root, runtime.env)
  return { engines, args, chosen: undefined }
}

/** The executable for a unit's call. If all units have the same `terraform_binary`, that is used. */
export function engineFor(
  facts: TerragruntFacts,
  { file, env, exchange, place }: CallRequest,
): string {
  const wanted = place && facts.engineOf(place.name)
  if (!wanted || wanted.startsWith(exchange)) return file
  const declared = find(wanted, place.home, env)
  if (realpathSync(declared) === realpathSync(file)) return file
  const others = (facts.queue ?? []).filter(({ isExcluded }) => !isExcluded)
  if (others.every(({ name }) => facts.engineOf(name) === wanted)) return declared
  throw new UserError(
    `This unit's terraform_binary is ${path.basename(declared)}, but Terragrunt called ${path.basename(file)}. ` +
      'Nothing was applied to it. Give the units of each engine a step of their own, with ' +
      `--filter and --tf-path in ${input('terragrunt-args')}.`,
  )
}

function find(name: string, directory: string, env: NodeJS.ProcessEnv): string {
  const file = unlessThrown(() => findExecutable(name, directory, env))
  if (file) return file
  throw new UserError(`Terragrunt is set to use ${name}, but there is no such executable.`)
}
