import { attribute } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { textAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { graceAfter } from '../../support/signals.js'
import { tryParseAddress } from '../../terraform/address.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult } from '../../terraform/real-stack.js'
import type { State, StateInstance } from '../../terraform/state/state.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { Inspection } from './inspection.js'
import { learnKubeconfigSecrets, learnLateSecrets, learnStateSecrets } from '../learn-secrets.js'
import { repairIdentities } from '../recovery/salvage.js'
import { INTERRUPTED } from '../state/unsaved.js'

/** How long a cancelled run may still look, so that it can record what it created. */
const LAST_LOOK_MS = 2500
const REREAD_PAUSES_MS = [1000, 3000, 6000]

/** What a recovery needs to know after a failed apply. */
export interface Examined {
  /** With the address of each, where that can be told. */
  errors: Diagnostic[]
  instances: readonly StateInstance[]
  inspection: Inspection
  /** The addresses whose null identities were removed. */
  repaired: string[]
}

/** Shows the errors of an apply, once the secrets that they may echo are known. */
export async function showErrors(context: Context, plan: Plan | undefined, result: ApplyResult) {
  await learnStateSecrets(context, plan)
  await learnKubeconfigSecrets(context)
  // A value that is found invalid once it is known fails before its resource has started.
  const named = result.errors.flatMap(({ address }) => address ?? [])
  const failed = [...failedIn(result), ...named]
  if (plan) await learnLateSecrets(context, plan, failed).catch(() => undefined)
  for (const event of result.withheld) context.log.output(event)
}

function failedIn({ operations }: ApplyResult): string[] {
  const failed = operations.filter(({ outcome }) => outcome === 'errored')
  return [...new Set(failed.map(({ address }) => address))]
}

export async function examine(
  context: Context,
  contract: Contract,
  plan: Plan,
  causes: Diagnostic[],
  result: ApplyResult,
): Promise<Examined> {
  const addresses = failedIn(result)
  const errors = attribute(causes, addresses, (address) => namesOf(contract, address)).filter(
    ({ address }) => address !== undefined || !context.cancel.aborted,
  )
  for (const operation of result.operations) {
    if (operation.action !== 'create' || operation.outcome !== 'errored') continue
    const own = errors.filter(({ address }) => address === operation.address)
    if (own.some((error) => isUnanswered(context, error))) contract.doubtful.add(operation)
  }
  const repaired = await repairIdentities(context, addresses)
  return { errors, repaired, ...(await inspect(context, contract, plan, addresses)) }
}

/** Whether a create that ended with this error may still have made its object. */
function isUnanswered({ classify, cancel }: Context, error: Diagnostic): boolean {
  const { class: found, rule } = classify(error, { phase: 'apply' })
  if (found === 'wait-timeout' || found === 'transient' || rule === INTERRUPTED) return true
  // Helm records a release before it makes the objects that may be turned away.
  const isRelease = tryParseAddress(error.address ?? '')?.resource?.type === 'helm_release'
  if (isRelease && (found === 'not-ready' || found === 'throttled')) return true
  // A manifest's wait says this when it is cut short, and so after the object was made.
  if (error.summary === 'Error waiting for operation to complete') return true
  return cancel.aborted && found !== 'already-exists'
}

async function inspect(
  context: Context,
  contract: Contract,
  plan: Plan,
  failed: string[],
): Promise<Pick<Examined, 'instances' | 'inspection'>> {
  const { stack, journal, secrets, cancel, hurry } = context
  // If no resource has failed there is nothing to look up, and the backend may be what did.
  const state = await (failed.length > 0
    ? readState(context)
    : stack.state.read().catch(() => undefined))
  const instances = state?.instances ?? []
  journal.facts.providers = await stack.providerVersions()
  const newerPlan = once(async () => {
    if (cancel.aborted) return undefined
    const { errors, plan: newer } = await stack.plan({ targets: failed, quiet: true })
    const details = errors.length === 0 ? await newer.details() : undefined
    secrets.add(details?.secrets ?? [])
    return details
  })
  const signal = AbortSignal.any([hurry, graceAfter(cancel, LAST_LOOK_MS)])
  const held = { instances, known: instances, lineage: state?.lineage }
  const inspection = new Inspection(context, { contract, plan, ...held, newerPlan, signal })
  return { instances, inspection }
}

/** The fault that failed the apply may still be in the way. */
async function readState({ stack, clock, cancel }: Context): Promise<State> {
  for (const pause of REREAD_PAUSES_MS) {
    const state = await stack.state.read().catch(() => undefined)
    if (state) return state
    await clock.sleep(pause, cancel)
  }
  return stack.state.read()
}

/** What an error without an address may call the resource's object. */
function namesOf(contract: Contract, address: string): string[] {
  const { before } = contract.change(address) ?? {}
  const paths = [['id'], ['name'], ['metadata', 0, 'name'], ['manifest', 'metadata', 'name']]
  return paths.flatMap((path) => textAt(before, ...path) ?? [])
}
