// Tells which of hundreds of patterns could match a text, without trying each: one pass over the text
// finds the words that they require.
import { requiredWords } from './required-words.js'

/** By character code. Other characters share 0 with the space, which can only find a word too many. */
const LETTERS = new Uint8Array(1 << 16)
const ALPHABET = ' abcdefghijklmnopqrstuvwxyz0123456789_-:."'
for (const [letter, character] of [...ALPHABET].entries()) {
  for (const each of [character, character.toUpperCase()]) LETTERS[each.charCodeAt(0)] = letter
}

export class PatternIndex<Entry extends { pattern: RegExp }> {
  /** A trie of the words. Each node has a slot for each letter, which holds the next node, or 0. */
  private readonly next: Uint32Array
  /** By node: the entries that require the word which ends there. */
  private readonly ending: (number[] | undefined)[] = [undefined]

  constructor(private readonly entries: readonly Entry[]) {
    const words = entries.map(({ pattern }) => requiredWords(pattern))
    this.next = new Uint32Array((words.flat().join('').length + 1) * ALPHABET.length)
    for (const [entry, own] of words.entries()) for (const word of own) this.add(word, entry)
  }

  /** In their order, the entries that may match. No other does. */
  candidates(text: string): Entry[] {
    const { next, ending } = this
    const found = [...(ending[0] ?? [])]
    for (let start = 0; start < text.length; start++) {
      for (let node = 0, at = start; at < text.length; at++) {
        node = next[slotOf(node, text, at)] ?? 0
        if (node === 0) break
        const entries = ending[node]
        if (entries) for (const entry of entries) if (!found.includes(entry)) found.push(entry)
      }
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
}

function slotOf(node: number, text: string, at: number): number {
  return node * ALPHABET.length + (LETTERS[text.charCodeAt(at)] ?? 0)
}
