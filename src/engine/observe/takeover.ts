// Records what a takeover changes before it is made. For a refused takeover, records how the object
// differs from the configuration.
import { compact } from 'es-toolkit/array'
import { liveObject } from '../../platforms/observation.js'
import type { ReadRequest } from '../../platforms/reader.js'
import type { Target } from '../../platforms/target.js'
import { traitsOf } from '../../platforms/traits.js'
import type { ResourceStatus } from '../../policy/status.js'
import type { FailureRef } from '../../record/events.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { differenceLines, type Difference } from '../../support/difference.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { changeAt } from '../contract/contract.js'
import type { Failure } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { differencesOf } from './differences.js'

export function noteDifferences(
  run: StackRun,
  failure: FailureRef,
  found: Difference[],
  isMade: boolean,
) {
  if (found.length === 0) return
  run.ledger.about(failure, { type: 'differences-found', differences: found })
  const { address } = failure
  const lines = [`${address ?? ''}: Taking it over changes:`, ...differenceLines(found)]
  if (isMade) run.runtime.log.info(lines.join('\n'), address)
}

/**
 * Records what imports are about to change. An object whose secrets get hidden is handled by the
 * call with no `plan`, before it is in state, since no later plan shows its old values.
 */
export async function noteTakeovers(run: StackRun, failures: readonly Failure[], plan?: Plan) {
  for (const failure of failures) {
    const { status } = failure
    if (!status || status.isOurs || hidesSecrets(status.change) === Boolean(plan)) continue
    const change = changeAt(plan, status.address)
    const [found = []] = plan
      ? [change && (byFields(status) ?? differencesOf(run, change))]
      : await differencesOfAll(run, [status])
    noteDifferences(run, failure, found, true)
  }
}

export function hidesSecrets({ type, after, unknown }: ResourceChange): boolean {
  return traitsOf(type).cloak?.(after, unknown) !== undefined
}

/** The import ID from `adopt`, or else the one derived for the target. */
export function importIdOf({ settings }: StackRun, address: string, target: Target) {
  return findAdoptEntry(settings.adopt, address)?.id ?? target.importId
}

/** The import preview that would show how a conflicting object differs, if one is possible. */
export function previewFor(run: StackRun, status: ResourceStatus): ReadRequest | undefined {
  const { address, target, observation, operation, inState, heldBy } = status
  const importId = importIdOf(run, address, target)
  const isInTheWay =
    operation === 'create' && inState === 'absent' && liveObject(observation) && !heldBy
  const canBe = run.stack.previewsImports && importId !== undefined && !target.importObstacle
  const isNeeded = !status.isOurs && !byFields(status)
  return isInTheWay && canBe && isNeeded ? { address, importId } : undefined
}

/** Compares by field where the provider's plan has the object as one string, secrets included. */
function byFields(status: ResourceStatus): Difference[] | undefined {
  return status.target.writesOver ? status.overwrites : undefined
}

/** The differences for each status, in order. Reuses any preview that a read already made. */
export async function differencesOfAll(run: StackRun, all: readonly ResourceStatus[]) {
  const knownOf = ({ observation }: ResourceStatus) => liveObject(observation)?.preview
  const wanted = all.flatMap((status) => (knownOf(status) ? [] : (previewFor(run, status) ?? [])))
  const readings = await run.reader.read(wanted, run.runtime.cancel)
  return Promise.all(
    all.map(async (status) => {
      const reading = readings[wanted.findIndex(({ address }) => address === status.address)]
      const preview =
        reading?.kind === 'found' ? await reading.preview().catch(() => undefined) : undefined
      const change = knownOf(status) ?? preview?.change
      return byFields(status) ?? (change ? differencesOf(run, change) : [])
    }),
  )
}

/** Records how each conflicting object that stopped the run differs from the configuration. */
export async function noteRefusedDifferences(run: StackRun, failures: readonly Failure[]) {
  if (run.runtime.cancel.aborted) return
  const stopped = new Set(run.ledger.all('failure-stopped').map(({ id }) => id))
  const refused = failures.filter(
    ({ id, decision, status }) => stopped.has(id) && decision.class === 'already-exists' && status,
  )
  const found = await differencesOfAll(run, compact(refused.map(({ status }) => status)))
  refused.forEach((failure, index) => noteDifferences(run, failure, found[index] ?? [], false))
}
