// The operation behind a revision that is failed or pending, and the writes that end it.
import { textAt } from '../../support/json.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import type { PatchResult } from '../observation.js'
import type { Attempt, History } from './attempt.js'
import type { ReleaseRecord } from './record.js'
import { isPending, type Release, type Revision } from './release.js'

export interface Operation {
  revision: Revision
  /** The revision that it supersedes once it is deployed. */
  replaced: Revision | undefined
  holder: KubeObject
  history: History
  attempt: Attempt
}

const OF_AN_INSTALL = /^(Release ".*" failed|Initial install underway)/
export const OF_A_ROLLBACK = /^Rollback /

/** `older` are the revisions before this one, the latest first. */
export async function readOperation(
  release: Release,
  revision: Revision,
  older: Revision[],
  signal: AbortSignal,
): Promise<Omit<Operation, 'attempt'>> {
  const { holder, record: latest } = await release.read(revision, signal)
  const deployed = older.findIndex(({ status }) => status === 'deployed')
  const verb = verbOf(revision, latest, deployed >= 0)
  const since = verb === 'install' ? [] : older.slice(0, Math.max(deployed, 0) + 1)
  const earlier = await Promise.all(
    since.map(async (it) => (await release.read(it, signal)).record),
  )
  const history = { latest, earlier, verb, metadata: holder.metadata }
  return { revision, replaced: since.at(-1), holder, history }
}

function verbOf(
  revision: Revision,
  { info }: ReleaseRecord,
  hasDeployed: boolean,
): History['verb'] {
  if (revision.number === 1) return 'install'
  if (revision.status === 'pending-rollback' || OF_A_ROLLBACK.test(info.description)) {
    return 'rollback'
  }
  // A rollback that fails in its wait is described as an install is.
  if (OF_AN_INSTALL.test(info.description)) return hasDeployed ? 'rollback' : 'install'
  return 'upgrade'
}

/** Marks a pending revision as failed, which Helm can go on from. */
export async function markFailed(
  release: Release,
  { revision, holder, history }: Operation,
  signal: AbortSignal,
): Promise<PatchResult> {
  if (!isPending(revision)) return { kind: 'changed' }
  // Helm words it so, and that is how a later read tells what the operation was.
  const verb = { install: 'Release', upgrade: 'Upgrade', rollback: 'Rollback' }[history.verb]
  const description = `${verb} "${release.name}" failed: its process ended while it was ${revision.status}`
  return release.mark(holder, { status: 'failed', description }, signal)
}

/** Makes the writes with which Helm ends an operation that has these arguments. */
export async function finish(
  release: Release,
  { replaced, holder, history }: Operation,
  values: unknown,
  signal: AbortSignal,
): Promise<PatchResult> {
  const description =
    textAt(values, 'description') ??
    `${history.verb === 'install' ? 'Install' : 'Upgrade'} complete`
  // Helm takes the latest of two deployed revisions, so a kill between the writes does no harm.
  const result = await release.mark(holder, { status: 'deployed', description }, signal)
  if (result.kind !== 'patched' || !replaced) return result
  const old = await release.read(replaced, signal)
  return release.mark(old.holder, { status: 'superseded' }, signal)
}
