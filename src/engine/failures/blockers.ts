import { errorOf, type Failure } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { wordFor } from './enter.js'

/** What is in the way of a deletion, to be said when its wait starts and not only when that ends. */
export function blockersOf(run: StackRun, failure: Failure): string[] {
  const { observation } = failure.status ?? {}
  if (observation?.kind === 'deleting') return observation.facts
  const { advice, repeated } = errorOf(failure) ?? {}
  if (advice?.code !== 'list-holders' || repeated) return []
  return [`To list what still uses it: ${wordFor(run, advice).snippet?.code ?? ''}`]
}
