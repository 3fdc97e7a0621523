// A targeted plan skips each data source read, condition and output that depends on something
// outside its targets. This completes them with a refresh-only plan, and halts if it cannot.
import type { Diagnostic } from '../../../diagnose/types.js'
import { reason } from '../../../messages/reasons.js'
import { refuse } from '../../../policy/model.js'
import type { Result } from '../../../terraform/cli/cli.js'
import type { ApplyOptions, SavedPlan } from '../../../terraform/stack.js'
import { withStateSaved } from '../../backend/unsaved.js'
import { isReadIn, owedAfter, staleOutputs } from '../../contract/owed.js'
import { haltOnErrors } from '../../decide.js'
import { haltOnUndone } from '../../failures/departures.js'
import { droppedBy, wronglyDropped } from '../../observe/dropped.js'
import { learnPlanSecrets } from '../../observe/learn-secrets.js'
import { readPlan } from '../../observe/plans.js'
import { progressOf, type PlannedRun } from '../../stack-run.js'
import { noteWarnings } from '../warnings.js'
import { untilItPasses } from './retry.js'

/** `targeted` is the last plan applied, or undefined if there was nothing left to apply. */
export async function finishTargeted(run: PlannedRun, targeted?: SavedPlan): Promise<void> {
  const { stack, first } = run
  const progress = await progressOf(run)
  if (stack.args.mode === 'destroy') return
  const owed = owedAfter(progress, await targeted?.details())
  const { conditions } = progress.contract.plan
  const configuration = await stack.sources.configuration()
  // Terraform 1.2 does not list conditions in its plans, so search the source instead.
  const hasConditions =
    conditions.length > 0
      ? conditions.some(({ address }) => owed.hasCondition(address))
      : ['precondition', 'postcondition'].some((word) => configuration.mentions(word))
  // A failed delete may have taken effect, and then only a refresh removes the object from state.
  const needsRefresh = progress.unfinished().some(({ action }) => /^(read|delete)$/.test(action))
  if (owed.outputs.length === 0 && !needsRefresh && !hasConditions) return
  await untilItPasses(run, 'plan', async (): Promise<Result> => {
    const planned = await stack.plan({ refreshOnly: true, scope: first.scope, quiet: true })
    await learnPlanSecrets(run, planned)
    if (planned.errors.length > 0) return planned
    const dropped = await wronglyDropped(run, await droppedBy(run, planned.plan))
    if (dropped.length > 0) return { ...planned, errors: dropped }
    const plan = await readPlan(run, planned.plan)
    await noteWarnings(run, planned, { ranAllChecks: true, isOnlyForChecks: true })
    await haltOnFailedConditions(run, planned)
    const unmet = plan.conditions.filter((one) => !one.isMet && owed.hasCondition(one.address))
    const unproven = unmet.map(({ address }) => address)
    await haltOnUndone(run, unproven, 'show that its conditions hold')
    // Applying this plan would drop any data source that it could not read, and null what uses it.
    const isHarmless = owed.allReads.every((address) => isReadIn(plan, address))
    const unshown: ApplyOptions = { isShown: () => false, onWork: (it) => run.ledger.append(it) }
    const applied =
      planned.plan.hasChanges && isHarmless ? await stack.apply(planned.plan, unshown) : undefined
    // Terraform gives this error when no known value differs from state, so it is harmless.
    const errors = applied?.errors.filter(({ summary }) => !summary.includes('non-applyable plan'))
    if (applied && errors?.length) {
      return { ...applied, errors: await withStateSaved(run, errors), withheld: [] }
    }
    const unread = owed.reads.filter((address) => !isReadIn(plan, address))
    await haltOnUndone(run, unread, 'read it')
    if (applied?.errors.length !== 0) {
      await haltOnUndone(run, staleOutputs(owed, plan, configuration), 'give it its new value')
    }
    return { exit: 0, errors: [], withheld: [] }
  })
}

/** Halts on a failed condition, which a refresh-only plan reports only as a warning. */
async function haltOnFailedConditions(run: PlannedRun, { withheld }: Result): Promise<void> {
  const failed = withheld.flatMap((event) => {
    if (event.type !== 'diagnostic' || !/condition failed$/.test(event.diagnostic.summary))
      return []
    const diagnostic: Diagnostic = { ...event.diagnostic, severity: 'error' }
    run.runtime.log.output({ ...event, diagnostic })
    return diagnostic
  })
  if (failed.length > 0) await haltOnErrors(run, failed, refuse(reason('condition-failed')))
}
