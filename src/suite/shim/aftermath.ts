// What a call leaves behind, for a suite that may never get to clean up after it.
import { z } from 'zod'
import type { StackRun } from '../../engine/stack-run.js'
import type { LedgerEvent } from '../../record/events.js'

export const aftermathSchema = z.object({
  /** The addresses that had failed before any interrupt. Other errors may be its doing. */
  failedEarlier: z.array(z.string()),
  /** The managed objects in state, if there was an apply and state could be read. */
  state: z
    .object({
      lineage: z.string().optional(),
      addresses: z.array(z.string()),
      tainted: z.array(z.string()),
    })
    .optional(),
  /** The last write that it began at each address. */
  begun: z.array(z.object({ address: z.string(), action: z.string(), isComplete: z.boolean() })),
})
export type Aftermath = z.infer<typeof aftermathSchema>

export async function aftermathOf({ ledger, stack, runtime }: StackRun): Promise<Aftermath> {
  const interrupted = ledger.all('run-interrupted')[0]?.at ?? Infinity
  const failedEarlier = ledger
    .all('operation-ended')
    .flatMap(({ address, outcome, at }) =>
      outcome === 'errored' && at < interrupted ? address : [],
    )
  const begun = writesIn(ledger.events)
  if (ledger.runsOf('apply') === 0) return { failedEarlier, begun }
  const state = await stack.state.read().catch(() => undefined)
  if (!state) return { failedEarlier, begun }
  const managed = state.instances.filter(({ mode }) => mode === 'managed')
  const addresses = [...new Set(managed.map(({ address }) => address))]
  for (const address of addresses) runtime.secrets.addresses.add(address)
  const tainted = managed.flatMap((one) => (one.tainted && !one.deposed ? one.address : []))
  return { failedEarlier, begun, state: { lineage: state.lineage, addresses, tainted } }
}

function writesIn(events: readonly LedgerEvent[]): Aftermath['begun'] {
  const writes = new Map<string, Aftermath['begun'][number]>()
  for (const event of events) {
    if (event.type !== 'operation-begun' && event.type !== 'operation-ended') continue
    const { address, action } = event
    const isComplete = event.type === 'operation-ended' && event.outcome === 'complete'
    if (action !== 'read') writes.set(address, { address, action, isComplete })
  }
  return [...writes.values()]
}
