import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { bareStack } from '../../record/stacks.js'
import { relativePath } from '../../settings/settings.js'
import type { Exit } from '../../terraform/cli/process.js'
import { findTool } from '../../terraform/cli/tool.js'
import { identityOf, locationOf } from '../../terraform/state/location.js'
import { chdirIn, type Subject } from './call.js'
import { isInCopy } from './copy.js'
import { Exchange } from './exchange.js'
import { noteSecrets } from './handed-secrets.js'
import { readState, traceOf } from './capture-writes.js'
import { passThrough, type Request } from './pass-through.js'
import { readPrintedPlan } from './printed-plan.js'
import { readPrintedWarnings } from './printed-warnings.js'
import { ABANDONED, objectsIn } from './trace.js'
import { refuseUnitRetry } from './unit-retries.js'

const MOST_BYTES = 64 << 20

/** Passes a plan, an apply or a destroy straight to Terraform, and reports its stack to the run. */
export async function overhear(request: Request, command: Subject): Promise<Exit> {
  const exchange = new Exchange(request.exchange)
  const settings = exchange.settingsFor(path.resolve(chdirIn(request.args) ?? '.'))
  if (!settings) return passThrough(request)
  const { root, directory, stack, planDetail } = settings
  if (command === 'apply') refuseUnitRetry(request.exchange, stack)
  const writes = command !== 'plan'
  const before = writes ? await readState(request) : undefined
  noteSecrets(request.exchange, before?.marked ?? [])
  const isCopy = isInCopy(settings, request)
  const closeTrace = exchange.openTrace(randomUUID(), settings)
  const [chunks, errorChunks]: [Buffer[], Buffer[]] = [[], []]
  let bytes = 0
  const started = Date.now()
  const finding = findTool(request.file, process.cwd(), request.env).catch(() => undefined)
  const exit = await passThrough(request, {
    overhear: (chunk) => (bytes += chunk.length) <= MOST_BYTES && chunks.push(chunk),
    captureErrors: (chunk) => (bytes += chunk.length) <= MOST_BYTES && errorChunks.push(chunk),
  })
  const printed = Buffer.concat(chunks).toString()
  const plan = readPrintedPlan(printed, planDetail === 'full') ?? null
  const hasFailed = exit !== 0 && !(exit === 2 && command === 'plan' && plan)
  const after = writes ? await readState(request) : undefined
  noteSecrets(request.exchange, after?.marked ?? [])
  const left = await traceOf(request, {
    printed: `${printed}\n${Buffer.concat(errorChunks).toString()}`,
    hasFailed,
    isWhole: exit === 1 && !request.cancel.aborted && bytes <= MOST_BYTES,
    states: writes ? { before, after } : undefined,
  })
  if (isCopy && writes && objectsIn(after)?.length !== 0) left.hazards.push(ABANDONED)
  closeTrace(left)
  const workingDirectory = relativePath(root, stack.home)
  const done = writes && !hasFailed
  const tool = await finding
  exchange.sendStack({
    ...bareStack({
      name: stack.name,
      workingDirectory,
      command,
      outcome: hasFailed ? 'failed' : 'clean',
    }),
    stop: hasFailed
      ? { kind: 'failure', class: 'unknown', message: `The ${command} command failed.` }
      : null,
    plan: plan && { ...plan, changes: plan.changes.map((one) => ({ ...one, done })) },
    state: identityOf(locationOf({ directory, env: request.env })),
    warnings: readPrintedWarnings(printed, settings),
    engine: tool ? { name: tool.name, version: tool.version } : null,
    attempts: 1,
    seconds: Math.round((Date.now() - started) / 100) / 10,
  })
  return exit
}
