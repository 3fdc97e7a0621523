// Reports what a call left behind, so that the run can decide whether to run the suite again.
import { statSync } from 'node:fs'
import { relativePath } from '../../settings/settings.js'
import { UserError } from '../../support/errors.js'
import { lastValue } from '../../terraform/arguments/flags.js'
import { locationOf } from '../../terraform/state/location.js'
import type { Trace } from '../exchange/messages.js'
import type { CallSettings } from '../exchange/settings.js'
import { ABANDONED, UNSEEN_END } from './hazards.js'
import type { CallRequest } from './request.js'

type Left = Omit<Trace, 'id' | 'isOver' | 'directory'> & { mayHaveObjects: boolean }

/**
 * Call this before Terraform starts, since a killed call can report nothing later. Returns a
 * function with which the call reports what it left.
 */
export function openTrace(request: CallRequest, settings: CallSettings, id: string) {
  const { relay, call } = request
  const { root, stack } = settings
  // With a matching `retry`, Terragrunt follows a failed apply with a fresh one. The shim has
  // already retried what was safe, so the same hazards bar that apply as would bar a rerun.
  const earlier = call.subject === 'apply' && relay.unitHazards.get(stack.name)
  if (earlier) {
    throw new UserError(
      `The unit ${stack.name} was not applied again. ${earlier} ` +
        'Deal with its first error, then run the job again.',
    )
  }
  const isCopy = isInCopy(request, settings)
  const trace = { id, directory: relativePath(root, stack.home) }
  relay.traces.push({ ...trace, hasEmptied: false, hazards: [UNSEEN_END], errors: [] })
  return ({ mayHaveObjects, ...left }: Left) => {
    const hazards = [...left.hazards, ...(isCopy && mayHaveObjects ? [ABANDONED] : [])]
    relay.traces.push({ ...trace, ...left, hazards, isOver: true })
    const fact = left.hasEmptied ? undefined : hazards.find(({ isRepeat }) => !isRepeat)?.fact
    if (stack.isUnit && (left.hasEmptied || fact)) relay.unitHazards.set(stack.name, fact)
  }
}

/**
 * Whether a call works in a temporary copy of a stack, whose state a rerun may not reuse. It takes
 * two signs: a fixed directory may be outside the repository, and a new one may have a backend.
 */
function isInCopy({ call, env, relay }: CallRequest, settings: CallSettings): boolean {
  const { stack, directory, openedAt, jobWorkspace } = settings
  const { type, workspace } = locationOf({ directory, env })
  // A script that picks its own workspace, state file or backend may pick another each time.
  const isPicked =
    (workspace !== 'default' && workspace !== jobWorkspace) ||
    lastValue(call.flags, 'state') !== undefined ||
    relay.pickedBackends.has(stack.home)
  if (isPicked) return true
  const isOutside = stack.name.startsWith('/')
  const createdAt = statSync(stack.home, { throwIfNoEntry: false })?.birthtimeMs
  // Some file systems do not record creation times.
  const isNew = createdAt ? createdAt > openedAt : isOutside
  return [isOutside, isNew, type === 'local'].filter(Boolean).length >= 2
}
