import { heredocToString } from './template.js'

// Tokenises HCL without comments and layout. Unlike a tolerant parser, it keeps text that it does
// not understand, so two sources with equal terms have the same meaning.

/** A word, a sign, literal text, or what a pair of brackets or quotes holds. */
export type Term = string | TermGroup

export interface TermGroup {
  open: string
  /** Split at commas and, in braces, at line ends. */
  items: Term[][]
}

const CODE =
  /<<-?([\w-]+)\n(?:[^\n]*\n)*?[ \t]*\1[ \t]*(?![^\n])|(?:#|\/\/)[^\n]*|\/\*[^]*?\*\/|[\p{ID_Start}_][\p{ID_Continue}-]*|\d+|[^]/uy
const TEMPLATE = /(?:\\.|\$\$\{|%%\{|(?![$%]\{)[^"\\])+|[$%]\{|[^]/y
const BLANK = /^(\s|#|\/\/|\/\*)/
const CLOSERS = new Map(Object.entries({ '{': '}', '[': ']', '(': ')', '${': '}', '%{': '}' }))

/** The top-level attributes and blocks of a file. */
export function readTerms(source: string): Term[][] {
  const text = source.replaceAll('\r\n', '\n')
  let position = 0
  const next = (pattern: RegExp) => {
    pattern.lastIndex = position
    const token = pattern.exec(text)?.[0]
    position += token?.length ?? 0
    return token
  }

  function group(open: string): TermGroup {
    let item: Term[] = []
    const items = [item]
    for (let token = next(CODE); token && token !== CLOSERS.get(open); token = next(CODE)) {
      if (token === ',' || (token === '\n' && open === '{')) items.push((item = []))
      else if (token === '"') item.push(quoted())
      else if (token.startsWith('<<')) item.push(heredocToString(token))
      else if (!BLANK.test(token)) item.push(CLOSERS.has(token) ? group(token) : token)
    }
    return { open, items: items.filter(({ length }) => length > 0) }
  }

  function quoted(): TermGroup {
    const parts: Term[] = []
    for (let token = next(TEMPLATE); token && token !== '"'; token = next(TEMPLATE)) {
      parts.push(token === '${' || token === '%{' ? group(token) : token)
    }
    return { open: '"', items: [parts] }
  }

  return group('{').items
}

/** A name or a label, which may be quoted. */
export function wordOf(term: Term): string {
  return typeof term === 'string' ? term : term.items.flat().map(wordOf).join('')
}
