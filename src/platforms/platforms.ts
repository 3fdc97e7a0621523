import type { Clock } from '../support/clock.js'
import { once } from '../support/lazy.js'
import type { PlatformContext, Platforms } from './platform.js'

/** Loads the platforms when one is first needed, which in a clean run is never. */
export function createPlatforms(context: PlatformContext, clock: Clock): Platforms {
  const load = once(async () => (await import('./registry.js')).createRegistry(context, clock))
  return {
    locate: async (subject) => (await load()).locate(subject),
    readReplaceRequest: async (...args) => (await load()).readReplaceRequest(...args),
  }
}
