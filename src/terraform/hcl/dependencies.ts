// Terraform's dependency graph, by blocks, from the source. Plan JSON leaves out the locals, and
// `terraform graph` takes a process that loads every provider.
import { cached, once } from '../../support/lazy.js'
import type { Configuration, Scope } from './configuration.js'
import { attributesOf } from './declared-secrets.js'
import type { Block } from './parser.js'

/** A block, or a value that is passed between blocks. `names` are as a reference spells them. */
interface Node {
  scope: Scope
  names: readonly string[]
}

/** Their first names, where other nodes have a resource's type. */
const VALUES = ['local', 'var', 'output', 'call', 'provider']
const NOT_NODES = ['each', 'count', 'self', 'path', 'terraform']

/** It gives the addresses of resources, data sources and ephemeral resources, with no keys. */
export class Dependencies {
  private readonly edges = new Map<string, Node[]>()
  private readonly reached = new Map<string, Set<string>>()

  constructor(private readonly configuration: Configuration) {}

  /** All that a resource, its provider or a module's call waits for. */
  of(address: string): Set<string> {
    const node = nodeOf(address)
    return cached(this.reached, keyOf(node), () => this.reach([node], true))
  }

  /** What its own arguments refer to, and no further. */
  referredToBy(address: string): Set<string> {
    const node = nodeOf(address)
    return this.reach(this.inBlock(node.scope, this.blockOf(node)), false)
  }

  /** What the arguments of its provider refer to, and no further. */
  behindProviderOf(address: string): Set<string> {
    const { scope } = nodeOf(address)
    return this.reach(this.provider(scope, this.configuration.providerReference(address)), false)
  }

  /** All that its `count` or `for_each`, or that of a module around it, waits for. */
  behindInstancesOf(address: string): Set<string> {
    const node = nodeOf(address)
    const isCall = node.names[0] === 'call'
    const { attributes } = (isCall ? undefined : this.blockOf(node)) ?? {}
    const own = ['count', 'for_each'].flatMap((name) =>
      this.inText(node.scope, attributes?.get(name)),
    )
    // A module that waits for something has its data sources read only then.
    return this.withAllBehind(this.reach([...own, { ...node, names: ['call'] }], false))
  }

  withAllBehind(blocks: Set<string>): Set<string> {
    return new Set([...blocks].flatMap((block) => [block, ...this.of(block)]))
  }

  /** The same as `behindProviderOf`, for a provider of the root module, such as `kubernetes.blue`. */
  behindProvider(reference: string): Set<string> {
    return this.reach(this.provider([], reference), false)
  }

  /** Every resource block. */
  readonly resources = once(() =>
    this.configuration.scopes.flatMap((scope) => this.resourcesIn(scope).map(keyOf)),
  )

  /** The block that holds a line: once for each call of its module. `file` is absolute. */
  blocksAt(file: string, line: number): { address: string; block: Block }[] {
    return this.configuration.scopes.flatMap((scope) => {
      const module = this.configuration.module(scope)
      if (module.sources.every((source) => source.file !== file)) return []
      const block = module.blocksNear('').findLast((one) => one.file === file && one.line <= line)
      const names =
        block?.type === 'resource' ? block.labels : block && [block.type, ...block.labels]
      return block && names ? { address: keyOf({ scope, names }), block } : []
    })
  }

  private reach(start: Node[], isDeep: boolean): Set<string> {
    const [found, seen] = [new Set<string>(), new Map(start.map((node) => [keyOf(node), node]))]
    for (const [key, node] of seen) {
      const isBlock = !VALUES.includes(node.names[0] ?? '')
      if (isBlock && !(isDeep && start.includes(node))) found.add(key)
      if (isBlock && !isDeep) continue
      for (const next of cached(this.edges, key, () => this.edgesOf(node))) {
        if (!seen.has(keyOf(next))) seen.set(keyOf(next), next)
      }
    }
    return found
  }

  private edgesOf(node: Node): Node[] {
    const { configuration } = this
    const { scope, names } = node
    const [first = '', name = '', alias] = names
    const [module, outer] = [configuration.module(scope), scope.slice(0, -1)]
    const call = configuration.callOf(scope)
    const ofCall = (...wanted: string[]) =>
      wanted.flatMap((one) => this.inText(outer, call?.attributes.get(one), one === 'depends_on'))
    switch (first) {
      case 'local':
        return this.inText(scope, module.local(name))
      case 'var':
        return ofCall(name, 'count', 'for_each')
      case 'output':
        return this.inBlock(scope, module.block('output', name))
      case 'provider':
        return this.inBlock(scope, module.provider(name, alias))
      case 'call':
        return call ? [...ofCall('count', 'for_each', 'depends_on'), { scope: outer, names }] : []
      default: {
        const block = this.blockOf(node)
        const implied = (names.at(-2) ?? '').split('_')[0] ?? ''
        const reference = block?.attributes.get('provider')?.replace(/[\s"]/g, '') ?? implied
        const called = { scope, names: ['call'] }
        return [...this.inBlock(scope, block), ...this.provider(scope, reference), called]
      }
    }
  }

  private blockOf({ scope, names }: Node): Block | undefined {
    const [type = '', ...labels] = names.length === 2 ? ['resource', ...names] : names
    return this.configuration.module(scope).block(type, ...labels)
  }

  private provider(scope: Scope, reference: string): Node[] {
    try {
      const found = this.configuration.provider(scope, reference.replace(/\[.*/s, ''))
      const alias = found.block?.attributes.get('alias')?.replaceAll('"', '') ?? []
      return found.block
        ? [{ ...found, names: ['provider', found.block.labels, alias].flat() }]
        : []
    } catch {
      // Terraform has its own words for an alias that no block configures.
      return []
    }
  }

  private inBlock(scope: Scope, block: Block | undefined): Node[] {
    return (block ? attributesOf(block) : []).flatMap(([name, text]) =>
      this.inText(scope, text, name === 'depends_on'),
    )
  }

  /** To depend on a module is to wait for all that it has, and to refer to it, only for its outputs. */
  private inText(scope: Scope, text: string | undefined, isOrdering = false): Node[] {
    const { configuration } = this
    const references = text === undefined ? [] : configuration.hcl.inspect(text).references
    return references.flatMap(({ steps }): Node[] => {
      const names = steps.map(({ name }) => name)
      const [first = '', name = '', third] = names
      if (NOT_NODES.includes(first) || !name) return []
      if (first === 'local' || first === 'var') return [{ scope, names: [first, name] }]
      if (first !== 'module') {
        const node = { scope, names: names.slice(0, /^(data|ephemeral)$/.test(first) ? 3 : 2) }
        return this.blockOf(node) ? [node] : []
      }
      const inner = [...scope, name]
      if (isOrdering) {
        const within = configuration.scopes.filter((it) => inner.every((step, i) => it[i] === step))
        return within.flatMap((one) => this.resourcesIn(one))
      }
      const outputs = configuration.module(inner).blocks('output', third ? [third] : [])
      return outputs.map(({ labels }) => ({ scope: inner, names: ['output', ...labels] }))
    })
  }

  private resourcesIn(scope: Scope): Node[] {
    const blocks = this.configuration.module(scope).blocks('resource', [])
    return blocks.map(({ labels }) => ({ scope, names: labels }))
  }
}

function nodeOf(address: string): Node {
  const names = address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, '').split('.')
  const scope: string[] = []
  while (names[0] === 'module') scope.push(names.splice(0, 2)[1] ?? '')
  return { scope, names: names.length > 0 ? names : ['call'] }
}

function keyOf({ scope, names }: Node): string {
  return [...scope.flatMap((name) => ['module', name]), ...names].join('.')
}
