// The revisions of a release, by the labels of their records.
import type { Advice } from '../../messages/advice.js'
import { shellWord } from '../../support/text.js'
import type { Cluster, Selection } from '../kubernetes/client/cluster.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import { creationTimeOf, writtenByTerraform } from '../kubernetes/objects/ownership.js'
import type { LiveObject } from '../observation.js'

export interface ReleaseRef {
  name: string
  namespace: string
  /** The kind of object that Helm keeps its records in. */
  storage: 'Secret' | 'ConfigMap'
}

export interface Revision extends Pick<LiveObject, 'createdAt' | 'writtenByTerraform'> {
  number: number
  status: string
  /** That of its record. */
  metadata: KubeObject['metadata']
}

export function recordsOf({ name, namespace, storage }: ReleaseRef): Selection {
  return { apiVersion: 'v1', kind: storage, namespace, labels: `owner=helm,name=${name}` }
}

/** The latest first. It reads none of the records' data, which holds the release's values. */
export async function revisionsOf(
  cluster: Cluster,
  release: ReleaseRef,
  signal: AbortSignal,
): Promise<Revision[]> {
  const { items, skew } = await cluster.list(recordsOf(release), signal, { metadataOnly: true })
  const revisions = items.map((record) => ({
    number: Number(record.metadata.labels.version),
    status: record.metadata.labels.status ?? 'unknown',
    metadata: record.metadata,
    createdAt: creationTimeOf(record, skew),
    writtenByTerraform: writtenByTerraform(record),
  }))
  return revisions.sort((a, b) => b.number - a.number)
}

export function isPending(revision: Revision | undefined): boolean {
  return revision?.status.startsWith('pending-') ?? false
}

export function describeRevision({ namespace, name }: ReleaseRef, revision: Revision): string {
  const { number, status, metadata } = revision
  const since = metadata.creationTimestamp ?? 'some time'
  return `Revision ${number} of Helm release ${namespace}/${name}, from ${since}, is ${status}.`
}

export function helmCommand(
  text: string,
  { name, namespace }: ReleaseRef,
  verb: 'uninstall' | 'rollback' | 'history',
): Advice {
  const code = `helm ${verb} ${shellWord(name)} --namespace ${shellWord(namespace)}`
  return { text, snippet: { language: 'sh', code } }
}

/** For a pending release that this run may not touch. */
export function pendingAdvice(address: string, { status }: Revision): Advice {
  return {
    text:
      `A release stays ${status} for ever if the Helm process that began it died. With this input, ` +
      'it is finished in place once no operation can still be running on it.',
    snippet: { language: 'yaml', code: `adopt: |\n  ${address}` },
  }
}
