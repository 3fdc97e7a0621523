import { childrenOf, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import { isMasked } from '../../terraform/plan/plan.js'
import type { Subject } from '../target.js'

/**
 * The `identity` of an import block, on any provider. Undefined unless each attribute that the
 * import requires is a known value of the same name. `schema` is an entry of
 * `resource_identity_schemas` in `terraform providers schema -json`.
 *
 * One that is optional and not set is left to the provider. One that is unknown might pick another
 * object than the provider's default does, so it gives no identity either.
 */
export function resourceIdentityOf(
  schema: unknown,
  { values, unknown }: Pick<Subject, 'values' | 'unknown'>,
): Record<string, unknown> | undefined {
  const identity: Record<string, unknown> = {}
  for (const [name, attribute] of childrenOf(valueAt(schema, 'attributes'))) {
    if (isMasked(unknown, [name]) || masksAny(valueAt(unknown, name))) return undefined
    const value = valueAt(values, name) ?? ''
    if (value !== '') identity[name] = value
    else if (valueAt(attribute, 'required_for_import')) return undefined
  }
  return identity
}
