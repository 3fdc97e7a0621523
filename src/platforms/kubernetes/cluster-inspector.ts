// The inspector of anything that lives in a cluster: an object, or a Helm release.
import { unreadable, type Explanation, type Observation } from '../observation.js'
import type { PatchResult, WaitResult } from '../observation.js'
import type { Goal, Inspector, PatchMode } from '../platform.js'
import type { Subject, Target } from '../target.js'
import type { Cluster } from './client/cluster.js'
import { nameOf, namespaceRef } from './client/object.js'
import { lackOf, type Needs } from './lacking.js'
import type { BlockerWatch } from './probes.js'

/** What a resource has in its cluster. A wait or a patch is of that as it was last observed. */
export interface Live {
  observe(signal: AbortSignal): Promise<Observation>
  explain(signal: AbortSignal): Promise<Explanation | undefined>
  watch(goal: Goal, signal: AbortSignal): Promise<WaitResult>
  patch(mode: PatchMode, signal: AbortSignal): Promise<PatchResult>
}

export interface ClusterTarget<L extends Live = Live> extends Target {
  connect: () => Promise<Cluster>
  live: () => Promise<L>
  needs: Needs
  probe: BlockerWatch | undefined
}

export function clusterInspector<T extends ClusterTarget>(
  locate: (subject: Subject) => T | undefined,
): Inspector<T> {
  const observe = async ({ live }: T, signal: AbortSignal) => (await live()).observe(signal)
  return {
    locate: (subject) => Promise.resolve(locate(subject)),
    observe: (targets, signal) =>
      Promise.all(targets.map((target) => observe(target, signal).catch(unreadable))),
    // Its address tells a cluster from any other.
    scopeOf: ({ connect }, signal) =>
      connect()
        .then(({ api }) => api.server(signal))
        .catch(() => undefined),
    lacking: async ({ connect, needs }, signal) => lackOf(await connect(), needs, signal),
    explain: async ({ live }, signal) => (await live()).explain(signal),
    watch: async ({ live, probe }, goal, signal) =>
      goal === 'unblocked' && probe ? probe.wait(signal) : (await live()).watch(goal, signal),
    patch: async ({ live }, mode, signal) => (await live()).patch(mode, signal),
  }
}

/** What a target says of its namespace, and of whatever else its error says is in the way. */
export function surroundings(needs: Needs, probe: BlockerWatch | undefined) {
  const { namespace, message } = needs
  const within = namespace === undefined ? undefined : nameOf(namespaceRef(namespace))
  const isWithinDeleted = within && message.includes('because it is being terminated')
  return { needs, probe, blocker: probe?.waitingFor, within, isWithinDeleted }
}
