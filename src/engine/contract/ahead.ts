// Works out which unfinished changes can be applied while some objects are awaited. No I/O.
import { blockOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Progress } from './progress.js'

export interface Split {
  /** The addresses that a full apply could change while the awaited objects are not ready. */
  ahead: string[]
  /** The awaited addresses and all that must follow them. The next plan may not touch these. */
  behind: ReadonlySet<string>
}

type Work = Pick<ResourceChange, 'address' | 'action' | 'createsFirst'>

/** `blocksBehind` returns every block that a resource depends on, directly or not. */
export function splitAround(
  awaited: readonly string[],
  progress: Progress,
  instances: readonly StateInstance[],
  blocksBehind: (address: string) => ReadonlySet<string>,
): Split {
  const recorded = new Map<string, string[]>()
  for (const { address, dependencies } of instances)
    recorded.set(address, [...(recorded.get(address) ?? []), ...dependencies])
  const needs = (one: Work, other: Work) => {
    const block = blockOf(other.address)
    return blocksBehind(one.address).has(block) || recorded.get(one.address)?.includes(block)
  }
  const follows = (one: Work, other: Work) => {
    if (needs(one, other)) return true
    if (one.action === 'create') return false
    // Terraform destroys an old object only after its dependents are updated or destroyed.
    const deletesLast = one.action === 'delete' || one.createsFirst === true
    // Even a failed update overwrites its dependencies in state, so assume that it used the object.
    if (deletesLast && other.action === 'update') return true
    return (deletesLast || /^(delete|replace)$/.test(other.action)) && needs(other, one)
  }

  const owed: Work[] = [
    ...progress
      .unfinished()
      .filter(({ mode, action }) => mode === 'managed' && action !== 'no-op')
      .map(({ address, action, createsFirst }): Work =>
        action === 'replace' && progress.hasDestroyed(address)
          ? { address, action: 'create' }
          : { address, action, createsFirst },
      ),
    ...instances.flatMap(({ address, deposed }) =>
      deposed ? ({ address, action: 'delete' } as const) : [],
    ),
  ]
  const behind = new Set(awaited)
  for (const address of behind) {
    const own = owed.filter((one) => one.address === address)
    for (const one of owed)
      if (!behind.has(one.address) && own.some((other) => follows(one, other)))
        behind.add(one.address)
  }
  const addresses = new Set(owed.map(({ address }) => address))
  return { ahead: [...addresses].filter((address) => !behind.has(address)), behind }
}
