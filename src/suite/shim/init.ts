// Recovers a failed `init`. Each try runs the command as the caller typed it.
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { untilItPasses } from '../../engine/run/plan/retry.js'
import { callLabelOf } from '../exchange/caller.js'
import { settingsFor } from '../exchange/settings.js'
import { ShimLog } from './log.js'
import { passThrough, type Passed } from './pass-through.js'
import { callerOf, type CallRequest } from './request.js'
import { leftRunOf, runCall } from './run-call.js'

/** Terraform prints this as an error of its own, before the real errors. */
const PREAMBLE = /^\w+ encountered problems during initiali[sz]ation/

/** Runs `init` with standard error held back, so that the caller never sees a recovered error. */
export async function serveInit(request: CallRequest): Promise<number> {
  const { call, directory, launcher, relay } = request
  if (call.flags.some(({ name }) => name === 'backend-config')) relay.pickedBackends.add(directory)
  let last = await passThrough(request, true)
  const mayRetry = !launcher.isInherited || leftRunOf(request) !== undefined
  if (last.exit !== 0 && mayRetry) last = await retryInit(request, last)
  launcher.write('stderr', last.stderr)
  return last.exit
}

/** Resolves to the last try. */
async function retryInit(request: CallRequest, first: Passed): Promise<Passed> {
  const { exchange, directory, call, env, launcher, relay, place } = request
  const shared = settingsFor(exchange, directory, place)
  if (!shared || errorsIn(first).length === 0) return first
  const caller = callerOf(request)
  const log = new ShimLog({ json: false, isPlain: true, flags: [] }, launcher.write)
  const settings = { ...shared, initArgs: call.flags, isOfScript: true as const }
  let last = first
  const result = await runCall(request, settings, log, async (run) => {
    if (launcher.isInherited) return
    await untilItPasses(run, 'init', async () => {
      if (run.ledger.runsOf('init') > 1) {
        const cache = run.stack.pluginCache
        const args = [...request.args, ...cache.flags]
        last = await passThrough({ ...request, args, env: { ...env, ...cache.env } }, true)
      }
      const errors = last.exit === 0 ? [] : errorsIn(last)
      if (last.exit !== 0 && errors.length === 0) {
        const summary = `The init command ended with ${last.exit}`
        errors.push({ severity: 'error', summary, detail: '' })
      }
      return { exit: last.exit, errors, withheld: [] }
    })
  })

  relay.report(settings, { ...result, caller })
  const label = callLabelOf(caller)
  if (label) log.info(label)
  return last
}

function errorsIn({ stderr }: Passed): Diagnostic[] {
  const errors = readDiagnostics(stderr).filter(({ severity }) => severity === 'error')
  const causes = errors.filter(({ summary }) => !PREAMBLE.test(summary))
  return causes.length > 0 ? causes : errors
}
