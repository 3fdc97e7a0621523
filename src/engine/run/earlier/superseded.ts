// An earlier run did not save a create, and state now has another object at that address. Plain
// Terraform would have made that second object, and no plan will ever show the first.
import type { OperationEntry } from '../../../journal/format.js'
import { isOnlyInState, isSeenThroughProvider } from '../../../platforms/traits.js'
import { listSome } from '../../../support/text.js'
import { typeOf } from '../../../terraform/address.js'
import { runOf, type Earlier } from '../../journal/earlier.js'
import { tellOf } from '../../journal/tell.js'
import type { StackRun } from '../../stack-run.js'
import { leftBy } from './lost-work.js'

/** Warns of where a duplicate may be, since it is too late to prevent one. */
export function warnOfSuperseded(
  run: StackRun,
  earlier: Earlier,
  creates: readonly OperationEntry[],
): void {
  const doubtful = creates.filter(({ address, id }) => {
    const type = typeOf(address)
    const { naming = 'generated' } = run.records.of(type)
    const mayBeTwo = isSeenThroughProvider(type) && naming === 'generated'
    return !isOnlyInState(type) && (id !== undefined || mayBeTwo)
  })
  for (const one of doubtful)
    tellOf(run, runOf(earlier, one), one.address, leftBy(one), 'superseded')
  const known = doubtful.flatMap(({ address, id }) => (id ? `${address} (ID ${id})` : []))
  if (known.length === 0) return
  run.ledger.notice(
    'warning',
    `An earlier run created ${listSome(known)}, and state now has another object at that address. ` +
      'Delete the first, if it still exists.',
  )
}
