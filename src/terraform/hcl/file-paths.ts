// Which files a call of `file`, `templatefile` or the like may read, as far as the source tells.
import { parseAddress } from '../address.js'
import type { Configuration } from './configuration.js'
import { targetsOf, type Expression, type SourcePlace } from './references.js'
import { readTerms, type Term } from './terms.js'

/** A call of a function that reads files. */
export interface FileCall extends SourcePlace {
  name: string
  /** The expressions that make up its path. */
  path: string[]
}

/** Stands for a part of a path that only Terraform could work out. */
export const ANY = '${?}'
const DEEPEST = 20
/** Matches a `for_each` over a set, where `each.value` equals `each.key`. */
const OF_A_SET = /^(toset|fileset)\(/

/**
 * The path that a call reads for the instance at `address`, with `ANY` for unknown parts. It may be
 * relative to the root module. `variables` are the root module's values.
 */
export function patternOf(
  configuration: Configuration,
  variables: Record<string, unknown>,
  call: FileCall,
  address: string,
): string {
  const { modules, resource } = parseAddress(address)

  function keyIn({ scope, owner }: SourcePlace) {
    if (!owner || scope.some((name, depth) => modules[depth]?.name !== name)) return undefined
    if (owner.type === 'resource') return resource?.key
    const step = modules[scope.length]
    return step?.name === owner.labels[0] ? step?.key : undefined
  }

  function ofText(expression: Expression | undefined, depth: number): string {
    if (!expression || depth > DEEPEST) return ANY
    return ofTerms(expression, readTerms(expression.text).flat(), depth + 1)
  }

  function ofTerms(place: SourcePlace, terms: Term[], depth: number): string {
    const [first, second, name] = terms
    if (terms.length === 2 && first === 'abspath' && second) return ofTerms(place, [second], depth)
    if (terms.length === 1 && typeof first === 'object') {
      const inner = first.items.flat()
      if (first.open === '(' || first.open === '${') return ofTerms(place, inner, depth)
      // A template with `%{ }` directives has text that may or may not be included.
      const isPlain = inner.every((part) => typeof part === 'string' || part.open === '${')
      if (first.open !== '"' || !isPlain) return ANY
      return inner
        .map((part) => (typeof part === 'string' ? part : ofTerms(place, [part], depth)))
        .join('')
    }
    const isReference = terms.length === 3 && second === '.'
    if (!isReference || typeof first !== 'string' || typeof name !== 'string') return ANY
    const { scope, owner } = place
    if (first === 'each' || first === 'count') {
      const isKey = name !== 'value' || OF_A_SET.test(owner?.attributes.get('for_each') ?? '')
      return isKey ? String(keyIn(place) ?? ANY) : ANY
    }
    if (first === 'path') return name === 'module' ? configuration.module(scope).directory : '.'
    if (first === 'var' && scope.length === 0)
      return typeof variables[name] === 'string' ? variables[name] : ANY
    const [target] = targetsOf(configuration, { scope, text: `${first}.${name}` })
    return first === 'module' ? ANY : ofText(target?.value[0], depth)
  }

  const pattern = call.path.map((text) => ofText({ ...call, text }, 0)).join('/')
  // Escape sequences are not decoded: from the first, all but the file extension is unknown.
  return pattern.replace(/\\.*$/s, (rest) => ANY + (/\.\w+$/.exec(rest)?.[0] ?? ''))
}
