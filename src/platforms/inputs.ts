// What a provider reads that neither a plan nor the object shows. It is no trait, since it reads files.
import { localChart } from './helm/local-chart.js'
import { helmTraits } from './helm/traits.js'
import { unrecordedInputs } from './helm/unrecorded.js'
import type { Inputs } from './platform.js'

/** Undefined if the resource has none. Throws if they cannot be read. */
export function inputsOf(type: string, values: unknown, directory: string): Inputs | undefined {
  return helmTraits.owns(type) ? unrecordedInputs(values, localChart(values, directory)) : undefined
}
