// A plan drops a Helm release once Helm's record of it is gone, though its objects may remain.
// State keeps the release until that plan is applied, so later runs check it too, journal or not.
import { partition } from 'es-toolkit/array'
import type { Diagnostic } from '../../../diagnose/types.js'
import { advice } from '../../../messages/advice.js'
import { reason } from '../../../messages/reasons.js'
import { factsOf } from '../../../platforms/observation.js'
import { refuseUnlessAllowed } from '../../../policy/allowed.js'
import { refuse } from '../../../policy/model.js'
import type { KnownResource } from '../../../terraform/address.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import type { StateInstance } from '../../../terraform/state/state.js'
import { enterFinding } from '../../failures/enter.js'
import { haltOnAny } from '../../failures/halt.js'
import { refusedIn, waitTogether } from '../../failures/wait-together.js'
import { errorsOf, readDropped, type Remaining } from '../../observe/dropped.js'
import type { StackRun } from '../../stack-run.js'

const FINDING = {
  class: 'pending-deletion',
  rule: 'left-by-uninstall',
  phase: 'plan',
  reason: 'The provider reports it as gone, but it is still being deleted.',
} as const

const UNSEEN = {
  ...FINDING,
  reason: 'The provider reports it as gone, but some of its objects may still exist.',
} as const

/** Waits for leftover objects to go, or halts. Gives an error for each unconfirmed delete. */
export async function awaitRemains(
  run: StackRun,
  saved: SavedPlan,
  composite: StateInstance[],
  known: KnownResource[],
): Promise<Diagnostic[]> {
  if (run.settings.command === 'plan') return []
  const seen = await readDropped(run, composite, known, 'old')
  const leaving = seen.filter(
    ({ observation }) => observation.kind === 'deleting' && observation.isOnlyRemains,
  )
  if (leaving.length > 0) await awaitGone(run, leaving)

  const [hidden, others] = partition(
    seen,
    ({ observation }) => observation.kind === 'unknown' && observation.mayHaveRemains === true,
  )
  if (hidden.length > 0) await haltOnHidden(run, saved, hidden)

  const failed = run.ledger.all('write-failed').filter(({ effect }) => effect !== 'refused')
  const unseen = others.filter(
    ({ instance, observation }) =>
      observation.kind === 'unknown' &&
      failed.some(({ address, action }) => address === instance.address && action === 'delete'),
  )
  return errorsOf(unseen)
}

/** Halts if the plan would forget a release whose leftover objects cannot be listed. */
async function haltOnHidden(run: StackRun, saved: SavedPlan, hidden: readonly Remaining[]) {
  const { changes } = await saved.details()
  const installed = changes.flatMap(({ action, address }) =>
    action === 'create' || action === 'replace' ? address : [],
  )
  // If this run tried the uninstall, its own error decides what happens.
  const exempt = new Set([...installed, ...run.ledger.addressesIn('operation-begun')])
  const stopping = []
  for (const { instance, target } of hidden.filter((one) => !exempt.has(one.instance.address))) {
    const { address } = instance
    const refusal = refuse(
      reason('remains-unseen', target.label),
      advice('look-for-remains', address),
    )
    stopping.push({ ...(await enterFinding(run, UNSEEN, address)), refusal })
  }
  haltOnAny(run, [], stopping)
}

async function awaitGone(run: StackRun, leaving: readonly Remaining[]): Promise<void> {
  const { ledger, platforms, runtime, settings } = run
  const waiters = []
  runtime.log.endGroup()
  for (const { instance, target, observation } of leaving) {
    const { address } = instance
    const failure = await enterFinding(run, FINDING, address)
    const evidence = factsOf(observation)
    ledger.about(failure, { type: 'evidence-added', evidence })
    for (const fact of evidence) runtime.log.info(`${address}: ${fact}`, address)
    const watch = (signal: AbortSignal) => platforms.watch(target, 'gone', observation, signal)
    waiters.push({ failure, waiting: { waitingFor: `${target.label} to be deleted`, run: watch } })
  }
  const failures = waiters.map(({ failure }) => failure)
  const refusal = refuseUnlessAllowed(settings, 'wait')
  if (refusal)
    haltOnAny(
      run,
      [],
      failures.map((one) => ({ ...one, refusal })),
    )

  for (const one of failures) ledger.about(one, { type: 'recovery-begun', recovery: 'wait' })
  const refused = refusedIn(await waitTogether(run, waiters))
  runtime.cancel.throwIfAborted()
  haltOnAny(
    run,
    [],
    refused.map(([one, why]) => ({ ...one, refusal: why })),
  )
  for (const one of failures) ledger.about(one, { type: 'failure-recovered' })
}
