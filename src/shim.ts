import path from 'node:path'
import { chdirIn, readCall, subjectOf } from './suite/shim/call.js'
import { passThrough, type Request } from './suite/shim/pass-through.js'
import { endAs, writeTo } from './suite/shim/process.js'
import { note } from './suite/shim/notes.js'
import { awaitKilledCalls, readWorker, runWorker, signalsOf } from './suite/shim/worker.js'
import { UserError } from './support/errors.js'
import { hasOrders, UNIT_FLAG } from './terragrunt/orders.js'
import type { Exit } from './terraform/cli/process.js'

/** Stands in for `terraform` or `tofu` under a suite or Terragrunt. Its launcher gives the arguments. */
export async function main([exchange = '', ...words]: string[]): Promise<void> {
  const worker = readWorker(words[0])
  if (!worker) endAs(await runWorker(exchange, words))
  const [, file = '', ...args] = words
  const request = { exchange, file, args, env: process.env, ...signalsOf(worker) }
  await awaitKilledCalls(worker, request)
  const exit = await serve(request).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error
    writeTo('stderr', `tf-recover: ${error.message}\n`)
    return 1
  })
  endAs(exit)
}

/** The engine takes longer to load than many calls take to run, so it is loaded only for use. */
async function serve(request: Request): Promise<Exit> {
  if (request.args.includes(UNIT_FLAG)) return serveUnit(request)
  if (request.args[chdirIn(request.args) === undefined ? 0 : 1] === 'output') {
    return (await import('./terragrunt/outputs.js')).serveOutputs(request)
  }
  const call = readCall(request.args, request.env)
  // Any other call of a unit is a hook's, which its inputs and its report are not about.
  if (call.kind !== 'init' && hasOrders(request.exchange)) return passThrough(request)
  switch (call.kind) {
    case 'other':
      return passOn(request)
    case 'rebuild':
      note(request.exchange, 'rebuilds', path.resolve(call.chdir ?? '.'), call.addresses)
      return passOn(request)
    case 'apply': {
      const { applyInPlace } = await import('./suite/shim/apply.js')
      const { withFilesRead } = await import('./suite/shim/read-once.js')
      const read = await withFilesRead(request, call)
      return (await applyInPlace(read.request, read.call)) ?? passOn(read.request)
    }
    case 'init': {
      // Only the flag's name, since its value may be a secret.
      const given = call.flags.flatMap(({ name }) => (name === 'backend-config' ? name : []))
      note(request.exchange, 'backend', path.resolve(call.chdir ?? '.'), given)
      const attempt = async (more: string[] = []) => {
        const chunks: Buffer[] = []
        const exit = await passThrough(
          { ...request, args: [...request.args, ...more] },
          { onStderr: (chunk) => chunks.push(chunk) },
        )
        return { exit, stderr: Buffer.concat(chunks) }
      }
      let last = await attempt()
      if (last.exit !== 0) {
        const { retryInit } = await import('./suite/shim/init.js')
        last = await retryInit(request, call, last, attempt)
      }
      writeTo('stderr', last.stderr)
      return last.exit
    }
  }
}

async function passOn(request: Request): Promise<Exit> {
  const subject = subjectOf(request.args, request.env)
  if (!subject) return passThrough(request)
  return (await import('./suite/shim/capture-output.js')).overhear(request, subject)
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
