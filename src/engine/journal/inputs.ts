// A provider may read inputs that neither the plan nor the object shows, such as a Helm chart's
// subcharts. A digest of them tells a later run whether an unfinished operation had today's.
import type { InputsEntry } from '../../journal/format.js'
import type { Inputs } from '../../platforms/platform.js'
import type { LedgerEvent } from '../../record/events.js'
import { Operations } from '../../terraform/events/operations.js'

export type InputsAt = (address: string) => Omit<Inputs, 'texts'> | undefined

/**
 * An entry for each of this run's creates and updates that has not completed. One that is still
 * running is taken to last `until` then.
 */
export function openInputs(
  events: readonly LedgerEvent[],
  inputsAt: InputsAt,
  until: number,
): Omit<InputsEntry, 'run'>[] {
  let operations = new Operations()
  const applies = [operations]
  for (const event of events) {
    if (event.type === 'apply-begun') applies.push((operations = new Operations()))
    if (event.type === 'operation-begun' || event.type === 'operation-ended')
      operations.observe(event)
  }
  return applies
    .flatMap(({ all }) => all)
    .flatMap(({ address, action, outcome, started, ended }) => {
      const isOpen = outcome !== 'complete' && (action === 'create' || action === 'update')
      const inputs = isOpen ? inputsAt(address) : undefined
      // Files that have changed since the operation began may not be those that it read.
      if (!inputs || inputs.changedAt > started) return []
      return {
        address,
        digest: inputs.digest,
        started,
        ended: Number.isFinite(ended) ? ended : until,
      }
    })
}
