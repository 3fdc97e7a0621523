import type { Rewritten } from '../platforms/observation.js'
import { listSome } from '../support/text.js'
import { refuse, type Evidence, type Refusal } from './model.js'

/** For an object whose declared fields something else has written to. */
export function refuseRewritten(
  { target, state }: Evidence,
  rewritten: Rewritten | undefined = target.rewritten,
): Refusal | undefined {
  if (!rewritten) return undefined
  const fate =
    state === 'tainted'
      ? 'It is tainted, so the next apply replaces it, and may fail in the same way.'
      : 'The next apply would undo that.'
  const fields = listSome(rewritten.fields, 10)
  return refuse(
    `Something else has rewritten ${fields} of ${target.label}. ${fate}`,
    rewritten.advice,
  )
}
