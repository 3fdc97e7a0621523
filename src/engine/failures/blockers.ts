import { errorOf, type Failure } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { wordFor } from './enter.js'

/** What blocks a deletion, so that the log can say so when the wait starts. */
export function blockersOf(run: StackRun, failure: Failure): string[] {
  const { observation } = failure.status ?? {}
  if (observation?.kind === 'deleting') return observation.facts
  const { advice, repeated } = errorOf(failure) ?? {}
  if (advice?.code !== 'list-holders' || repeated) return []
  return [`To list what still uses it: ${wordFor(run, advice).snippet?.code ?? ''}`]
}
