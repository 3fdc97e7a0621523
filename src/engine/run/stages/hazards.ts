// A stage is planned as if the deferred blocks were not there. Those that have objects can suffer.
import type { Deferred } from '../../../record/record.js'
import { blockOf } from '../../../terraform/address.js'
import type { Plan } from '../../../terraform/plan/plan.js'
import { changesIn } from '../../contract/contract.js'
import type { StackRun } from '../../stack-run.js'
import { isAmong } from './deferred.js'

/** Why a stage with these changes would not do what one whole apply does; undefined if it would. */
export async function hazardOf({ stack }: StackRun, partial: Plan, deferred: readonly Deferred[]) {
  const changes = changesIn(partial).filter(({ action }) =>
    /^(update|replace|delete)$/.test(action),
  )
  if (changes.length === 0) return undefined
  const [{ instances }, graph] = await Promise.all([
    stack.state.read(),
    stack.sources.dependencies(),
  ])
  const waiting = instances.filter(
    (one) => one.mode === 'managed' && isAmong(deferred, one.address),
  )
  for (const { address, dependencies } of waiting) {
    const triggers = graph.referredToBy(address, 'replace_triggered_by')
    for (const change of changes) {
      const blocks = [change.address, change.previousAddress ?? change.address].map(blockOf)
      if (change.action !== 'update' && blocks.some((one) => dependencies.includes(one))) {
        return `A stage would destroy ${change.address} while ${address}, which has to wait, still uses it.`
      }
      if (triggers.has(blockOf(change.address))) {
        return `A stage would change ${change.address}, and ${address}, which has to wait, would miss the replacement that this triggers.`
      }
    }
  }
  return undefined
}
