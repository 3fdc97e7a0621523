const BLIND = { kind: 'blind', reason: 'the API server cannot be reached' }
const LONGEST_LOOK_MS = 15_000

/** Looks at a world's objects, in place of the platforms. Any call may go wrong. */
export function simulatedPlatforms(world, mishaps) {
  return {
    locate: async ({ address, values }) => handleOf(world, mishaps, world.at(address), values),
  }
}

function handleOf(world, mishaps, resource, values) {
  const label = `Deployment ${resource.name}`
  let seen
  const watch = async (check, signal) => {
    if (await mishaps.meet('watch', LONGEST_LOOK_MS, signal)) return BLIND
    while (!signal.aborted) {
      const result = check(resource.object === seen)
      if (result) return result
      await world.clock.sleep(1000, signal)
    }
    return { kind: 'unfinished', facts: [] }
  }
  return {
    label,
    importId: resource.name,
    async look(signal) {
      if ((await mishaps.meet('look', LONGEST_LOOK_MS, signal)) || signal.aborted) return BLIND
      seen = resource.object
      if (!seen) return { kind: 'absent' }
      if (seen.goneAt !== undefined) return { kind: 'deleting', what: label, facts: [] }
      const object = {
        uid: seen.uid,
        born: { earliest: seen.born, latest: seen.born },
        writtenByTerraform: true,
        readiness: resource.isReady ? 'ready' : 'pending',
        matchesConfiguration: seen.value === values.value,
        facts: [],
      }
      return { kind: 'present', object }
    },
    waitUntilGone: (signal) => watch((isThere) => !isThere && { kind: 'done' }, signal),
    waitUntilReady: (signal) =>
      watch((isThere) => {
        if (!isThere) return { kind: 'hopeless', reason: 'it was deleted', facts: [] }
        return resource.isReady && { kind: 'done' }
      }, signal),
  }
}
