import { ApiError } from '../kubernetes/client/api.js'
import type { Cluster, Selection } from '../kubernetes/client/cluster.js'
import type { KubeObject, Metadata } from '../kubernetes/client/object.js'
import { creationTimeOf, writtenByTerraform } from '../kubernetes/objects/ownership.js'
import type { Marks, PatchResult } from '../observation.js'
import { OWN_MANAGER } from '../platform.js'
import { readRecord, statusPatch, type StatusChange, type Storage } from './record.js'

export interface Revision extends Marks {
  number: number
  status: string
  /** That of its record. */
  metadata: Metadata
}

/** The revisions of a release, as Helm keeps them in a cluster. */
export class Release {
  readonly records: Selection

  constructor(
    readonly cluster: Cluster,
    readonly name: string,
    readonly namespace: string,
    private readonly storage: Storage,
  ) {
    this.records = { apiVersion: 'v1', kind: storage, namespace, labels: `owner=helm,name=${name}` }
  }

  /** The latest first. It reads none of the records' data, which holds the release's values. */
  async revisions(signal: AbortSignal): Promise<Revision[]> {
    const { items, skew } = await this.cluster.list(this.records, signal, { metadataOnly: true })
    const revisions = items.map((record) => ({
      number: Number(record.metadata.labels.version),
      status: record.metadata.labels.status ?? 'unknown',
      metadata: record.metadata,
      createdAt: creationTimeOf(record, skew),
      writtenByTerraform: writtenByTerraform(record),
    }))
    return revisions.sort((a, b) => b.number - a.number)
  }

  /** A revision's record, and the object that holds it. */
  async read({ metadata: { name } }: Revision, signal: AbortSignal) {
    const { object: holder } = await this.cluster.get({ ...this.records, name }, signal)
    if (!holder) throw new ApiError(`Helm's record ${name} was deleted while it was being read`)
    return { holder, record: readRecord(holder, this.storage) }
  }

  async mark(holder: KubeObject, change: StatusChange, signal: AbortSignal): Promise<PatchResult> {
    const ref = { ...this.records, name: holder.metadata.name }
    const body = statusPatch(holder, this.storage, change)
    const patch = { type: 'merge', manager: OWN_MANAGER, body } as const
    return { kind: (await this.cluster.patch(ref, patch, signal)) ? 'patched' : 'changed' }
  }

  describe({ number, status, metadata }: Revision): string {
    const created = metadata.creationTimestamp ? `, created at ${metadata.creationTimestamp},` : ''
    return `Revision ${number} of Helm release ${this.namespace}/${this.name}${created} is ${status}.`
  }
}

export function isPending({ status }: Revision): boolean {
  return status.startsWith('pending-')
}
