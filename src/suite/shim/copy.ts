import { statSync } from 'node:fs'
import { lastValue } from '../../terraform/cli/flags.js'
import { locationOf } from '../../terraform/state/location.js'
import { flagsOf } from './call.js'
import type { CallSettings } from './exchange.js'
import { notesOn } from './notes.js'
import type { Request } from './pass-through.js'

/**
 * Whether a call works in a copy of a stack, whose state a rerun is not shown to use again. No one
 * sign says so: a fixed directory may be outside the repository, and a generated one may have a backend.
 */
export function isInCopy(settings: CallSettings, { args, env, exchange }: Request) {
  const { stack, directory, openedAt, jobWorkspace } = settings
  const { type, workspace } = locationOf({ directory, env })
  // A script that picks its own workspace, state file or backend may pick another each time.
  const isPicked =
    (workspace !== 'default' && workspace !== jobWorkspace) ||
    lastValue(flagsOf(args, env), 'state') !== undefined ||
    notesOn(exchange, 'backend', stack.home).length > 0
  if (isPicked) return true
  const isOutside = stack.name.startsWith('/')
  const born = statSync(stack.home, { throwIfNoEntry: false })?.birthtimeMs
  // Some file systems keep no such time.
  const isNew = born ? born > openedAt : isOutside
  return [isOutside, isNew, type === 'local'].filter(Boolean).length >= 2
}
