// Terraform suppresses the lines of a provisioner that is given a sensitive or an ephemeral value,
// and then quotes its command and its output in the error. No plan or state has an ephemeral value,
// nor whatever a command has made of a sensitive one, so those cannot be searched for.
import { isProvisionerError } from '../diagnose/message.js'
import { partsOfCommandError } from '../diagnose/script.js'
import type { Diagnostic } from '../diagnose/types.js'
import { parseJson, stringifyJson, textAt, tryParseJson, valueAt } from '../support/json.js'
import { REDACTED } from '../support/redactor.js'
import type { Result } from './cli/cli.js'
import { isProvisionerLine, parseEvent, type UiEvent } from './events/events.js'
import type { Configuration } from './hcl/configuration.js'

const SUPPRESSED = /\(output suppressed due to ([a-z, ]+) value in config\)$/
const EPHEMERAL_RESOURCE = /^\s*ephemeral\s+["\w]|"ephemeral"\s*:\s*[{[]/m
/** All that `remote-exec` says of a script that has failed. */
const QUOTES_NOTHING = /^error executing "[^"]*": Process exited with status \d+$/
const LEFT_OUT = '(left out, since it may hold a sensitive or an ephemeral value)'

/** Whether a log has Terraform's word that it has suppressed a provisioner's lines. */
export function showsSuppression(log: string): boolean {
  return log.includes('(output suppressed due to ')
}

/** What can be shown of the detail of such a provisioner's error: only how its command ended. */
export function withoutQuotations(detail: string): string {
  if (QUOTES_NOTHING.test(detail)) return detail
  const ending = partsOfCommandError(detail)?.ending.replace(/^exec:\s.*/s, 'exec: not started')
  return ending ? `Error running command '${REDACTED}': ${ending}. Output: ${LEFT_OUT}` : LEFT_OUT
}

type Mark = 'sensitive' | 'ephemeral'

/** Takes out of the errors of one command what Terraform has kept out of its log. */
export class SuppressedProvisioners {
  private readonly marks = new Map<string, Mark>()

  /** `isSilent` for `test`, which does not say whose lines it has suppressed. */
  constructor(private readonly isSilent = false) {}

  observe(event: UiEvent): void {
    const marks = isProvisionerLine(event) && SUPPRESSED.exec(event.message)?.[1]
    if (!marks) return
    const address = textAt(tryParseJson(event.raw), 'hook', 'resource', 'addr') ?? ''
    if (this.marks.get(address) === 'ephemeral') return
    this.marks.set(address, marks.includes('ephemeral') ? 'ephemeral' : 'sensitive')
  }

  async hideIn(result: Result, read: () => Promise<Configuration>): Promise<Result> {
    const isQuoting = (event: UiEvent) =>
      event.type === 'diagnostic' && isProvisionerError(event.diagnostic)
    if (!result.withheld.some(isQuoting) || (this.marks.size === 0 && !this.isSilent)) return result
    const configuration = await read().catch(() => undefined)
    const hide = (diagnostic: Diagnostic): Diagnostic => {
      const detail = isProvisionerError(diagnostic) && this.detailOf(diagnostic, configuration)
      return detail ? { ...diagnostic, detail, unshownDetail: diagnostic.detail } : diagnostic
    }
    const withheld = result.withheld.map((event) => {
      if (event.type !== 'diagnostic' || !isQuoting(event)) return event
      const json = parseJson(event.raw)
      Object.assign(valueAt(json, 'diagnostic') ?? {}, { detail: hide(event.diagnostic).detail })
      return parseEvent(stringifyJson(json))
    })
    return { ...result, withheld, errors: result.errors.map(hide) }
  }

  /** False if it can stay as it is. */
  private detailOf({ address, detail }: Diagnostic, configuration: Configuration | undefined) {
    const mark = this.marks.get(address ?? '')
    // OpenTofu names only the first of the two marks.
    const mayBeEphemeral =
      (mark !== undefined || this.isSilent || address === undefined) &&
      (configuration?.mentions(EPHEMERAL_RESOURCE) ?? true)
    // Any other error is of the connection, and a sensitive value in that is known.
    const isQuoted = mark !== undefined && detail.startsWith('Error running command')
    return (mark === 'ephemeral' || mayBeEphemeral || isQuoted) && withoutQuotations(detail)
  }
}
