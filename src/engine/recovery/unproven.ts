// A later run does not know that an object's create failed. It would make the update that this run
// refused, or take the object for whole without the look that this run would have had.
import { uniqBy } from 'es-toolkit/array'
import { liveObject, type LiveObject } from '../../platforms/sighting.js'
import { messageOf } from '../../support/errors.js'
import { shellWord } from '../../support/text.js'
import type { Failure } from '../evidence/failure.js'
import type { StackRun } from '../stack-run.js'
import { ignoredBy } from '../state/ignored.js'
import { isUnsaved } from '../state/rescue.js'

/** For a run that stops: taints each half-made object of ours that a plain apply must not finish. */
export async function taintUnproven(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { stack, platforms, ledger } = run
  const { forceStop } = run.runtime
  const halfMade = failures.flatMap((failure) => {
    const { evidence } = failure
    const object = liveObject(evidence?.sighting)
    const isOurs =
      evidence?.state === 'absent' ? evidence.createdByThisRun : evidence?.state === 'tainted'
    return evidence && isOurs && object?.unfinished ? { failure, ...evidence, object } : []
  })
  if (isUnsaved(ledger)) return
  for (const one of uniqBy(halfMade.reverse(), ({ address }) => address)) {
    const { failure, address, target, object } = one
    try {
      const { instances } = await stack.state.read()
      if (!instances.some((it) => it.address === address && !it.deposed && !it.tainted)) continue
      const [sighting] = await platforms.look([target], forceStop)
      const now = sighting?.kind === 'blind' ? object : liveObject(sighting)
      const block = (await stack.sources.configuration()).resource(address)
      if (!now || !isUnproven(now, ignoredBy(block)('status'))) continue
      await stack.state.taint(address)
      ledger.did(failure, 'Tainted it, so that the next run does not take it for whole.')
    } catch (error) {
      if (!isUnproven(object, false)) continue
      const command = `terraform taint ${shellWord(address)}`
      ledger.notice('warning', `${address} is half made. Run ${command}. ${messageOf(error)}`)
    }
  }
}

/** A plan that ignores its status may have no update for it at all. */
function isUnproven({ unusable, unfinished }: LiveObject, ignoresStatus: boolean): boolean {
  if (unusable) return true
  return unfinished !== undefined && (unfinished.needsProof === true || ignoresStatus)
}
