// Resolves references within their module, and walks from one expression to the next. A caller of
// `walk` only chooses which expressions to follow.
import { compact } from 'es-toolkit/array'
import type { Configuration, Scope } from './configuration.js'
import { attributesOf, type Block, type Reference } from './parser.js'

export interface SourcePlace {
  scope: Scope
  /** The resource or module call that `each` and `count` refer to here. */
  owner?: Block
}

export interface Expression extends SourcePlace {
  text: string
  /** The name of the argument whose value this expression is. */
  argument?: string
}

/** The reserved first names of a reference. Any other first name is a resource type. */
const KINDS = [
  ...(['local', 'var', 'module', 'data', 'ephemeral'] as const),
  ...(['each', 'count', 'path', 'terraform'] as const),
]
const INDEX_AND_NAMES = /^(?:\[[^\]]*\]|\.[\w*-]+)*/

/** What a reference refers to. A `for` variable looks like a resource with no block. */
export class ReferenceTarget {
  readonly kind: (typeof KINDS)[number] | 'resource'
  /** The reference's second name: `x` in `var.x`. */
  readonly name: string
  /** The module that declares the target. */
  readonly scope: Scope

  constructor(
    private readonly configuration: Configuration,
    readonly from: Expression,
    readonly reference: Reference,
    readonly names = reference.steps.map(({ name }) => name),
  ) {
    this.kind = KINDS.find((kind) => kind === names[0]) ?? 'resource'
    this.name = names[1] ?? ''
    this.scope = this.kind === 'module' ? [...from.scope, this.name] : from.scope
  }

  /** The blocks that declare the target. For a module: the named output, or else all outputs. */
  get blocks(): Block[] {
    const module = this.configuration.module(this.scope)
    const { kind, name } = this
    const [first = '', , third = ''] = this.names
    if (kind === 'var') return compact([module.block('variable', name)])
    if (kind === 'resource') return compact([module.block(kind, first, name)])
    if (kind === 'data' || kind === 'ephemeral') return compact([module.block(kind, name, third)])
    if (kind !== 'module') return []
    const outputs = third ? [third] : module.namesOf('output')
    return compact(outputs.map((output) => module.block('output', output)))
  }

  /** The expressions that give the target its value. Root variables and resources have none. */
  get value(): Expression[] {
    const { configuration, scope, name } = this
    switch (this.kind) {
      case 'local':
        return expressionAt({ scope }, configuration.module(scope).local(name))
      case 'var': {
        if (scope.length === 0) return []
        const call = moduleCallerOf(configuration, scope)
        const given = call.owner?.attributes.get(name)
        return given ? expressionAt(call, given) : argumentOf(scope, this.blocks[0], 'default')
      }
      case 'module':
        return this.blocks.flatMap((output) => argumentOf(scope, output, 'value'))
      case 'each':
      case 'count':
        return instancesOf(this.from)
      default:
        return []
    }
  }

  /** This target with the names after any index too, such as `id` in `module.a[0].id`. */
  pastIndexes(): ReferenceTarget {
    const { configuration, from, reference } = this
    const rest = INDEX_AND_NAMES.exec(from.text.slice(reference.steps.at(-1)?.end))?.[0] ?? ''
    const later = rest.replace(/\[[^\]]*\]/g, '').match(/[a-z_][\w-]*/gi) ?? []
    return new ReferenceTarget(configuration, from, reference, [...this.names, ...later])
  }
}

export function targetsOf(configuration: Configuration, from: Expression): ReferenceTarget[] {
  const { references } = configuration.inspect(from.text)
  return references.map((reference) => new ReferenceTarget(configuration, from, reference))
}

/**
 * Every expression and target reachable from `start`. `next` gives the expressions to follow from a
 * target. Walks that share `seen` visit each expression only once in total.
 */
export function walk(
  configuration: Configuration,
  start: readonly Expression[],
  next: (target: ReferenceTarget) => Expression[],
  seen = new Set<string>(),
) {
  const met = { expressions: [] as Expression[], targets: [] as ReferenceTarget[] }
  const queue = [...start]
  for (const one of queue) {
    const key = [one.scope, one.owner?.labels, one.argument, one.text].join('\n')
    if (seen.has(key)) continue
    seen.add(key)
    const targets = targetsOf(configuration, one)
    met.expressions.push(one)
    met.targets.push(...targets)
    queue.push(...targets.flatMap(next))
  }
  return met
}

export function expressionAt(place: SourcePlace, text: string | undefined): Expression[] {
  return text === undefined ? [] : [{ ...place, text }]
}

export function argumentOf(scope: Scope, block: Block | undefined, argument: string): Expression[] {
  const text = block?.attributes.get(argument)
  return text === undefined ? [] : [{ scope, text, argument }]
}

/** The arguments of blocks as expressions, including those of nested blocks. */
export function argumentsOf(scope: Scope, ...blocks: (Block | undefined)[]) {
  const attributes = compact(blocks).flatMap(attributesOf)
  return attributes.map(([argument, text]) => ({ scope, text, argument }))
}

/** The owner's `count`, `for_each` and, in OpenTofu, `lifecycle.enabled` expressions. */
export function instancesOf({ scope, owner }: SourcePlace): Expression[] {
  const lifecycle = owner?.blocks.find(({ type }) => type === 'lifecycle')
  const own = ['count', 'for_each'].flatMap((name) => argumentOf(scope, owner, name))
  return [...own, ...argumentOf(scope, lifecycle, 'enabled')]
}

/** The place of the call of a module. */
export function moduleCallerOf(configuration: Configuration, scope: Scope): SourcePlace {
  return { scope: scope.slice(0, -1), owner: configuration.callOf(scope) }
}

/** The places of the calls that lead to a module. */
export function callersOf(configuration: Configuration, scope: Scope): SourcePlace[] {
  return scope.map((_, depth) => moduleCallerOf(configuration, scope.slice(0, depth + 1)))
}
