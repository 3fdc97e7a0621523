// Terragrunt reads a unit's outputs for those that depend on it, once for the whole run.
import { execFile } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { captureOutputs } from '../suite/shim/handed-secrets.js'
import type { Request } from '../suite/shim/pass-through.js'
import { messageOf, UserError } from '../support/errors.js'
import { withoutCliArgs } from '../terraform/cli/flags.js'
import type { Exit } from '../terraform/cli/process.js'
import { filesOf, readOrders } from './orders.js'

/** Serves an `output` call, whether or not the run is one of units. */
export async function serveOutputs(request: Request): Promise<Exit> {
  const { inputs, reviewed } = readOrders(request.exchange) ?? {}
  if (reviewed) {
    const { Exchange } = await import('../suite/shim/exchange.js')
    const name = new Exchange(request.exchange).settingsFor(process.cwd())?.stack.name ?? ''
    const { basis, readEarly } = filesOf(request.exchange, name)
    const isToCome = reviewed.some((unit) => unit.name === name) && !existsSync(basis)
    if (isToCome) writeFileSync(readEarly, '')
  }
  // Terragrunt itself must not have the workspace: its `init` would create one that is misspelt.
  if (inputs?.workspace) await requireWorkspace(request, inputs.workspace)
  const workspace = inputs?.workspace && { TF_WORKSPACE: inputs.workspace }
  return captureOutputs({ ...request, env: { ...request.env, ...workspace } })
}

/** Reading the outputs of a workspace that is missing creates it. */
async function requireWorkspace({ file, env }: Request, name: string): Promise<void> {
  const listing = promisify(execFile)(file, ['workspace', 'list'], { env: withoutCliArgs(env) })
  const { stdout } = await listing.catch((error: unknown) => {
    throw new UserError(`The workspaces of a dependency cannot be listed: ${messageOf(error)}`)
  })
  if (stdout.split('\n').some((line) => line.slice(2) === name)) return
  throw new UserError(`"workspace" is ${name}, which does not exist in a dependency.`)
}

/** Whether what Terragrunt gives of a unit's outputs is from before its apply. */
export function wasReadEarly(exchange: string, unit: string): boolean {
  return existsSync(filesOf(exchange, unit).readEarly)
}
