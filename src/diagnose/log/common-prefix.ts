// Detects a prefix that every line of a log has. Such a prefix is accepted even if it looks like
// part of a diff, a comment or a box.
import { detach } from './bounded.js'
import { shapeOf, type Shape } from './prefix-shape.js'
import { stripPrefixes } from './prefix.js'

const MOST_WITNESSES = 16
const LONGEST_WITNESS = 400
/** Each try costs a few patterns, and a log that has such a prefix shows it early. */
const MOST_TRIES = 8
/** With one line to go by, a prefix that ends in a word may just be the start of a sentence. */
const ENDS_IN_A_WORD = /[\p{L},]\s{0,200}$/u
/** Where one prefix may end and another begin. */
const BOUNDARY = /(?<=\S\s{1,200})\S|(?<=[:>|\]])\S/g

export class CommonPrefix {
  /** Sample lines that the prefix must match: the first few of the log, and the latest. */
  private readonly witnesses: string[] = []
  private triesLeft = MOST_TRIES

  /** Whether the log may still turn out to have a common prefix. */
  get isPossible(): boolean {
    return this.triesLeft > 0
  }

  see(text: string): void {
    if (!this.isPossible || text.trim() === '') return
    const count = this.witnesses.push(detach(text.slice(0, LONGEST_WITNESS)))
    if (count > MOST_WITNESSES) this.witnesses.splice(MOST_WITNESSES / 2, 1)
  }

  ruleOut(): void {
    this.triesLeft = 0
  }

  /** The prefix that all lines share, given that Terraform's text starts at `at` in this line. */
  find(text: string, at: number, following: readonly string[]): Shape | undefined {
    if (!this.isPossible) return undefined
    this.triesLeft--
    const others = [...this.witnesses, ...following.filter((line) => line.trim() !== '')]
    if (others.length === 0 && ENDS_IN_A_WORD.test(text.slice(0, at))) return undefined
    for (const prefix of candidates(text, at)) {
      const shape = shapeOf(prefix, following)
      if (!others.every((line) => shape.pattern.test(line))) continue
      this.ruleOut()
      return shape
    }
    return undefined
  }
}

/** Possible prefixes, shortest first: a wrapper's own lines lack what it adds to Terraform's. */
function candidates(text: string, at: number): string[] {
  const own = text.slice(at)
  const prefix = text.slice(0, at)
  const shorter = [...prefix.matchAll(BOUNDARY)]
    .filter(({ index }) => stripPrefixes(text.slice(index)).text === own)
    .map(({ index }) => text.slice(0, index))
  return [...shorter, own.startsWith('"') ? prefix.trimEnd() : prefix]
}
