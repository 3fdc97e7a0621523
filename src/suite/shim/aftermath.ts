// What a call leaves behind, for a suite that may never get to clean up after it.
import { z } from 'zod'
import type { StackRun } from '../../engine/stack-run.js'

export const aftermathSchema = z.object({
  /** The addresses that had failed before any interrupt. Other errors may be its doing. */
  failedEarlier: z.array(z.string()),
  /** The managed objects in state, if there was an apply and state could be read. */
  state: z.object({ lineage: z.string().optional(), addresses: z.array(z.string()) }).optional(),
})
export type Aftermath = z.infer<typeof aftermathSchema>

export async function aftermathOf({ ledger, stack, runtime }: StackRun): Promise<Aftermath> {
  const interrupted = ledger.all('run-interrupted')[0]?.at ?? Infinity
  const failedEarlier = ledger
    .all('operation-ended')
    .flatMap(({ address, outcome, at }) =>
      outcome === 'errored' && at < interrupted ? address : [],
    )
  if (ledger.runsOf('apply') === 0) return { failedEarlier }
  const state = await stack.state.read().catch(() => undefined)
  if (!state) return { failedEarlier }
  const managed = state.instances.filter(({ mode }) => mode === 'managed')
  const addresses = [...new Set(managed.map(({ address }) => address))]
  for (const address of addresses) runtime.secrets.addresses.add(address)
  return { failedEarlier, state: { lineage: state.lineage, addresses } }
}
