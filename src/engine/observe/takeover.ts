// A takeover is never silent: what it changes is entered before it is made, and so is how an object
// differs that is refused.
import type { ReadRequest } from '../../platforms/reader.js'
import { liveObject } from '../../platforms/observation.js'
import type { Evidence } from '../../policy/model.js'
import type { FailureRef } from '../../record/events.js'
import { differenceLines, type Difference } from '../../support/difference.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { Failure } from '../failures/failure.js'
import type { PendingImport } from '../act/imports.js'
import type { StackRun } from '../stack-run.js'
import { secretsHidden } from '../act/own-record.js'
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

/** For a plan that is about to be applied. */
export function noteTakeovers(run: StackRun, imports: readonly PendingImport[], plan: Plan): void {
  for (const { address, failure, isOwn } of imports) {
    const change = plan.changes.find((one) => one.address === address && !one.deposed)
    if (!change || isOwn || hasSecrets(failure)) continue
    noteDifferences(run, failure, byFields(failure.evidence) ?? differencesOf(run, change), true)
  }
}

/** Before those are imported with their secrets hidden, since no later plan shows their old values. */
export async function noteHiddenTakeovers(run: StackRun, imports: readonly PendingImport[]) {
  for (const { failure, isOwn, isEarly } of imports) {
    if (isOwn || isEarly || !failure.evidence || !hasSecrets(failure)) continue
    const [found = []] = await differencesOfAll(run, [failure.evidence])
    noteDifferences(run, failure, found, true)
  }
}

function hasSecrets({ evidence }: Failure): boolean {
  return evidence !== undefined && secretsHidden(evidence.change) !== undefined
}

/** What to preview, to see how the object in a create's way differs. Undefined if that cannot be. */
export function previewFor(
  { settings, stack }: StackRun,
  evidence: Evidence,
): ReadRequest | undefined {
  const { address, target, observation, operation, state, heldBy } = evidence
  const importId = findAdoptEntry(settings.adopt, address)?.id ?? target.importId
  const isInTheWay =
    operation === 'create' && state === 'absent' && liveObject(observation) && !heldBy
  const canBe = stack.previewsImports && importId !== undefined && !target.importObstacle
  const isNeeded = !evidence.createdByThisRun && !byFields(evidence)
  return isInTheWay && canBe && isNeeded ? { address, importId } : undefined
}

/** The plan of such a provider has the object as one text, with its secrets. */
function byFields(evidence: Evidence | undefined): Difference[] | undefined {
  return evidence?.target.writesOver ? (evidence.overwrites ?? []) : undefined
}

/** One entry for each, in order. Those that the provider has just previewed take no further plan. */
export async function differencesOfAll(
  run: StackRun,
  all: readonly Evidence[],
): Promise<Difference[][]> {
  const known = all.map(({ observation }) => liveObject(observation)?.preview)
  const wanted = all.flatMap((evidence, index) =>
    known[index] ? [] : (previewFor(run, evidence) ?? []),
  )
  const readings = await run.reader.read(wanted, run.runtime.cancel)
  return Promise.all(
    all.map(async ({ address }, index) => {
      const reading = readings[wanted.findIndex((one) => one.address === address)]
      const preview =
        reading?.kind === 'found' ? await reading.preview().catch(() => undefined) : undefined
      const change = known[index] ?? preview?.change
      return byFields(all[index]) ?? (change ? differencesOf(run, change) : [])
    }),
  )
}

/** For the conflicts that have stopped a run. */
export async function noteRefusedDifferences(run: StackRun, failures: readonly Failure[]) {
  if (run.runtime.cancel.aborted) return
  const stopped = new Set(run.ledger.all('failure-stopped').map(({ id }) => id))
  const refused = failures.flatMap((failure) =>
    stopped.has(failure.id) && failure.decision.class === 'already-exists' && failure.evidence
      ? { failure, evidence: failure.evidence }
      : [],
  )
  const found = await differencesOfAll(
    run,
    refused.map(({ evidence }) => evidence),
  )
  for (const [index, { failure }] of refused.entries())
    noteDifferences(run, failure, found[index] ?? [], false)
}
