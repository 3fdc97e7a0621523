// Terragrunt reads a unit's outputs for those that depend on it, once for the whole run.
import { handedSecrets } from '../suite/exchange/notes.js'
import { ask, passThrough, type Request } from '../suite/shim/pass-through.js'
import { messageOf, UserError } from '../support/errors.js'
import { childrenOf, scalarsOf, tryParseJson, valueAt } from '../support/json.js'
import type { Exit } from '../terraform/cli/process.js'
import { bases, earlyReads, unitOrders } from './orders.js'

/** Serves an `output` call, whether or not the run is one of units. */
export async function serveOutputs(request: Request): Promise<Exit> {
  const { exchange, directory } = request
  const { inputs, reviewed } = unitOrders(exchange).read()[0] ?? {}
  if (reviewed) {
    const { settingsFor } = await import('../suite/exchange/settings.js')
    const name = settingsFor(exchange, directory)?.stack.name ?? ''
    const isToCome = reviewed.some((unit) => unit.name === name) && !bases(exchange, name).isUsed
    if (isToCome) earlyReads(exchange, name).send(true)
  }
  // Terragrunt itself must not have the workspace: its `init` would create one that is misspelt.
  if (inputs?.workspace) await requireWorkspace(request, inputs.workspace)
  const workspace = inputs?.workspace && { TF_WORKSPACE: inputs.workspace }
  return passAndNoteSecrets({ ...request, env: { ...request.env, ...workspace } })
}

/** Reading the outputs of a workspace that is missing creates it. */
async function requireWorkspace(request: Request, name: string): Promise<void> {
  const listing = await ask(request, 'workspace', 'list').catch((error: unknown) => {
    throw new UserError(`The workspaces of a dependency cannot be listed: ${messageOf(error)}`)
  })
  if (listing.split('\n').some((line) => line.slice(2) === name)) return
  throw new UserError(`"workspace" is ${name}, which does not exist in a dependency.`)
}

async function passAndNoteSecrets(request: Request): Promise<Exit> {
  const chunks: Buffer[] = []
  const exit = await passThrough(request, { onStdout: (chunk) => chunks.push(chunk) })
  // A script hands one on by `-raw`, which does not say whether it is sensitive.
  const printed =
    exit === 0 && request.args.includes('-raw')
      ? await ask(request, 'output', '-json').catch(() => '')
      : Buffer.concat(chunks).toString()
  // A warning may stand before or after it.
  const outputs = childrenOf(tryParseJson(/^\{$[^]*^\}$/m.exec(printed)?.[0] ?? printed))
  const values = outputs.flatMap(([, output]) =>
    valueAt(output, 'sensitive') === true ? scalarsOf(valueAt(output, 'value')) : [],
  )
  if (values.length > 0) handedSecrets(request.exchange).send(values)
  return exit
}
