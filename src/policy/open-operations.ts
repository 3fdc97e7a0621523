// Sorts the open operations of earlier runs by what state has now.
import type { Journal, OperationEntry } from '../journal/format.js'
import { isOnlyInState } from '../platforms/traits.js'
import { textAt } from '../support/json.js'
import { currentByAddress, typeOf } from '../terraform/address.js'
import type { State } from '../terraform/state/state.js'

/**
 * `lost`: the work may be missing from state. `tainted`: an unfinished create left the object
 * tainted. `unready`: the object is in state, but was not seen to be ready. `superseded`: state has
 * what may be a different object at the create's address. `over`: nothing is left to do.
 */
type Kind = 'lost' | 'tainted' | 'unready' | 'superseded' | 'over'

export function sortOperations(
  earlier: Pick<Journal, 'operations'>,
  state: State,
): Record<Kind, OperationEntry[]> {
  const current = currentByAddress(state.instances)

  function kindOf(operation: OperationEntry): Kind {
    const { address, action, result, id, old, isInState } = operation
    const instance = current.get(address)
    const savedId = textAt(instance?.values, 'id')
    const isOld = instance !== undefined && old !== undefined && savedId === old.id
    // A refresh finds changes to real objects, but not to resources that exist only in state.
    const isUnseen = isOnlyInState(typeOf(address)) && result === 'done'

    if (action === 'delete') return isOld && isUnseen ? 'lost' : 'over'
    if (action === 'update') {
      if (!instance || (result === 'done' && !isUnseen)) return 'over'
      return isUnseen ? 'lost' : isOnlyInState(typeOf(address)) ? 'over' : 'unready'
    }
    if (result === 'done') {
      // Even with the same ID: a run may have imported the object, then died before adding
      // its arguments.
      if (isOld || (instance && savedId === id)) return 'lost'
      return instance ? 'superseded' : 'lost'
    }
    if (isInState) {
      if (!instance || (id !== undefined && savedId !== id)) return 'over'
      return instance.tainted ? 'tainted' : 'unready'
    }
    if (!instance || isOld) return 'lost'
    return instance.tainted ? 'tainted' : 'superseded'
  }

  const sorted: Record<Kind, OperationEntry[]> = {
    lost: [],
    tainted: [],
    unready: [],
    superseded: [],
    over: [],
  }
  for (const operation of earlier.operations) sorted[kindOf(operation)].push(operation)
  return sorted
}
