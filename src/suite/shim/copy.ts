import { statSync } from 'node:fs'
import { locationOf } from '../../terraform/state/location.js'
import type { CallSettings } from './exchange.js'

/**
 * Whether a call works in a copy of a stack, whose state a rerun is not shown to use again. No one
 * sign says so: a fixed directory may be outside the repository, and a generated one may have a backend.
 */
export function isInCopy({ stack, directory, openedAt }: CallSettings, env: NodeJS.ProcessEnv) {
  const isOutside = stack.name.startsWith('/')
  const born = statSync(stack.home, { throwIfNoEntry: false })?.birthtimeMs
  // Some file systems keep no such time.
  const isNew = born ? born > openedAt : isOutside
  const isLocal = locationOf({ directory, env }).type === 'local'
  return [isOutside, isNew, isLocal].filter(Boolean).length >= 2
}
