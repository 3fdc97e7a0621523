import { groupBy } from 'es-toolkit/array'
import { keyOfInvocation, type Invocation } from '../../terraform/invocation.js'
import type { Plan, PlannedInvocation } from '../../terraform/plan/plan.js'
import { differences } from './compare.js'
import type { Progress } from './progress.js'

export interface InvocationViolation {
  kind: 'repeated' | 'unplanned' | 'changed' | 'dropped' | 'unproven'
  invocation: Invocation
}

/**
 * Judges a later plan's action invocations against the contract. Those that `excluded` resources
 * trigger are ignored, since they will be left out with their resources. Does no I/O.
 */
export function guardInvocations(progress: Progress, plan: Plan, excluded: readonly string[]) {
  const owed = groupBy(progress.owedInvocations(), keyOfInvocation)
  const agreed = new Set(progress.contract.plan.invocations.map(keyOfInvocation))
  const argumentsOf = ({ config, unknown }: PlannedInvocation) => ({ known: config, unknown })
  const violations: InvocationViolation[] = []
  const repeats: string[] = []
  for (const invocation of plan.invocations) {
    const { address, trigger } = invocation
    if (trigger && excluded.includes(trigger.address)) continue
    const key = keyOfInvocation(invocation)
    const due = owed[key]?.shift()
    if (due) {
      const paths = differences(argumentsOf(due), argumentsOf(invocation))
      if (paths.length > 0) violations.push({ kind: 'changed', invocation })
    } else if (agreed.has(key) && !trigger) repeats.push(address)
    else violations.push({ kind: agreed.has(key) ? 'repeated' : 'unplanned', invocation })
  }
  for (const invocation of Object.values(owed).flat())
    violations.push({ kind: 'dropped', invocation })
  return { violations, excluded: repeats }
}
