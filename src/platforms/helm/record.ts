// What Helm writes down of one revision. It holds the release's values, so none of it is shown.
import { gunzipSync, gzipSync } from 'node:zlib'
import { parseAllDocuments } from 'yaml'
import { z } from 'zod'
import { itemsAt, parseJson, stringifyJson, textAt, valueAt } from '../../support/json.js'
import type { KubeObject, Ref } from '../kubernetes/client/object.js'
import { refOf } from '../kubernetes/objects/declaration.js'

const hook = z.object({
  path: z.string().default(''),
  manifest: z.string().default(''),
  events: z.array(z.string()).default([]),
  delete_policies: z.array(z.string()).default([]),
  last_run: z
    .object({ phase: z.string().optional(), started_at: z.string().optional() })
    .optional(),
})

const releaseRecord = z.object({
  version: z.number().optional(),
  info: z.object({ description: z.string().default(''), last_deployed: z.string().optional() }),
  manifest: z.string().default(''),
  hooks: z.array(hook).default([]),
  config: z.unknown().optional(),
  chart: z
    .object({
      metadata: z
        .looseObject({ name: z.string().optional(), version: z.string().optional() })
        .nullish(),
      templates: z.array(z.object({ name: z.string(), data: z.string() })).nullish(),
      files: z.array(z.object({ name: z.string(), data: z.string().nullish() })).nullish(),
      values: z.unknown().optional(),
    })
    .optional(),
})

export type ReleaseRecord = z.infer<typeof releaseRecord>
export type Hook = z.infer<typeof hook>

/** The kind of object that Helm keeps its records in. */
export type Storage = 'Secret' | 'ConfigMap'

/** Without a description, a revision keeps its own. */
export interface StatusChange {
  status: string
  description?: string
}

/** An object as the chart has rendered it. */
export interface Rendered {
  ref: Ref
  body: unknown
}

export function readRecord(holder: KubeObject, storage: Storage): ReleaseRecord {
  try {
    return releaseRecord.parse(decode(holder, storage))
  } catch (error) {
    // A parser's message may quote the values.
    throw new Error(`${storage} ${holder.metadata.name} does not hold a release in Helm's format`, {
      cause: error,
    })
  }
}

/** The merge patch that gives a revision another status, unless its record has since changed. */
export function statusPatch(holder: KubeObject, storage: Storage, change: StatusChange) {
  const record = decode(holder, storage)
  const info = Object.assign({}, valueAt(record, 'info'), change)
  const text = gzipSync(stringifyJson(Object.assign({}, record, { info }))).toString('base64')
  const { resourceVersion } = holder.metadata
  return {
    metadata: { resourceVersion, labels: { status: change.status } },
    data: { release: storage === 'Secret' ? btoa(text) : text },
  }
}

function decode(holder: KubeObject, storage: Storage): unknown {
  const stored = textAt(holder, 'data', 'release') ?? ''
  const packed = Buffer.from(storage === 'Secret' ? atob(stored) : stored, 'base64')
  return parseJson(gunzipSync(packed).toString())
}

export function objectsIn(manifest: string, namespace: string): Rendered[] {
  return parseAllDocuments(manifest, { uniqueKeys: false, merge: true, logLevel: 'silent' })
    .flatMap((document) => membersOf(document.toJS({ maxAliasCount: -1 })))
    .flatMap((body) => {
      const ref = refOf(body)
      return ref ? { ref: { ...ref, namespace: ref.namespace ?? namespace }, body } : []
    })
}

function membersOf(document: unknown): unknown[] {
  const isList = textAt(document, 'kind')?.endsWith('List') && valueAt(document, 'items')
  return isList ? itemsAt(document, 'items') : [document]
}

/** Whether Helm leaves the object alone once the chart no longer has it. */
export function isKept(body: unknown): boolean {
  return textAt(body, 'metadata', 'annotations', 'helm.sh/resource-policy') === 'keep'
}
