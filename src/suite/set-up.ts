// Puts shims in place of the engines, for a command that calls them.
import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Run } from '../runtime/runtime.js'
import { isTerragrunt } from '../settings/terragrunt.js'
import { UserError } from '../support/errors.js'
import { findExecutable, findTool, isAtLeast } from '../terraform/cli/tool.js'
import { Exchange } from './shim/exchange.js'
import { installShims } from './shim/install.js'

/** `program` is the shim's entry point, and `engines` has the real executables by name. */
export function setUpShims(run: Run, program: string, engines: ReadonlyMap<string, string>) {
  const { settings, runtime } = run
  const { root, kubeconfig, command } = settings
  if (process.platform === 'win32') {
    const what = command === 'run' ? '"command: run"' : '"tool: terragrunt"'
    throw new UserError(`${what} needs a POSIX shell and signals: use Linux or macOS.`)
  }
  if (kubeconfig !== undefined && !existsSync(path.resolve(root, kubeconfig))) {
    const file = path.resolve(root, kubeconfig)
    throw new UserError(`"kubeconfig" names ${kubeconfig}, but there is no file ${file}.`)
  }
  const exchange = new Exchange(runtime.scratch.file('shims'))
  exchange.open(settings, runtime.env.TF_WORKSPACE)
  const shims = installShims(exchange.directory, program, engines, command !== 'run')
  const PATH = [shims.directory, runtime.env.PATH].filter(Boolean).join(path.delimiter)
  return { exchange, shims, PATH }
}

/** By name. One that is not installed gets no shim, since callers choose by what is there. */
export function enginesOnPath({ settings, runtime }: Run): Map<string, string> {
  const engines = new Map<string, string>()
  for (const name of ['terraform', 'tofu']) {
    try {
      engines.set(name, findExecutable(name, settings.root, runtime.env))
    } catch {
      // The other may be enough.
    }
  }
  return engines
}

/** Those on `PATH`, and the one that `tool` names. */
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
  const rerunsOnly = 'Nothing can be recovered in place, but a flake in the output is still rerun.'
  if (engines.size === 0) {
    ledger.notice('info', `There is no terraform or tofu on PATH. ${rerunsOnly}`)
  } else if (tool && !isAtLeast(tool, '1.0.0')) {
    ledger.notice('info', `Terraform ${tool.version} is older than 1.0. ${rerunsOnly}`)
  }
  return engines
}
