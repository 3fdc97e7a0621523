// An update that failed in an earlier try may have left its new values in state, and on the object.
// The next plan is then empty, whether the update went on to succeed or to fail.
import { liveObject } from '../../../platforms/observation.js'
import type { Evidence } from '../../../policy/model.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import { haltOnDepartures } from '../../failures/departures.js'
import type { StackRun } from '../../stack-run.js'

const WORDING = {
  rule: 'not-seen-ready',
  reason: 'An earlier apply began its change, and nothing shows that the change succeeded.',
  message: 'State has the new values of a change that may have failed.',
  refusal: 'An empty plan does not show that the object is ready.',
}
const CHECK_IT = {
  text: 'Check the object yourself. Once it is ready, plan again, and apply that plan.',
}

/** Halts on each of the `done` changes whose object was `seen` with no readiness, and may have one. */
export async function haltOnUnproven(
  run: StackRun,
  seen: readonly Evidence[],
  done: readonly ResourceChange[],
): Promise<void> {
  const updated = new Set(done.flatMap((one) => (one.action === 'update' ? one.address : [])))
  const departures = seen.flatMap((evidence) => {
    const { address, state } = evidence
    const fact = state === 'tracked' && doubtOn(evidence, updated.has(address))
    return fact ? { address, facts: [fact], nextStep: CHECK_IT } : []
  })
  if (departures.length > 0) await haltOnDepartures(run, departures, WORDING)
}

export function doubtOn(
  { observation, mayTakeTime }: Evidence,
  isUpdate: boolean,
): string | undefined {
  if (observation.kind === 'unknown') {
    return mayTakeTime ? `Whether it is ready cannot be seen: ${observation.reason}.` : undefined
  }
  const object = liveObject(observation)
  if (!object) return 'It is gone, or is being deleted.'
  // A create that fails leaves a taint, and an update leaves no mark.
  const isSilent = object.isProvidersView && !object.readiness
  return isUpdate && isSilent && mayTakeTime
    ? 'An update of its type can fail after it was accepted, and its provider shows no status.'
    : undefined
}
