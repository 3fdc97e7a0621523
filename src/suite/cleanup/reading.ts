// Reads the state that a call of a suite works on.
import { unlessThrown } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { isPlainState, parseState, type State } from '../../terraform/state/state.js'
import type { StateReading } from './notes.js'

export function readingOf({ lineage, serial, instances }: State): StateReading {
  const objects = instances.flatMap(({ mode, address, type, values, dependencies }) =>
    mode === 'managed' ? { address, type, id: textAt(values, 'id'), dependencies } : [],
  )
  return { lineage: lineage || undefined, serial, objects }
}

/** Undefined if the text is not a state, or OpenTofu has encrypted it. Neither counts as empty. */
export function readingIn(text: string): StateReading | undefined {
  const isPlain = text.trim() === '' || isPlainState(text)
  return isPlain ? unlessThrown(() => readingOf(parseState(text))) : undefined
}
