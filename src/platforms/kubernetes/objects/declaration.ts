// What a resource declares of its Kubernetes object.
import { difference } from 'es-toolkit/array'
import { isList, isRecord, stringMapAt, textAt, valueAt, type Path } from '../../../support/json.js'
import { listSome } from '../../../support/text.js'
import { masksAny } from '../../../terraform/masks.js'
import { isMasked } from '../../../terraform/plan/plan.js'
import type { Subject } from '../../target.js'
import type { Ref } from '../client/object.js'
import { isSameScalar } from './comparison.js'
import { KUBECTL, MANIFEST, metadataPath, NOT_IMPORTABLE, PARTIAL, typedKind } from './kinds.js'
import { encoded } from './secret-data.js'

export interface Declaration {
  /** A `partial` resource owns only some fields of its object, and the others all of it. */
  style: 'typed' | 'manifest' | 'kubectl' | 'partial'
  ref: Ref
  importId: string | undefined
  /** The declared fields in the API's own shape. Of typed resources, only ConfigMaps have them. */
  body: Record<string, unknown> | undefined
  /** Whom it applies as, if it uses server-side apply. */
  fieldManager: string | undefined
}

/** Undefined if the values do not name the object. */
export function declarationOf({ type, values, unknown }: Subject): Declaration | undefined {
  // A namespace that is not known yet must not pass for the default one.
  if (isMasked(unknown, [...metadataPath(type), 'namespace'])) return undefined
  if (type === MANIFEST) return ofManifest(values)
  return PARTIAL.test(type) ? ofPartial(type, values) : ofTyped(type, values)
}

export function isWholeConfigMap({ ref, style }: Declaration): boolean {
  const isWhole = style === 'typed' || style === 'manifest'
  return isWhole && ref.kind === 'ConfigMap' && ref.apiVersion === 'v1'
}

/** Whether the plan lacks values that the declaration is made of. */
export function lacksValues({ type, unknown }: Subject): boolean {
  if (type === KUBECTL) return false
  const paths: Path[] = [
    ...['name', 'namespace', 'labels', 'annotations'].map((name) => [...metadataPath(type), name]),
    ...['manifest', 'labels', 'annotations', 'wait'].map((name) => [name]),
    ...(/config_map|_data$/.test(type) ? [['data'], ['binary_data']] : []),
  ]
  return paths.some((path) => masksAny(valueAt(unknown, ...path)))
}

/** Undefined unless the body names its object. */
export function refOf(body: unknown): Ref | undefined {
  const [apiVersion, kind] = [textAt(body, 'apiVersion'), textAt(body, 'kind')]
  const [namespace, name] = ['namespace', 'name'].map((key) => textAt(body, 'metadata', key))
  return apiVersion && kind && name ? { apiVersion, kind, namespace, name } : undefined
}

function ofManifest(values: unknown): Declaration | undefined {
  const object = valueAt(values, 'object')
  const body = asSent(valueAt(values, 'manifest') ?? object, object)
  const ref = refOf(body)
  if (!ref || !isRecord(body)) return undefined
  const { apiVersion, kind, namespace, name } = ref
  const scope = namespace === undefined ? '' : `namespace=${namespace},`
  return {
    style: 'manifest',
    ref,
    importId: `apiVersion=${apiVersion},kind=${kind},${scope}name=${name}`,
    body,
    fieldManager: textAt(values, 'field_manager', 0, 'name') ?? 'Terraform',
  }
}

/** A manifest without its nulls, and with each scalar in the type that the provider gave it. */
function asSent(declared: unknown, typed: unknown): unknown {
  if (isList(declared)) return declared.map((item, index) => asSent(item, valueAt(typed, index)))
  if (!isRecord(declared)) return isSameScalar(typed, declared) ? typed : declared
  const members = Object.entries(declared).filter(([, value]) => value !== null)
  return Object.fromEntries(members.map(([key, one]) => [key, asSent(one, valueAt(typed, key))]))
}

function ofTyped(type: string, values: unknown): Declaration | undefined {
  const typed = typedKind(type)
  const metadata = valueAt(values, ...metadataPath(type))
  // With `generate_name`, only the ID of a tainted object has its name.
  const name = textAt(metadata, 'name') ?? textAt(values, 'id')?.split('/').at(-1)
  if (!typed || !name) return undefined
  const { apiVersion, kind, namespaced } = typed
  const namespace = namespaced ? (textAt(metadata, 'namespace') ?? 'default') : undefined
  const id = namespace === undefined ? name : `${namespace}/${name}`
  const body = {
    metadata: {
      labels: stringMapAt(metadata, 'labels'),
      annotations: stringMapAt(metadata, 'annotations'),
    },
    data: stringMapAt(values, 'data'),
    binaryData: stringMapAt(values, 'binary_data'),
  }
  return {
    style: 'typed',
    ref: { apiVersion, kind, namespace, name },
    importId: NOT_IMPORTABLE.includes(kind) ? undefined : id,
    body: kind === 'ConfigMap' ? body : undefined,
    fieldManager: undefined,
  }
}

function ofPartial(type: string, values: unknown): Declaration | undefined {
  const [, holder, field] = PARTIAL.exec(type) ?? []
  const name = textAt(values, ...metadataPath(type), 'name')
  const given = textAt(values, ...metadataPath(type), 'namespace')
  const apiVersion = holder ? 'v1' : textAt(values, 'api_version')
  const kind = holder ? (holder === 'secret' ? 'Secret' : 'ConfigMap') : textAt(values, 'kind')
  if (!name || !apiVersion || !kind) return undefined
  const namespace = holder ? (given ?? 'default') : given
  const data = stringMapAt(values, 'data')
  const template = stringMapAt(values, 'template_annotations')
  const podTemplate = { template: { metadata: { annotations: template } } }
  const spec = kind === 'CronJob' ? { jobTemplate: { spec: podTemplate } } : podTemplate
  return {
    style: 'partial',
    ref: { apiVersion, kind, namespace, name },
    importId: undefined,
    body: {
      apiVersion,
      kind,
      metadata: { name, namespace, ...(field ? { [field]: stringMapAt(values, field) } : {}) },
      ...(holder ? { data: kind === 'Secret' ? encoded(data) : data } : {}),
      ...(Object.keys(template).length > 0 ? { spec } : {}),
    },
    fieldManager: textAt(values, 'field_manager') ?? 'Terraform',
  }
}

/** The provider fails every apply of a manifest whose `data` has more keys than it declares. */
export function whyUnmanageable(live: unknown, { style, body }: Declaration): string | undefined {
  const keysOf = (object: unknown) => Object.keys(stringMapAt(object, 'data'))
  const extra = difference(keysOf(live), keysOf(body))
  if (style !== 'manifest' || keysOf(body).length === 0 || extra.length === 0) return undefined
  return `kubernetes_manifest cannot manage it while it has keys that the manifest does not declare (${listSome(extra)})`
}
