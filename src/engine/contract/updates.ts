// An update that failed, and that no later plan had, must be seen to have taken effect. An empty plan
// shows nothing.
import { liveObject } from '../../platforms/sighting.js'
import { can } from '../../platforms/target.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { latestOf, type Failure, type Refused } from '../evidence/failure.js'
import { judgeAgain } from '../evidence/judge.js'
import { haltOnAny } from '../halt.js'
import { Round } from '../recovery/round.js'
import type { StackRun } from '../stack-run.js'
import type { Progress } from './progress.js'

const CHECK_IT = { text: 'Check the object yourself: the next plan may not show its update.' }

export async function proveUpdates(
  run: StackRun,
  progress: Progress,
  failures: readonly Failure[],
): Promise<void> {
  const doubted = latestOf(failures).filter(({ evidence, isInconsistent }) => {
    // The provider has seen an inconsistent one through.
    if (evidence?.operation !== 'update' || isInconsistent) return false
    const { address, updateLanded, sighting } = evidence
    const isSeen = updateLanded && liveObject(sighting)?.readiness === undefined
    return !isSeen && !progress.of(address).awaited && !progress.has(address, 'update', 'complete')
  })
  const seen = await judgeAgain(run, doubted)
  const refused = seen.flatMap((failure): Refused[] => {
    const doubt = doubtOn(run, failure, progress)
    return doubt ? [[failure, doubt]] : []
  })
  haltOnAny(run, refused)
  const waits = seen
    .filter(({ evidence }) => liveObject(evidence?.sighting)?.readiness)
    .map((one): Failure => ({
      ...one,
      decision: { ...one.decision, step: { kind: 'await-ready' } },
    }))
  if (waits.length > 0) await new Round(run, 0).act(waits)
}

function doubtOn({ ledger }: StackRun, failure: Failure, progress: Progress): Refusal | undefined {
  if (!failure.evidence) return undefined
  const { address, target, sighting, updateLanded } = failure.evidence
  if (progress.of(address).isEchoed && !updateLanded) {
    return refuse('State has its new values, but nothing shows that the object has.', CHECK_IT)
  }
  const object = liveObject(sighting)
  if (object && (object.readiness ?? !object.isProvidersView)) return undefined
  if (!object && sighting.kind !== 'blind') return refuse(`${target.label} was deleted meanwhile.`)
  if (sighting.kind === 'blind' && can(target, 'look')) {
    const reason = `Its update was saved, but whether it is ready cannot be seen: ${sighting.reason}.`
    return refuse(reason, CHECK_IT)
  }
  // State had the old values, so it was the provider's refresh that found the new.
  const warning = 'The provider found its new values, but it could not be seen whether it is ready.'
  ledger.about(failure, { type: 'caveat-found', warning })
  return undefined
}
