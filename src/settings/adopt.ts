import path from 'node:path'
import { input } from '../messages/inputs.js'
import { contains, parseAddress } from '../terraform/address.js'

/** One line of `adopt`, `keep`, `protect` or `assume-absent`. */
export interface AdoptEntry {
  /** The line's stack, relative to `working-directory`. If unset, the line is for all stacks. */
  directory?: string
  pattern: string
  /** The import ID, where the user gave one. */
  id?: string
}

/** Matches a `DIRECTORY:` prefix. A colon inside brackets or after `=>` does not count. */
const DIRECTORY = /^((?:(?!=>)[^:"[])*):\s*/

export function parseAdoptEntry(line: string): AdoptEntry {
  const [prefix = '', directory] = DIRECTORY.exec(line) ?? []
  const entry = parseAddressed(line.slice(prefix.length))
  if (directory === undefined) return entry
  if (directory.trim() === '' || path.isAbsolute(directory)) {
    throw new Error(
      `"${line}" does not start with a directory relative to ${input('working-directory')}`,
    )
  }
  return { directory: path.posix.normalize(directory.trim()).replace(/\/$/, ''), ...entry }
}

function parseAddressed(line: string): AdoptEntry {
  const arrow = [...line.matchAll(/"(?:[^"\\]|\\.)*"|=>/g)].find(([token]) => token === '=>')
  const pattern = line.slice(0, arrow?.index).trim()
  const hasWildcard = pattern.includes('*')
  if (!hasWildcard) parseAddress(pattern)
  else if (/[\s,]/.test(pattern.replace(/"(?:[^"\\]|\\.)*"/g, ''))) {
    throw new Error(`"${pattern}" is not one address pattern; put each on its own line`)
  } else if (!/^[*\p{ID_Start}_]/u.test(pattern)) {
    throw new Error(`${pattern} can match no address; write the pattern without quotes`)
  }
  if (!arrow) return { pattern }
  const id = line.slice(arrow.index + 2).trim()
  if (id === '') throw new Error(`"${line}" has no ID after =>`)
  return { pattern, id: id.replace(/^"(.*)"$/, '$1') }
}

export function parseKeepEntry(line: string): AdoptEntry {
  const entry = parseAdoptEntry(line)
  if (entry.id !== undefined)
    throw new Error(`"${line}" has an ID, which only ${input('adopt')} takes`)
  return entry
}

/** The entries that apply to the stack in the directory `name`, without their `directory`. */
export function entriesFor(name: string, entries: readonly AdoptEntry[]): AdoptEntry[] {
  // Entries that name the stack come first, so that their IDs win.
  const own = entries.flatMap(({ directory, ...entry }) =>
    directory !== undefined && matches(directory, name) ? entry : [],
  )
  return [...own, ...entries.filter(({ directory }) => directory === undefined)]
}

/** The entry that covers an address. One with an ID wins over one without. */
export function findAdoptEntry(entries: readonly AdoptEntry[], address: string) {
  const matching = entries.filter((one) => !one.directory && covers(one.pattern, address))
  return matching.find(({ id }) => id !== undefined) ?? matching[0]
}

function covers(pattern: string, address: string): boolean {
  if (pattern.includes('*')) return matches(pattern, address)
  // A resource covers its instances. A whole module needs a `*`: adoption is never implied.
  return contains(pattern, address) && parseAddress(pattern).resource !== undefined
}

export function matches(pattern: string, text: string): boolean {
  return matcherOf(pattern)(text)
}

/** `matches` for one pattern and many texts. */
export function matcherOf(pattern: string): (text: string) => boolean {
  const [head = '', ...parts] = pattern.split('*')
  const tail = parts.pop()
  if (tail === undefined) return (text) => text === pattern
  return (text) => {
    if (!text.startsWith(head)) return false
    let position = head.length
    for (const part of parts) {
      position = text.indexOf(part, position)
      if (position < 0) return false
      position += part.length
    }
    return text.length - tail.length >= position && text.endsWith(tail)
  }
}
