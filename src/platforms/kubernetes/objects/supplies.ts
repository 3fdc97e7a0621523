import { textAt } from '../../../support/json.js'
import type { Traits } from '../../platform.js'
import { KUBECTL } from './declaration.js'
import { metadataPath, typedKind } from './kinds.js'

/** As something that is lacking, a definition goes by the kind that it defines. */
export const DEFINITION = 'CustomResourceDefinition'

export function kindOf(type: string, values: unknown): string | undefined {
  if (type === KUBECTL) return textAt(values, 'kind')
  const manifest = ['manifest', 'object'].map((name) => textAt(values, name, 'kind'))
  return typedKind(type)?.kind ?? manifest.find(Boolean)
}

export const supplies: NonNullable<Traits['supplies']> = (type, values, wanted) => {
  const kind = kindOf(type, values)
  if (kind === undefined) return type.endsWith('_manifest') ? 'maybe' : undefined
  if (kind !== wanted.kind) return undefined
  const name =
    kind === DEFINITION
      ? definedBy(values, wanted.name)
      : textAt(values, ...metadataPath(type), 'name')
  return name === undefined ? 'maybe' : name === wanted.name ? 'yes' : undefined
}

/** The body of a `kubectl_manifest` is a text, which traits do not parse. */
function definedBy(values: unknown, wanted: string): string | undefined {
  const body = textAt(values, 'yaml_body')
  if (body === undefined) return textAt(values, 'manifest', 'spec', 'names', 'kind')
  return body.split(/\W+/).includes(wanted) ? wanted : ''
}
