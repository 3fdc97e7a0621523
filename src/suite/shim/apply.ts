import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { learnStateSecrets } from '../../engine/observe/learn-secrets.js'
import type { StackRun } from '../../engine/stack-run.js'
import { Ledger } from '../../record/ledger.js'
import type { RunRecord } from '../../record/record.js'
import { UserError } from '../../support/errors.js'
import { spell, valuesOf, withoutCliArgs } from '../../terraform/arguments/flags.js'
import { onceOnlyFile } from '../../terraform/arguments/read-once.js'
import { identityOf, locationOf } from '../../terraform/state/location.js'
import { callLabelOf } from '../exchange/caller.js'
import type { ObjectsInState } from '../exchange/messages.js'
import { settingsFor, type CallSettings } from '../exchange/settings.js'
import type { ApplyCall, Call } from './call.js'
import { closingEvents } from './closing.js'
import { hazardsOfRecord, managedIn, writesIn } from './hazards.js'
import { ShimLog } from './log.js'
import { callerOf, type CallRequest } from './request.js'
import { leftRunOf, runCall } from './run-call.js'
import { openTrace } from './trace.js'

/**
 * Carries out an `apply` or `destroy` with tf-recover's engine, and returns Terraform's exit code.
 * Undefined means that nothing was changed, and the call should pass through to Terraform.
 */
export async function applyInPlace(request: CallRequest<ApplyCall>): Promise<number | undefined> {
  const { exchange, directory, call, env, launcher, relay } = request
  const shared = settingsFor(exchange, directory)
  if (!shared || (launcher.isInherited && !leftRunOf(request))) return undefined
  const settings = { ...settingsOf(shared, call), rebuiltBySuite: [...relay.rebuildsIn(directory)] }
  const caller = callerOf(request)
  const closeTrace = openTrace(request, settings, caller.id)
  const log = new ShimLog(call, launcher.write, (text) => !relay.spacedSecrets.finds(text))
  // The ledger stays empty if the engine rejects the call before it begins.
  let ledger = new Ledger()
  let state: ObjectsInState | undefined
  let outputs: string | undefined

  const ofEngine = { ...request, env: withoutCliArgs(env) }
  const result = await runCall(ofEngine, settings, log, async (run, job) => {
    if (run.stack.sources.usesHcp()) throw new UserError('A remote run gives no errors in JSON.')
    ledger = run.ledger
    try {
      await job(run)
      await run.runtime.log.flushed()
      if (!call.json && log.heard.outputs) {
        outputs = await run.stack.renderOutputs().catch(() => undefined)
      }
    } finally {
      if (ledger.runsOf('apply') > 0) state = await readObjects(run)
    }
  })
  const { record } = result
  const begun = writesIn(ledger.events)
  const rebuilds = [...valuesOf(call.flags, 'replace'), ...settings.rebuiltBySuite]
  const hasStarted = ledger.events.length > 0
  const failedToDestroy = hasStarted && record.stop !== null && call.subject === 'destroy'
  closeTrace({
    lineage: state?.lineage,
    hasEmptied: state?.addresses.length === 0 && !record.stop,
    hazards: hazardsOfRecord(record, { begun, state }, rebuilds),
    errors: [],
    mayHaveObjects: state ? state.addresses.length > 0 : failedToDestroy || begun.length > 0,
  })
  if (ledger.runsOf('apply') === 0 && isForTerraform(record, call)) return undefined

  // Take notices from the ledger, to omit the one about withheld outputs: the suite prints those.
  const notices = ledger.all('notice').map(({ level, text }) => ({ level, text }))
  const failedEarlier = failedBeforeInterrupt(ledger)
  const report = { ...result, record: { ...record, notices }, caller, failedEarlier, state }
  const stack = { command: call.subject, state: identityOf(locationOf(request)), outputs: {} }
  // The run must know the secrets before the suite can print them.
  relay.report(settings, report, stack)
  const label = callLabelOf(caller)
  if (label && (record.stop || record.failures.length > 0)) log.info(label)
  const leftOut = ledger.all('left-out').map(({ address }) => address)
  for (const event of closingEvents(record, call, log.heard, { outputs, leftOut })) log.say(event)
  return record.stop ? 1 : 0
}

/**
 * The same call with its pipes copied to files, because the engine may read them and then still
 * pass the call through to Terraform. The copies last as long as the call.
 */
export async function withFilesRead<Kind extends Call>(
  request: CallRequest<Kind>,
): Promise<CallRequest<Kind>> {
  const { call, directory, cancel, env, launcher } = request
  const files = call.flags.map((flag) => onceOnlyFile(flag, directory))
  if (launcher.isInherited && launcher.has('flags')) files.length = 0
  else if (!files.some(Boolean)) return request
  const copies = new Map<string | undefined, string>()
  for (const file of uniq(files)) if (file) copies.set(file, await launcher.copy(file, cancel))
  const flags = launcher.remember('flags', () =>
    call.flags.map((flag, index) => ({ ...flag, value: copies.get(files[index]) ?? flag.value })),
  )
  const args = [
    ...(call.chdir === undefined ? [] : [`-chdir=${call.chdir}`]),
    ...[call.command, '-no-color', ...spell(flags)],
    ...call.operands,
  ]
  return { ...request, args, env: withoutCliArgs(env), call: { ...call, flags } }
}

function settingsOf(shared: CallSettings, call: ApplyCall): CallSettings {
  const { command, flags, planFile, json } = call
  return {
    ...shared,
    command,
    planArgs: flags,
    isOfScript: true,
    planFile: planFile && path.resolve(shared.directory, planFile),
    // Terraform shows no diff with `-json` or a saved plan.
    planDetail: json || planFile ? 'addresses' : shared.planDetail,
  }
}

export async function readObjects(run: StackRun): Promise<ObjectsInState | undefined> {
  // Learn state's secrets even after a clean apply, because the suite may print them.
  if (!run.runtime.cancel.aborted) await learnStateSecrets(run)
  const state = await run.stack.state.read().catch(() => undefined)
  const objects = managedIn(state)
  if (!objects) return undefined
  const addresses = uniq(objects.map(({ address }) => address))
  for (const address of addresses) run.runtime.secrets.addresses.add(address)
  const tainted = objects.flatMap((one) => (one.tainted && !one.deposed ? one.address : []))
  return { lineage: state?.lineage, addresses, tainted }
}

function failedBeforeInterrupt(ledger: Ledger): string[] {
  const interrupted = ledger.all('run-interrupted')[0]?.at ?? Infinity
  const failed = ledger.all('operation-ended').filter(({ outcome }) => outcome === 'errored')
  return failed.flatMap(({ address, at }) => (at < interrupted ? address : []))
}

/** Whether to pass a rejected call to Terraform, which may accept it, prompt or explain it. */
function isForTerraform({ stop, failures }: RunRecord, { mayPrompt }: ApplyCall): boolean {
  if (stop?.kind === 'bad-input' || stop?.kind === 'internal') return failures.length === 0
  const lacksValue = failures.some(({ message }) => message.startsWith('No value for required var'))
  return stop?.kind === 'failure' && mayPrompt && lacksValue
}
