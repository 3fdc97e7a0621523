// Gathers what a retry, an import or an untaint may rest on. Whatever is not found counts against it.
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
  /** Undefined unless it has failed in this run. */
  failure?: Classified
  /** A later plan has shown that it did something, whatever its error says. */
  isInDoubt?: boolean
  /** It was in state before this run. */
  isRecorded?: boolean
  /** When a create of an earlier run was under way, whose object state lacks. */
  lost?: Period
  /** Set if only a list could find its object. */
  sought?: Sought & { targetBy(search: Search): Promise<Target> }
}

interface Seen extends Located {
  observation: Observation
  instance: StateInstance | undefined
  progress: Progress
  /** The change as a plan has it that is made now. */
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
    // A platform that can hide such values does so as it imports.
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
  // No update sends an argument that is ignored.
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

/** What a create was given for the arguments that a plan cannot tell from those that are left out. */
async function asSent(seen: Seen, filledIn: readonly string[] = [], isHalfMade: boolean) {
  const planned = plannedOf(seen.change)
  const open = filledIn.filter((name) => valueAt(planned.unknown, name) === true)
  if (open.length === 0 || !isRecord(planned.unknown)) return planned
  // All that it depends on exists by now, so what a new plan does not know was left out.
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

/** Whether its own arguments lead to its object, by an import ID or on its platform. */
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
  // Such a create fails, or makes a new object. A platform that has no creation time to give knows better.
  const makesNew = naming === 'unique' || naming === 'generated'
  return isHalfMade && tries.length > 0 && makesNew && isProvidersView === true
}

/** It takes the schemas, so it is asked only of an object that shows no status, and may be kept. */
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
  // One that runs on destroy comes before each try, unless the object is tainted.
  return has('destroy') && !instance?.tainted ? tries.length : failed
}

/**
 * The arguments of a create that its object is not seen to have, and that the next plan would not
 * send: for a type with no record, only they show how far it got. Undefined if that cannot be told.
 */
export async function unreadArguments(run: StackRun, seen: Viewed, signal: AbortSignal) {
  const { change, instance } = seen
  const views = await viewsOf(run, seen, signal)
  if (!views) return undefined
  const block = (await run.stack.sources.configuration()).resource(change.address)

  return writtenIn(block).filter((name) => {
    if (name === 'timeouts') return false
    const wanted = at(after(change), name)
    // What the plan did not know, state has.
    const given = wanted.unknown === true ? { known: valueAt(instance?.values, name) } : wanted
    const read = { known: valueAt(views.read, name) }
    return differences(given, read).some((path) => {
      const [value, live] = [given, read].map((one) => at(one, ...path).known)
      // An update of a switch that only a create looks at changes state and nothing else.
      if (typeof value === 'boolean') return true
      if (value == null || ![value, live].some(Boolean) || isRespelt(value, live)) return false
      return !views.isPlanned(value, [name, ...path])
    })
  })
}

/** What an import reads of the object, and whether the next plan would give it a value. */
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
  // A refresh keeps what state has for an argument that it does not read.
  const isPlanned = (value: unknown, path: Path) =>
    !isRespelt(value, valueAt(views.refreshed, ...path))
  return { read: views.imported, isPlanned }
}
