// Parses an error or a warning from the box that Terraform draws around it in colour output. The
// box marks the end of the diagnostic, bold its summary, and an underline its source range.
import { eventOf, type UiEvent } from './events.js'

/* eslint-disable no-control-regex -- Colours are what is read here. */
const COLOUR = /\x1b\[[\d;]*m/g
const RULE = /^(?:\x1b\[\d+m)+│\x1b\[0m ?(?:\x1b\[0m)?/
const HEAD = /^(?:\x1b\[\d+m)*(Error|Warning): (?:\x1b\[0m)+\x1b\[1m([^]*?)\x1b\[0m\n\n?/
const UNDERLINED = /\x1b\[4m[^]*?\x1b\[0m/
/* eslint-enable no-control-regex */

const WITH = /^ {2}with (.+),\n/
const ON = /^ {2}on (.+?) line (\d+)(?:, in (.+))?:\n((?:.+\n)*)(\n?)/
const CODE = /^ *(\d+): ?(.*)/
const VALUE = /^ {4}│ (?!while calling |Diff:)(\S+) (.+(?:\n {4}│ {3}.*)*)/gm
const CALL = /^ {4}│ while calling (.+?)\((.*)\)$/m

/** The column at which Terraform wraps a detail when its output is not a terminal. */
const WIDTH = 75

export function withoutColour(text: string): string {
  return text.replace(COLOUR, '')
}

/** The event that `-json` would have given for the lines inside a box. Undefined if they are not as expected. */
export function readBox(lines: readonly string[]): UiEvent | undefined {
  const coloured = lines.map((line) => `${line.replace(RULE, '')}\n`).join('')
  const [head, label = '', bold = ''] = HEAD.exec(coloured) ?? []
  if (head === undefined) return undefined
  const body = coloured.slice(head.length)
  const text = withoutColour(body)
  const [owner = '', address] = WITH.exec(text) ?? []
  const [place = '', filename, line, context, source = '', gap] =
    ON.exec(text.slice(owner.length)) ?? []
  // Terraform ends a box at a line of over 64 KiB, as in minified JSON, and so leaves its detail out.
  if (gap === '') return undefined
  const snippet = snippetOf(source, context)
  const start = Number(line)
  const span = snippet ? withoutColour(UNDERLINED.exec(body)?.[0] ?? '').split('\n').length : 1
  const summary = withoutColour(bold)
  const diagnostic = {
    ...{ severity: label.toLowerCase(), summary, address, snippet },
    detail: unwrap(
      text
        .slice(owner.length + place.length)
        .replace(/^\n/, '')
        .trimEnd(),
    ),
    range: filename && { filename, start: { line: start }, end: { line: start + span - 1 } },
  }
  return eventOf('diagnostic', `${label}: ${summary}`, { diagnostic })
}

function snippetOf(source: string, context: string | undefined) {
  const numbered = source.split('\n').flatMap((line) => {
    const [, number, code = ''] = CODE.exec(line) ?? []
    return number ? { number: Number(number), code } : []
  })
  if (!numbered[0]) return undefined
  const [, name, parameters = ''] = CALL.exec(source) ?? []
  const params = parameters.split(', ').map((one) => ({ name: one }))
  return {
    context,
    code: numbered.map(({ code }) => code).join('\n'),
    start_line: numbered[0].number,
    values: [...source.matchAll(VALUE)].map(([, traversal, statement = '']) => {
      return { traversal, statement: statement.replaceAll('\n    │   ', '\n') }
    }),
    function_call: name && { called_as: name, signature: { params } },
  }
}

/**
 * Undoes Terraform's word wrap: joins two lines if the second's first word would not have fitted on
 * the first. The original may have had a break or several spaces there, so spacing is inexact.
 */
function unwrap(detail: string): string {
  return detail.replace(/^([^ \n].*)\n(?=(\S+))/gm, (line, above: string, word: string) =>
    Buffer.byteLength(`${above} ${word}`) > WIDTH ? `${above} ` : line,
  )
}
