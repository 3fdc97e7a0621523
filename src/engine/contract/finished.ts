// An object that only an update could finish is looked at once more, after that update.
import { liveObject } from '../../platforms/sighting.js'
import { refuse, type Evidence, type Refusal } from '../../policy/model.js'
import { latestOf, type Failure, type Refused } from '../evidence/failure.js'
import { haltOnAny } from '../halt.js'
import type { StackRun } from '../stack-run.js'

export async function proveFinished(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { ledger, platforms, runtime, stack } = run
  const open = latestOf(
    failures.filter((one) => liveObject(one.evidence?.sighting)?.unfinished),
  ).flatMap((failure) => {
    const { evidence, decision } = failure
    const { unfinished, unusable } = liveObject(evidence?.sighting) ?? {}
    // An unusable one has been replaced instead.
    const isKept = evidence && unfinished && !unusable && decision.class !== 'pending-deletion'
    return isKept ? { failure, evidence, warning: unfinished.warning } : []
  })
  const targets = open.map(({ evidence }) => evidence.target)
  const sightings = await platforms.look(targets, runtime.cancel)
  const refused: Refused[] = []
  for (const [index, { failure, evidence, warning }] of open.entries()) {
    const object = liveObject(sightings[index])
    const doubt = doubtOn(evidence, object)
    if (doubt) refused.push([failure, doubt])
    else if (warning) ledger.about(failure, { type: 'caveat-found', warning })
    // The next plan would be empty, and the next run green.
    if (object?.unusable && (evidence.createdByThisRun || evidence.state === 'tainted')) {
      await stack.state.taint(evidence.address)
    }
  }
  haltOnAny(run, refused)
}

/** The update has completed, so a look that fails is no objection. */
function doubtOn({ target }: Evidence, object: ReturnType<typeof liveObject>): Refusal | undefined {
  if (object?.unusable) {
    return refuse(
      `${target.label} is not whole: ${object.unusable.reason}.`,
      object.unusable.advice,
    )
  }
  if (!object?.unfinished) return undefined
  return refuse(`${target.label} is still not deployed, and the plan had no update for it.`, {
    text: 'Look for an "ignore_changes" or a target that leaves it out.',
  })
}
