// `kubectl_manifest`, of the providers gavinbunney/kubectl (1.x) and alekc/kubectl (2.x).
import { omit } from 'es-toolkit/object'
import { parseDocument } from 'yaml'
import { childrenOf, isRecord, scalarsOf, textAt, valueAt } from '../../../support/json.js'
import type { Overwrite } from '../../observation.js'
import type { Subject } from '../../target.js'
import { hasDeclared } from './comparison.js'
import { refOf, type Declaration } from './declaration.js'
import { isNamespaced } from './kinds.js'
import { asStored } from './secret-data.js'

/** The provider says these only once its write has been made. */
const AFTER_THE_WRITE = /failed to (rollout|wait for)|Waiting for (rollout|APIService)/

/** Undefined if the values do not name the object. */
export function kubectlDeclaration({ values, unknown }: Subject): Declaration | undefined {
  const body = valueAt(unknown, 'override_namespace') === true ? undefined : bodyOf(values)
  const ref = refOf(body)
  if (!body || !ref) return undefined
  const { apiVersion, kind, name } = ref
  const given = textAt(values, 'override_namespace') ?? ref.namespace
  const namespaced = isNamespaced(apiVersion, kind)
  const namespace = namespaced === false ? undefined : (given ?? (namespaced && 'default'))
  const isServerSide = values.server_side_apply === true
  return {
    style: 'kubectl',
    ref: { apiVersion, kind, namespace, name },
    importId: [apiVersion, kind, name, ...(namespace ? [namespace] : [])].join('//'),
    body: { ...body, metadata: Object.assign({}, body.metadata, { namespace }) },
    fieldManager: isServerSide ? (textAt(values, 'field_manager') ?? 'kubectl') : undefined,
  }
}

/** Its refresh compares only a digest of what it last wrote, so it cannot tell this itself. */
export function hasLanded(live: unknown, body: unknown, { previous, message }: Subject): boolean {
  if (AFTER_THE_WRITE.test(message)) return true
  return hasDeclared(live, body) && !keepsDropped(live, bodyOf(previous), body)
}

/** Those that are in, or around, one of its `sensitive_fields` are secret too. */
export function withSensitive(overwrites: Overwrite[], values: unknown): Overwrite[] {
  const fields = scalarsOf(valueAt(values, 'sensitive_fields')).map((field) => field.split('.'))
  const isHidden = ({ path }: Overwrite) =>
    fields.some((field) => field.every((step, at) => step === (path[at] ?? step)))
  return overwrites.map((one) => ({ ...one, isSecret: one.isSecret || isHidden(one) }))
}

/** As the server will have it. */
function bodyOf(values: unknown): Record<string, unknown> | undefined {
  const options = { version: '1.1', uniqueKeys: false, logLevel: 'silent' } as const
  const document = parseDocument(textAt(values, 'yaml_body') ?? '', options)
  const isSound = document.errors.every(({ code }) => code === 'MULTIPLE_DOCS')
  const text = JSON.stringify(isSound ? document.toJS() : null, (_, it: unknown) => it ?? undefined)
  const body = asStored(text ? JSON.parse(text) : undefined)
  return isRecord(body) ? omit(body, ['stringData', 'status']) : undefined
}

/** Whether the object still has a field that the old body had, and the new one has not. */
function keepsDropped(live: unknown, old: unknown, next: unknown): boolean {
  return childrenOf(old).some(([key, was]) => {
    const [has, wanted] = [valueAt(live, key), valueAt(next, key)]
    if (wanted === undefined && key !== 'namespace') return has !== undefined
    return keepsDropped(has, was, wanted)
  })
}
