import type { Run } from '../../runtime/runtime.js'
import type { Output } from '../../terraform/events/events.js'

/** Enters the outputs that are not sensitive, and withholds any that holds a secret all the same. */
export async function noteOutputs(
  { ledger, runtime }: Run,
  outputs: Record<string, Output>,
): Promise<void> {
  const { log, secrets } = runtime
  // The log waits for the plan's secrets, which the outputs are checked against.
  await log.flushed()
  for (const [name, { sensitive, value }] of Object.entries(outputs)) {
    if (sensitive) continue
    // With a part hidden, it would pass for the real value.
    const isSecret = secrets.holdsCredential(value) || secrets.holdsCopy(name, value)
    if (isSecret) ledger.append({ type: 'output-withheld', name })
    else ledger.append({ type: 'output-found', name, value: value ?? null })
  }
}
