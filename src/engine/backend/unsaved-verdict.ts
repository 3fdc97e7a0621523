// Reads what shows whether unsaved state may be pushed. Every push is checked here, just before it
// is made.
import { isDeepStrictEqual } from 'node:util'
import { isOnlyInState } from '../../platforms/traits.js'
import { decidePush, lackedBy, type PushVerdict } from '../../policy/unsaved.js'
import { relativePath } from '../../settings/settings.js'
import { childrenOf, valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import { differing } from '../../terraform/backend/witness.js'
import { CommandError } from '../../terraform/cli/cli.js'
import { baseOf, originIn, type Origin } from '../../terraform/state/origin.js'
import { stackOf } from '../../terraform/state/place.js'
import {
  isOutput,
  parseState,
  recordsOf,
  type State,
  type StateInstance,
} from '../../terraform/state/state.js'
import { learnPlanSecrets } from '../observe/learn-secrets.js'
import type { StackRun } from '../stack-run.js'

/** The origin of the state in `file`, if this run's last apply left that file. */
export async function ownOrigin(run: StackRun, file: string): Promise<Origin | undefined> {
  const { stack, ledger } = run
  const apply = ledger.all('command-started').findLast(({ phase }) => phase === 'apply')
  const unsaved = stack.state.readUnsaved(file)
  if (!apply?.plan || !unsaved || originIn(unsaved)) return undefined
  const origin: Origin = { version: 1, stack: thisStack(run) }
  const plan = stack.open(apply.plan, false)
  const text = (await plan.archive()) && (await plan.priorText())
  if (text === undefined) return origin
  const prior = parseState(text)
  // A Terraform that died wrote no file, so an existing file may be from a much older apply.
  const isOlder =
    prior.lineage && (prior.lineage !== unsaved.lineage || unsaved.serial < prior.serial)
  if (isOlder) return undefined
  const deleted = ledger.events
    .slice(ledger.events.lastIndexOf(apply))
    .flatMap((it) => (it.type === 'operation-begun' && it.action === 'delete' ? it.address : []))
  return { ...origin, base: baseOf(prior, deleted) }
}

/** Rejects if the backend, or the live objects needed for the verdict, cannot be read. */
export async function judgeUnsaved(
  run: StackRun,
  unsaved: State,
  signal: AbortSignal,
  origin = originIn(unsaved),
): Promise<PushVerdict> {
  run.stack.state.changed()
  const saved = await run.stack.state.read()
  const verdict = decidePush(saved, unsaved, origin && { ...origin, here: thisStack(run) })
  if (verdict) return verdict
  const reason = await objectionByObjects(run, saved, unsaved, signal)
  return reason ? { kind: 'unproven', reason } : { kind: 'push', over: saved }
}

function thisStack({ stack, settings, runtime }: StackRun): Origin['stack'] {
  const directory = relativePath(settings.root, settings.stack?.home ?? settings.directory)
  return stackOf(stack.sources.stateLocation(), runtime.env, directory, settings.directory)
}

/**
 * Why a file with no recorded base state must not be pushed. It may be pushed if it only adds, or
 * if the live objects show that the backend is older, since a later apply would have refreshed it.
 */
async function objectionByObjects(run: StackRun, saved: State, unsaved: State, until: AbortSignal) {
  const [present, offered] = [recordsOf(saved), recordsOf(unsaved)]
  const lost = differing(present, offered).filter(
    (name) => present.has(name) && !(isOutput(name) && offered.has(name)),
  )
  if (lost.length === 0) return undefined
  const addresses = new Set(lost)
  const real = saved.instances.filter(
    ({ address, type, deposed }) => addresses.has(address) && !deposed && !isOnlyInState(type),
  )
  const live = await liveValues(run, real, until)
  const dropped = lackedBy(unsaved, saved).filter((one) => !one.deposed && live.has(one.address))
  if (dropped[0]) {
    const names = listSome(dropped.map(({ address }) => address))
    return `pushing it would drop ${names} from state, which may have been created since`
  }
  const isOutdated = ({ address, values }: StateInstance) =>
    !live.has(address) ||
    childrenOf(offered.get(address)?.find(({ deposed }) => !deposed)?.values).some(
      ([name, value]) =>
        !isDeepStrictEqual(value, valueAt(values, name)) &&
        isDeepStrictEqual(value, valueAt(live.get(address), name)),
    )
  return real.some(isOutdated)
    ? undefined
    : `pushing it would change ${listSome(lost)} in state, which another run may have written since`
}

async function liveValues(run: StackRun, instances: StateInstance[], until: AbortSignal) {
  const targets = instances.map(({ address }) => address)
  if (targets.length === 0) return new Map<string, unknown>()
  const request = { targets, refreshOnly: true, quiet: true, readOnly: { until } }
  const planned = await run.stack.plan(request)
  await learnPlanSecrets(run, planned)
  if (planned.errors.length > 0) throw new CommandError(planned.errors)
  const { resources } = await planned.plan.details()
  const asked = resources.filter(({ address }) => targets.includes(address))
  return new Map(asked.map(({ address, values }) => [address, values]))
}
