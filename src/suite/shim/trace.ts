// What an apply or a destroy of a suite leaves, as far as it bears on running that suite again.
import { z } from 'zod'
import type { State } from '../../terraform/state/state.js'

const hazard = z.object({
  address: z.string().nullable(),
  /** What has happened, in one sentence. It quotes no error, which may hold a secret. */
  fact: z.string(),
  /** All that it bears on is in state, so a destroy puts an end to it. */
  isInState: z.boolean(),
  /** No object is at stake, so it counts only if its failure does: a test may have expected it. */
  isMinor: z.boolean().optional(),
  /** It arises only if the whole script is run again, and not from one more apply. */
  isRepeat: z.boolean().optional(),
})
/** A reason for which a fresh apply could do harm, or hide a failure. */
export type Hazard = z.infer<typeof hazard>

export const traceSchema = z.object({
  /** The call's. It sends one as it begins, and one that `isOver`. */
  id: z.string(),
  isOver: z.boolean().optional(),
  directory: z.string(),
  lineage: z.string().optional(),
  /** The call has succeeded, and state holds no object. */
  hasEmptied: z.boolean(),
  hazards: z.array(hazard),
  /** It passed through, and Terraform suppressed the lines of a provisioner. */
  hasSuppressed: z.boolean().optional(),
  /** The errors of a call that passed through, to know them in the output. They are never shown. */
  errors: z.array(z.object({ address: z.string().nullable(), message: z.string() })),
})
export type Trace = z.infer<typeof traceSchema>
export type Left = Omit<Trace, 'id' | 'isOver' | 'directory'>

export const NOTHING_LEFT: Left = { hasEmptied: false, hazards: [], errors: [] }

export const UNSEEN_END: Hazard = {
  address: null,
  fact: 'An apply was cut short, so what it has made may not be in state.',
  isInState: false,
}

export const FACTS = {
  failed: (address: string) => `The failed write to ${address} may have taken effect.`,
  lost: (address: string) => `${address} may exist, and is not in state.`,
  tainted: (address: string) => `${address} is tainted, so a fresh apply would destroy it.`,
}

export function rebuilt(address: string): Hazard {
  const fact = `${address} was replaced on request, and would be again.`
  return { address, fact, isInState: true, isRepeat: true }
}

/** Nothing shows that a fresh plan would not replace it too, as it does for a `timestamp()`. */
export function replaced(address: string): Hazard {
  const fact = `${address} was replaced, and a rerun could replace it again.`
  return { address, fact, isInState: true, isRepeat: true }
}

export function objectsIn(state: State | undefined) {
  return state?.instances.filter(({ mode }) => mode === 'managed')
}

export const ABANDONED: Hazard = {
  address: null,
  fact: 'That copy or workspace of the stack still has objects, and a rerun in a new one would make them again.',
  isInState: true,
  isRepeat: true,
}
