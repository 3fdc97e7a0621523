import type { Diagnostic } from '../../../diagnose/types.js'
import { advice } from '../../../messages/advice.js'
import { step } from '../../../messages/steps.js'
import { describeDiagnostic } from '../../../terraform/cli/cli.js'
import { enterFinding, noteAdvice } from '../../failures/enter.js'
import type { StackRun } from '../../stack-run.js'

/** Enters a damaged plugin cache as a failure, which a private one is about to recover. */
export async function noteDamagedCache(
  run: StackRun,
  phase: 'init' | 'plan',
  errors: readonly Diagnostic[],
) {
  const failure = await enterFinding(run, {
    ...{ class: 'transient', rule: 'damaged-plugin-cache', phase },
    reason: "A provider's copy in the shared plugin cache may be damaged.",
    message: errors.map(describeDiagnostic).join('\n\n'),
  })
  noteAdvice(run, failure, 'lastingFix', advice('clear-plugin-cache'))
  run.ledger.about(failure, { type: 'recovery-begun', recovery: 'wait' })
  run.ledger.did(failure, step('reinstalled-providers'))
}
