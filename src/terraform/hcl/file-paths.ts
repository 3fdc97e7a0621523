// Which files a call of `file`, `templatefile` or the like may read, as far as the source tells.
import type { Configuration, Scope } from './configuration.js'
import { readTerms, type Term } from './terms.js'

/** A call of a function that reads files. */
export interface FileCall {
  scope: Scope
  name: string
  /** The expressions that make up its path. */
  path: string[]
}

/** Stands for a part of a path that only Terraform could work out. */
export const ANY = '*'
const DEEPEST = 20

/** Its path, which may be relative to the root module. `variables` are the root module's values. */
export function patternOf(
  configuration: Configuration,
  variables: Record<string, unknown>,
  call: FileCall,
): string {
  function ofText(scope: Scope, expression: string | undefined, depth: number): string {
    if (expression === undefined || depth > DEEPEST) return ANY
    return ofTerms(scope, readTerms(expression).flat(), depth + 1)
  }

  function ofTerms(scope: Scope, terms: Term[], depth: number): string {
    const [first, second, name] = terms
    if (terms.length === 2 && first === 'abspath' && second) return ofTerms(scope, [second], depth)
    if (terms.length === 1 && typeof first === 'object') {
      const inner = first.items.flat()
      if (first.open === '(' || first.open === '${') return ofTerms(scope, inner, depth)
      // Between its directives, a template's text may or may not be there.
      const isPlain = inner.every((part) => typeof part === 'string' || part.open === '${')
      if (first.open !== '"' || !isPlain) return ANY
      return inner
        .map((part) => (typeof part === 'string' ? part : ofTerms(scope, [part], depth)))
        .join('')
    }
    if (terms.length !== 3 || second !== '.' || typeof name !== 'string') return ANY
    const module = configuration.module(scope)
    if (first === 'path') return name === 'module' ? module.directory : '.'
    if (first === 'local') return ofText(scope, module.local(name), depth)
    if (first !== 'var') return ANY
    if (scope.length === 0) return typeof variables[name] === 'string' ? variables[name] : ANY
    const given = configuration.callOf(scope)?.attributes.get(name)
    const fallback = module.block('variable', name)?.attributes.get('default')
    return ofText(scope.slice(0, -1), given ?? fallback, depth)
  }

  const pattern = call.path.map((part) => ofText(call.scope, part, 0)).join('/')
  // An escape, or the rest of `fileset`'s syntax.
  return pattern.replace(/[\\?[{].*$/s, (rest) => ANY + (/\.\w+$/.exec(rest)?.[0] ?? ''))
}
