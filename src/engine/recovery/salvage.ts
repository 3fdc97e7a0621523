import { liveObject } from '../../platforms/platform.js'
import { isOwnObject } from '../../policy/adoption.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { messageOf } from '../../support/errors.js'
import type { Case } from '../evidence/classify.js'
import type { Context } from '../stack-run.js'
import { importNow } from '../state/import-now.js'

/**
 * Repairs the null identities that an apply left, on which every later plan and destroy would
 * fail. Returns the addresses.
 */
export async function repairIdentities(context: Context, touched: string[]): Promise<string[]> {
  const { stack, settings, journal } = context
  const isAllowed = settings.recover.some((name) => name === 'import' || name === 'untaint')
  if (!isAllowed || touched.length === 0) return []
  try {
    const broken = (await stack.state.read()).instances
      .filter(({ address, nullIdentity }) => nullIdentity && touched.includes(address))
      .map(({ address }) => address)
    if (broken.length > 0) await stack.state.dropNullIdentities(broken)
    return broken
  } catch (error) {
    journal.notice('warning', `State could not be checked or repaired: ${messageOf(error)}`)
    return []
  }
}

/**
 * When a run stops early, records the objects that are known to be this stack's but that state
 * lacks. Otherwise the next run would find them in its way, and could not tell whose they are.
 */
export async function salvage(context: Context, cases: Iterable<Case>): Promise<void> {
  const { stack, settings, journal, hurry } = context
  // A write to the backend now would fork it from the state that is still to be pushed.
  const isUnsaved = journal.failures.some(
    (entry) => entry.class === 'state-unsaved' && entry.status !== 'recovered',
  )
  if (isUnsaved || !settings.recover.includes('import')) return
  for (const one of cases) {
    const { entry, evidence } = one
    const id = evidence?.handle.importId
    if (!evidence || !id || evidence.handle.importObstacle) continue
    const { address } = evidence
    const warn = (why: string) =>
      journal.notice(
        'warning',
        `${address} could not be recorded in state. List it in "adopt" on the next run. ${why}`,
      )
    const outOfTime = 'The run was cancelled, and time ran out.'
    if (hurry.aborted) {
      if (evidence.createdByThisRun && evidence.state === 'absent') warn(outOfTime)
      continue
    }
    try {
      const { instances } = await stack.state.read()
      if (instances.some((instance) => instance.address === address)) continue
      if (!(await isStillOurs(context, one, id))) continue
      await importNow(
        stack,
        { address, id },
        isOwnObject(evidence) ? evidence.handle.lostOnImport : undefined,
      )
      const isHalfMade = isUnfinished(one)
      if (isHalfMade) await stack.state.taint(address)
      entry.recovery ??= 'import'
      journal.did(
        entry,
        `Recorded it in state${isHalfMade ? ' as tainted' : ''}, so that it is not orphaned.`,
      )
    } catch (error) {
      warn(context.hurry.aborted ? outOfTime : messageOf(error))
    }
  }
}

async function isStillOurs(
  { stack, cancel, hurry }: Context,
  one: Case,
  id: string,
): Promise<boolean> {
  const { evidence, decision } = one
  if (evidence?.sighting.kind !== 'present' || evidence.heldBy) return false
  const { address, handle, sighting, createdByThisRun } = evidence
  const isAwaited = decision.step.kind === 'await-ready' && one.entry.recovery === 'import'
  if (!createdByThisRun && (!isAwaited || cancel.aborted || !stack.previewsImports)) return false
  const now = await handle.look(hurry)
  if (now.kind !== 'present' || now.object.uid !== sighting.object.uid) return false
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

/** Whether the next apply would take it for done, with a hook, provisioner or action never run. */
function isUnfinished({ evidence }: Case): boolean {
  const unusable = liveObject(evidence?.sighting)?.unusable
  return (
    Boolean(unusable ?? evidence?.owedActions?.length) || evidence?.hasCreateProvisioner === true
  )
}
