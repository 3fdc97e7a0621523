// Enters Terraform's warnings in the ledger, but for those that tf-recover's own plans cause.
import type { GivenWarning } from '../../record/events.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { UiEvent } from '../../terraform/events/events.js'
import { FOLDED, topicOf } from '../../terraform/events/warnings.js'
import { locate } from '../failures/enter.js'
import type { StackRun } from '../stack-run.js'

type Given = Parameters<typeof topicOf>[0]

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
  source: Source = {},
): Promise<void> {
  const { ledger, runtime } = run
  const { settlesChecks = false } = source
  const given = [
    ...printedWarnings.filter(isWarning).map((diagnostic) => ({ diagnostic })),
    ...warningsIn(withheld),
  ]
  if (given.length === 0 && !settlesChecks) return
  const isFolded = warningsIn(withheld).some(({ diagnostic }) => FOLDED.test(diagnostic.detail))
  const describing = isFolded
    ? unfold(run, given).then((all) => describe(run, all, source))
    : Promise.resolve(await describe(run, given, source))
  // A report may be written at any moment, so they wait as their lines in the log do.
  runtime.log.inTurn(async () => {
    const warnings = await describing
    if (warnings.length > 0 || (settlesChecks && ledger.has('warnings-given'))) {
      ledger.append({ type: 'warnings-given', warnings, settlesChecks })
    }
  })
}

const isWarning = ({ severity }: Given['diagnostic']) => severity === 'warning'

function warningsIn(events: readonly UiEvent[]): Given[] {
  const diagnostics = events.filter((event) => event.type === 'diagnostic')
  return diagnostics.filter(({ diagnostic }) => isWarning(diagnostic))
}

/**
 * A printed plan has one warning of each summary. `validate` gives the others, as far as they are about
 * the configuration. One that it lacks goes on saying how many more there are.
 */
async function unfold({ stack }: StackRun, given: Given[]): Promise<Given[]> {
  const all = warningsIn(await stack.validate().catch(() => []))
  return given.flatMap((one) => {
    const { summary, detail, range } = one.diagnostic
    if (!FOLDED.test(detail)) return one
    const alike = all.filter(({ diagnostic }) => diagnostic.summary === summary)
    const isAmong = alike.some(
      ({ diagnostic: { range: at } }) => at?.file === range?.file && at?.line === range?.line,
    )
    return isAmong ? alike : [one, ...alike]
  })
}

async function describe(run: StackRun, given: Given[], { isTargeted, isOnlyForChecks }: Source) {
  const warnings: GivenWarning[] = []
  for (const one of given) {
    const topic = topicOf(one)
    if (topic === 'undecided' || (topic === 'targets' && isTargeted)) continue
    if (isOnlyForChecks && topic !== 'assertion' && topic !== 'check-data') continue
    const { summary, detail, address, range } = one.diagnostic
    const location = await locate(run, address, range).catch(() => null)
    warnings.push({ summary, detail, address, location, topic })
  }
  return warnings
}
