// Adapts a next step to what the run knows, since a rule sees only the error's text.
import { starterRule } from '../../diagnose/starter-rule.js'
import { advice, type Advice, type AdviceCode } from '../../messages/advice.js'
import type { ReasonCode } from '../../messages/reasons.js'
import { isOnlyInState } from '../../platforms/traits.js'
import type { Refusal } from '../../policy/model.js'
import { typeOf } from '../../terraform/address.js'
import { errorOf, type Failure } from '../failure.js'
import type { StackRun } from '../stack-run.js'

export const PREVENT_DESTROY = 'terraform-prevent-destroy'

const LIMITS: Partial<Record<ReasonCode, Advice>> = {
  'out-of-time': advice('raise-limit', 'recovery-timeout'),
  'out-of-attempts': advice('raise-limit', 'max-attempts'),
}
const OF_LOST_OBJECTS: AdviceCode[] = ['import-unrecorded', 'import-if-there']

/** The next step for a refusal that has none of its own. */
export function adviceOnError({ runtime, stack }: StackRun, failure: Failure): Advice | undefined {
  const error = errorOf(failure)
  // The rule advises undoing the change, but a destroy has no change to undo.
  if (error?.rule === PREVENT_DESTROY && stack.args.mode === 'destroy')
    return advice('lift-prevent-destroy')
  if (!error || failure.decision.class !== 'unknown') return error?.advice
  // Redact first: the starter rule quotes part of the error, and could cut a secret in half.
  const summary = runtime.secrets.redact(error.message)
  return starterRule({ ...error.diagnostic, summary, detail: '' }, error.effect === 'unknown')
}

/** What to tell a person about the failure at `address`. */
export function nextStepOf({ reason, nextStep }: Refusal, address: string | null): Advice {
  const limit = LIMITS[reason.code]
  if (!nextStep) return limit ?? advice('run-again')
  if (limit && nextStep.code === 'by-rule') return { ...limit, followedBy: nextStep }
  // Do not advise importing a lost password: the import ID would become its value.
  if (address && OF_LOST_OBJECTS.includes(nextStep.code) && isOnlyInState(typeOf(address)))
    return { ...advice('generate-again', address), alternative: nextStep.alternative }
  return nextStep
}
