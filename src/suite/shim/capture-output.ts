// Learns what a plan, an apply or a destroy that passes through has done, from its output and state.
import { randomUUID } from 'node:crypto'
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { reason } from '../../messages/reasons.js'
import { failureStop } from '../../record/ledger.js'
import { bareStack } from '../../record/stacks.js'
import { relativePath } from '../../settings/settings.js'
import { textIfThere } from '../../support/directory.js'
import { lastValue, valuesOf } from '../../terraform/arguments/flags.js'
import { isStream } from '../../terraform/arguments/read-once.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { identityOf, locationOf } from '../../terraform/state/location.js'
import { parseState, type State } from '../../terraform/state/state.js'
import { showsSuppression } from '../../terraform/suppressed.js'
import { settingsFor } from '../exchange/settings.js'
import type { StackCommand } from './call.js'
import { hazardsOfCreates, hazardsOfErrors, managedIn, rebuilt, UNSEEN_END } from './hazards.js'
import { ask, passThrough } from './pass-through.js'
import { readPrintedErrors, readPrintedPlan, readPrintedWarnings } from './printed.js'
import type { CallRequest } from './request.js'
import { openTrace } from './trace.js'

/** Passes the call straight to Terraform, and reports its stack to the run. */
export async function captureOutput(request: CallRequest, command: StackCommand): Promise<number> {
  const { exchange, directory, call, relay } = request
  const settings = settingsFor(exchange, directory)
  if (!settings) return (await passThrough(request)).exit
  const writes = command !== 'plan'
  // Comparing state before and after shows what was replaced, or what a failed write saved. A
  // destroy's errors may also quote secrets that are no longer in state afterwards.
  const before = writes ? await readState(request) : undefined
  const closeTrace = openTrace(request, settings, randomUUID())
  const started = Date.now()
  const finding = relay.toolOf(request.file, request.cwd, request.env).catch(() => undefined)
  const { exit, stdout, stderr, isWhole } = await passThrough(request)
  const printed = `${stdout}\n${stderr}`
  const plan = readPrintedPlan(stdout, settings.planDetail === 'full') ?? null
  const hasFailed = exit !== 0 && !(exit === 2 && command === 'plan' && plan)
  const after = writes ? await readState(request) : undefined

  const errors = hasFailed ? await readPrintedErrors(printed) : []
  const isEmpty = managedIn(after)?.length === 0
  const hasEmptied = isEmpty && !hasFailed
  const requested = [valuesOf(call.flags, 'replace'), relay.rebuildsIn(directory)]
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
  relay.update({
    ...bareStack({ name, workingDirectory, command, outcome: hasFailed ? 'failed' : 'clean' }),
    stop: hasFailed ? failureStop('unknown', why) : null,
    plan: plan && { ...plan, changes: plan.changes.map((one) => ({ ...one, done })) },
    state: identityOf(locationOf(request)),
    warnings: readPrintedWarnings(stdout, settings),
    engine: tool ? { name: tool.name, version: tool.version } : null,
    attempts: 1,
    seconds: Math.round((Date.now() - started) / 100) / 10,
  })
  return exit
}

/** Reads state, and registers its secrets with the run. Undefined if state cannot be read. */
async function readState(request: CallRequest): Promise<State | undefined> {
  const state = await pullState(request).catch(() => undefined)
  request.relay.hand(state?.marked ?? [])
  return state
}

async function pullState(request: CallRequest): Promise<State | undefined> {
  const { directory, call } = request
  if (lastValue(call.flags, 'state-out') !== undefined) return undefined
  const own = lastValue(call.flags, 'state')
  if (own !== undefined) {
    const file = path.resolve(directory, own)
    return parseState(textIfThere(file))
  }
  // `state pull` also reads these files, and would drain a pipe before the call could.
  const names = readdirSync(directory).filter((name) => /\.(tf|tofu|tfvars)(\.json)?$/.test(name))
  if (names.some((name) => isStream(path.join(directory, name)))) return undefined
  return parseState(await ask(request, 'state', 'pull'))
}
