// Learns what a plan, an apply or a destroy that passes through has done, from its output and state.
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { reason } from '../../messages/reasons.js'
import { failureStop } from '../../record/ledger.js'
import { bareStack } from '../../record/stacks.js'
import { relativePath } from '../../settings/settings.js'
import { lastValue, valuesOf } from '../../terraform/arguments/flags.js'
import { isStream } from '../../terraform/arguments/read-once.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Exit } from '../../terraform/cli/process.js'
import { findTool } from '../../terraform/cli/tool.js'
import { identityOf, locationOf } from '../../terraform/state/location.js'
import { parseState, type State } from '../../terraform/state/state.js'
import { showsSuppression } from '../../terraform/suppressed.js'
import { tellRun } from '../exchange/messages.js'
import { handedSecrets, rebuilds } from '../exchange/notes.js'
import { settingsFor } from '../exchange/settings.js'
import type { Subject } from './call.js'
import { hazardsOfCreates, hazardsOfErrors, objectsIn, rebuilt, UNSEEN_END } from './hazards.js'
import { ask, passThrough, type Request } from './pass-through.js'
import { readPrintedErrors, readPrintedPlan, readPrintedWarnings } from './printed.js'
import { openTrace } from './trace.js'

const MOST_BYTES = 64 << 20

/** Passes the call straight to Terraform, and reports its stack to the run. */
export async function captureOutput(request: Request, command: Subject): Promise<Exit> {
  const { exchange, directory, call } = request
  const settings = settingsFor(exchange, directory)
  if (!settings) return passThrough(request)
  const writes = command !== 'plan'
  // Only the difference shows what was replaced, or what a failed write has saved. A destroy's
  // errors may also quote secrets that are gone from state afterwards.
  const before = writes ? await readState(request) : undefined
  const closeTrace = openTrace(request, settings, randomUUID())
  const started = Date.now()
  const finding = findTool(request.file, request.cwd, request.env).catch(() => undefined)
  const { exit, stdout, printed, isWhole } = await passAndKeep(request)
  const plan = readPrintedPlan(stdout, settings.planDetail === 'full') ?? null
  const hasFailed = exit !== 0 && !(exit === 2 && command === 'plan' && plan)
  const after = writes ? await readState(request) : undefined

  const errors = hasFailed ? await readPrintedErrors(printed) : []
  const isEmpty = objectsIn(after)?.length === 0
  const hasEmptied = isEmpty && !hasFailed
  const requested = [valuesOf(call.flags, 'replace'), ...rebuilds(exchange, directory).read()]
  const hasEndedByItself = exit === 1 && !request.cancel.aborted
  const hazards = [
    ...requested.flat().map(rebuilt),
    ...hazardsOfCreates(printed, before),
    ...hazardsOfErrors(errors, before, after),
    ...(hasFailed && !(hasEndedByItself && isWhole) ? [UNSEEN_END] : []),
  ]
  closeTrace({
    lineage: after?.lineage,
    hasEmptied,
    hazards: writes && !hasEmptied ? hazards : [],
    hasSuppressed: writes && showsSuppression(printed),
    errors: errors.map(({ diagnostic }) => ({
      address: diagnostic.address ?? null,
      message: describeDiagnostic(diagnostic),
    })),
    mayHaveObjects: writes && !isEmpty,
  })

  const { name, home } = settings.stack
  const workingDirectory = relativePath(settings.root, home)
  const done = writes && !hasFailed
  const tool = await finding
  const why = reason('command-failed', `The ${command} command failed.`)
  tellRun(exchange, {
    stack: {
      ...bareStack({ name, workingDirectory, command, outcome: hasFailed ? 'failed' : 'clean' }),
      stop: hasFailed ? failureStop('unknown', why) : null,
      plan: plan && { ...plan, changes: plan.changes.map((one) => ({ ...one, done })) },
      state: identityOf(locationOf(request)),
      warnings: readPrintedWarnings(stdout, settings),
      engine: tool ? { name: tool.name, version: tool.version } : null,
      attempts: 1,
      seconds: Math.round((Date.now() - started) / 100) / 10,
    },
  })
  return exit
}

/** `printed` is standard output, then standard error. */
async function passAndKeep(request: Request) {
  const [out, err]: [Buffer[], Buffer[]] = [[], []]
  let bytes = 0
  const keepIn = (chunks: Buffer[]) => (chunk: Buffer) =>
    (bytes += chunk.length) <= MOST_BYTES && chunks.push(chunk)
  const exit = await passThrough(request, { onStdout: keepIn(out), onStderr: keepIn(err) })
  const stdout = Buffer.concat(out).toString()
  const printed = `${stdout}\n${Buffer.concat(err).toString()}`
  return { exit, stdout, printed, isWhole: bytes <= MOST_BYTES }
}

/** Undefined if it cannot be read. The run is told of its secrets. */
async function readState(request: Request): Promise<State | undefined> {
  const state = await pullState(request).catch(() => undefined)
  if (state?.marked.length) handedSecrets(request.exchange).send(state.marked)
  return state
}

async function pullState(request: Request): Promise<State | undefined> {
  const { directory, call } = request
  if (lastValue(call.flags, 'state-out') !== undefined) return undefined
  const own = lastValue(call.flags, 'state')
  if (own !== undefined) {
    const file = path.resolve(directory, own)
    return parseState(existsSync(file) ? readFileSync(file, 'utf8') : '')
  }
  // Even `state pull` reads these, and would leave nothing in a pipe for the call itself.
  const names = readdirSync(directory).filter((name) => /\.(tf|tofu|tfvars)(\.json)?$/.test(name))
  if (names.some((name) => isStream(path.join(directory, name)))) return undefined
  return parseState(await ask(request, 'state', 'pull'))
}
