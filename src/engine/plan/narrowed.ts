// What a run that has recovered must still show before it is green. An empty plan shows nothing.
import type { Diagnostic } from '../../diagnose/types.js'
import { liveObject } from '../../platforms/platform.js'
import { refuse, type Refusal } from '../../policy/model.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { SavedPlan } from '../../terraform/real-stack.js'
import { haltOnErrors, reopen, type Case, type Refused } from '../evidence/classify.js'
import { untilItPasses } from './retry.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { learnPlanSecrets } from '../learn-secrets.js'
import { Round } from '../recovery/act.js'
import { withStateSaved } from '../state/unsaved.js'

const CHECK_IT = { text: 'Check the object yourself: the next plan may not show its update.' }

/** Sees to each update that failed, and that no later plan had. Halts unless it has taken effect. */
export async function proveUpdates(
  context: Context,
  contract: Contract,
  latest: Iterable<Case>,
): Promise<void> {
  const doubted = [...latest].filter(({ evidence }) => {
    if (evidence?.operation !== 'update') return false
    const { address, updateLanded, sighting } = evidence
    const isSeen = updateLanded && liveObject(sighting)?.readiness === undefined
    const { awaited } = contract.progress(address)
    return !isSeen && !awaited && !contract.has(address, 'update', 'complete')
  })
  const cases = await Promise.all(doubted.map((one) => reopen(context, one)))
  const waits = cases.filter(({ evidence }) => liveObject(evidence?.sighting)?.readiness)
  for (const one of waits) one.decision = { ...one.decision, step: { kind: 'await-ready' } }
  const round = new Round(context, waits, 0, contract)
  round.haltOnAny(
    cases.flatMap((one): Refused[] => {
      const doubt = doubtOn(one, contract)
      return doubt ? [[one, doubt]] : []
    }),
  )
  if (waits.length > 0) await round.recover()
}

function doubtOn({ entry, evidence }: Case, contract: Contract): Refusal | undefined {
  if (!evidence) return undefined
  const { address, handle, sighting, updateLanded } = evidence
  if (contract.progress(address).isEchoed && !updateLanded) {
    return refuse('State has its new values, but nothing shows that the object has.', CHECK_IT)
  }
  if (sighting.kind === 'present') return undefined
  if (sighting.kind !== 'blind') return refuse(`${handle.label} was deleted meanwhile.`)
  if (handle.waitUntilGone) {
    const reason = `Its update was saved, but whether it is ready cannot be seen: ${sighting.reason}.`
    return refuse(reason, CHECK_IT)
  }
  // State had the old values, so it was the provider's refresh that found the new.
  entry.warning = 'The provider found its new values, but it could not be seen whether it is ready.'
  return undefined
}

/**
 * A narrowed plan leaves out each read, condition and output that also depends on something outside
 * it. This does those, with a plan that cannot change any resource.
 */
export async function finishNarrowed(
  context: Context,
  contract: Contract,
  first: SavedPlan,
): Promise<void> {
  const { stack } = context
  const { changesOutputs, conditions } = contract.plan
  const configuration = await stack.sources.configuration()
  // The plans of Terraform 1.2 do not list its conditions.
  const hasConditions =
    conditions.length > 0 ||
    ['precondition', 'postcondition'].some((word) => configuration.mentions(word))
  const hasReads = contract.unfinished().some(({ action }) => action === 'read')
  if (stack.args.mode === 'destroy' || !(changesOutputs || hasConditions || hasReads)) return
  const reviewed = first.hasChanges === undefined ? (await first.archive())?.targets : undefined
  const targets = reviewed?.length ? reviewed : undefined
  await untilItPasses(context, 'plan', async (): Promise<Result> => {
    const planned = await stack.plan({ refreshOnly: true, targets, quiet: true })
    await learnPlanSecrets(context, planned)
    if (planned.errors.length > 0) return planned
    await requireConditions(context, planned)
    if (!planned.plan.hasChanges) return { ...planned, withheld: [] }
    const applied = await stack.apply(planned.plan, { quiet: true })
    // Terraform says this when state has the outputs already, and one of them cannot be known.
    const errors = applied.errors.filter(({ summary }) => !summary.includes('non-applyable plan'))
    return { ...applied, errors: await withStateSaved(context, errors), withheld: [] }
  })
}

/** In a plan that only refreshes, a condition that fails is a mere warning. */
async function requireConditions(
  context: Context,
  { plan, withheld }: Result & { plan: SavedPlan },
): Promise<void> {
  const { conditions, secrets } = await plan.details()
  context.secrets.add(secrets)
  const failed = withheld.flatMap((event) => {
    if (event.type !== 'diagnostic' || !/condition failed$/.test(event.diagnostic.summary))
      return []
    const diagnostic: Diagnostic = { ...event.diagnostic, severity: 'error' }
    context.log.output({ ...event, diagnostic })
    return diagnostic
  })
  if (failed.length > 0) await haltOnErrors(context, failed, refuse('A condition does not hold.'))
  const unmet = conditions.filter(({ isMet }) => !isMet)
  if (unmet.length === 0) return
  const errors = unmet.map(({ address }): Diagnostic => {
    return { severity: 'error', summary: `The conditions of ${address} were not met`, detail: '' }
  })
  const reason = 'Only a plan that repeats finished work could show that they hold.'
  await haltOnErrors(context, errors, refuse(reason, { text: 'Plan again, and apply that plan.' }))
}
