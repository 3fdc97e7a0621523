import path from 'node:path'
import { runRecorded } from '../../runtime/run.js'
import type { Run } from '../../runtime/runtime.js'
import { runJob } from '../../engine/run/job.js'
import { learnStateSecrets } from '../../engine/observe/learn-secrets.js'
import type { Notice, RunRecord } from '../../record/record.js'
import { stackOf } from '../../record/stacks.js'
import { connect, recordProviders } from '../../engine/run/connect.js'
import type { Settings } from '../../settings/settings.js'
import { systemClock } from '../../support/clock.js'
import { asShellNamesIt } from '../../support/directory.js'
import { UserError } from '../../support/errors.js'
import { shellWord } from '../../support/text.js'
import { isOn, valuesOf, withoutCliArgs } from '../../terraform/cli/flags.js'
import { identityOf, locationOf } from '../../terraform/state/location.js'
import { aftermathOf, type Aftermath } from './aftermath.js'
import type { ApplyCall } from './call.js'
import { findCaller, labelOf } from './caller.js'
import { closingEvents } from './closing.js'
import { isInCopy } from './copy.js'
import { Exchange, type CallSettings } from './exchange.js'
import { hazardsOfRecord } from './hazards.js'
import { writeScript } from './install.js'
import { forceStopOf, type Request } from './pass-through.js'
import { writeTo } from './process.js'
import { ShimLog } from './log.js'
import { holdsSpacedSecret } from './spaced-secrets.js'
import { ABANDONED, NOTHING_LEFT, type Left } from './trace.js'
import { refuseUnitRetry } from './unit-retries.js'

/**
 * Carries out an `apply` or `destroy` with the engine, and returns Terraform's exit code for it.
 * Undefined means that nothing was changed, and that the call is one for Terraform itself.
 */
export async function applyInPlace(request: Request, call: ApplyCall): Promise<number | undefined> {
  const exchange = new Exchange(request.exchange)
  const shared = exchange.settingsFor(path.resolve(call.chdir ?? '.'))
  if (!shared) return undefined
  const command = isOn(call.flags, 'destroy') ? 'destroy' : call.command
  if (command === 'apply') refuseUnitRetry(request.exchange, shared.stack)
  const caller = findCaller(shared.directory, request.env)
  const isCopy = isInCopy(shared, request)
  const closeTrace = exchange.openTrace(caller.id, shared)
  const shimLog = new ShimLog(call, writeTo, (text) => !holdsSpacedSecret(request.exchange, text))
  const forceStop = forceStopOf(request)
  const host = { ...request, forceStop, log: shimLog, env: withoutCliArgs(request.env) }
  const learnt = {
    secrets: [] as string[],
    addresses: [] as string[],
    notices: [] as Notice[],
    applies: 0,
    outputs: undefined as string | undefined,
    leftOut: [] as string[],
    aftermath: undefined as Aftermath | undefined,
  }

  const record = await runRecorded(settingsOf(shared, call), host, systemClock, async (given) => {
    const tool = launcherFor(request, call, given)
    const run = await connect({ ...given, settings: { ...given.settings, tool } })
    const { stack, ledger } = run
    const { secrets, log } = run.runtime
    if (stack.sources.usesHcp()) {
      throw new UserError('A remote run gives no errors in JSON.')
    }
    try {
      await runJob(run)
      await log.flushed()
      if (!call.json && shimLog.heard.outputs) {
        learnt.outputs = await stack.renderOutputs().catch(() => undefined)
      }
    } finally {
      // The engine shows nothing that a clean apply computed, but the suite may.
      const hasComputed = ledger.runsOf('apply') > 0 && !run.runtime.cancel.aborted
      await Promise.all([hasComputed && learnStateSecrets(run), recordProviders(run)])
      learnt.aftermath = await aftermathOf(run)
      await log.flushed()
      learnt.secrets = secrets.list()
      learnt.addresses = secrets.addresses.list()
      learnt.applies = ledger.runsOf('apply')
      learnt.leftOut = ledger.all('left-out').map(({ address }) => address)
      // Outputs are left to the suite, and so is the warning that one is withheld.
      learnt.notices = ledger.all('notice').map(({ level, text }) => ({ level, text }))
    }
  })
  closeTrace(leftBy(record, learnt.aftermath, shared, call, isCopy))
  if (learnt.applies === 0 && isForTerraform(record, call)) return undefined
  // The run must know the secrets before the suite can print them.
  const { secrets, addresses, notices, aftermath } = learnt
  const report = { record: { ...record, notices }, secrets, addresses, caller, aftermath }
  exchange.sendStack({
    ...stackOf(exchange.send(report, shared), shared.stack.name, command),
    state: identityOf(locationOf({ directory: shared.directory, env: request.env })),
    outputs: {},
  })
  const label = labelOf(caller)
  if (label && (record.stop || record.failures.length > 0)) shimLog.info(label)
  for (const event of closingEvents(record, call, shimLog.heard, learnt)) shimLog.say(event)
  return record.stop ? 1 : 0
}

function leftBy(
  record: RunRecord,
  aftermath: Aftermath | undefined,
  { rebuiltBySuite = [] }: CallSettings,
  { command, flags }: ApplyCall,
  isCopy: boolean,
): Left {
  if (!aftermath) return NOTHING_LEFT
  const { lineage, addresses } = aftermath.state ?? {}
  const isEmpty = addresses?.length === 0
  const rebuilds = [...valuesOf(flags, 'replace'), ...rebuiltBySuite]
  const hazards = hazardsOfRecord(record, aftermath, rebuilds)
  const failedToDestroy = record.stop !== null && (command === 'destroy' || isOn(flags, 'destroy'))
  const mayHaveObjects = addresses ? !isEmpty : failedToDestroy || aftermath.begun.length > 0
  if (isCopy && mayHaveObjects) hazards.push(ABANDONED)
  return { lineage, hasEmptied: isEmpty && !record.stop, hazards, errors: [] }
}

function settingsOf(shared: Settings, { command, flags, planFile, json }: ApplyCall): Settings {
  return {
    ...shared,
    command,
    planArgs: flags,
    isOfScript: true,
    planFile: planFile && path.resolve(shared.directory, planFile),
    // Terraform shows no diff in either case.
    planDetail: json || planFile ? 'addresses' : shared.planDetail,
  }
}

/** `-chdir` is not the same as starting there: `path.cwd` and version managers can tell. */
function launcherFor(
  { file, env }: Request,
  { chdir }: ApplyCall,
  { runtime: { scratch } }: Run,
): string {
  if (chdir === undefined) return file
  const launcher = scratch.file('chdir')
  const command = [file, `-chdir=${chdir}`].map(shellWord).join(' ')
  writeScript(launcher, [
    `cd ${shellWord(asShellNamesIt(process.cwd(), env))} && exec ${command} "$@"`,
  ])
  return launcher
}

/** Whether the engine turned down a call that Terraform may accept, or has its own words for. */
function isForTerraform({ stop, failures }: RunRecord, { mayPrompt }: ApplyCall): boolean {
  if (stop?.kind === 'bad-input' || stop?.kind === 'internal') return failures.length === 0
  const lacksValue = failures.some(({ message }) => message.startsWith('No value for required var'))
  return stop?.kind === 'failure' && mayPrompt && lacksValue
}
