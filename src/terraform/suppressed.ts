// Terraform suppresses a provisioner's output if its configuration has a sensitive or ephemeral
// value, but still quotes the command and output in the error. Redaction cannot clean that: no plan
// or state has ephemeral values, or what a command derives from a sensitive value.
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

/** Whether a log says that Terraform suppressed a provisioner's output. */
export function showsSuppression(log: string): boolean {
  return log.includes('(output suppressed due to ')
}

/** A provisioner error's detail without the command and its output. Only the exit status stays. */
export function withoutQuotations(detail: string): string {
  if (QUOTES_NOTHING.test(detail)) return detail
  const ending = partsOfCommandError(detail)?.ending.replace(/^exec:\s.*/s, 'exec: not started')
  return ending ? `Error running command '${REDACTED}': ${ending}. Output: ${LEFT_OUT}` : LEFT_OUT
}

type Mark = 'sensitive' | 'ephemeral'

/** Removes from a command's errors the provisioner output that Terraform suppressed in its log. */
export class SuppressedProvisioners {
  private readonly marks = new Map<string, Mark>()

  /** `isSilent` is for `test`, which does not report which provisioners it has suppressed. */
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

  /** The detail that is safe to show, or false if the original is safe. */
  private detailOf({ address, detail }: Diagnostic, configuration: Configuration | undefined) {
    const mark = this.marks.get(address ?? '')
    // If values are both sensitive and ephemeral, OpenTofu's message only says "sensitive".
    const mayBeEphemeral =
      (mark !== undefined || this.isSilent || address === undefined) &&
      (configuration?.mentions(EPHEMERAL_RESOURCE) ?? true)
    // Any other error is about the connection, and redaction knows the sensitive values in that.
    const isQuoted = mark !== undefined && detail.startsWith('Error running command')
    return (mark === 'ephemeral' || mayBeEphemeral || isQuoted) && withoutQuotations(detail)
  }
}
