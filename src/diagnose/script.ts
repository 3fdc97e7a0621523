// A script's error is classified by its last output only. Its command line and earlier errors prove
// nothing, and running it again repeats whatever it had already done.
import { fullMessage, isProvisionerError } from './message.js'
import type { Diagnostic } from './types.js'

/** The summaries of `external` and `local_command`. */
const PROGRAM_FAILED = /^(?:External Program|Command) Execution Failed/
/** Matches a declaration of either data source, in HCL or in JSON. */
export const DECLARES_PROGRAM =
  /\bdata\s{1,80}"?(?:external|local_command)\b|"(?:external|local_command)"\s{0,80}:\s{0,80}[{[]/
const PROGRAM_SAID = /\s(?:Error\sMessage|Command\sError): ?/
const PROGRAM_ENDED = /\sState:\s/g

const COMMAND_ENDED =
  /':\s(?:exit\sstatus\s\d{1,3}|signal:\s[\w\s]{1,30}|exec:\s[^]{1,200}?)\.\sOutput: ?/

/** Lines that only add to the error above them: a stack frame, and PostgreSQL's hint. */
const TRAILER =
  /^\s{1,16}(?:at .{1,500}(?::\d{1,9}|\.java|Native Method|Unknown Source|<anonymous>)\)?$|\.{3} \d{1,9} more$|Is the server running|TCP\/IP connections on port)/

/** Whether a provisioner failed, or a program that a provider ran for the configuration. */
export function isScriptError(diagnostic: Pick<Diagnostic, 'summary'>): boolean {
  return isProvisionerError(diagnostic) || PROGRAM_FAILED.test(diagnostic.summary)
}

/**
 * A failed script's last line, and its last block: everything from the last unindented line. The
 * block may be one error with several causes, or a list of steps.
 */
export function endOfScript(diagnostic: Diagnostic): { line: string; block: string } {
  const lines = outputOf(diagnostic)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
  const start = lines.findLastIndex((line) => /^\S/.test(line))
  const block = lines.slice(Math.max(0, start))
  return { line: block.findLast((line) => !TRAILER.test(line)) ?? '', block: block.join('\n') }
}

/** Splits a `local-exec` error into command, exit status and output. Undefined for other errors. */
export function partsOfCommandError(detail: string) {
  const found = detail.startsWith("Error running command '") && COMMAND_ENDED.exec(detail)
  if (!found) return undefined
  return {
    command: detail.slice(detail.indexOf("'") + 1, found.index),
    ending: found[0].replace(/^':\s|\.\sOutput: ?$/g, ''),
    output: detail.slice(found.index + found[0].length),
  }
}

function outputOf(diagnostic: Diagnostic): string {
  const message = fullMessage(diagnostic)
  if (isProvisionerError(diagnostic)) {
    return /Error\srunning\scommand/.test(message) ? (after(COMMAND_ENDED, message) ?? '') : message
  }
  const end = [...message.matchAll(PROGRAM_ENDED)].at(-1)?.index ?? message.length
  // A program that could not be started has no output, so use the reason that it failed.
  return after(PROGRAM_SAID, message.slice(0, end)) ?? message.slice(end)
}

function after(mark: RegExp, text: string): string | undefined {
  const found = mark.exec(text)
  return found ? text.slice(found.index + found[0].length) : undefined
}
