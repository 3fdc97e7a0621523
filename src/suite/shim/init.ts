// Recovers an `init` that has failed. Each try is the command as it was typed.
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { untilItPasses } from '../../engine/run/plan/retry.js'
import { findCaller, labelOf } from '../exchange/caller.js'
import { settingsFor } from '../exchange/settings.js'
import { ShimLog } from './log.js'
import { passHoldingErrors, type Held, type Request } from './pass-through.js'
import { writeTo } from './process.js'
import { runCall, sendReport } from './run-call.js'

/** Terraform gives it as an error, before those that it is about. */
const PREAMBLE = /^\w+ encountered problems during initiali[sz]ation/

/** Resolves to the last try. */
export async function retryInit(request: Request, first: Held): Promise<Held> {
  const { exchange, directory, call, env } = request
  const shared = settingsFor(exchange, directory)
  if (!shared || errorsIn(first).length === 0) return first
  const caller = findCaller(directory, env)
  const log = new ShimLog({ json: false, isPlain: true, flags: [] }, writeTo)
  const settings = { ...shared, initArgs: call.flags, isOfScript: true as const }
  let last = first
  const result = await runCall(request, settings, log, async (run) => {
    await untilItPasses(run, 'init', async () => {
      if (run.ledger.runsOf('init') > 1) {
        const cache = run.stack.pluginCache
        const args = [...request.args, ...cache.flags]
        last = await passHoldingErrors({ ...request, args, env: { ...env, ...cache.env } })
      }
      const errors = last.exit === 0 ? [] : errorsIn(last)
      if (last.exit !== 0 && errors.length === 0) {
        const summary = `The init command ended with ${last.exit}`
        errors.push({ severity: 'error', summary, detail: '' })
      }
      return { exit: last.exit, errors, withheld: [] }
    })
  })

  sendReport(request, settings, { ...result, caller })
  const label = labelOf(caller)
  if (label) log.info(label)
  return last
}

function errorsIn({ stderr }: Held): Diagnostic[] {
  const errors = readDiagnostics(stderr.toString()).filter(({ severity }) => severity === 'error')
  const causes = errors.filter(({ summary }) => !PREAMBLE.test(summary))
  return causes.length > 0 ? causes : errors
}
