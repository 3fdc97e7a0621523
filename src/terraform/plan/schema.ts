import { childrenOf, isList, valueAt, type Path } from '../../support/json.js'
import { withoutHost, type ResourceChange } from './plan.js'

/** The resource schemas of `providers schema -json`, by provider and then type, each with its `identity` and `list`. */
export type Schemas = Map<string, unknown>

export function parseSchemas(text: string): Schemas {
  const schemas: Schemas = new Map()
  for (const [source, provider] of childrenOf(valueAt(JSON.parse(text), 'provider_schemas'))) {
    const resources = valueAt(provider, 'resource_schemas')
    for (const [type, identity] of childrenOf(valueAt(provider, 'resource_identity_schemas'))) {
      Object.assign(valueAt(resources, type) ?? {}, { identity })
    }
    for (const [type, list] of childrenOf(valueAt(provider, 'list_resource_schemas'))) {
      Object.assign(valueAt(resources, type) ?? {}, { list })
    }
    schemas.set(withoutHost(String(source)), resources)
  }
  return schemas
}

export function schemaOfType(schemas: Schemas, type: string): unknown {
  return [...schemas.values()].map((resources) => valueAt(resources, type)).find(Boolean)
}

/** Stands for the arguments of a block that a plan does not show: a dynamic one. */
const HIDDEN = Symbol('hidden')

/**
 * Whether the provider, and not the configuration, decides the value at `path`. `expressions` are
 * the arguments of the resource's block, or undefined if it no longer has one.
 */
export function isComputed(
  schemas: Schemas,
  change: ResourceChange,
  expressions: unknown,
  path: Path,
): boolean {
  const block = valueAt(schemas.get(change.provider), change.type, 'block')
  return isUnwrittenIn(block, expressions, path, 'computed')
}

/** Whether `path` is in an optional argument that the block surely leaves out. */
export function isLeftOut(
  schemas: Schemas,
  change: ResourceChange,
  expressions: unknown,
  path: Path,
): boolean {
  const block = valueAt(schemas.get(change.provider), change.type, 'block')
  return expressions !== undefined && isUnwrittenIn(block, expressions, path, 'optional')
}

function isUnwrittenIn(
  block: unknown,
  expressions: unknown,
  [name, ...rest]: Path,
  kind: 'computed' | 'optional',
): boolean {
  if (name === undefined) return false
  const written = expressions === HIDDEN ? HIDDEN : valueAt(expressions, name)
  const attribute = valueAt(block, 'attributes', name)
  const mayBeSet = valueAt(attribute, 'optional') === true && written !== undefined
  if (valueAt(attribute, kind) === true && !mayBeSet) return true
  const nested = valueAt(block, 'block_types', name) ?? valueAt(attribute, 'nested_type')
  if (nested === undefined) return false
  const mode = valueAt(nested, 'nesting_mode')
  const isCollection = mode !== 'single' && mode !== 'group'
  const member = mode === 'list' && isList(written) ? written[Number(rest[0])] : undefined
  let inner = isCollection ? member : written
  // Plan JSON has one expression for a whole nested attribute, so its members are hidden too.
  if (expressions !== undefined && (inner === undefined || attribute !== undefined)) inner = HIDDEN
  const within = rest.slice(isCollection ? 1 : 0)
  return isUnwrittenIn(valueAt(nested, 'block') ?? nested, inner, within, kind)
}
