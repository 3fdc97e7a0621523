import { cached } from '../../support/lazy.js'
import { keyOfInvocation, type Invocation } from '../../terraform/invocation.js'
import type { Plan, PlannedInvocation } from '../../terraform/plan/plan.js'
import { differences } from './compare.js'
import type { Progress } from './progress.js'

export interface InvocationViolation {
  kind: 'repeated' | 'unplanned' | 'changed' | 'dropped' | 'unproven'
  invocation: Invocation
}

/**
 * Judges the actions of a later plan against the contract. Those of `excluded` resources do not count,
 * since they will be left out with them. It is pure.
 */
export function guardInvocations(
  progress: Progress,
  plan: Plan,
  excluded: readonly string[],
): { violations: InvocationViolation[]; excluded: string[] } {
  const owed = new Map<string, PlannedInvocation[]>()
  for (const one of progress.owedInvocations())
    cached(owed, keyOfInvocation(one), () => []).push(one)
  const agreed = new Set(progress.contract.plan.invocations.map(keyOfInvocation))
  const verdict = { violations: [] as InvocationViolation[], excluded: [] as string[] }
  for (const invocation of plan.invocations) {
    const { address, trigger, config, unknown } = invocation
    if (trigger && excluded.includes(trigger.address)) continue
    const key = keyOfInvocation(invocation)
    const due = owed.get(key)?.shift()
    if (due) {
      const paths = differences(
        { known: due.config, unknown: due.unknown },
        { known: config, unknown },
      )
      if (paths.length > 0) verdict.violations.push({ kind: 'changed', invocation })
    } else if (agreed.has(key) && !trigger) verdict.excluded.push(address)
    else verdict.violations.push({ kind: agreed.has(key) ? 'repeated' : 'unplanned', invocation })
  }
  for (const invocation of [...owed.values()].flat()) {
    verdict.violations.push({ kind: 'dropped', invocation })
  }
  return verdict
}
