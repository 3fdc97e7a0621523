// Terraform makes an object only after all that it depends on, so no failed try leaves it without them.
import { blockOf, formatAddress, parseAddress } from '../../terraform/address.js'
import type { StateInstance } from '../../terraform/state/state.js'

/** In words, why a missing object is not one that is still to be made. `made` are new since the review. */
export function signOfRemoval(address: string, made: readonly StateInstance[]): string | undefined {
  const { modules } = parseAddress(address)
  // One instance of a module does not wait for another.
  const keyed = modules.slice(0, modules.findLastIndex(({ key }) => key !== undefined) + 1)
  const [block, within] = [blockOf(address), formatAddress({ modules: keyed })]
  const dependent = made.find(
    (one) => one.dependencies.includes(block) && one.address.startsWith(within),
  )
  return (
    dependent &&
    `${dependent.address} has been made since the review and comes after it, so a newer deploy may have removed it.`
  )
}
