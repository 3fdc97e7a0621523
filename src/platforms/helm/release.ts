import type { Advice } from '../../support/advice.js'
import { shellWord } from '../../support/text.js'
import type { Cluster, Selection } from '../kubernetes/client/cluster.js'
import { birthOf, writtenByTerraform } from '../kubernetes/objects/ownership.js'
import type { LiveObject } from '../sighting.js'

export interface ReleaseRef {
  name: string
  namespace: string
  /** The kind of object that Helm keeps its records in. */
  storage: 'Secret' | 'ConfigMap'
}

/** The latest revision of a release. */
export interface Revision extends Pick<LiveObject, 'born' | 'writtenByTerraform'> {
  number: number
  status: string
  since: string
}

export function recordsOf({ name, namespace, storage }: ReleaseRef): Selection {
  return { apiVersion: 'v1', kind: storage, namespace, labels: `owner=helm,name=${name}` }
}

/** Reads only the records' labels: their data holds the release's values. */
export async function latestRevision(
  cluster: Cluster,
  release: ReleaseRef,
  signal: AbortSignal,
): Promise<Revision | undefined> {
  const { items, skew } = await cluster.list(recordsOf(release), signal, { metadataOnly: true })
  const revisions = items.map((record) => {
    const number = Number(record.metadata.labels.version)
    return {
      number,
      status: record.metadata.labels.status ?? 'unknown',
      since: record.metadata.creationTimestamp ?? 'some time',
      // A later revision was born by an upgrade, which says nothing of who made the release.
      born: number === 1 ? birthOf(record, skew) : undefined,
      writtenByTerraform: writtenByTerraform(record),
    }
  })
  return revisions.sort((a, b) => b.number - a.number)[0]
}

export function isPending(revision: Revision | undefined): boolean {
  return revision?.status.startsWith('pending-') ?? false
}

export function describeRevision({ namespace, name }: ReleaseRef, revision: Revision): string {
  const { number, status, since } = revision
  return `Revision ${number} of Helm release ${namespace}/${name}, from ${since}, is ${status}.`
}

/** How a person gets a release that is not deployed out of the way. */
export function repairAdvice({ name, namespace }: ReleaseRef, revision: Revision): Advice {
  const helm = (verb: string) =>
    `helm ${verb} ${shellWord(name)} --namespace ${shellWord(namespace)}`
  const canRollBack = revision.number > 1 && revision.status !== 'uninstalled'
  const cause = isPending(revision)
    ? `A release stays ${revision.status} for ever if the Helm process that began it died. ` +
      'Make sure that none is still running, then'
    : 'Find out why the release is not deployed, then'
  return {
    text: `${cause} ${canRollBack ? 'roll it back' : 'uninstall it'} and run again.`,
    snippet: {
      language: 'sh',
      code: [helm('history'), helm(canRollBack ? 'rollback' : 'uninstall')].join('\n'),
    },
  }
}
