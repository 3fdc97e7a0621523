// An object that its provider gave back with other values is kept only if the next plan agrees.
import { refuseDisagreement } from '../../policy/replan.js'
import { formatPath } from '../../support/json.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { Failure, Refused } from '../failures/failure.js'
import { haltOnAny } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { after, at, before, differences } from '../contract/compare.js'

export async function judgeTrials(run: StackRun, failures: readonly Failure[], saved: SavedPlan) {
  const refused: Refused[] = []
  for (const failure of failures) {
    const { evidence, decision } = failure
    if (!evidence || decision.step.kind !== 'untaint' || !decision.step.isOnTrial) continue
    const { changes } = await saved.details()
    const change = changes.find((one) => one.address === evidence.address && !one.deposed)
    if (!change || change.action === 'no-op') continue
    const paths = differences(before(change), after(change), true).filter(
      (path) => at(after(change), ...path).unknown !== true,
    )
    await run.stack.state.taint(evidence.address)
    run.ledger.did(failure, 'Tainted it again.')
    refused.push([failure, refuseDisagreement(evidence, paths.map(formatPath))])
  }
  haltOnAny(run, refused)
}
