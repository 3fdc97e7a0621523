import { liveObject } from '../../platforms/sighting.js'
import type { Ledger } from '../../record/ledger.js'
import { standingFailures } from '../../record/standing.js'
import { isOwnObject } from '../../policy/adoption.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { messageOf } from '../../support/errors.js'
import { latestOf, type Failure } from '../evidence/failure.js'
import type { StackRun } from '../stack-run.js'
import { importNow } from '../state/import-now.js'
import { ownRecord } from '../state/own-record.js'

/**
 * When a run stops early, records the objects that are known to be this stack's but that state
 * lacks. Otherwise the next run would find them in its way, and could not tell whose they are.
 */
export async function salvage(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { stack, settings, ledger } = run
  const { forceStop } = run.runtime
  // A write to the backend now would fork it from the state that is still to be pushed.
  const isUnsaved = standingFailures(ledger).some((one) => one.class === 'state-unsaved')
  if (isUnsaved || !settings.recover.includes('import')) return
  for (const failure of latestOf(failures)) {
    const { evidence } = failure
    const id = evidence?.target.importId
    if (!evidence || !id || evidence.target.importObstacle) continue
    const { address } = evidence
    const warn = (why: string) =>
      ledger.notice(
        'warning',
        `${address} could not be recorded in state. List it in "adopt" on the next run. ${why}`,
      )
    const outOfTime = 'The run was cancelled, and time ran out.'
    if (forceStop.aborted) {
      if (evidence.createdByThisRun && evidence.state === 'absent') warn(outOfTime)
      continue
    }
    try {
      const { instances } = await stack.state.read()
      if (instances.some((instance) => instance.address === address)) continue
      if (!(await isStillOurs(run, failure, id))) continue
      const own = isOwnObject(evidence) ? evidence : undefined
      const { edit, dropped = [] } = (await ownRecord(run, own?.create)) ?? {}
      await importNow(stack, { address, id }, { values: own?.target.lostOnImport, edit })
      const isHalfMade = isUnfinished(failure) || dropped.length > 0
      if (isHalfMade) await stack.state.taint(address)
      ledger.append({ type: 'object-recorded', address })
      if (!recoveryBegun(ledger, failure)) {
        ledger.about(failure, { type: 'recovery-begun', recovery: 'import' })
      }
      ledger.did(
        failure,
        `Recorded it in state${isHalfMade ? ' as tainted' : ''}, so that it is not orphaned.`,
      )
    } catch (error) {
      warn(run.runtime.forceStop.aborted ? outOfTime : messageOf(error))
    }
  }
}

async function isStillOurs(
  { stack, ledger, platforms, runtime: { cancel, forceStop } }: StackRun,
  failure: Failure,
  id: string,
): Promise<boolean> {
  const { evidence, decision } = failure
  if (evidence?.sighting.kind !== 'present' || evidence.heldBy) return false
  const { address, target, sighting, createdByThisRun } = evidence
  const isAwaited =
    decision.step.kind === 'await-ready' && recoveryBegun(ledger, failure) === 'import'
  if (!createdByThisRun && (!isAwaited || cancel.aborted || !stack.previewsImports)) return false
  const [now] = await platforms.look([target], forceStop)
  if (now?.kind !== 'present' || now.object.uid !== sighting.object.uid) return false
  if (createdByThisRun) return true
  // It is older than this run, so its import is previewed like any other.
  const { errors, plan } = await stack.plan({
    targets: [address],
    imports: [{ address, id }],
    quiet: true,
  })
  const changes = errors.length === 0 ? (await plan.details()).changes : []
  const isHarmless = ({ action }: ResourceChange) => action !== 'replace' || isOwnObject(evidence)
  return changes.some((change) => change.address === address && isHarmless(change))
}

function recoveryBegun(ledger: Ledger, { id }: Failure): string | undefined {
  return ledger.all('recovery-begun').findLast((event) => event.id === id)?.recovery
}

/** Whether the next apply would take it for done, with a hook, provisioner or action never run. */
function isUnfinished({ evidence }: Failure): boolean {
  const unusable = liveObject(evidence?.sighting)?.unusable
  return (
    Boolean(unusable ?? evidence?.owedActions?.length) || evidence?.hasCreateProvisioner === true
  )
}
