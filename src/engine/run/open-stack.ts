// Opens a directory as a `RealStack`: finds the engine, and reads the inputs that it is given.
import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { input, type InputName } from '../../messages/inputs.js'
import type { Run } from '../../runtime/runtime.js'
import type { Settings } from '../../settings/settings.js'
import { asShellNamesIt, isSameDirectory } from '../../support/directory.js'
import { UserError } from '../../support/errors.js'
import {
  flagsOf,
  isLockless,
  sortFlags,
  type PlanArguments,
} from '../../terraform/arguments/arguments.js'
import { flagsNamed, lastValue, withoutCliArgs } from '../../terraform/arguments/flags.js'
import { withLastingFiles } from '../../terraform/arguments/read-once.js'
import { Cli } from '../../terraform/cli/cli.js'
import { findTool, supportLimits, type Tool } from '../../terraform/cli/tool.js'
import { readSources } from '../../terraform/hcl/module.js'
import { RealStack } from '../../terraform/real-stack.js'

/** Finds the engine and checks the paths among the inputs. */
export async function openChecked(run: Run, finding?: Promise<Tool>): Promise<RealStack> {
  const { settings, ledger } = run
  // Terraform resolves `..` from a symbolic link's target, so use the real path.
  const directory = realpathSync(settings.directory)
  const tool = await (finding ?? findTool(settings.tool, settings.root, run.runtime.env))
  ledger.append({ type: 'engine-found', engine: { name: tool.name, version: tool.version } })
  for (const limit of supportLimits(tool)) ledger.notice('warning', limit)
  checkPaths({ ...settings, directory }, tool.name)
  return openStack(run, tool, await readArguments(run, directory))
}

/** Opens the stack with no checks, so that it also works for any `init` in any directory. */
export function openStack(run: Run, tool: Tool, args: PlanArguments): RealStack {
  const { settings, ledger } = run
  const { env, scratch, cancel, cutOff, forceStop, log } = run.runtime
  const directory = realpathSync(settings.directory)
  // `TF_CLI_ARGS` would also reach `show` and `state`, and would repeat a `-replace` in retries.
  const own = { ...withoutCliArgs(env, 'init'), PWD: workingDirectoryOf(settings, env) }
  const signals = { cancel, cutOff, forceStop }
  const onProcess = ledger.append.bind(ledger)
  const cli = new Cli({ tool, directory, env: own, scratch, onProcess, ...signals })
  const takesNoLock = settings.command === 'plan' && isLockless(args.locking)
  return new RealStack(cli, args, (event) => log.output(event), takesNoLock)
}

async function readArguments(run: Run, directory: string): Promise<PlanArguments> {
  const { settings, ledger } = run
  const { env, scratch, cancel } = run.runtime
  const { planFile, parallelism } = settings
  const flags = [
    ...flagsNamed('var-file', settings.varFiles),
    ...flagsNamed('var', settings.vars),
    ...flagsNamed('target', settings.targets),
    ...flagsNamed('replace', settings.replace),
    ...flagsNamed('parallelism', parallelism === undefined ? [] : [String(parallelism)]),
    ...settings.planArgs,
  ]
  const command = settings.command === 'run' ? 'apply' : settings.command
  const request = { command, flags, isReviewed: planFile !== undefined }
  const all = flagsOf(request, env, (text) => ledger.notice('warning', text))
  const ofInit = [...flagsNamed('backend-config', settings.backendConfig), ...settings.initArgs]
  const lasting = await withLastingFiles([...all, ...ofInit], { directory, scratch, cancel })
  return sortFlags(lasting.slice(0, all.length), lasting.slice(all.length))
}

/** What `PWD` would be after `cd`. Terraform takes `path.cwd` from it, symbolic links and all. */
function workingDirectoryOf(settings: Settings, env: NodeJS.ProcessEnv): string {
  const { root, directory, workingDirectory } = settings
  const named = path.resolve(asShellNamesIt(root, env), workingDirectory)
  return asShellNamesIt(isSameDirectory(named, directory) ? named : directory, env)
}

function checkPaths(settings: Settings, engine: 'terraform' | 'tofu'): void {
  const { root, directory, workingDirectory, kubeconfig } = settings
  const missing = (name: InputName, base: string, files: string[]) =>
    files
      .filter((file) => !existsSync(path.resolve(base, file)))
      .map(
        (file) => `${input(name)} names ${file}, but there is no file ${path.resolve(base, file)}.`,
      )
  const backendFiles = settings.backendConfig.filter((setting) => !setting.includes('='))
  const problems = [
    ...missing('var-files', directory, settings.varFiles),
    ...missing('backend-config', directory, backendFiles),
    ...missing('kubeconfig', root, kubeconfig === undefined ? [] : [kubeconfig]),
  ]
  const isFetched = lastValue(settings.initArgs, 'from-module') !== undefined
  if (readSources(directory, engine).length === 0 && !isFetched) {
    problems.push(
      `${input('working-directory')} is ${workingDirectory}, which has no Terraform files.`,
    )
  }
  if (problems.length > 0) throw new UserError(problems.join('\n'))
}
