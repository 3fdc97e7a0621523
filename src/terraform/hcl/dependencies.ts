// Terraform's dependency graph, by blocks, from the source. Plan JSON leaves out the locals, and
// `terraform graph` takes a process that loads every provider.
import { cached, once } from '../../support/lazy.js'
import { providerNamedBy, type Configuration, type Scope } from './configuration.js'
import type { Block } from './parser.js'
import {
  argumentOf,
  argumentsOf,
  moduleCallerOf,
  callersOf,
  instancesOf,
  walk,
} from './references.js'
import type { Expression, ReferenceTarget } from './references.js'

/** Returns addresses of resources, data sources and ephemeral resources, without instance keys. */
export class Dependencies {
  private readonly direct = new Map<string, Set<string>>()
  private readonly reached = new Map<string, Set<string>>()

  constructor(private readonly configuration: Configuration) {}

  /** Every block that an address depends on, also through its provider or module call. */
  of(address: string): Set<string> {
    const own = withoutKeys(address)
    return cached(this.reached, own, () => {
      const all = new Set([own])
      for (const one of all) for (const next of this.directlyBehind(one)) all.add(next)
      all.delete(own)
      return all
    })
  }

  /** The blocks that an address's arguments, or `only` one of them, refer to directly. */
  referredToBy(address: string, only?: string): Set<string> {
    const { scope, owner } = this.find(address)
    return this.reach(argumentsOf(scope, owner).filter((one) => !only || one.argument === only))
  }

  /** The blocks that the configuration of an address's provider refers to directly. */
  behindProviderOf(address: string): Set<string> {
    const { scope, provider } = this.find(address)
    return this.behindProvider(provider, scope)
  }

  /** The blocks that a provider, such as `kubernetes.blue` in `scope`, refers to directly. */
  behindProvider(reference: string, scope: Scope = []): Set<string> {
    try {
      const found = this.configuration.provider(scope, reference.replace(/\[.*/s, ''))
      return this.reach(argumentsOf(found.scope, found.block))
    } catch {
      // No block configures the alias. Terraform reports that itself.
      return new Set()
    }
  }

  /** Every block that an address's `count` or `for_each`, or an enclosing module's, depends on. */
  behindInstancesOf(address: string): Set<string> {
    const place = this.find(address)
    // A module's `depends_on` counts too, because it defers the module's data sources.
    return this.withAllBehind(this.reach([...instancesOf(place), ...this.ofCalls(place.scope)]))
  }

  withAllBehind(blocks: Set<string>): Set<string> {
    return new Set([...blocks].flatMap((block) => [block, ...this.of(block)]))
  }

  /** Every resource block. */
  readonly resources = once(() =>
    this.configuration.scopes.flatMap((scope) => {
      const blocks = this.configuration.module(scope).blocks('resource', [])
      return blocks.map((block) => addressOf(scope, block))
    }),
  )

  /** The block that holds a line: once for each call of its module. `file` is absolute. */
  blocksAt(file: string, line: number): { address: string; block: Block }[] {
    return this.configuration.scopes.flatMap((scope) => {
      const module = this.configuration.module(scope)
      if (module.sources.every((source) => source.file !== file)) return []
      const block = module.blocksNear('').findLast((one) => one.file === file && one.line <= line)
      return block ? { address: addressOf(scope, block), block } : []
    })
  }

  private directlyBehind(address: string): Set<string> {
    return cached(this.direct, address, () => {
      const { scope, owner } = this.find(address)
      const own = this.reach([...argumentsOf(scope, owner), ...this.ofCalls(scope)])
      return new Set([...own, ...this.behindProviderOf(address)])
    })
  }

  /** The nearest resource, data and ephemeral blocks that these expressions lead to. */
  private reach(start: Expression[]): Set<string> {
    const { configuration } = this
    // `depends_on` a module covers all its resources. A reference covers only its outputs.
    const isWhole = ({ kind, from }: ReferenceTarget) =>
      kind === 'module' && from.argument === 'depends_on'
    const { targets } = walk(configuration, start, (target) => {
      const { kind, scope } = target
      if (kind === 'module') return isWhole(target) ? [] : argumentsOf(scope, ...target.blocks)
      const instances = kind === 'var' ? instancesOf(moduleCallerOf(configuration, scope)) : []
      return [...target.value, ...instances]
    })
    return new Set(
      targets.flatMap((target) => {
        const { kind, scope } = target
        if (isWhole(target)) return this.resources().filter((it) => it.startsWith(prefixOf(scope)))
        const isBlock = kind === 'resource' || kind === 'data' || kind === 'ephemeral'
        return isBlock ? target.blocks.map((block) => addressOf(scope, block)) : []
      }),
    )
  }

  /** The `count`, `for_each` and `depends_on` expressions of the calls that lead to a module. */
  private ofCalls(scope: Scope): Expression[] {
    return callersOf(this.configuration, scope).flatMap((call) => [
      ...instancesOf(call),
      ...argumentOf(call.scope, call.owner, 'depends_on'),
    ])
  }

  /** An address's block; a module has none. `parseAddress` would reject ephemeral resources. */
  private find(address: string) {
    const names = withoutKeys(address).split('.')
    const scope: string[] = []
    while (names[0] === 'module') scope.push(names.splice(0, 2)[1] ?? '')
    const [type, ...labels] = names.length === 2 ? ['resource', ...names] : names
    const owner = type ? this.configuration.module(scope).block(type, ...labels) : undefined
    return { scope, owner, provider: providerNamedBy(labels[0] ?? '', owner) }
  }
}

function withoutKeys(address: string): string {
  return address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g, '')
}

function prefixOf(scope: Scope): string {
  return scope.map((name) => `module.${name}.`).join('')
}

function addressOf(scope: Scope, { type, labels }: Block): string {
  return prefixOf(scope) + (type === 'resource' ? labels : [type, ...labels]).join('.')
}
