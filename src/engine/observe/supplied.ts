import type { Need } from '../../platforms/platform.js'
import { traitsOf } from '../../platforms/traits.js'
import { blockOf } from '../../terraform/address.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { StackRun } from '../stack-run.js'

/**
 * Whether the plan creates something that the resource at `address` needs. A chart or a script
 * could create anything, so it counts only if the resource depends on it.
 */
export async function isSupplied({ stack }: StackRun, plan: Plan, address: string, wanted: Need) {
  const [graph, configuration] = await Promise.all([
    stack.sources.dependencies(),
    stack.sources.configuration(),
  ])
  return plan.changes.filter(makesSomething).some((change) => {
    const answer = supplyOf(change, wanted)
    if (answer === 'yes' || !graph.of(address).has(blockOf(change.address))) return answer === 'yes'
    return answer === 'maybe' || configuration.hasProvisioner(change.address, 'create')
  })
}

export function supplyOf({ type, after }: ResourceChange, wanted: Need) {
  return traitsOf(type).supplies?.(type, after, wanted)
}

export function makesSomething({ mode, action }: ResourceChange): boolean {
  return mode === 'managed' && ['create', 'replace', 'update'].includes(action)
}
