// Gathers the evidence for a retry, an import or an untaint. Missing evidence counts as unsafe.
import { union } from 'es-toolkit/array'
import { omit, pick } from 'es-toolkit/object'
import { isBuiltIn } from '../../diagnose/rules/index.js'
import { liveObject, type Observation } from '../../platforms/observation.js'
import { STATUS_ATTRIBUTES } from '../../platforms/readiness-rule.js'
import { can, type Period, type Search, type Target } from '../../platforms/target.js'
import { isOnlyInState, traitsOf } from '../../platforms/traits.js'
import type { Proofs, ResourceStatus } from '../../policy/status.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { isRecord, textAt, valueAt, type Path } from '../../support/json.js'
import { isRespelt } from '../../support/respelt.js'
import { isDeath } from '../../terraform/cli/death.js'
import { writtenIn } from '../../terraform/hcl/parser.js'
import { masksAny } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { after, at, differences } from '../contract/compare.js'
import type { Progress } from '../contract/progress.js'
import type { Classified } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { ignoredBy } from './ignored.js'
import type { Sought } from './search.js'
import { writeOnlyArguments } from './write-only.js'

export interface Located {
  change: ResourceChange
  operation: ResourceStatus['operation']
  target: Target
  /** Undefined unless the operation failed in this run. */
  failure?: Classified
  /** A later plan shows that the operation had some effect, whatever its error says. */
  isInDoubt?: boolean
  /** The object was in state before this run. */
  isRecorded?: boolean
  /** When an earlier run's create was running, if state lacks its object. */
  lost?: Period
  /** Set if the object can be found only by listing its type. */
  sought?: Sought & { targetBy(search: Search): Promise<Target> }
}

interface Seen extends Located {
  observation: Observation
  instance: StateInstance | undefined
  progress: Progress
  /** The resource's change in a new plan. */
  newer(): Promise<ResourceChange | undefined>
}

type Viewed = Pick<Seen, 'change' | 'target' | 'observation' | 'instance'>

export async function proofsOf(run: StackRun, seen: Seen, signal: AbortSignal): Promise<Proofs> {
  const { change, operation, observation, instance, progress, failure } = seen
  const { address, type } = change
  const { settings, records } = run
  const record = records.of(type)
  const object = liveObject(observation)
  const tries = failure ? progress.failedTries(address, operation) : []
  const isCreate = operation === 'create'
  const isHalfMade =
    isCreate && instance?.tainted === true && (!failure || progress.of(address).isHalfMade === true)
  const earlierEffect = isHalfMade ? 'accepted' : seen.lost ? 'unknown' : 'refused'
  const effect = failure ? progress.effectOf(address, operation) : earlierEffect
  const isCutOff = failure ? isDeath(failure.diagnostic) : seen.lost !== undefined
  const wasCutShort = isCreate && effect !== 'refused'

  const isKept = findAdoptEntry(settings.keep, address) !== undefined
  const isListed = !isHalfMade && findAdoptEntry(settings.adopt, address) !== undefined
  const hasUsersWord = isKept || isListed || record.isKeptWhenReady === true
  const needsArguments = wasCutShort && object !== undefined && hasUsersWord && !record.isWhole
  const mayImport =
    isCreate && !instance && observation.kind !== 'absent' && !isRefusedAndUnseen(seen)
  const writeOnly =
    mayImport || needsArguments || (wasCutShort && record.lateSteps)
      ? await writeOnlyArguments(run, change)
      : []
  const unread = needsArguments ? await unreadArguments(run, seen, signal) : undefined
  const sent = wasCutShort ? await asSent(seen, record.filledIn, isHalfMade) : plannedOf(change)
  const naming = wasCutShort ? await namingOf(run, seen) : undefined

  return {
    ...{ effect, isCutOff, isHalfMade, record, isKept, hasUsersWord },
    wasWaiting: tries.some(({ wasWaiting }) => wasWaiting),
    hasCreateEnded: isCreate && failure?.isInconsistent === true,
    isNewObject: isNewObject(seen, record.naming === 'put' ? 'put' : naming, isHalfMade),
    isNamedOnce: naming ? naming !== 'generated' : !isHalfMade && isKeyed(seen.target),
    isOnlyInState: isOnlyInState(type),
    mayTakeTime: await mayTakeTime(run, seen),
    lateSteps: await lateStepsOf(run, change, sent, writeOnly),
    unreadArguments: unread && [...unread, ...writeOnly],
    // A platform with `cloak` hides write-only values during the import, so they are no obstacle.
    writeOnlyArguments: mayImport && !traitsOf(type).cloak ? writeOnly : [],
    provisionerRuns: await provisionerRuns(run, seen, isCutOff),
    hasProvisionerFailed: tries.at(-1)?.hasProvisionerFailed === true,
    previewsImports: run.stack.previewsImports,
    isUsersRule: failure !== undefined && !isBuiltIn(failure.rule),
  }
}

async function lateStepsOf(
  run: StackRun,
  change: ResourceChange,
  sent: ReturnType<typeof plannedOf>,
  writeOnly: string[],
) {
  const { records, stack } = run
  const steps = union(
    records.lateStepsOf(sent),
    // A plan has null for a write-only argument that is set.
    records
      .of(change.type)
      .lateSteps?.filter(({ argument }) => writeOnly.includes(argument?.split('.').at(-1) ?? '')) ??
      [],
  )
  const isIgnored = ignoredBy((await stack.sources.configuration()).resource(change.address))
  // An update does not send an argument that `ignore_changes` lists.
  return steps.map((step) =>
    step.isDoneByUpdate && isIgnored(step.argument ?? '')
      ? { ...step, isDoneByUpdate: false }
      : step,
  )
}

function isRefusedAndUnseen({ failure, observation }: Seen): boolean {
  return observation.kind === 'unknown' && !!failure && failure.class !== 'already-exists'
}

function plannedOf({ type, after, unknown }: ResourceChange) {
  return { type, values: isRecord(after) ? after : {}, unknown }
}

/** The create's values, with `filledIn` arguments resolved: a plan has them unknown, set or not. */
async function asSent(seen: Seen, filledIn: readonly string[] = [], isHalfMade: boolean) {
  const planned = plannedOf(seen.change)
  const open = filledIn.filter((name) => valueAt(planned.unknown, name) === true)
  if (open.length === 0 || !isRecord(planned.unknown)) return planned
  // The dependencies all exist by now, so an argument that is still unknown was not set.
  const sent = isHalfMade ? seen.instance?.values : (await seen.newer())?.after
  if (!isRecord(sent)) return planned
  const values = { ...planned.values, ...pick(sent, open) }
  return { ...planned, values, unknown: omit(planned.unknown, open) }
}

/** A name that the first plan did not know may have come from another resource, and be known now. */
async function namingOf({ records }: StackRun, seen: Seen) {
  const { change, failure } = seen
  const naming = records.namingOf(plannedOf(change))
  const mayBeKnown = naming !== records.of(change.type).naming && masksAny(change.unknown)
  const newer = mayBeKnown && failure ? await seen.newer() : undefined
  return newer ? records.namingOf(plannedOf(newer)) : naming
}

/** Whether the arguments identify the object, through an import ID or a direct read. */
function isKeyed(target: Target): boolean {
  if (target.search) return false
  return target.importId !== undefined || (can(target, 'observe') && !target.isReadById)
}

function isNewObject(seen: Seen, naming: string | undefined, isHalfMade: boolean): boolean {
  const { change, observation, progress } = seen
  const { createdAt, isProvidersView } = liveObject(observation) ?? {}
  const tries = seen.lost
    ? [seen.lost]
    : progress.failedTries(change.address, 'create').filter((it) => it.effect !== 'refused')
  if (createdAt)
    return tries.some((it) => createdAt.latest >= it.started && createdAt.earliest <= it.ended)
  // With no creation time, go by naming: such a create fails or makes a new object. Cloud
  // types only.
  const makesNew = naming === 'unique' || naming === 'generated'
  return isHalfMade && tries.length > 0 && makesNew && isProvidersView === true
}

/** Whether the object may need time to become ready. Loads the slow schemas only if it must. */
async function mayTakeTime({ stack, records }: StackRun, seen: Seen): Promise<boolean> {
  const { change, operation, observation, failure, instance } = seen
  const object = liveObject(observation)
  const isShown =
    object && (object.readiness ?? (!object.isProvidersView && operation !== 'update'))
  if (isShown || operation === 'delete' || records.of(change.type).isReadyAtOnce) return false
  if (operation === 'create' && (instance ?? isRefusedAndUnseen(seen))) return true
  if (operation === 'update' && failure && !seen.isInDoubt) return true

  const block = valueAt((await stack.schemas()).get(change.provider), change.type, 'block')
  const timeouts =
    valueAt(block, 'block_types', 'timeouts', 'block', 'attributes') ??
    valueAt(block, 'attributes', 'timeouts', 'nested_type', 'attributes')
  const isStatus = (name: string) =>
    valueAt(block, 'attributes', name, 'computed') === true &&
    valueAt(block, 'attributes', name, 'optional') !== true
  return (
    [operation, 'default'].some((name) => valueAt(timeouts, name)) ||
    STATUS_ATTRIBUTES.some(isStatus)
  )
}

async function provisionerRuns({ stack }: StackRun, seen: Seen, isCutOff: boolean) {
  const { change, operation, progress, failure, instance } = seen
  const mayHaveRun = seen.lost !== undefined && seen.observation.kind === 'present'
  if ((!failure && !mayHaveRun) || operation === 'update') return 0
  const tries = progress.of(change.address).failed.filter(({ action }) => action === operation)
  const failed = tries.filter(({ hasProvisionerFailed }) => hasProvisionerFailed).length
  const configuration = await stack.sources.configuration()
  const has = (when: 'create' | 'destroy') => configuration.hasProvisioner(change.address, when)
  if (operation === 'create') return failed + Number(has('create') && isCutOff)
  // A destroy provisioner runs before each try, unless the object is tainted.
  return has('destroy') && !instance?.tainted ? tries.length : failed
}

/**
 * The create's arguments that a read does not find on the object, and that the next plan would not
 * send. Without a type record, only these show how far the create got. Undefined if unknown.
 */
export async function unreadArguments(run: StackRun, seen: Viewed, signal: AbortSignal) {
  const { change, instance } = seen
  const views = await viewsOf(run, seen, signal)
  if (!views) return undefined
  const block = (await run.stack.sources.configuration()).resource(change.address)

  return writtenIn(block).filter((name) => {
    if (name === 'timeouts') return false
    const wanted = at(after(change), name)
    // For a value that was unknown in the plan, use the value in state.
    const given = wanted.unknown === true ? { known: valueAt(instance?.values, name) } : wanted
    const read = { known: valueAt(views.read, name) }
    return differences(given, read).some((path) => {
      const [value, live] = [given, read].map((one) => at(one, ...path).known)
      // A boolean may matter only at create time, so that an update changes only state.
      if (typeof value === 'boolean') return true
      if (value == null || ![value, live].some(Boolean) || isRespelt(value, live)) return false
      return !views.isPlanned(value, [name, ...path])
    })
  })
}

/** The values that an import reads, and a test of whether the next plan would send a value. */
async function viewsOf({ reader }: StackRun, seen: Viewed, signal: AbortSignal) {
  const { change, target, observation, instance } = seen
  if (!instance) {
    const preview = liveObject(observation)?.preview
    const isPlanned = (value: unknown, path: Path) =>
      isRespelt(value, valueAt(preview?.after, ...path))
    return preview && { read: preview.before, isPlanned }
  }
  const { address } = change
  const id = target.importId ?? textAt(instance.values, 'id')
  const views = id && (await reader.readAfresh(address, id, signal).catch(() => undefined))
  if (!views) return undefined
  // A refresh keeps the value in state for an argument that it cannot read.
  const isPlanned = (value: unknown, path: Path) =>
    !isRespelt(value, valueAt(views.refreshed, ...path))
  return { read: views.imported, isPlanned }
}
