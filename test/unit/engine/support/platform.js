import { Platforms } from '../../../../src/platforms/platforms.js'
import { originOf } from '../../../../src/platforms/observation.js'

const UNREADABLE = { kind: 'unknown', reason: 'the API server cannot be reached' }
const LONGEST_LOOK_MS = 15_000

/** The real platforms, with an inspector that looks at a world's objects. Any call may go wrong. */
export function simulatedPlatforms(world, mishaps, clock, reader, records) {
  const byPlatform = { kubernetes: simulatedInspector(world, mishaps, clock) }
  const context = { env: {}, directory: '.', clock, reader, records }
  return new Platforms(context, async () => ({ byPlatform }))
}

function simulatedInspector(world, mishaps, clock) {
  async function observe(target, signal) {
    const { resource, name, label, values, unanswered } = target
    if ((await mishaps.meet('look', LONGEST_LOOK_MS, signal)) || signal.aborted) return UNREADABLE
    const seen = (target.seen = resource.object)
    if (!seen) return { kind: 'absent' }
    if (seen.goneAt !== undefined) return { kind: 'deleting', name, label, facts: [] }
    const marks = {
      createdAt: { earliest: seen.createdAt, latest: seen.createdAt },
      writtenByTerraform: true,
    }
    const object = {
      ...marks,
      origin: originOf(marks, unanswered),
      uid: seen.uid,
      readiness: resource.isReady ? 'ready' : 'pending',
      matchesConfiguration: seen.value === values.value,
      facts: [],
    }
    return { kind: 'present', object }
  }

  return {
    async locate({ address, values, unanswered }) {
      const resource = world.at(address)
      return {
        name: { platform: 'kubernetes', kind: 'Deployment', name: resource.name },
        label: `Deployment ${resource.name}`,
        abilities: ['observe', 'await-ready'],
        importId: resource.name,
        ...{ resource, values, unanswered },
      }
    },
    observe: (targets, signal) => Promise.all(targets.map((target) => observe(target, signal))),
    scopeOf: async () => 'the cluster',
    async watch({ resource, seen }, goal, signal) {
      if (await mishaps.meet('watch', LONGEST_LOOK_MS, signal)) return UNREADABLE
      while (!signal.aborted) {
        const isThere = resource.object === seen
        if (goal === 'gone' ? !isThere : isThere && resource.isReady) return { kind: 'done' }
        if (!isThere) return { kind: 'hopeless', reason: 'it was deleted', facts: [] }
        await clock.sleep(1000, signal)
      }
      return { kind: 'unfinished', facts: [] }
    },
  }
}
