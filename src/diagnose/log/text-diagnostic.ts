import { isScriptError } from '../script.js'
import type { Diagnostic } from '../types.js'

/** A diagnostic as a log gave it. */
export interface Found {
  diagnostic: Diagnostic
  /** The block that it points at, as `TYPE.NAME`. Terraform 0.12 to 0.14 give no fuller address. */
  block?: string
  /** The diagnostic has no box, and ended at an "Error:" or "Warning:" that may be its own text. */
  isCut?: boolean
  /** A provisioner printed this earlier, so this copy is quoted in that provisioner's error. */
  isQuoted?: boolean
}

const WITH = /^ {0,8}with ((?:[\w-]{1,200}\.|provider\[).{1,2000}),$/
const ON = /^ {0,8}on (.{1,500}?) line (\d{1,9})(?:, in (.{1,500}))?:$/
const SNIPPET = /^ {0,8}(?:\d{1,9}:(?: |$)|[├│|]|\(source code not available\))/

/** Whether a line says where a diagnostic comes from. */
export function isLocation(line: string): boolean {
  return WITH.test(line) || ON.test(line)
}

/** `TYPE.NAME` for a snippet's context, such as `resource "aws_vpc" "main"`. */
export function blockOf(context: string | null | undefined): string | undefined {
  const [, mode, type, name] =
    /^(resource|data) "([\w-]{1,200})" "([^"]{1,200})"$/.exec(context ?? '') ?? []
  return type && name && `${mode === 'data' ? 'data.' : ''}${type}.${name}`
}

/** Reads the lines of one diagnostic, from its summary on, with any box already removed. */
export function parseDiagnostic(severity: Diagnostic['severity'], lines: string[]): Found[] {
  const legacy = severity === 'error' && parseLegacyList(lines)
  if (legacy) return legacy

  // A summary can hold blank lines, so only a location says for sure where it ends.
  const location = lines.findIndex((line, index) => index > 0 && isLocation(line))
  const blank = lines.indexOf('')
  const end = location > 0 ? location : blank > 0 ? blank : lines.length
  const diagnostic: Diagnostic = { severity, summary: join(lines.slice(0, end)), detail: '' }
  const found: Found = { diagnostic }

  let next = end
  for (; location > 0 && next < lines.length; next++) {
    const line = lines[next] ?? ''
    const [, address] = WITH.exec(line) ?? []
    const [, file, number, context] = ON.exec(line) ?? []
    if (address) diagnostic.address = address
    else if (file) {
      diagnostic.range = { file, line: Number(number), endLine: Number(number) }
      found.block = blockOf(context)
    } else if (!SNIPPET.test(line)) break
  }
  // Unwrap a script's error, because its whole last line is needed to classify it.
  const detail = lines.slice(next)
  diagnostic.detail = join(isScriptError(diagnostic) ? unwrapped(detail) : detail)
  if (location < 0) takeLegacyAddress(diagnostic)
  return [found]
}

/** Without a terminal, Terraform wraps a detail at this width, or at 2 less inside a box. */
const WIDTH = 77

/** Undoes word wrap: joins a line to the previous one if its first word would not have fitted. */
function unwrapped(lines: string[]): string[] {
  const whole: string[] = []
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1] ?? ''
    const [word = ''] = line.split(/\s/, 1)
    const isWrapped = word !== '' && /^\S/.test(above) && `${above} ${word}`.length > WIDTH - 2
    whole.push(isWrapped ? `${whole.pop() ?? ''} ${line}` : line)
  }
  return whole
}

const LEGACY_HEADING =
  /^(?:Error (?:applying plan|running plan|refreshing state|importing|asking for user input):|\d{1,5} error\(s\) occurred:)/
const LEGACY_ADDRESS =
  /^((?:module\.[\w-]{1,200}\.){0,20}(?:(?:data\.)?[a-z][a-z\d]{0,40}_\w{1,200}|provider|output|local|var|data\.\w{1,40})\.[\w-]{1,200})(?:\.(\d{1,9})|\[(\d{1,9})\])?(?: \((?:destroy|deposed[^)]{0,40}|import id: [^)]{0,300})\))?: ?/
const BULLET = /^\s{0,16}\* /
const ONLY_A_COUNT = /^\d{1,5} (?:errors?|error\(s\)) occurred:$/

/** Terraform 0.11 prints all of a run's errors as one nested list of `* ADDRESS: message`. */
function parseLegacyList(lines: string[]): Found[] | undefined {
  const firstItem = lines.findIndex((line) => BULLET.test(line))
  if (firstItem < 0) return undefined
  const heading = join(lines.slice(0, firstItem))
  if (!LEGACY_HEADING.test(heading) || !/(?:occurred|plan):$/.test(heading)) return undefined
  const items: { address?: string; lines: string[] }[] = []
  for (const line of lines.slice(1)) {
    const bullet = BULLET.exec(line)
    const text = bullet ? line.slice(bullet[0].length) : line
    const head = bullet && splitAddress(text)
    const current = items.at(-1)
    if (head) {
      // The inner item repeats the outer one's address, but without its module.
      const outer = current && ONLY_A_COUNT.test(join(current.lines)) ? items.pop() : current
      const isSame = outer?.address?.endsWith(`.${head.address}`)
      items.push({ address: isSame ? outer?.address : head.address, lines: [head.rest] })
    } else if (bullet && !current?.address && !current?.lines[0]?.endsWith('occurred:'))
      items.push({ lines: [text] })
    else current?.lines.push(line)
  }
  if (items.length === 0) return undefined
  return items.map(({ address, lines }) => {
    const [summary = '', ...detail] = join(lines).split('\n\n')
    const diagnostic: Diagnostic = { severity: 'error', summary, detail: join(detail, '\n\n') }
    if (address) diagnostic.address = address
    takeLegacyAddress(diagnostic)
    return { diagnostic }
  })
}

function takeLegacyAddress(diagnostic: Diagnostic): void {
  const head = splitAddress(diagnostic.summary)
  if (!head?.rest) return
  diagnostic.address ??= head.address
  diagnostic.summary = head.rest
}

function splitAddress(text: string): { address: string; rest: string } | undefined {
  const [whole, name, dotted, bracketed] = LEGACY_ADDRESS.exec(text) ?? []
  if (!whole || !name) return undefined
  const index = dotted ?? bracketed
  return { address: index ? `${name}[${index}]` : name, rest: text.slice(whole.length) }
}

function join(lines: string[], separator = '\n'): string {
  // Re-encode it: V8 keeps text sliced from a box's line at two bytes a character, which is slower.
  return Buffer.from(lines.join(separator).trim()).toString()
}
