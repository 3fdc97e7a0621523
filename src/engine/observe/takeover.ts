// A takeover is never silent: what it changes is entered before it is made, and so is how an object
// differs that is refused.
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
 * For objects that are about to be imported, by `plan` or, with none, at once. No plan shows the old
 * values of one whose secrets are hidden, so those are entered before it is in state.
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

/** What an object would be imported as: the ID in `adopt`, or else its target's. */
export function importIdOf({ settings }: StackRun, address: string, target: Target) {
  return findAdoptEntry(settings.adopt, address)?.id ?? target.importId
}

/** What to preview, to see how the object in a create's way differs. Undefined if that cannot be. */
export function previewFor(run: StackRun, status: ResourceStatus): ReadRequest | undefined {
  const { address, target, observation, operation, inState, heldBy } = status
  const importId = importIdOf(run, address, target)
  const isInTheWay =
    operation === 'create' && inState === 'absent' && liveObject(observation) && !heldBy
  const canBe = run.stack.previewsImports && importId !== undefined && !target.importObstacle
  const isNeeded = !status.isOurs && !byFields(status)
  return isInTheWay && canBe && isNeeded ? { address, importId } : undefined
}

/** The plan of such a provider has the object as one text, with its secrets. */
function byFields(status: ResourceStatus): Difference[] | undefined {
  return status.target.writesOver ? status.overwrites : undefined
}

/** One entry for each, in order. Those that the provider has just previewed take no further plan. */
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

/** For the conflicts that have stopped a run. */
export async function noteRefusedDifferences(run: StackRun, failures: readonly Failure[]) {
  if (run.runtime.cancel.aborted) return
  const stopped = new Set(run.ledger.all('failure-stopped').map(({ id }) => id))
  const refused = failures.filter(
    ({ id, decision, status }) => stopped.has(id) && decision.class === 'already-exists' && status,
  )
  const found = await differencesOfAll(run, compact(refused.map(({ status }) => status)))
  refused.forEach((failure, index) => noteDifferences(run, failure, found[index] ?? [], false))
}
