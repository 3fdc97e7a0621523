// The resources of hashicorp/kubernetes, and the manifest of the kubectl providers.
import { numberAt, textAt, valueAt } from '../../support/json.js'
import type { Traits } from '../platform.js'
import { DEFINITION, KUBECTL, MANIFEST, metadataPath, PARTIAL, typedKind } from './objects/kinds.js'
import { secretData, secretPlacesOfData, secretPlacesOfManifest } from './objects/secret-data.js'

/** Its provider does not mark the data as sensitive. */
const SECRET_DATA = 'kubernetes_secret_v1_data'

export const kubernetesTraits: Traits = {
  name: 'kubernetes',
  owns: (type) => type.startsWith('kubernetes_') || type === KUBECTL,
  abilities(type) {
    const hasObject = type === MANIFEST || type === KUBECTL || PARTIAL.test(type) || typedKind(type)
    return hasObject ? ['observe', 'await-ready', 'predict', 'merge', 'force'] : []
  },
  isPredictedUnasked: true,
  // It takes a kind for removed when the discovery of its API group fails.
  dropsOnErrors: (type) => type === KUBECTL,
  isSafeToCutOff: true,
  kindOf,
  groupOf: (values) => textAt(values, 'object', 'apiVersion')?.split('/')[0],
  supplies(type, values, wanted) {
    const kind = kindOf(type, values)
    if (kind === undefined) return type.endsWith('_manifest') ? 'maybe' : undefined
    if (kind !== wanted.kind) return undefined
    const own = textAt(values, ...metadataPath(type), 'name')
    const name = kind === DEFINITION ? definedBy(values, wanted.name) : own
    if (name === undefined) return 'maybe'
    return name === wanted.name ? 'yes' : undefined
  },
  lackNamedIn(message) {
    const [, name] = /(?:matches for kind\s+"|Kind=)(\w+)/.exec(message) ?? []
    return name === undefined ? undefined : { kind: DEFINITION, name }
  },
  writesOver: (type) => type === KUBECTL,
  namePaths: (type) => ['name', 'namespace'].map((key) => [...metadataPath(type), key]),
  // The first is the error of a manifest's wait that was cut short. The others are those of a token
  // that has expired, which can happen during any wait.
  mayLeaveObject: ({ summary }) =>
    /^Error waiting for operation to complete$|Unauthorized|provide credentials/.test(summary),
  versionOf(values) {
    const metadata = valueAt(values, 'metadata', 0) ?? valueAt(values, 'metadata')
    const uid = textAt(metadata, 'uid') ?? textAt(values, 'uid')
    return { uid, generation: numberAt(metadata, 'generation') }
  },
  isTag(path) {
    const [block, section] = path.filter((step) => typeof step === 'string')
    return block === 'metadata' && (section === 'labels' || section === 'annotations')
  },
  // A manifest's live values are in its computed `object`; `manifest` only repeats the source.
  declaredAt: (type, [first, ...rest]) =>
    type === MANIFEST && first === 'object' ? ['manifest', ...rest] : undefined,
  mirrors: { [MANIFEST]: { source: 'manifest', copy: 'object' } },
  secretPlaces(type, sides, mirrored) {
    if (type === SECRET_DATA) return secretPlacesOfData(sides)
    return type === MANIFEST ? secretPlacesOfManifest(sides, mirrored) : []
  },
  secretsIn: secretData,
  signOfCopies: new RegExp(`${MANIFEST}|${SECRET_DATA}`),
}

function kindOf(type: string, values: unknown): string | undefined {
  if (type === KUBECTL) return textAt(values, 'kind')
  const manifest = ['manifest', 'object'].map((name) => textAt(values, name, 'kind'))
  return typedKind(type)?.kind ?? manifest.find(Boolean)
}

/** The body of a `kubectl_manifest` is a text, which traits do not parse. */
function definedBy(values: unknown, wanted: string): string | undefined {
  const body = textAt(values, 'yaml_body')
  if (body === undefined) return textAt(values, 'manifest', 'spec', 'names', 'kind')
  return body.split(/\W+/).includes(wanted) ? wanted : ''
}
