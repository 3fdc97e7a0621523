// Which of a unit's inputs can come from a dependency. Only those may have a new value in a later
// stage. Any other has changed by `get_env`, `run_cmd` or a feature flag, and nobody has reviewed that.
import { readTerms, wordOf, type TermGroup, type Term } from '../terraform/hcl/terms.js'
import { regularFileText } from './source.js'

/** An output is read from `dependency`, or from the `inputs` of an included or a read configuration. */
const CARRIERS = ['dependency', 'inputs']

/** By name. Undefined if any input can, as in `inputs = dependency.vpc.outputs`. */
export function inputsFromDependencies(files: readonly string[]): string[] | undefined {
  if (files.some((file) => file.endsWith('.json'))) return undefined
  const items = files.flatMap((file) => readTerms(regularFileText(file)))
  const bodyOf = (name: string) => items.flatMap(([first, ...rest]) => (first === name ? rest : []))
  const carriers = mentions(bodyOf('locals'), CARRIERS) ? [...CARRIERS, 'local'] : CARRIERS
  // Its `extra_arguments` can set any variable.
  if (mentions(bodyOf('terraform'), ['dependency'])) return undefined
  const keysIn = (terms: readonly Term[]): (string | undefined)[] =>
    terms.flatMap((term) => {
      if (typeof term === 'string') return carriers.includes(term) ? [undefined] : []
      return codeIn(term).flatMap((item) => {
        const [key, sign, ...value] = item
        if (term.open !== '{' || !key || (sign !== '=' && sign !== ':')) return keysIn(item)
        return mentions(value, carriers) ? wordOf(key) : []
      })
    })
  const keys = keysIn(bodyOf('inputs'))
  return keys.every((key) => key !== undefined) ? keys : undefined
}

function mentions(terms: readonly Term[], words: readonly string[]): boolean {
  return terms.some((term) =>
    typeof term === 'string' ? words.includes(term) : mentions(codeIn(term).flat(), words),
  )
}

/** Of a quoted string, only its interpolations. */
function codeIn({ open, items }: TermGroup): Term[][] {
  return open === '"' ? [items.flat().filter((part) => typeof part !== 'string')] : items
}
