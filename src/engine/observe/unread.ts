// For a type with no record, only its arguments can show how far a create got.
import { liveObject, type Observation } from '../../platforms/observation.js'
import type { Target } from '../../platforms/target.js'
import { textAt, valueAt } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { after, at, differences } from '../contract/compare.js'
import type { StackRun } from '../stack-run.js'
import { writtenIn } from './ignored.js'

interface HalfMade {
  create: ResourceChange
  target: Target
  observation: Observation
  /** Undefined if state lacks it. */
  instance: StateInstance | undefined
}

/**
 * The arguments of a create that its object is not seen to have, and that the next plan would not
 * send. Undefined if that cannot be told.
 */
export async function unreadArguments(run: StackRun, halfMade: HalfMade, signal: AbortSignal) {
  const { create } = halfMade
  const views = await viewsOf(run, halfMade, signal)
  if (!views) return undefined
  const block = (await run.stack.sources.configuration()).resource(create.address)

  return writtenIn(block).filter((name) => {
    if (name === 'timeouts') return false
    const wanted = at(after(create), name)
    // What the plan did not know, state has.
    const given =
      wanted.unknown === true ? { known: valueAt(halfMade.instance?.values, name) } : wanted
    const read = { known: valueAt(views.read, name) }
    return differences(given, read).some((path) => {
      const [value, seen] = [given, read].map((one) => at(one, ...path).known)
      // An update of a switch that only a create looks at changes state and nothing else.
      if (typeof value === 'boolean') return true
      if (value == null || ![value, seen].some(Boolean) || isRespelt(value, seen)) return false
      return !views.isPlanned(value, [name, ...path])
    })
  })
}

type Path = (string | number)[]

/** What an import reads of the object, and whether the next plan would give it a value. */
async function viewsOf({ reader }: StackRun, halfMade: HalfMade, signal: AbortSignal) {
  const { create, target, observation, instance } = halfMade
  if (!instance) {
    const preview = liveObject(observation)?.preview
    const isPlanned = (value: unknown, path: Path) =>
      isRespelt(value, valueAt(preview?.after, ...path))
    return preview && { read: preview.before, isPlanned }
  }
  const { address } = create
  const id = target.importId ?? textAt(instance.values, 'id')
  const read = id && (await reader.readAfresh(address, id, signal).catch(() => undefined))
  const [refreshed] = read ? await reader.read([{ address, importId: undefined }], signal) : []
  if (refreshed?.kind !== 'found') return undefined
  // A refresh keeps what state has for an argument that it does not read.
  const isPlanned = (value: unknown, path: Path) =>
    !isRespelt(value, valueAt(refreshed.values, ...path))
  return { read, isPlanned }
}
