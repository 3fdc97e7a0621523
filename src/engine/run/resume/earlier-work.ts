// An earlier try may have stopped with an object in state that was not ready. A plan cannot tell.
import { traitsOf } from '../../../platforms/traits.js'
import { decideEarlierWork } from '../../../policy/earlier-work.js'
import type { ResourceChange } from '../../../terraform/plan/plan.js'
import { classifyError } from '../../observe/classify.js'
import type { Failure } from '../../failures/failure.js'
import type { Inspection } from '../../observe/observer.js'
import { decideOn } from '../../decide.js'
import { Round } from '../../act/round.js'
import type { StackRun } from '../../stack-run.js'
import type { Survey } from '../../contract/survey.js'
import { haltOnUnproven } from './unproven.js'

const CLASSIFICATION = {
  class: 'wait-timeout',
  rule: 'left-by-earlier-try',
  reason: 'An earlier try of this plan did not see it get ready.',
  advice: '',
} as const

/** Waits until each is ready, and keeps a tainted one if it can. Resolves to whether there was any. */
export async function awaitEarlierWork(
  run: StackRun,
  inspection: Inspection,
  { done, tainted }: Survey,
): Promise<boolean> {
  const isWatchable = ({ type, mode, action }: ResourceChange) =>
    mode === 'managed' &&
    ['create', 'replace', 'update'].includes(action) &&
    traitsOf(type).abilities(type).includes('await-ready')
  const seen = await inspection.ofRecorded([...done.filter(isWatchable), ...tainted])
  const failures: Failure[] = []
  for (const evidence of seen) {
    const step = decideEarlierWork(evidence, run.settings)
    const { address, state, isOnlyInState } = evidence
    if (!step && state === 'tainted') {
      run.ledger.append({
        type: 'retry-allowed',
        address,
        retry: isOnlyInState ? 'replace' : 'repeat',
      })
    }
    if (!step) continue
    const summary = CLASSIFICATION.reason
    const diagnostic = { severity: 'error', summary, detail: '', address } as const
    const classified = await classifyError(run, 'apply', diagnostic, summary, CLASSIFICATION)
    failures.push(decideOn(run, classified, evidence, undefined, { class: 'wait-timeout', step }))
  }
  await haltOnUnproven(run, seen, done)
  if (failures.length > 0) await new Round(run, 0).act(failures)
  return failures.length > 0
}
