import { fullMessage } from '../message.js'
import type { Diagnostic } from '../types.js'
import { RecentMap } from './bounded.js'

/** How Terratest, Terragrunt and kitchen open a message that quotes Terraform's errors again. */
const WRAP_UP =
  /error while running command: |FatalError\{Underlying|Failed to execute "|(?:terraform|tofu) invocation failed|>>>>>> -{0,8}Exception|Received unexpected error:/

const MOST_REMEMBERED = 2000
const COMPARED = 2000

/** If a line opens a wrap-up message, the part of it that may start the quoted output. */
export function afterWrapUp(text: string): string | undefined {
  if (!WRAP_UP.test(text)) return undefined
  return /exit status \d{1,3}; (.{0,100000})$/.exec(text)?.[1] ?? ''
}

/** Remembers recent diagnostics, so that one quoted by a wrap-up message is not counted twice. */
export class SeenErrors {
  private readonly seen = new RecentMap<number>(MOST_REMEMBERED)
  private wrapUps = 0

  /** Call this when a wrap-up message begins: from then on, anything seen so far may be quoted. */
  expect(): void {
    this.wrapUps++
  }

  remember(diagnostic: Diagnostic): void {
    const key = keyOf(diagnostic)
    if (!this.seen.has(key)) this.seen.set(key, this.wrapUps)
  }

  has(diagnostic: Diagnostic): boolean {
    const key = keyOf(diagnostic)
    for (const [seen, wrapUps] of this.seen) {
      if (wrapUps < this.wrapUps && overlap(seen, key)) return true
    }
    return false
  }
}

export function isQuoteOf(quote: Diagnostic, original: Diagnostic): boolean {
  return overlap(keyOf(quote), keyOf(original))
}

/** Without a box, either copy may have picked up the lines that came after it. */
function overlap(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a)
}

/** Quoting changes the indentation and adds a closing brace, so only letters and digits count. */
function keyOf(diagnostic: Diagnostic): string {
  const text = fullMessage(diagnostic).slice(0, COMPARED)
  return `${diagnostic.address ?? ''} ${text.replace(/[^\p{L}\d]+/gu, '')}`
}
