import { stripVTControlCharacters } from 'node:util'
import { escapeRegExp } from 'es-toolkit/string'

/** A log line without its colour and without what other tools put in front of it. */
export interface Line {
  text: string
  /** Tells apart the writers of interleaved lines. Empty for a line that names none. */
  source: string
  /** The Go test that logged it. */
  test?: string
  /** Set on the first line of a `t.Log` or `t.Error`. `site` is its file and line. */
  note?: { site: string; indent: number }
}

const DATE_TIME = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`
const TIME = String.raw`\d\d:\d\d:\d\d(?:\.\d{1,9})?`
/** GitHub joins the logs of a job's steps, each with its byte order mark. */
const CI_TIME = String.raw`\uFEFF?${DATE_TIME}(?: \d\d[OE]\+?)?(?: |$)`
const UNIT = String.raw`\[(?<source>[^\]]{1,500})\]`

/**
 * Known prefixes. Each may capture `source`, `test` or `site`, and they nest, as when GitHub logs
 * Terratest running Terragrunt. A slow pattern is tried only if the line has its `needs` text.
 */
const PREFIXES = [
  // GitHub, `gh run view --log`, GitLab and Jenkins.
  { needs: '\t', pattern: String.raw`(?<source>[^\t]{1,200})\t[^\t]{1,200}\t${CI_TIME}` },
  CI_TIME,
  String.raw`\[(?:${DATE_TIME}|${TIME})\](?: |$)`,
  String.raw`(?:##\[(?:error|warning)\]|::(?:error|warning)::)(?=Error: |Warning: |[╷│╵])`,
  // Terratest, on its own and through `t.Log`.
  {
    needs: '.go:',
    pattern: String.raw` {0,16}(?:\w{1,80}\.go:\d{1,6}: )?(?<test>[A-Za-z]\S{0,500}) ${DATE_TIME} [\w.-]{1,80}\.go:\d{1,6}:(?: |$)`,
  },
  String.raw` {0,16}(?:logger|command|cmd)\.go:\d{1,6}:(?: |$)`,
  // `t.Log` and `t.Error` in any other file.
  {
    needs: '.go:',
    pattern: String.raw`(?<indent> {0,64})(?<site>[\w./-]{1,300}\.go:\d{1,6}):(?: |$)`,
  },
  // Terragrunt, from its newest format to its oldest.
  String.raw`(?:${TIME} )?(?:STDOUT|STDERR|ERROR|WARN|INFO) {1,3}(?:${UNIT} )?(?:terraform|tofu)[\w.-]{0,20}:(?: |$)`,
  String.raw`${TIME} (?:STDOUT|STDERR|ERROR|WARN|INFO|DEBUG)(?: {1,3}|$)(?:${UNIT}(?: |$))?`,
  String.raw`\[terragrunt\](?: ${UNIT})?(?: ${DATE_TIME})?(?: |$)`,
  String.raw`(?:ERRO|WARN|INFO)\[\d{4}\](?: |$)`,
  // IBM Cloud Schematics.
  String.raw` ?(?:${DATE_TIME} )?Terraform \w{1,10} \|(?: |$)`,
  // kitchen's warnings, and its log file.
  '[$]{6}(?: |$)',
  String.raw`[DIWEF], \[${DATE_TIME} #\d{1,9}\] {1,2}[A-Z]{4,5} -- (?<source>[\w-]{0,200}):(?: |$)`,
  // A provisioner's output.
  {
    needs: '-exec)',
    pattern: String.raw` {0,16}(?<source>[\w.-]{1,300}(?:\[[^\]]{1,300}\][\w.-]{0,300}){0,8} \((?:local-exec|remote-exec)\)):(?: |$)`,
  },
  // act, then Terragrunt's module prefix, then Docker Compose.
  String.raw`${UNIT} {1,4}\|(?: |$)`,
  String.raw`\[(?<source>(?!(?:FATAL|ERROR|ERR|WARN|WARNING|INFO|DEBUG|TRACE|[\d./hms]{1,40})\])[\w./~-]{1,500})\](?: |$)`,
  { needs: '|', pattern: String.raw`(?<source>[\w.-]{1,80}[-_]\d{1,3}) {1,40}\|(?: |$)` },
  String.raw`${TIME}(?: |$)`,
  // A Markdown quote, and the bar of a box in ASCII or as Windows' code pages 437 and 1252 show it.
  '(?:[>|]|Γöé|â”‚)(?: |$)',
  // PowerShell's label on standard error's first line.
  String.raw`(?:terraform|tofu)(?:\.exe)? : `,
].map((prefix) => {
  const { needs, pattern } = typeof prefix === 'string' ? { needs: '', pattern: prefix } : prefix
  return { needs, pattern: new RegExp(`^(?:${pattern})`) }
})

const NEEDED = [...new Set(PREFIXES.map(({ needs }) => needs))].filter(Boolean)
const ANY_NEEDED = new RegExp(NEEDED.map(escapeRegExp).join('|'))

/** One test turns most lines away, which is much cheaper than trying each prefix. */
const ANY_OTHER = new RegExp(
  PREFIXES.filter(({ needs }) => !needs)
    .map(({ pattern }) => pattern.source.replace(/\(\?<\w{1,20}>/g, '(?:'))
    .join('|'),
)

const DEEPEST_NESTING = 6
// eslint-disable-next-line no-control-regex -- colours start with it
const NEEDS_CLEANING = /[\x1b^\u00A0]/

export function stripPrefixes(raw: string): Line {
  // Text that is copied from a web page has no-break spaces.
  const text = NEEDS_CLEANING.test(raw) ? withoutColour(raw).replaceAll('\u00A0', ' ') : raw
  const line: Line = { text, source: '' }
  for (let depth = 0; depth < DEEPEST_NESTING; depth++) {
    const match = firstPrefix(line.text)
    if (!match) break
    const { source, test, site, indent = '' } = match.groups ?? {}
    line.text = line.text.slice(match[0].length)
    line.test ??= test
    if (site) line.note ??= { site, indent: indent.length }
    const name = source ?? test
    if (name) line.source += `${name}\n`
  }
  return line
}

function firstPrefix(text: string): RegExpExecArray | undefined {
  const hasOther = ANY_OTHER.test(text)
  if (!hasOther && !ANY_NEEDED.test(text)) return undefined
  for (const { needs, pattern } of PREFIXES) {
    const match = (needs ? text.includes(needs) : hasOther) && pattern.exec(text)
    if (match) return match
  }
  return undefined
}

export function withoutColour(text: string): string {
  // `gh run view --log` spells the escape character in caret notation.
  const plain = text.includes('^[[') ? text.replace(/\^\[\[[\d;]{0,20}m/g, '') : text
  if (!plain.includes('\x1b')) return plain
  // Buildkite starts each line with a time, in a sequence that Node does not know.
  const from = plain.startsWith('\x1b_') ? plain.indexOf('\x07') + 1 : 0
  return stripVTControlCharacters(plain.slice(from))
}
