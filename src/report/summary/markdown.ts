import { listSome } from '../../support/text.js'
import { clip, oneLine, printable } from '../text.js'

// All text from outside reaches Markdown through `prose`, `code` or `fenced`.

const LONGEST_PROSE = 2000
const LONGEST_CODE = 500

/**
 * A word that GitHub would read as markup, a mention, a reference, a link, an emoji or maths.
 * GitHub finds the last five after it has undone escapes, and only code is exempt.
 */
const ACTIVE = /[\\`*_~[\]<>&|@#$]|:\/\/|www\.|mailto:|xmpp:|gh-\d|:(?!\d\d:)[\w+-]+:/i
const WORD = /^([("']*)(.*?)([)"'.,;:!?]*)$/s

/** A phrase between backticks, as advice spells a command, or else one word. An address's key may have spaces. */
const TOKEN = /(?<=^|\s)(\(?)`([^`\s][^`]*)`([).,;:]*)(?=\s|$)|(?:\["(?:[^"\\]|\\.){1,200}"\]|\S)+/g

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' }

/** Text on one line, with each word that could be more than text set as code. */
export function prose(text: string): string {
  return clip(oneLine(text), LONGEST_PROSE)
    .replace(TOKEN, (word, before: string, phrase: string | undefined, after: string) =>
      phrase === undefined ? inactive(word) : before + code(phrase) + after,
    )
    .replace(/^(\d+(?=[.)](?:\s|$))|(?=[-+=]))/, '$1\\') // It may not start a list or a rule either.
}

function inactive(word: string): string {
  if (!ACTIVE.test(word)) return word
  const [, before = '', middle = '', after = ''] = WORD.exec(word) ?? []
  return ACTIVE.test(middle) ? before + code(middle) + after : code(word)
}

/** Inline code that is also safe in a table cell. */
export function code(text: string): string {
  const line = clip(oneLine(text), LONGEST_CODE)
  return /^[^`|<]+$/.test(line) ? `\`${line}\`` : htmlCode(line)
}

/** Inline code as HTML, for places where Markdown is not rendered. */
export function htmlCode(text: string): string {
  const line = clip(oneLine(text), LONGEST_CODE)
  const entity = (char: string) => ENTITIES[char] ?? `&#${char.charCodeAt(0)};`
  return `<code>${line.replace(/[\\`*_~[\]<>&|@#$:.]/g, entity)}</code>`
}

/** A fence that no line of `text` can close. */
export function fenceFor(text: string): string {
  let longest = 2
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length)
  return '`'.repeat(longest + 1)
}

export function fenced(text: string, language: string): string {
  const body = printable(text).trimEnd()
  const fence = fenceFor(body)
  return `${fence}${language}\n${body}\n${fence}`
}

/** An icon and its text, joined by a non-breaking space. */
export function marked(icon: string, text: string): string {
  return `${icon}\u00a0${text}`
}

/** A table without the columns in which no row has anything. */
export function table(titles: readonly string[], rows: readonly (readonly string[])[]) {
  const isUsed = titles.map((_, column) => rows.some((row) => row[column]))
  const row = (cells: readonly string[]) =>
    `| ${isUsed.flatMap((is, column) => (is ? (cells[column] ?? '') : [])).join(' | ')} |`
  return { head: `${row(titles)}\n${row(titles.map(() => ':--'))}`, items: rows.map(row) }
}

/** The first few as code, then a count of the rest. */
export function codeList(items: readonly string[], most = 3): string {
  return listSome(items.map(code), most)
}
