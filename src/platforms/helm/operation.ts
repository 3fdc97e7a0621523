// The operation behind a revision that is failed or pending, and the writes that end it.
import { mapAsync } from 'es-toolkit/array'
import { textAt } from '../../support/json.js'
import type { PatchResult } from '../observation.js'
import { Attempt, type History } from './attempt.js'
import { isPending, type Release, type Revision } from './release.js'

export type Operation = Awaited<ReturnType<typeof readOperation>>

const OF_AN_INSTALL = /^(Release ".*" failed|Initial install underway)/
export const OF_A_ROLLBACK = /^Rollback /

/** `older` are the revisions before this one, the latest first. `values` are the planned arguments. */
export async function readOperation(
  release: Release,
  revision: Revision,
  older: Revision[],
  values: unknown,
  signal: AbortSignal,
) {
  const { holder, record: latest } = await release.read(revision, signal)
  const deployed = older.findIndex(({ status }) => status === 'deployed')
  const verb = verbOf(revision, latest.info.description, deployed >= 0)
  const since = verb === 'install' ? [] : older.slice(0, Math.max(deployed, 0) + 1)
  const earlier = await mapAsync(since, async (it) => (await release.read(it, signal)).record)
  const history = { latest, earlier, verb, metadata: holder.metadata }

  /** Marks a pending revision as failed, which Helm can go on from. */
  async function markFailed(signal: AbortSignal): Promise<PatchResult> {
    if (!isPending(revision)) return { kind: 'changed' }
    // Helm words it so, and that is how a later read tells what the operation was.
    const noun = { install: 'Release', upgrade: 'Upgrade', rollback: 'Rollback' }[verb]
    const description = `${noun} "${release.name}" failed: its process ended while it was ${revision.status}`
    return release.mark(holder, { status: 'failed', description }, signal)
  }

  /** Makes the writes with which Helm ends it. */
  async function finish(signal: AbortSignal): Promise<PatchResult> {
    const usual = verb === 'install' ? 'Install complete' : 'Upgrade complete'
    const description = textAt(values, 'description') ?? usual
    // Helm takes the latest of two deployed revisions, so a kill between the writes does no harm.
    const result = await release.mark(holder, { status: 'deployed', description }, signal)
    const replaced = since.at(-1)
    if (result.kind !== 'patched' || !replaced) return result
    const old = await release.read(replaced, signal)
    return release.mark(old.holder, { status: 'superseded' }, signal)
  }

  return { revision, history, attempt: new Attempt(release, history, values), markFailed, finish }
}

function verbOf(revision: Revision, description: string, hasDeployed: boolean): History['verb'] {
  if (revision.number === 1) return 'install'
  if (revision.status === 'pending-rollback' || OF_A_ROLLBACK.test(description)) return 'rollback'
  // A rollback that fails in its wait is described as an install is.
  if (OF_AN_INSTALL.test(description)) return hasDeployed ? 'rollback' : 'install'
  return 'upgrade'
}
