import { contains, parseAddress } from '../terraform/address.js'

/** One line of the `adopt` input. */
export interface AdoptEntry {
  pattern: string
  /** The import ID, where the user gave one. */
  id?: string
}

export function parseAdoptEntry(line: string): AdoptEntry {
  const arrow = [...line.matchAll(/"(?:[^"\\]|\\.)*"|=>/g)].find(([token]) => token === '=>')
  const pattern = line.slice(0, arrow?.index).trim()
  const hasWildcard = pattern.includes('*')
  if (!hasWildcard) parseAddress(pattern)
  else if (/[\s,]/.test(pattern.replace(/"(?:[^"\\]|\\.)*"/g, ''))) {
    throw new Error(`"${pattern}" is not one address pattern; put each on its own line`)
  }
  if (!arrow) return { pattern }
  const id = line.slice(arrow.index + 2).trim()
  if (id === '') throw new Error(`"${line}" has no ID after =>`)
  return { pattern, id: id.replace(/^"(.*)"$/, '$1') }
}

/** One line of the `keep` input. */
export function parsePattern(line: string): string {
  const { pattern, id } = parseAdoptEntry(line)
  if (id !== undefined) throw new Error(`"${line}" has an ID, which only "adopt" takes`)
  return pattern
}

/** The entry that covers an address. One with an ID wins over one without. */
export function findAdoptEntry(
  entries: readonly AdoptEntry[],
  address: string,
): AdoptEntry | undefined {
  const matching = entries.filter(({ pattern }) => covers(pattern, address))
  return matching.find(({ id }) => id !== undefined) ?? matching[0]
}

export function covers(pattern: string, address: string): boolean {
  const [head = '', ...parts] = pattern.split('*')
  const tail = parts.pop()
  // A resource covers its instances. A whole module needs a `*`: adoption is never implied.
  if (tail === undefined) {
    return parseAddress(pattern).resource !== undefined && contains(pattern, address)
  }
  if (!address.startsWith(head)) return false
  let position = head.length
  for (const part of parts) {
    position = address.indexOf(part, position)
    if (position < 0) return false
    position += part.length
  }
  return address.length - tail.length >= position && address.endsWith(tail)
}
