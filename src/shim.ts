import path from 'node:path'
import { pickedBackends, rebuilds } from './suite/exchange/notes.js'
import { readCall } from './suite/shim/call.js'
import { passHoldingErrors, passThrough, type Request } from './suite/shim/pass-through.js'
import { endAs, writeTo } from './suite/shim/process.js'
import { awaitKilledCalls, parentIn, runWorker, trapWorkerSignals } from './suite/shim/worker.js'
import { UserError } from './support/errors.js'
import type { Exit } from './terraform/cli/process.js'
import { unitOrders, UNIT_FLAG } from './terragrunt/orders.js'

/** Stands in for `terraform` or `tofu` under a suite or Terragrunt. Its launcher gives the arguments. */
export async function main([exchange = '', ...words]: string[]): Promise<void> {
  const parent = parentIn(words[0])
  const [file = '', ...args] = words.slice(parent === undefined ? 0 : 1)
  const [cwd, env] = [process.cwd(), process.env]
  const call = readCall(args, env)
  const directory = path.resolve(cwd, call.chdir ?? '.')
  const given = { exchange, file, args, call, cwd, directory, env }
  if (parent === undefined) endAs(await runWorker(given))
  const request = { ...given, ...trapWorkerSignals(parent) }
  await awaitKilledCalls(request)
  const exit = await serve(request).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error
    writeTo('stderr', `tf-recover: ${error.message}\n`)
    return 1
  })
  endAs(exit)
}

/** The engine takes longer to load than many calls take to run, so it is loaded only for use. */
async function serve(request: Request): Promise<Exit> {
  const { exchange, directory, args, call } = request
  if (args.includes(UNIT_FLAG)) return serveUnit(request)
  if (call.kind === 'init') return serveInit(request)
  if (call.command === 'output') {
    return (await import('./terragrunt/outputs.js')).serveOutputs(request)
  }
  // Any other call of a unit is a hook's, which its inputs and its report are not about.
  if (unitOrders(exchange).isUsed) return passThrough(request)
  if (call.rebuilds.length > 0) rebuilds(exchange, directory).send(call.rebuilds)
  if (call.kind !== 'apply') return passOn(request)
  const { applyInPlace, withFilesRead } = await import('./suite/shim/apply.js')
  const read = await withFilesRead({ ...request, call })
  return (await applyInPlace(read)) ?? passOn(read)
}

async function serveInit(request: Request): Promise<Exit> {
  if (request.call.flags.some(({ name }) => name === 'backend-config')) {
    pickedBackends(request.exchange, request.directory).send(true)
  }
  let last = await passHoldingErrors(request)
  if (last.exit !== 0) last = await (await import('./suite/shim/init.js')).retryInit(request, last)
  writeTo('stderr', last.stderr)
  return last.exit
}

async function passOn(request: Request): Promise<Exit> {
  const { subject } = request.call
  if (!subject) return passThrough(request)
  return (await import('./suite/shim/capture-output.js')).captureOutput(request, subject)
}

async function serveUnit(request: Request): Promise<Exit> {
  const { TerminalLog } = await import('./report/log/terminal.js')
  const { runUnit } = await import('./terragrunt/unit.js')
  const screen = {
    write(text: string, onDelivered?: () => void) {
      writeTo('stdout', text)
      onDelivered?.()
    },
  }
  return runUnit(request, new TerminalLog(screen, screen, request.env))
}
