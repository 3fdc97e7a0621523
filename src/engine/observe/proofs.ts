// Gathers what a retry, an import or an untaint may rest on. Whatever is not found counts against it.
import { union } from 'es-toolkit/array'
import { isBuiltIn } from '../../diagnose/rules/index.js'
import { liveObject, type Observation } from '../../platforms/observation.js'
import { STATUS_ATTRIBUTES } from '../../platforms/readiness-rule.js'
import { can, type Target } from '../../platforms/target.js'
import { isOnlyInState, traitsOf } from '../../platforms/traits.js'
import type { Proofs, ResourceStatus } from '../../policy/status.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { isRecord, valueAt } from '../../support/json.js'
import { isDeath } from '../../terraform/cli/death.js'
import { masksAny } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Progress } from '../contract/progress.js'
import type { Classified } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { unreadArguments } from './unread.js'
import { writeOnlyArguments } from './write-only.js'

export interface Seen {
  change: ResourceChange
  operation: ResourceStatus['operation']
  target: Target
  observation: Observation
  instance: StateInstance | undefined
  progress: Progress
  /** Undefined unless it has failed in this run. */
  failure?: Classified
  isInDoubt?: boolean
  /** The change as a plan has it that is made now. */
  newer(): Promise<ResourceChange | undefined>
}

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
  const effect = failure
    ? progress.effectOf(address, operation)
    : isHalfMade
      ? 'accepted'
      : 'refused'
  const isCutOff = failure !== undefined && isDeath(failure.diagnostic)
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
  const unread = needsArguments
    ? await unreadArguments(run, { ...seen, create: change }, signal)
    : undefined
  const naming = wasCutShort ? await namingOf(run, seen) : undefined

  return {
    ...{ effect, isCutOff, isHalfMade, record, isKept, hasUsersWord },
    wasWaiting: tries.some(({ wasWaiting }) => wasWaiting),
    hasCreateEnded: isCreate && failure?.isInconsistent === true,
    isNewObject: isNewObject(seen, record.naming === 'put' ? 'put' : naming, isHalfMade),
    isNamedOnce: naming ? naming !== 'generated' : !isHalfMade && isKeyed(seen.target),
    isOnlyInState: isOnlyInState(type),
    mayTakeTime: await mayTakeTime(run, seen),
    lateSteps: union(
      records.lateStepsOf(plannedOf(change)),
      // A plan has null for a write-only argument that is set.
      record.lateSteps?.filter(({ argument }) =>
        writeOnly.includes(argument?.split('.').at(-1) ?? ''),
      ) ?? [],
    ),
    unreadArguments: unread && [...unread, ...writeOnly],
    // A platform that can hide such values does so as it imports.
    writeOnlyArguments: mayImport && !traitsOf(type).cloak ? writeOnly : [],
    provisionerRuns: await provisionerRuns(run, seen, isCutOff),
    hasProvisionerFailed: tries.at(-1)?.hasProvisionerFailed === true,
    previewsImports: run.stack.previewsImports,
    isUsersRule: failure !== undefined && !isBuiltIn(failure.rule),
  }
}

function isRefusedAndUnseen({ failure, observation }: Seen): boolean {
  return (
    observation.kind === 'unknown' && failure !== undefined && failure.class !== 'already-exists'
  )
}

function plannedOf({ type, after, unknown }: ResourceChange) {
  return { type, values: isRecord(after) ? after : {}, unknown }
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
  return target.importId !== undefined || (can(target, 'observe') && !target.isReadById)
}

function isNewObject(
  { change, observation, progress }: Seen,
  naming: string | undefined,
  isHalfMade: boolean,
): boolean {
  const { createdAt, isProvidersView } = liveObject(observation) ?? {}
  const tries = progress
    .failedTries(change.address, 'create')
    .filter((it) => it.effect !== 'refused')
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

async function provisionerRuns(
  { stack }: StackRun,
  seen: Seen,
  isCutOff: boolean,
): Promise<number> {
  const { change, operation, progress, failure, instance } = seen
  if (!failure || operation === 'update') return 0
  const tries = progress.of(change.address).failed.filter(({ action }) => action === operation)
  const failed = tries.filter(({ hasProvisionerFailed }) => hasProvisionerFailed).length
  const configuration = await stack.sources.configuration()
  const has = configuration.hasProvisioner(
    change.address,
    operation === 'create' ? 'create' : 'destroy',
  )
  if (operation === 'create') return failed + Number(has && isCutOff)
  // One that runs on destroy comes before each try, unless the object is tainted.
  return has && !instance?.tainted ? tries.length : failed
}
