// Terraform suppresses the lines of a provisioner that is given a sensitive or an ephemeral value,
// and then quotes its command and its output in the error. No plan or state has an ephemeral value,
// nor whatever a command has made of a sensitive one, so those cannot be searched for.
import { isProvisionerError } from '../../diagnose/message.js'
import { partsOfCommandError } from '../../diagnose/script.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { parseJson, stringifyJson, textAt, tryParseJson, valueAt } from '../../support/json.js'
import { REDACTED } from '../../support/redactor.js'
import type { Result } from '../cli/cli.js'
import type { Configuration } from '../hcl/configuration.js'
import { isProvisionerLine, parseEvent, type UiEvent } from './events.js'

const SUPPRESSED = /\(output suppressed due to ([a-z, ]+) value in config\)$/
const EPHEMERAL_RESOURCE = /^\s*ephemeral\s+["\w]|"ephemeral"\s*:\s*[{[]/m
/** All that `remote-exec` says of a script that has failed. */
const QUOTES_NOTHING = /^error executing "[^"]*": Process exited with status \d+$/
const WORD = /[^\s'"`=;|&<>(){},]+/g
const LEFT_OUT = '(left out, since it may hold an ephemeral value)'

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

  /** Undefined if it can stay as it is. */
  private detailOf({ address, detail }: Diagnostic, configuration: Configuration | undefined) {
    const mark = this.marks.get(address ?? '')
    // OpenTofu names only the first of the two marks.
    const mayBeEphemeral =
      (mark !== undefined || this.isSilent || address === undefined) &&
      (configuration?.mentions(EPHEMERAL_RESOURCE) ?? true)
    const isEphemeral = mark === 'ephemeral' || mayBeEphemeral
    if ((!mark && !isEphemeral) || QUOTES_NOTHING.test(detail)) return undefined
    const parts = partsOfCommandError(detail)
    if (!parts) return isEphemeral ? LEFT_OUT : undefined
    // A word of the command that the source does not have was computed, perhaps from the secret.
    const words = [...new Set(parts.command.match(WORD))]
    const computed = new Set(words.filter((word) => !configuration?.mentions(word)))
    const hide = (text: string) =>
      text.replace(WORD, (word) => (computed.has(word.replace(/[.:]$/, '')) ? REDACTED : word))
    const output = isEphemeral ? LEFT_OUT : hide(parts.output)
    return `Error running command '${REDACTED}': ${hide(parts.ending)}. Output: ${output}`
  }
}
