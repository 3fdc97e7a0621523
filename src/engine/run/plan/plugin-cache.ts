import type { Diagnostic } from '../../../diagnose/types.js'
import type { Run } from '../../../runtime/runtime.js'
import { describeDiagnostic } from '../../../terraform/cli/cli.js'
import { enterFailure } from '../../observe/classify.js'

/** Enters a damaged plugin cache as a failure, which a private one is about to recover. */
export function noteDamagedCache(
  { ledger }: Run,
  phase: 'init' | 'plan',
  errors: readonly Diagnostic[],
) {
  const failure = enterFailure(ledger, {
    ...{ address: null, resourceType: null, location: null, phase },
    ...({ class: 'transient', rule: 'damaged-plugin-cache' } as const),
    reason: "A provider's copy in the shared plugin cache may be damaged.",
    message: errors.map(describeDiagnostic).join('\n\n'),
  })
  const text = 'Clear the plugin cache, and let only one "init" write to it at a time.'
  ledger.about(failure, { type: 'caveat-found', lastingFix: { text } })
  ledger.about(failure, { type: 'recovery-begun', recovery: 'wait' })
  ledger.did(failure, 'Installed the providers again, into a cache of its own.')
}
