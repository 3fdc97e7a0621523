import path from 'node:path'
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { relativePath, type Settings } from '../../settings/settings.js'
import { noteDamagedCache } from '../../engine/run/plan/plugin-cache.js'
import { runRecorded } from '../../runtime/run.js'
import { systemClock } from '../../support/clock.js'
import { blamesCache, usePrivateCache } from '../../terraform/cli/plugin-cache.js'
import type { Exit } from '../../terraform/cli/process.js'
import { testFailureOf } from '../test-failure.js'
import { Reruns } from '../reruns.js'
import type { InitCall } from './call.js'
import { findCaller, labelOf } from './caller.js'
import { Exchange } from './exchange.js'
import type { Request } from './pass-through.js'
import { writeTo } from './process.js'
import { ShimLog } from './log.js'

/** Terraform gives it as an error, before those that it is about. */
const PREAMBLE = /^\w+ encountered problems during initiali[sz]ation/

export interface InitAttempt {
  exit: Exit
  stderr: Buffer<ArrayBuffer>
}

/** Runs a failed `init` again, just as it was typed, while waiting may cure it. Returns the last try. */
export async function retryInit(
  request: Request,
  { chdir = '.', flags }: InitCall,
  first: InitAttempt,
  attempt: (more: string[]) => Promise<InitAttempt>,
): Promise<InitAttempt> {
  const exchange = new Exchange(request.exchange)
  const settings = exchange.settingsFor(path.resolve(chdir))
  if (!settings || errorsOf(first).length === 0) return first
  const caller = findCaller(settings.directory, request.env)
  let last = first
  const log = new ShimLog({ json: false, isPlain: true, flags: [] }, writeTo)
  const host = { ...request, forceStop: request.cutOff, log }
  const record = await runRecorded(settings, host, systemClock, async (run) => {
    const reruns = new Reruns(run, 'init', 'init')
    const place = { directory: settings.directory, env: request.env }
    let more: string[] = []
    while (last.exit !== 0) {
      run.ledger.append({ type: 'command-started', phase: 'init' })
      if (settings.recover.includes('wait') && blamesCache(place, errorsOf(last))) {
        noteDamagedCache(run, 'init', errorsOf(last))
        more = usePrivateCache(place, flags)
        last = await attempt(more)
        continue
      }
      const entries = reruns.note(
        errorsOf(last).map((error) => ({
          ...testFailureOf(error, run.classify, { phase: 'init' }),
          location: locationOf(error, settings),
        })),
      )
      await reruns.prepare(entries)
      last = await attempt(more)
    }
  })
  exchange.send({ record, secrets: [], caller }, settings)
  const label = labelOf(caller)
  if (label) log.info(label)
  return last
}

function errorsOf({ stderr }: InitAttempt) {
  const errors = readDiagnostics(stderr.toString()).filter(({ severity }) => severity === 'error')
  const causes = errors.filter(({ summary }) => !PREAMBLE.test(summary))
  return causes.length > 0 ? causes : errors
}

function locationOf({ range }: Diagnostic, { root, directory }: Settings) {
  return range ? { ...range, file: relativePath(root, path.resolve(directory, range.file)) } : null
}
