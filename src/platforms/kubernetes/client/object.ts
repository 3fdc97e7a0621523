import { z } from 'zod'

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

export const kubeList = z.object({ items: listOf(kubeObject) })

/** Names one object. */
export interface Ref {
  apiVersion: string
  kind: string
  /** Undefined if it is cluster-scoped, or left to be `default`. */
  namespace?: string
  name: string
}

export function labelOf({ kind, namespace, name }: Ref): string {
  return `${kind} ${namespace === undefined ? name : `${namespace}/${name}`}`
}

export function namespaceRef(name: string): Ref {
  return { apiVersion: 'v1', kind: 'Namespace', name }
}
