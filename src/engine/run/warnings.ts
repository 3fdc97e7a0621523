// Enters Terraform's warnings in the ledger, but for those that tf-recover's own plans cause.
import type { GivenWarning } from '../../record/events.js'
import type { Result } from '../../terraform/cli/cli.js'
import { topicOf } from '../../terraform/events/warnings.js'
import { locate } from '../failures/enter.js'
import type { StackRun } from '../stack-run.js'

interface Source {
  /** tf-recover has limited it to targets of its own. */
  isTargeted?: boolean
  /** It has run every `check` block on the finished stack. */
  settlesChecks?: boolean
  /** Its other warnings are of tf-recover's making, or known. */
  isOnlyForChecks?: boolean
}

/** To be called once the log holds back for the secrets that they may echo. */
export async function noteWarnings(
  run: StackRun,
  { withheld, printedWarnings = [] }: Result,
  { isTargeted = false, settlesChecks = false, isOnlyForChecks = false }: Source = {},
): Promise<void> {
  const { ledger, runtime } = run
  const given = [
    ...printedWarnings.map((diagnostic) => ({ diagnostic })),
    ...withheld.filter((event) => event.type === 'diagnostic'),
  ]
  const warnings: GivenWarning[] = []
  for (const one of given.filter(({ diagnostic }) => diagnostic.severity === 'warning')) {
    const topic = topicOf(one)
    if (topic === 'undecided' || (topic === 'targets' && isTargeted)) continue
    if (isOnlyForChecks && topic !== 'assertion' && topic !== 'check-data') continue
    const { summary, detail, address, range } = one.diagnostic
    const location = await locate(run, address, range).catch(() => null)
    warnings.push({ summary, detail, address, location, topic })
  }
  if (warnings.length === 0 && !settlesChecks) return
  // A report may be written at any moment, so they wait as their lines in the log do.
  void runtime.log.flushed().then(() => {
    if (warnings.length > 0 || ledger.has('warnings-given')) {
      ledger.append({ type: 'warnings-given', warnings, settlesChecks })
    }
  })
}
