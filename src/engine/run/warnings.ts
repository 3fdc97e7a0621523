// Records Terraform's warnings in the ledger, except those that tf-recover's own plans cause.
import type { GivenWarning } from '../../record/events.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { UiEvent } from '../../terraform/events/events.js'
import { FOLDED, topicOf } from '../../terraform/events/warnings.js'
import { locate } from '../failures/enter.js'
import type { StackRun } from '../stack-run.js'

type Given = Parameters<typeof topicOf>[0]

interface Source {
  /** tf-recover added its own targets to the command. */
  isTargeted?: boolean
  /** The command ran every `check` block on the finished stack. */
  ranAllChecks?: boolean
  /** Record only `check` warnings. The others are already known, or caused by tf-recover. */
  isOnlyForChecks?: boolean
}

/** Call this only once the log is waiting for the secrets that the warnings may echo. */
export async function noteWarnings(
  run: StackRun,
  { withheld, printedWarnings = [] }: Result,
  source: Source = {},
): Promise<void> {
  const { ledger, runtime } = run
  const { ranAllChecks = false } = source
  const given = [
    ...printedWarnings.filter(isWarning).map((diagnostic) => ({ diagnostic })),
    ...warningsIn(withheld),
  ]
  if (given.length === 0 && !ranAllChecks) return
  const isFolded = warningsIn(withheld).some(({ diagnostic }) => FOLDED.test(diagnostic.detail))
  const describing = isFolded
    ? unfold(run, given).then((all) => describe(run, all, source))
    : Promise.resolve(await describe(run, given, source))
  // Queue behind the log, since a report written before the secrets are known could leak one.
  runtime.log.inTurn(async () => {
    const warnings = await describing
    if (warnings.length > 0 || (ranAllChecks && ledger.has('warnings-given'))) {
      ledger.append({ type: 'warnings-given', warnings, ranAllChecks })
    }
  })
}

const isWarning = ({ severity }: Given['diagnostic']) => severity === 'warning'

function warningsIn(events: readonly UiEvent[]): Given[] {
  const diagnostics = events.filter((event) => event.type === 'diagnostic')
  return diagnostics.filter(({ diagnostic }) => isWarning(diagnostic))
}

/**
 * A printed plan shows one warning for each summary, and counts the rest. `validate` lists those
 * that are about the configuration. A warning that it does not list keeps its count.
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
