import path from 'node:path'
import { formatAddress, parseAddress, quote } from '../address.js'
import type { KnownResource } from '../state/state.js'
import type { Configuration, Scope } from './configuration.js'
import { spell } from './json-syntax.js'
import type { Block, Reference } from './parser.js'

/** The first `length` steps of a reference stand for `text`. */
interface Substitute {
  length: number
  text: string
}

const DEEPEST = 50

/**
 * Rewrites expressions so that `terraform console` can evaluate them. It knows only the root
 * module's names, no ephemeral value, and no data source that has not been saved to state.
 */
export class RootExpression {
  constructor(
    private readonly configuration: Configuration,
    private readonly known: readonly KnownResource[],
    /** The root module's path, for a console that runs elsewhere and so knows none of its names. */
    private readonly standaloneIn?: string,
  ) {}

  /** An object of a block's arguments, with each kind of nested block as a list. */
  ofBlock(scope: Scope, block: Block): string {
    return this.of(scope, objectOf(block))
  }

  of(scope: Scope, expression: string): string {
    return this.rewrite(scope, expression, 0)
  }

  private rewrite(scope: Scope, expression: string, depth: number): string {
    if (depth > DEEPEST) throw new Error('its references go round in a circle')
    const { references } = this.configuration.hcl.inspect(expression)
    return references.reduceRight((text, reference) => {
      const substitute = this.substitute(scope, reference, depth + 1)
      const end = substitute && reference.steps[substitute.length - 1]?.end
      if (!substitute) return text
      return `${text.slice(0, reference.start)}(${substitute.text})${text.slice(end)}`
    }, expression)
  }

  private substitute(scope: Scope, { steps }: Reference, depth: number): Substitute | undefined {
    const [root, name, third] = steps.map((step) => step.name)
    if (root === undefined || name === undefined) return undefined
    const module = this.configuration.module(scope)
    const inline = (length: number, inner: Scope, expression: string | undefined) =>
      expression === undefined
        ? undefined
        : { length, text: this.rewrite(inner, expression, depth) }
    if (root === 'local') return inline(2, scope, module.local(name))
    if (root === 'data' && third) return this.fromKnown(scope, 'data', name, third)
    const { standaloneIn } = this
    if (standaloneIn !== undefined) {
      if (root === 'terraform') unresolved(steps)
      const inner = name === 'module' ? module.directory : '.'
      if (root === 'path') return { length: 2, text: quote(path.resolve(standaloneIn, inner)) }
      if (root === 'var' && scope.length === 0) {
        return inline(2, scope, this.configuration.valuesOf(name).at(-1))
      }
    } else if (scope.length === 0) {
      const isEphemeral = root === 'var' && this.configuration.isEphemeral(name)
      return isEphemeral ? inline(2, scope, this.configuration.valuesOf(name).at(-1)) : undefined
    }
    if (root === 'path') {
      return name === 'module' ? { length: 2, text: quote(module.directory) } : undefined
    }
    if (root === 'var') {
      const argument = this.configuration.callOf(scope)?.attributes.get(name)
      const fallback = module.block('variable', name)?.attributes.get('default')
      return inline(2, scope.slice(0, -1), argument ?? fallback) ?? unresolved(steps)
    }
    if (root === 'module') {
      const inner = [...scope, name]
      const output = this.configuration.module(inner).block('output', third ?? '')
      return inline(3, inner, output?.attributes.get('value')) ?? unresolved(steps)
    }
    // Anything else that is no resource is the variable of a `for`.
    return module.block('resource', root, name) && this.fromKnown(scope, 'managed', root, name)
  }

  private fromKnown(scope: Scope, mode: 'managed' | 'data', type: string, name: string) {
    const modules = scope.map((call) => ({ name: call }))
    const address = formatAddress({ modules, resource: { mode, type, name } })
    const instances = this.known
      .filter((known) => known.address === address || known.address.startsWith(`${address}[`))
      .map(({ address, values }) => [parseAddress(address).resource?.key, values] as const)
    const [first] = instances
    // Left as it is in a child module, the name could mean a resource of the root.
    if (!first) return scope.length === 0 ? undefined : unresolved([{ name: address }])
    let value = first[1]
    if (typeof first[0] === 'number') value = instances.map(([, values]) => values)
    if (typeof first[0] === 'string') value = Object.fromEntries(instances)
    return { length: mode === 'data' ? 3 : 2, text: spell(value) }
  }
}

function unresolved(steps: { name: string }[]): never {
  throw new Error(`the value of ${steps.map(({ name }) => name).join('.')} is not known`)
}

function objectOf({ attributes, blocks }: Block): string {
  const lists = new Map<string, string[]>()
  for (const block of blocks) {
    const isDynamic = block.type === 'dynamic'
    const name = (isDynamic ? block.labels[0] : undefined) ?? block.type
    const list = isDynamic ? expand(name, block) : `[${objectOf(block)}]`
    lists.set(name, [...(lists.get(name) ?? []), list])
  }
  const members = [
    ...[...attributes].map(([name, expression]) => `${quote(name)} = (${expression})`),
    ...[...lists].map(([name, parts]) => `${quote(name)} = concat(${parts.join(', ')})`),
  ]
  return `{ ${members.join(', ')} }`
}

function expand(name: string, { attributes, blocks: [content] }: Block): string {
  const elements = `[for k, v in (${attributes.get('for_each') ?? '[]'}) : { key = k, value = v }]`
  const iterator = attributes.get('iterator') ?? name
  return `[for ${iterator} in ${elements} : ${content ? objectOf(content) : '{}'}]`
}
