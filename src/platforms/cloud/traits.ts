// Every resource that no other platform has. Its object is read through its own provider.
import type { Traits } from '../platform.js'

export const cloudTraits: Traits = {
  name: 'cloud',
  owns: () => true,
  abilities: () => ['observe', 'await-ready', 'predict'],
  isPredictedUnasked: false,
  // An object may get an ID that only the provider knows.
  isSafeToCutOff: false,
  mirrors: { terraform_data: { source: 'input', copy: 'output' } },
  signOfCopies: /^ +[-~] output += /m,
}
