import { z } from 'zod'
import type { ObjectName } from '../../target.js'

const strings = z
  .record(z.string(), z.string())
  .nullish()
  .transform((map) => map ?? {})

const listOf = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? [])

/** What every Kubernetes object has. The rest of it is kept, and read by path. */
export const kubeObject = z.looseObject({
  metadata: z.looseObject({
    name: z.string(),
    namespace: z.string().optional(),
    uid: z.string().optional(),
    resourceVersion: z.string().optional(),
    generation: z.number().optional(),
    creationTimestamp: z.string().nullish(),
    deletionTimestamp: z.string().nullish(),
    labels: strings,
    annotations: strings,
    finalizers: listOf(z.string()),
    ownerReferences: listOf(
      z.object({ kind: z.string(), name: z.string(), controller: z.boolean().optional() }),
    ),
    managedFields: listOf(
      z.looseObject({ manager: z.string().default(''), subresource: z.string().optional() }),
    ),
  }),
})

export type KubeObject = z.infer<typeof kubeObject>
export type Metadata = KubeObject['metadata']

export const kubeList = z.object({ items: listOf(kubeObject) })

/** Names one object. */
export interface Ref {
  apiVersion: string
  kind: string
  /** Undefined if it is cluster-scoped, or left to be `default`. */
  namespace?: string
  name: string
}

/** An object as it was read. A later one of the same name is another object. */
export interface Seen {
  ref: Ref
  object: KubeObject
}

export function nameOf({ kind, namespace, name }: Ref): ObjectName {
  const qualified = namespace === undefined ? name : `${namespace}/${name}`
  return { platform: 'kubernetes', kind, name: qualified }
}

export function labelOf(ref: Ref): string {
  return `${ref.kind} ${nameOf(ref).name}`
}

export function namespaceRef(name: string): Ref {
  return { apiVersion: 'v1', kind: 'Namespace', name }
}
