// Terraform's dependency graph, by blocks, from the source. Plan JSON leaves out the locals, and
// `terraform graph` takes a process that loads every provider.
import { cached, once } from '../../support/lazy.js'
import { providerNamedBy, type Configuration, type Scope } from './configuration.js'
import type { Block } from './parser.js'
import { argumentOf, argumentsOf, callerOf, callersOf, instancesOf, walk } from './references.js'
import type { Expression, Target } from './references.js'

/** It gives the addresses of resources, data sources and ephemeral resources, with no keys. */
export class Dependencies {
  private readonly direct = new Map<string, Set<string>>()
  private readonly reached = new Map<string, Set<string>>()

  constructor(private readonly configuration: Configuration) {}

  /** All that a resource, its provider or a module's call waits for. */
  of(address: string): Set<string> {
    const own = withoutKeys(address)
    return cached(this.reached, own, () => {
      const all = new Set([own])
      for (const one of all) for (const next of this.directlyBehind(one)) all.add(next)
      all.delete(own)
      return all
    })
  }

  /** What its own arguments refer to, and no further. With `only`, what that one refers to. */
  referredToBy(address: string, only?: string): Set<string> {
    const { scope, owner } = this.find(address)
    return this.reach(argumentsOf(scope, owner).filter((one) => !only || one.argument === only))
  }

  /** What the arguments of its provider refer to, and no further. */
  behindProviderOf(address: string): Set<string> {
    const { scope, provider } = this.find(address)
    return this.behindProvider(provider, scope)
  }

  /** The same for a provider such as `kubernetes.blue`, as a module knows it. */
  behindProvider(reference: string, scope: Scope = []): Set<string> {
    try {
      const found = this.configuration.provider(scope, reference.replace(/\[.*/s, ''))
      return this.reach(argumentsOf(found.scope, found.block))
    } catch {
      // Terraform has its own words for an alias that no block configures.
      return new Set()
    }
  }

  /** All that its `count` or `for_each`, or that of a module around it, waits for. */
  behindInstancesOf(address: string): Set<string> {
    const place = this.find(address)
    // A module that waits for something has its data sources read only then.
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

  /** The first blocks on each way from these expressions. */
  private reach(start: Expression[]): Set<string> {
    const { configuration } = this
    // To depend on a module is to wait for all that it has, and to refer to it, only for its outputs.
    const isWhole = ({ kind, from }: Target) => kind === 'module' && from.argument === 'depends_on'
    const { targets } = walk(configuration, start, (target) => {
      const { kind, scope } = target
      if (kind === 'module') return isWhole(target) ? [] : argumentsOf(scope, ...target.blocks)
      const instances = kind === 'var' ? instancesOf(callerOf(configuration, scope)) : []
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

  /** What the calls that lead to a module wait for. */
  private ofCalls(scope: Scope): Expression[] {
    return callersOf(this.configuration, scope).flatMap((call) => [
      ...instancesOf(call),
      ...argumentOf(call.scope, call.owner, 'depends_on'),
    ])
  }

  /** A module's address has no block. `parseAddress` does not take an ephemeral resource's. */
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
