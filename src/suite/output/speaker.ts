import { detach } from '../../diagnose/log/bounded.js'
import type { Line } from '../../diagnose/log/prefix.js'

export const NO_TEST = ''

/** Works out which Go test a line comes from. */
export class Speaker {
  /** The test that Go last named. Notes belong to it, even if another test has printed since. */
  private announced = NO_TEST
  /** The test that Go or Terratest's logger last named. */
  private latest = NO_TEST
  /** Without `-v`, Go prints a test's notes under its result, and its subtests among them. */
  private results: { test: string; indent: number }[] = []
  private noteIndent?: number

  announce(test: string): void {
    this.announced = this.latest = detach(test)
    this.results = []
  }

  /** The indented lines that follow are this test's. */
  showResult(test: string, indent: number): void {
    this.announced = this.latest = detach(test)
    this.results.push({ test: this.announced, indent })
  }

  whose(line: Line, indent: number): { test: string; isInNote: boolean } {
    const isBlank = line.test === undefined && !line.note && line.text.trim() === ''
    if (!isBlank) {
      if (line.note || line.test || indent < (this.noteIndent ?? 0)) this.noteIndent = undefined
      if (this.results.length > 0) this.leaveResults(indent)
    }
    const isInNote = this.noteIndent !== undefined
    if (line.test) this.latest = line.test === this.latest ? this.latest : detach(line.test)
    else if (line.note) {
      this.latest = this.announced || this.latest
      this.noteIndent = indent + 1
    }
    return { test: this.latest, isInNote }
  }

  private leaveResults(indent: number): void {
    this.results = this.results.filter((result) => result.indent < indent)
    this.announced = this.latest = this.results.at(-1)?.test ?? NO_TEST
  }
}

/** How far Go indented a line, even if another tool has since put a prefix before it. */
export function indentOf(raw: string, { text, test, note }: Line): number {
  const own = raw.search(/[^ ]|$/)
  if (own > 0 || test) return own
  return note?.indent ?? text.search(/[^ ]|$/)
}

/** Whether `test` is `parent`, or a subtest of it. */
export const isWithin = (test: string, parent: string) => `${test}/`.startsWith(`${parent}/`)

/** Whether one test is the other or its subtest. A subtest may use its parent's directory. */
export const areKin = (one: string, other: string) => isWithin(one, other) || isWithin(other, one)

/** Whether none of `tests` is a subtest of `test`. */
export function isLeaf(test: string, tests: Iterable<string>): boolean {
  return ![...tests].some((other) => other.startsWith(`${test}/`))
}

export const leavesOf = (tests: readonly string[]) => tests.filter((test) => isLeaf(test, tests))
