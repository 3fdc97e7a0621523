// Runs the engine for one call, be it a suite's `init` or `apply` or a unit of Terragrunt's.
import { existsSync } from 'node:fs'
import {
  connect,
  finishTerraform,
  recordProviders,
  runOn,
  type RealRun,
} from '../../engine/run/connect.js'
import { finishJob } from '../../engine/run/finish.js'
import { runJob } from '../../engine/run/job.js'
import { openStack } from '../../engine/run/open-stack.js'
import type { StackRun } from '../../engine/stack-run.js'
import { ledgerFileIn } from '../../record/ledger-file.js'
import type { RunRecord } from '../../record/record.js'
import type { Host } from '../../runtime/host.js'
import type { Log } from '../../runtime/log.js'
import { runRecorded } from '../../runtime/run.js'
import { KnownSecrets } from '../../secrets/secrets.js'
import { systemClock } from '../../support/clock.js'
import { asShellNamesIt } from '../../support/directory.js'
import { once } from '../../support/lazy.js'
import type { Scratch } from '../../support/scratch.js'
import { graceAfter } from '../../support/signals.js'
import { shellWord } from '../../support/text.js'
import { sortFlags } from '../../terraform/arguments/arguments.js'
import { findTool } from '../../terraform/cli/tool.js'
import type { CallSettings } from '../exchange/settings.js'
import { writeScript } from './process.js'
import type { TerraformCall, CallRequest } from './request.js'

/** How long a call gets to repair state after its providers have been killed. */
const TIDYING_MS = 45_000

type Job = (run: StackRun) => Promise<void>

/** The scratch directory in which an earlier process began this call, if there is one. */
export function leftRunOf({ launcher }: Partial<CallRequest>): string | undefined {
  const scratch = launcher?.isInherited ? launcher.read('scratch') : undefined
  return scratch !== undefined && existsSync(ledgerFileIn(scratch)) ? scratch : undefined
}

/** `work` gets the job to run: the call itself or, in a post step, the job that finishes it. */
export async function runCall(
  request: TerraformCall & Partial<CallRequest>,
  settings: CallSettings,
  log: Log,
  work: (run: RealRun, job: Job) => Promise<void>,
): Promise<{ record: RunRecord; secrets: string[]; addresses: string[] }> {
  const { launcher, relay, cwd, env, call, cutOff } = request
  const knownSecrets = new KnownSecrets()
  const inherited = leftRunOf(request)
  const host: Host = {
    ...{ env, log, knownSecrets, inherited, cutOff },
    cancel: inherited ? AbortSignal.abort() : request.cancel,
    forceStop: graceAfter(cutOff, TIDYING_MS),
    journals: relay?.run.runtime.journals,
    begun(scratch) {
      relay?.run.runtime.scratch.keepWith(scratch)
      launcher?.note('scratch', scratch.directory)
    },
  }
  const record = await runRecorded(settings, host, systemClock, async (given) => {
    given.ledger.follow((event) => request.witness?.happened?.(event))
    const file = wrapperFor(request, given.runtime.scratch)
    // A version manager picks the engine by where the call was made.
    const find = () => relay?.toolOf(file, cwd, env) ?? findTool(file, cwd, env)
    if (inherited) return finishTerraform(given, find, (run) => work(run, finishJob))
    const run =
      call.kind === 'init'
        ? runOn(given, openStack(given, await find(), sortFlags([], call.flags)))
        : await connect(given, find())
    await work(run, runJob).finally(() => recordProviders(run))
  })
  return { record, secrets: knownSecrets.values.list(), addresses: knownSecrets.addresses.list() }
}

// eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else reads it.
const ownUmask = once(() => process.umask())

/**
 * Wraps the executable in a script if it needs `-chdir` or the caller's umask. `path.cwd` and
 * version managers can tell `-chdir` from `cd`, and the umask decides who can read local state.
 */
function wrapperFor(request: TerraformCall & Partial<CallRequest>, scratch: Scratch): string {
  const { file, cwd, env, call, launcher } = request
  const umask = launcher && parseInt(launcher.umask, 8) !== ownUmask() ? launcher.umask : undefined
  if (call.chdir === undefined && umask === undefined) return file
  const wrapper = scratch.file('wrapper')
  const command = [file, ...(call.chdir === undefined ? [] : [`-chdir=${call.chdir}`])]
  writeScript(wrapper, [
    ...(umask === undefined ? [] : [`umask ${umask}`]),
    `cd ${shellWord(asShellNamesIt(cwd, env))} && exec ${command.map(shellWord).join(' ')} "$@"`,
  ])
  return wrapper
}
