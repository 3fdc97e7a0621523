// Every resource that no other platform has. Its object cannot be looked at, but its import ID can
// often be told.
import type { Traits } from '../platform.js'

export const cloudTraits: Traits = {
  name: 'cloud',
  owns: () => true,
  abilities: () => [],
  // An object may get an ID that only the provider knows.
  isSafeToCutOff: false,
  mirrors: { terraform_data: { source: 'input', copy: 'output' } },
  signOfCopies: /^ +[-~] output += /m,
}
