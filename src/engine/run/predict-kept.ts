import { liveObject } from '../../platforms/observation.js'
import { decideKeep } from '../../policy/keep.js'
import type { Evidence, Step } from '../../policy/model.js'
import { messageOf } from '../../support/errors.js'
import { locate } from '../observe/classify.js'
import type { PlannedRun } from '../stack-run.js'
import { lookAtTainted, MOVED, toKeep } from './keep.js'

/** A plan writes no state, so it still has the replacements. This says which apply will leave out. */
export async function predictKept(run: PlannedRun, requested: readonly string[]): Promise<void> {
  const { ledger, settings } = run
  try {
    const changes = await toKeep(run, run.first, requested)
    if (changes.length === 0) return
    for (const { address } of changes.filter((one) => one.previousAddress !== undefined)) {
      const prediction = {
        ...({ address, object: 'Its object', found: 'tainted', response: 'refuse' } as const),
        ...{ explanation: MOVED.reason, nextStep: MOVED.nextStep ?? null },
        location: await locate(run, address),
      }
      ledger.append({ type: 'conflict-predicted', prediction })
    }
    for (const evidence of await lookAtTainted(run, await run.contract(), changes)) {
      const step = decideKeep(evidence, settings)
      if (!step) continue
      const { address, target } = evidence
      const prediction = {
        ...({ address, object: target.label, found: 'tainted' } as const),
        response: step.kind === 'refuse' ? ('refuse' as const) : ('untaint' as const),
        explanation: explain(step, evidence),
        nextStep: step.kind === 'refuse' ? (step.nextStep ?? null) : null,
        location: await locate(run, address),
      }
      ledger.append({ type: 'conflict-predicted', prediction })
    }
  } catch (error) {
    ledger.notice('warning', `What "keep" will keep could not be seen: ${messageOf(error)}`)
  }
}

function explain(step: Step, { observation }: Evidence): string {
  if (step.kind === 'refuse') return step.reason
  const waits = step.kind === 'await-ready' && liveObject(observation)?.readiness !== 'ready'
  return (
    `With the same "keep", apply will ${waits ? 'wait until it is ready, and ' : ''}keep it, ` +
    'unless a change of its own needs the replacement.'
  )
}
