// Decides what to do about a resource. Everything in this folder is pure: it does no I/O.
import { reason } from '../messages/reasons.js'
import { liveObject } from '../platforms/observation.js'
import { isSeenThroughProvider } from '../platforms/traits.js'
import { decideOrphan, refuseReplacingImport, refuseToImport } from './adoption.js'
import { refuseUnlessAllowed } from './allowed.js'
import { decideEarlierRun } from './earlier-run.js'
import { decideError } from './errors.js'
import { decideLostCreate, decideSlowCreate, decideUnready } from './leftovers.js'
import {
  actionIn,
  decisionOf,
  recoveryOf,
  refuse,
  type Action,
  type Choice,
  type Decision,
  type Policy,
  type Trigger,
} from './model.js'
import type { ResourceStatus } from './status.js'
import { decideLeftTainted } from './tainted.js'
import { decideUpdate } from './verify.js'

const IMPORTS: Action['kind'][] = ['import', 'import-tainted', 'import-orphan', 'import-finished']

/**
 * Returns the actions to take, or a refusal with its reason. `status` may be undefined only for an
 * error, such as one of `init` or `plan`. A prediction is a decision that is not carried out.
 */
export function decide(
  status: ResourceStatus | undefined,
  trigger: Trigger,
  policy: Policy,
): Decision {
  const decision = choose(status, trigger, policy)
  const { actions } = decision
  if (actions.length === 0) return decision

  // `write-over` and `allow-retry` only let the next plan go ahead, so they need no permission.
  const isOwnWork = actions.some(({ kind }) => kind !== 'write-over' && kind !== 'allow-retry')
  const isReplan = trigger.kind === 'error' && trigger.error.class === 'needs-replan'
  const needed = [recoveryOf(actions), ...(isReplan ? ['replan' as const] : [])]
  const refusal = isOwnWork ? refuseUnlessAllowed(policy, ...needed) : undefined
  if (refusal) return decisionOf(decision.class, refusal)

  // A wait ends in finishing the object, which would record inputs that it may never have had.
  const unproven = liveObject(status?.observation)?.unproven
  if (status && unproven && actionIn(decision, 'await-ready')) {
    const why = reason('unfit-to-finish', status.target.label, unproven.reason)
    return decisionOf(decision.class, refuse(why, unproven.advice))
  }

  const imports = actions.some(({ kind }) => IMPORTS.includes(kind))
  const obstacle = status && imports && refuseToImport(status)
  return obstacle ? decisionOf(decision.class, obstacle) : decision
}

function choose(status: ResourceStatus | undefined, trigger: Trigger, policy: Policy): Decision {
  if (trigger.kind === 'error') return decideError(trigger.error, status, policy)
  if (!status) throw new Error(`There is no deciding on "${trigger.kind}" without a status.`)
  switch (trigger.kind) {
    case 'tainted':
      return decisionOf('wait-timeout', decideLeftTainted(status))
    case 'earlier-run':
      return decideEarlierRun(status, trigger, policy)
    case 'lost':
      return decisionOf('wait-timeout', decideLostCreate(status, trigger, policy))
    case 'slow':
      return decisionOf('wait-timeout', decideSlowCreate(status, trigger))
    case 'unready':
      return decisionOf('wait-timeout', decideUnready(status, trigger))
    case 'predict':
      return decidePrediction(status, trigger.isFreed, policy)
    case 'verify':
      return decisionOf(trigger.error.class, decideUpdate(status, trigger.hasUnappliedValues))
    case 'stopping':
      return decisionOf('permanent', decideOrphan(status, trigger.losesArguments))
  }
}

function decidePrediction(status: ResourceStatus, isFreed: boolean, policy: Policy): Decision {
  const { type, record, target, observation } = status
  const as = (choice: Choice) => decisionOf('already-exists', choice)
  if (isFreed) return as([{ kind: 'allow-retry', retry: 'repeat' }])
  const isPut =
    target.writesOver === true || (isSeenThroughProvider(type) && record.naming === 'put')
  if (isPut && observation.kind === 'present') return as([{ kind: 'write-over' }])

  const error = { class: 'already-exists', phase: 'apply', repeated: false } as const
  const decision = decideError(error, status, policy)
  const wouldReplace = liveObject(observation)?.preview?.action === 'replace'
  return wouldReplace && actionIn(decision, 'import') ? as(refuseReplacingImport(status)) : decision
}
