import { traitsOf } from '../../platforms/traits.js'
import { cached } from '../../support/lazy.js'
import { listSome } from '../../support/text.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { StackRun } from '../stack-run.js'
import type { Observer } from './observer.js'
import { isSupplied } from './supplied.js'

/** Warns of each namespace, or the like, that a create needs, that is absent and that nothing makes. */
export async function warnOfLacks(
  run: StackRun,
  plan: Plan,
  observer: Observer,
  signal: AbortSignal,
) {
  const creates = plan.changes.filter(
    ({ action, type }) => /^(create|replace)$/.test(action) && 'supplies' in traitsOf(type),
  )
  const needy = new Map<string, string[]>()
  for (const change of creates) {
    const target = await observer.targetOf(change, change.after, change.unknown)
    const lack = await run.platforms.lacking(target, signal)
    if (!lack || (await isSupplied(run, plan, change.address, lack))) continue
    const hint = lack.nearest ? ` Did you mean ${lack.nearest}?` : ''
    const text = `${lack.label} does not exist, and nothing in this plan makes it.${hint}`
    cached(needy, text, () => []).push(change.address)
  }
  for (const [text, addresses] of needy) {
    run.ledger.notice('warning', `${text} These need it: ${listSome(addresses)}.`)
  }
}
