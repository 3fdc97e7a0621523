// Works out, from a few lines, which parts of a line prefix change and which name its writer.
import { detach } from './bounded.js'

/** A line prefix learnt from the log, because `prefix.ts` does not list it. */
export interface Shape {
  pattern: RegExp
  /** As `Line.source`. Empty for a prefix that names nobody, such as a gutter or a counter. */
  source: string
}

const LEVELS = 'trace|debug|info|notice|warn|warning|error|err|out|stdout|stderr'
const DATES = 'Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM'
const WORD = String.raw`\b(?:${LEVELS}|${DATES})\b`
const HASH = String.raw`\b(?=[a-f]{0,63}\d)[\da-f]{7,64}\b`
const NUMBER = String.raw`\d(?:[\d.:,hmsµ]{0,30}[\dhms])?`
const PART = new RegExp(
  String.raw`(?<word>${WORD})|(?<hash>${HASH})|(?<number>${NUMBER})|(?<space>\s{1,200})|[^]`,
  'gi',
)
/** Text before a number that probably names a writer, not a count: `web.1`, `#4`, `[0]`. */
const NAMES_A_WRITER = /(?:[a-z][._ -]?|[#[])$/i

interface Part {
  text: string
  pattern: string
  /** Set for a small whole number, which may tell writers apart. */
  isInName?: boolean
}

/** The shape of `prefix`, as the lines after it show it. */
export function shapeOf(prefix: string, following: readonly string[]): Shape {
  const body = prefix.trimEnd()
  const gap = prefix.length - body.length
  const parts = partsOf(body)
  const compile = (patterns: string[]) =>
    new RegExp(`^${patterns.join('')}${gap > 0 ? String.raw`(?:\s{1,${gap}}|$)` : ''}`, 'i')
  const loose = compile(parts.map(({ pattern }) => `(${pattern})`))
  const seen = [prefix, ...following].map((line) => loose.exec(line)).filter((found) => !!found)
  const isFixed = parts.map(({ isInName }, index) => {
    const values = seen.map((found) => found[index + 1]?.trim())
    return isInName !== undefined && isIdentity(values, isInName)
  })
  const name = parts
    .filter(({ text, pattern }, index) => isFixed[index] === true || pattern === text)
    .map(({ text }) => text)
    .join('')
    .replace(/[^\p{L}\d]/gu, '')
  const patterns = parts.map(({ text, pattern }, index) =>
    isFixed[index] ? String.raw` {0,12}${text}(?!\d)` : pattern,
  )
  return { pattern: compile(patterns), source: name && detach(`${name}\n`) }
}

function partsOf(body: string): Part[] {
  const parts = [...body.matchAll(PART)].map(({ 0: text, index, groups = {} }): Part => {
    if (groups.word) return { text, pattern: `${WORD} {0,4}?` }
    if (groups.hash) return { text, pattern: String.raw`[\da-f]{1,64}` }
    // Columns are padded, so inner spaces vary. An indent does not.
    if (groups.space) return { text, pattern: index > 0 ? String.raw`\s{1,200}` : text }
    if (!groups.number) return { text, pattern: text.replace(/[\\^$.*+?()[\]{}|]/, '\\$&') }
    const isInName = /^\d{1,5}$/.test(text) ? NAMES_A_WRITER.test(body.slice(0, index)) : undefined
    return { text, pattern: ` {0,12}${NUMBER}`, isInName }
  })
  // A number's pattern includes its padding, which disappears as the number grows.
  const isPadding = ({ text }: Part, index: number) =>
    text.trim() === '' &&
    /^\d/.test(parts[index + 1]?.text ?? '') &&
    !/\w/.test(parts[index - 1]?.text ?? '')
  return parts.filter((part, index) => !isPadding(part, index))
}

/** Whether a number names a writer. Writers alternate, but counters and clocks never go back. */
function isIdentity(values: readonly (string | undefined)[], isInName: boolean): boolean {
  const distinct = new Set(values).size
  if (isInName) return values.length === 1 || distinct < values.length
  const changes = values.filter((value, index) => index > 0 && value !== values[index - 1]).length
  return changes >= 2 * distinct
}
