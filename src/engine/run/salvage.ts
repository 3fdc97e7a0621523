import { liveObject } from '../../platforms/observation.js'
import { can } from '../../platforms/target.js'
import { refuseToKeep } from '../../policy/whole.js'
import { openFailures } from '../../record/open-failures.js'
import { messageOf } from '../../support/errors.js'
import { latestOf, type Failure } from '../failures/failure.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from '../act/state-writer.js'
import { ownRecord } from '../act/own-record.js'

/**
 * When a run stops early, records the objects that are known to be this stack's but that state
 * lacks. Otherwise the next run would find them in its way, and could not tell whose they are.
 */
export async function salvage(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { stack, settings, ledger, platforms } = run
  const { forceStop } = run.runtime
  // A write to the backend now would fork it from the state that is still to be pushed.
  const isUnsaved = openFailures(ledger).some((one) => one.class === 'state-unsaved')
  if (isUnsaved || !settings.recover.includes('import')) return
  for (const failure of latestOf(failures)) {
    const { evidence } = failure
    if (!evidence?.createdByThisRun || evidence.state !== 'absent' || evidence.heldBy) continue
    const { address, target, observation, create, writeOnlyArguments } = evidence
    const { importId: id, importObstacle, lostOnImport: values } = target
    if (id === undefined || importObstacle || writeOnlyArguments.length > 0) continue

    try {
      forceStop.throwIfAborted()
      const { instances } = await stack.state.read()
      if (instances.some((instance) => instance.address === address)) continue
      const now = liveObject((await platforms.observe([target], forceStop))[0])
      if (!now || now.uid !== liveObject(observation)?.uid) continue

      const { edit, dropped = [], hidesSecrets } = (await ownRecord(run, create)) ?? {}
      // An empty plan would pass it for done, so only what is ready and whole goes in untainted.
      // An import that loses the declaration is followed by an update, which waits for it again. So is
      // one that needs finishing.
      const isAwaitedLater =
        now.needsFinishing === true || (now.readiness === 'pending' && values !== undefined)
      const isReady = (isAwaitedLater || (now.readiness ?? 'ready') === 'ready') && !now.unusable
      const isTainted = !isReady || dropped.length > 0 || refuseToKeep(evidence, '') !== undefined
      // The next apply would destroy what was there before this run's create.
      if (isTainted && can(target, 'finish') && !evidence.isNewObject) continue
      await importNow(stack, { address, id }, { values, edit, isTainted, hidesSecrets })
      ledger.append({ type: 'object-recorded', address })
      if (ledger.all('recovery-begun').every((event) => event.id !== failure.id)) {
        ledger.about(failure, { type: 'recovery-begun', recovery: 'import' })
      }
      ledger.did(
        failure,
        `Recorded it in state${isTainted ? ' as tainted' : ''}, so that it is not orphaned.`,
      )
    } catch (error) {
      const why = forceStop.aborted ? 'The run was cancelled, and time ran out.' : messageOf(error)
      ledger.notice(
        'warning',
        `${address} could not be recorded in state. List it in "adopt" on the next run. ${why}`,
      )
    }
  }
}
