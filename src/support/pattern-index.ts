// Tells which of hundreds of patterns could match a text, without trying each: one pass over the text
// finds the words that they require, with Aho and Corasick's automaton.
import { once } from './lazy.js'
import { requiredWords } from './required-words.js'

/** Each character code's letter. Others map to the space, which at worst adds a candidate. */
const LETTERS = new Uint8Array(1 << 16)
const ALPHABET = ' abcdefghijklmnopqrstuvwxyz0123456789_-:."'
for (const [letter, character] of Array.from(ALPHABET).entries()) {
  for (const each of [character, character.toUpperCase()]) LETTERS[each.charCodeAt(0)] = letter
}

/** Building an index takes longer than trying every pattern on this many characters. */
const UNINDEXED_CHARACTERS = 50_000

/**
 * Gives a function from a text to the entries that may match it, in their original order. Most runs
 * have only a few short texts, so it gives all the entries until an index is worth building.
 */
export function candidatesAmong<Entry extends { pattern: RegExp }>(
  entries: readonly Entry[],
): (text: string) => readonly Entry[] {
  const index = once(() => new PatternIndex(entries))
  let characters = 0
  return (text) => {
    characters += text.length
    return characters <= UNINDEXED_CHARACTERS ? entries : index().candidates(text)
  }
}

export class PatternIndex<Entry extends { pattern: RegExp }> {
  /** The transitions: for each node (a prefix of some word) and letter, the next node. */
  private readonly next: Uint32Array
  /** By node: the entries that require a word which ends there. */
  private readonly ending: (number[] | undefined)[] = [undefined]
  /** The entries that require no word. */
  private readonly always: number[] = []

  constructor(private readonly entries: readonly Entry[]) {
    const words = entries.map(({ pattern }) => requiredWords(pattern))
    this.next = new Uint32Array((words.flat().join('').length + 1) * ALPHABET.length)
    for (const [entry, own] of words.entries()) {
      if (own.includes('')) this.always.push(entry)
      else for (const word of own) this.add(word, entry)
    }
    this.link()
  }

  /** The entries that may match the text, in their original order. The others cannot match. */
  candidates(text: string): Entry[] {
    const { next, ending } = this
    const found = [...this.always]
    for (let node = 0, at = 0; at < text.length; at++) {
      node = next[slotOf(node, text, at)] ?? 0
      const entries = ending[node]
      if (entries) for (const entry of entries) if (!found.includes(entry)) found.push(entry)
    }
    return found.sort((a, b) => a - b).map((entry) => this.entries[entry] as Entry)
  }

  private add(word: string, entry: number): void {
    let node = 0
    for (let at = 0; at < word.length; at++) {
      node = this.next[slotOf(node, word, at)] ||= this.ending.push(undefined) - 1
    }
    this.ending[node] = [...(this.ending[node] ?? []), entry]
  }

  /** Fills in missing transitions from a node's `fallback`: its longest suffix that is a node. */
  private link(): void {
    const { next, ending } = this
    const queue = [{ node: 0, fallback: 0 }]
    for (const { node, fallback } of queue) {
      const inherited = ending[fallback]
      if (inherited) ending[node] = [...(ending[node] ?? []), ...inherited]
      for (let letter = 0; letter < ALPHABET.length; letter++) {
        const slot = node * ALPHABET.length + letter
        const child = next[slot] ?? 0
        const otherwise = node === 0 ? 0 : (next[fallback * ALPHABET.length + letter] ?? 0)
        if (child === 0) next[slot] = otherwise
        else queue.push({ node: child, fallback: otherwise })
      }
    }
  }
}

function slotOf(node: number, text: string, at: number): number {
  return node * ALPHABET.length + (LETTERS[text.charCodeAt(at)] ?? 0)
}
