import { advice, type Advice } from '../../../messages/advice.js'
import { stringMapAt, valueAt, type Path } from '../../../support/json.js'
import { parseAddress, quote } from '../../../terraform/address.js'
import type { KeyComparison } from '../../observation.js'
import type { KubeObject } from '../client/object.js'
import type { Declaration } from './declaration.js'
import { holdsDefaults, isTfRecover } from './ownership.js'

/** The provider's `ignore_labels` and `ignore_annotations`. */
export type Ignored = (section: 'labels' | 'annotations', key: string) => boolean

const SECTIONS: { path: Path; noun: string; metadata?: 'labels' | 'annotations' }[] = [
  { path: ['data'], noun: 'key' },
  { path: ['binaryData'], noun: 'key' },
  { path: ['metadata', 'labels'], noun: 'label', metadata: 'labels' },
  { path: ['metadata', 'annotations'], noun: 'annotation', metadata: 'annotations' },
]

export function compareConfigMap(
  live: KubeObject,
  declaration: Declaration,
  address: string,
  isIgnored: Ignored,
  /** The field managers that stand for this stack. */
  own: readonly string[],
  provider?: string,
): KeyComparison {
  const comparison: KeyComparison = {
    declared: {},
    clashing: [],
    contested: [],
    foreign: [],
    holdsDefaults: holdsDefaults(live),
    frozen: false,
    dataResource: dataResource(declaration, address, provider),
  }
  const { clashing, contested, foreign } = comparison
  // A manifest is applied on the server, which leaves the labels and annotations of others alone.
  const isStripped: Ignored = (section, key) =>
    declaration.style === 'typed' && !isHidden(key) && !isIgnored(section, key)
  for (const { path, noun, metadata } of SECTIONS) {
    const declared = new Map(Object.entries(stringMapAt(declaration.body, ...path)))
    const present = new Map(Object.entries(stringMapAt(live, ...path)))
    const nameOf = (key: string) => `${noun} "${key}"`
    for (const [key, value] of present) {
      if (!declared.has(key)) {
        if (!metadata || isStripped(metadata, key)) foreign.push(nameOf(key))
      } else if (declared.get(key) !== value) {
        const owners = ownersOf(live, path, key)
        const isPatched = owners.some(isTfRecover)
        if (isPatched && !owners.some((one) => own.includes(one))) contested.push(nameOf(key))
        else if (!isPatched || !owners.every(isTfRecover)) clashing.push(nameOf(key))
      }
    }
    for (const [key, value] of declared) {
      comparison.declared[nameOf(key)] = value
      comparison.frozen ||= live.immutable === true && !metadata && present.get(key) !== value
    }
  }
  return comparison
}

/** The merge patch that adds what is declared, and fails if the object has changed since. */
export function configMapPatch(live: KubeObject, { body }: Declaration) {
  // To an immutable ConfigMap, an empty section that it did not have is a change.
  const section = (...path: Path) => {
    const values = stringMapAt(body, ...path)
    return Object.keys(values).length > 0 ? values : undefined
  }
  return {
    metadata: {
      resourceVersion: live.metadata.resourceVersion,
      labels: section('metadata', 'labels'),
      annotations: section('metadata', 'annotations'),
    },
    data: section('data'),
    binaryData: section('binaryData'),
  }
}

/** The field managers that have put a key's value there. */
function ownersOf({ metadata }: KubeObject, path: Path, key: string): string[] {
  const fields = [...path, key].map((name) => `f:${name}`)
  const owners = metadata.managedFields.filter((entry) => valueAt(entry.fieldsV1, ...fields))
  return owners.map(({ manager }) => manager)
}

/** The provider neither shows nor strips Kubernetes' own labels and annotations. */
function isHidden(key: string): boolean {
  const [prefix = ''] = key.split('/')
  const isShown = ['app.kubernetes.io', 'service.beta.kubernetes.io'].includes(prefix)
  return prefix.endsWith('kubernetes.io') && !isShown
}

function dataResource({ ref, body }: Declaration, address: string, provider = ''): Advice {
  const { name: block = 'this', key } = parseAddress(address).resource ?? {}
  const name = key === undefined ? block : `${block}_${String(key).replace(/[^\w-]+/g, '_')}`
  const hasBinary = Object.keys(stringMapAt(body, 'binaryData')).length > 0
  const data = Object.entries(stringMapAt(body, 'data'))
  const code = [
    `resource "kubernetes_config_map_v1_data" ${quote(name)} {`,
    ...(provider.includes('.') ? [`  provider = ${provider}`] : []),
    '  metadata {',
    `    name      = ${quote(ref.name)}`,
    `    namespace = ${quote(ref.namespace ?? 'default')}`,
    '  }',
    '  data = {',
    ...data.map(([key, value]) => `    ${quote(key)} = ${quote(value)}`),
    '  }',
    '  force = true',
    '}',
  ]
  return advice('manage-keys-only', address, code.join('\n'), hasBinary)
}
