// A pending release has no lease, so only time tells a live operation from a dead one.
import type { ReleaseRecord } from './record.js'
import type { Revision } from './release.js'

/** That of the providers, and of the `helm` command. */
const DEFAULT_TIMEOUT_S = 300
/** For applying the objects, which has no limit of its own. */
const MARGIN_S = { least: 10, most: 60 }

/**
 * When the operation on a pending revision must have ended, in epoch milliseconds. Helm rewrites
 * the record as each hook starts, so between two writes it waits for at most a hook and the objects.
 * `values` are the arguments of the resource, whose `timeout` stands for that of the operation.
 */
export function abandonedAt(
  { metadata, writtenByTerraform }: Revision,
  { info, hooks }: ReleaseRecord,
  hasHooks: boolean,
  values: Record<string, unknown>,
): number {
  const own = typeof values.timeout === 'number' ? values.timeout : DEFAULT_TIMEOUT_S
  const timeout = writtenByTerraform ? own : Math.max(own, DEFAULT_TIMEOUT_S)
  const margin = Math.min(Math.max(timeout, MARGIN_S.least), MARGIN_S.most)
  const stamps = [info.last_deployed, ...hooks.map(({ last_run }) => last_run?.started_at)]
  const writes = [
    ...stamps.map((stamp) => Date.parse(stamp ?? '')),
    Number(metadata.labels.modifiedAt) * 1000,
  ].filter((time) => time > 0)
  const last =
    writes.length > 0 ? Math.max(...writes) : Date.parse(metadata.creationTimestamp ?? '')
  return (last || Infinity) + ((hasHooks ? 2 : 1) * timeout + margin) * 1000
}
