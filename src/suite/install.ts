// Installs shims that stand in for `terraform` and `tofu` on a suite's PATH.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import path from 'node:path'
import { input } from '../messages/inputs.js'
import type { Run } from '../runtime/runtime.js'
import { isTerragrunt } from '../settings/terragrunt.js'
import { unlessThrown, UserError } from '../support/errors.js'
import { shellWord } from '../support/text.js'
import { findExecutable, findTool, isAtLeast } from '../terraform/cli/tool.js'
import { shareSettings } from './exchange/settings.js'
import { handOverLines } from './shim/launcher.js'
import { writeScript } from './shim/process.js'
import { bellIn, callsIn } from './shim/server.js'

/** Subcommands that are quick and leave state alone, so that nothing need guard them. */
const HARMLESS = "'' | version | show | validate | fmt | graph | providers | metadata"

export interface Shims {
  /** To go first on `PATH`. */
  directory: string
  /** A string in the command line of every running launcher, and of no other process. */
  mark: string
  exchange: string
}

/**
 * Writes a launcher for each engine, by name. `engines` has the real executables: they are found
 * beforehand, so a launcher can never find itself.
 */
export function installShims(run: Run, engines: ReadonlyMap<string, string>): Shims {
  const { settings, runtime } = run
  const { root, kubeconfig, command } = settings
  if (process.platform === 'win32') {
    const what = command === 'run' ? input('command', 'run') : input('tool', 'terragrunt')
    throw new UserError(`${what} needs a POSIX shell and signals: use Linux or macOS.`)
  }
  if (kubeconfig !== undefined && !existsSync(path.resolve(root, kubeconfig))) {
    const file = path.resolve(root, kubeconfig)
    throw new UserError(`${input('kubeconfig')} names ${kubeconfig}, but there is no file ${file}.`)
  }
  const exchange = runtime.scratch.file('shims')
  const directory = path.join(exchange, 'bin')
  mkdirSync(directory, { recursive: true })
  shareSettings(exchange, run)
  mkdirSync(callsIn(exchange))
  execFileSync('mkfifo', ['-m', '600', bellIn(exchange)])
  // With cleanup or Terragrunt the run must see every call, even with TF_RECOVER_SHIM=off.
  const mayBeOff = command === 'run' && !settings.cleanup
  for (const [name, file] of engines) {
    const real = `exec ${shellWord(file)} "$@"`
    writeScript(path.join(directory, name), [
      ...leavePath(directory),
      ...(mayBeOff ? [`[ "\${TF_RECOVER_SHIM-}" = off ] && ${real}`] : []),
      'for tf_recover_word; do',
      '  case $tf_recover_word in -*) tf_recover_word= ;; *) break ;; esac',
      'done',
      `case \${tf_recover_word-} in ${HARMLESS}) ${real} ;; esac`,
      ...(command === 'run' ? passPlainOutput(real) : []),
      ...handOverLines(callsIn(exchange), bellIn(exchange), file),
    ])
    // `findExecutable` prefers `NAME-bin`, so a tf-recover that the suite starts bypasses the shim.
    writeScript(path.join(directory, `${name}-bin`), [...leavePath(directory), real])
  }
  return { directory, mark: `${directory}/`, exchange }
}

/** `output` bypasses the run, except in a Terragrunt unit or with `-raw`, which pass values on. */
function passPlainOutput(real: string): string[] {
  return [
    `case $tf_recover_word$PWD in output*/.terragrunt-cache/*) ;; output/*)`,
    `  case " $* " in *' -raw '*) ;; *) ${real} ;; esac`,
    'esac',
  ]
}

/** Takes the shims off PATH, so a version manager or provisioner gets the real `terraform`. */
function leavePath(directory: string): string[] {
  const entry = shellWord(`:${directory}:`)
  return [
    'PATH=:$PATH:',
    `while [ "\${PATH#*${entry}}" != "$PATH" ]; do PATH=\${PATH%%${entry}*}:\${PATH#*${entry}}; done`,
    'PATH=${PATH#:}',
    'PATH=${PATH%:}',
  ]
}

/** The executables on PATH, by name. A missing one gets no shim: callers pick by what exists. */
export function enginesOnPath({ settings, runtime }: Run): Map<string, string> {
  const engines = new Map<string, string>()
  for (const name of ['terraform', 'tofu']) {
    // One of the two may be missing.
    const file = unlessThrown(() => findExecutable(name, settings.root, runtime.env))
    if (file) engines.set(name, file)
  }
  return engines
}

/** The executables on `PATH`, and the one that `tool` names. */
export async function findEngines(run: Run): Promise<Map<string, string>> {
  const { settings, ledger, runtime } = run
  const engines = enginesOnPath(run)
  const wanted = isTerragrunt(settings.tool) ? 'auto' : settings.tool
  const tool = await findTool(wanted, settings.root, runtime.env).catch((error: unknown) => {
    // A version manager may know what to run only in a stack's own directory.
    if (wanted !== 'auto') throw error
  })
  if (tool) {
    ledger.append({ type: 'engine-found', engine: { name: tool.name, version: tool.version } })
    if (wanted !== 'auto') engines.set(tool.name, tool.file)
  }
  const rerunsOnly =
    'No single Terraform command can be recovered, but the whole command is still run again after a temporary error.'
  if (engines.size === 0) {
    ledger.notice('info', `There is no terraform or tofu on PATH. ${rerunsOnly}`)
  } else if (tool && !isAtLeast(tool, '1.0.0')) {
    ledger.notice('info', `Terraform ${tool.version} is older than 1.0. ${rerunsOnly}`)
  }
  return engines
}
