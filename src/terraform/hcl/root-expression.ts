import path from 'node:path'
import { listsByKey } from '../../support/groups.js'
import { formatAddress, parseAddress, quote, type KnownResource } from '../address.js'
import type { Configuration, Scope } from './configuration.js'
import { spell } from './json-syntax.js'
import type { Block } from './parser.js'
import { expressionAt, targetsOf, type Expression, type ReferenceTarget } from './references.js'

const DEEPEST = 50

/**
 * Rewrites expressions so that `terraform console` can evaluate them. The console knows only the
 * root module's names, and neither ephemeral values nor data sources that are not in state.
 */
export class RootExpression {
  constructor(
    private readonly configuration: Configuration,
    private readonly known: readonly KnownResource[],
    /** The root module's path. Set if the console runs in another directory, without its names. */
    private readonly standaloneIn?: string,
  ) {}

  /** An object of a block's arguments, with each kind of nested block as a list. */
  ofBlock(scope: Scope, block: Block): string {
    return this.of(scope, objectOf(block))
  }

  of(scope: Scope, expression: string): string {
    return this.rewrite({ scope, text: expression }, 0)
  }

  private rewrite(expression: Expression, depth: number): string {
    if (depth > DEEPEST) throw new Error('its references go round in a circle')
    return targetsOf(this.configuration, expression).reduceRight((text, target) => {
      const substitute = target.name && this.substitute(target, depth + 1)
      if (!substitute) return text
      const { start, steps } = target.reference
      const end = steps[substitute.length - 1]?.end
      return `${text.slice(0, start)}(${substitute.text})${text.slice(end)}`
    }, expression.text)
  }

  /** The `text` for the reference's first `length` steps. Undefined if it needs no rewrite. */
  private substitute(
    target: ReferenceTarget,
    depth: number,
  ): { length: number; text: string } | undefined {
    const { configuration, standaloneIn } = this
    const { kind, scope, name, names } = target
    const [first = '', , third] = names
    const inline = (length: number, [expression] = target.value) =>
      expression && { length, text: this.rewrite(expression, depth) }
    if (kind === 'local') return inline(2)
    if (kind === 'data' && third) return this.fromKnown(scope, 'data', name, third)
    const isKnownToConsole = standaloneIn === undefined && target.from.scope.length === 0
    if (isKnownToConsole && !(kind === 'var' && configuration.isEphemeral(name))) return undefined
    switch (kind) {
      case 'var':
        if (scope.length > 0) return inline(2) ?? unresolved(names)
        return inline(2, expressionAt({ scope }, configuration.valuesOf(name).at(-1)))
      case 'module':
        return (third ? inline(3) : undefined) ?? unresolved(names)
      case 'path': {
        const inner = name === 'module' ? configuration.module(scope).directory : undefined
        const directory =
          standaloneIn === undefined ? inner : path.resolve(standaloneIn, inner ?? '.')
        return directory === undefined ? undefined : { length: 2, text: quote(directory) }
      }
      case 'terraform':
        return standaloneIn === undefined ? undefined : unresolved(names)
      case 'resource':
        return target.blocks[0] && this.fromKnown(scope, 'managed', first, name)
      default:
        return undefined
    }
  }

  private fromKnown(scope: Scope, mode: 'managed' | 'data', type: string, name: string) {
    const modules = scope.map((call) => ({ name: call }))
    const address = formatAddress({ modules, resource: { mode, type, name } })
    const instances = this.known
      .filter((known) => known.address === address || known.address.startsWith(`${address}[`))
      .map(({ address, values }) => [parseAddress(address).resource?.key, values] as const)
    const [first] = instances
    // In a child module, an unreplaced name could resolve to a root module resource by mistake.
    if (!first) return scope.length === 0 ? undefined : unresolved([address])
    let value = first[1]
    if (typeof first[0] === 'number') value = instances.map(([, values]) => values)
    if (typeof first[0] === 'string') value = Object.fromEntries(instances)
    return { length: mode === 'data' ? 3 : 2, text: spell(value) }
  }
}

function unresolved(names: string[]): never {
  throw new Error(`the value of ${names.join('.')} is not known`)
}

function objectOf({ attributes, blocks }: Block): string {
  const lists = listsByKey(blocks.map(listOf))
  const members = [
    ...[...attributes].map(([name, expression]) => `${quote(name)} = (${expression})`),
    ...[...lists].map(([name, parts]) => `${quote(name)} = concat(${parts.join(', ')})`),
  ]
  return `{ ${members.join(', ')} }`
}

/** A nested block's name, and an expression for the list of objects that the block produces. */
function listOf(block: Block): [string, string] {
  if (block.type !== 'dynamic') return [block.type, `[${objectOf(block)}]`]
  const { attributes, labels, blocks } = block
  const name = labels[0] ?? block.type
  const elements = `[for k, v in (${attributes.get('for_each') ?? '[]'}) : { key = k, value = v }]`
  const iterator = attributes.get('iterator') ?? name
  return [name, `[for ${iterator} in ${elements} : ${blocks[0] ? objectOf(blocks[0]) : '{}'}]`]
}
