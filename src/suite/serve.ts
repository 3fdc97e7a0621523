// Routes each call from a suite or a script: to the engine, or straight to Terraform.
import { stackPlaceOf } from './exchange/place.js'
import { applyInPlace, withFilesRead } from './shim/apply.js'
import { captureOutput } from './shim/capture-output.js'
import { serveInit } from './shim/init.js'
import { requireCurrentInputs, serveOutputs } from './shim/outputs.js'
import { passThrough } from './shim/pass-through.js'
import type { CallRequest } from './shim/request.js'

export async function serveCall(request: CallRequest): Promise<number> {
  const { call, env, relay } = request
  if (!relay.run.settings.cleanup) return route(request)
  const { watchCall } = await import('./cleanup/watch.js')
  // Copy variable files that are pipes first, because cleanup's destroy needs them too.
  const takesFiles =
    call.subject === 'apply' || call.subject === 'destroy' || call.command === 'test'
  const read = takesFiles ? await withFilesRead(request) : request
  return watchCall(read, env.TF_RECOVER_SHIM === 'off' ? pass : route)
}

async function route(request: CallRequest): Promise<number> {
  const { directory, call, relay, launcher } = request
  const { settings, ledger } = relay.run
  if (call.kind === 'init') return serveInit(request)
  if (call.command === 'output') return serveOutputs(request)
  relay.rebuildsIn(directory).push(...call.rebuilds)
  if (call.subject === 'apply' && call.operands.length > 0 && !launcher.isInherited) {
    const { name, isUnit } = stackPlaceOf(directory, settings.directory)
    if (isUnit) requireCurrentInputs(request, name)
  }
  // A cancelled step has only seconds left. Terraform run by the launcher can outlive it.
  const isLate = ledger.all('run-interrupted').some(({ isCancel }) => isCancel)
  if (call.kind !== 'apply' || (isLate && !launcher.isInherited)) return passOn(request)
  const read = await withFilesRead({ ...request, call })
  return (await applyInPlace(read)) ?? passOn(read)
}

function passOn(request: CallRequest): Promise<number> {
  const { subject } = request.call
  return subject ? captureOutput(request, subject) : pass(request)
}

async function pass(request: CallRequest): Promise<number> {
  return (await passThrough(request)).exit
}
