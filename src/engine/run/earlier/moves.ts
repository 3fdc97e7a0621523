import { isOnlyInState } from '../../../platforms/traits.js'
import { textAt } from '../../../support/json.js'
import { currentByAddress, typeOf } from '../../../terraform/address.js'
import { movedTo } from '../../../terraform/hcl/moves.js'
import type { State } from '../../../terraform/state/state.js'
import type { Earlier } from '../../journal/earlier.js'
import type { StackRun } from '../../stack-run.js'

/**
 * The leftovers of earlier runs, with moved addresses updated. An entry keeps its old address for
 * as long as state does.
 */
export async function followMoves(run: StackRun, state: State): Promise<Earlier> {
  const { journal, ledger, stack } = run
  if (!journal) return { runs: [], operations: [], plans: [], inputs: [] }
  const configuration = await stack.sources.configuration()
  const current = currentByAddress(state.instances)
  const byId = new Map(
    [...current.values()].map((one) => [
      `${one.type} ${textAt(one.values, 'id') ?? ''}`,
      one.address,
    ]),
  )
  for (const { address: from, id } of journal.earlier.operations) {
    if (current.has(from)) continue
    const type = typeOf(from)
    // `state mv` leaves no `moved` block, so match by ID, except state-only types, which
    // may share one.
    const holder = id !== undefined && !isOnlyInState(type) ? byId.get(`${type} ${id}`) : undefined
    const to = holder ?? movedTo(configuration, from)
    if (to !== from) ledger.append({ type: 'leftover-moved', from, to })
  }
  return journal.earlier
}
