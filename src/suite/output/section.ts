import { detach, RecentMap } from '../../diagnose/log/bounded.js'
import { LINE_LIMIT } from '../../diagnose/log/lines.js'
import { stripPrefixes } from '../../diagnose/log/prefix.js'
import { LogReader } from '../../diagnose/log/reader.js'
import { flattened } from '../../diagnose/message.js'
import type { Classifier } from '../../diagnose/types.js'
import { labelledIn } from '../exchange/caller.js'
import {
  failedAssertion,
  testFailureOf,
  timedOut,
  unexplained,
  type TestFailure,
} from '../test-failure.js'
import { provesRepeatable } from '../writes.js'
import { GoTest, type GoTestAccount } from './go-test.js'
import type { SummaryEntry } from './gotestsum.js'
import { isAboutTerraform, quotedError, withoutClosingBrace } from './notes.js'
import { signOf, type Sign } from './signs.js'
import { indentOf, isWithin, leavesOf, NO_TEST, Speaker } from './speaker.js'

/** What went wrong in the output of one Go package, or in output that belongs to none. */
export interface OutputSection {
  /** The Go package's import path, if Go has said how it ended. */
  name: string | undefined
  /** Terraform's errors, apart from those of tests that are known to have passed. */
  errors: TestFailure[]
  /** The errors of tests that passed, and so expected them or recovered from them. */
  expected: TestFailure[]
  /** Failed assertions and crashes. */
  faults: TestFailure[]
  /** One for each test that `go test -timeout` ended. */
  timeouts: TestFailure[]
  /** Go's failed tests and subtests. */
  failedTests: Map<string, GoTestAccount>
  failedInstances: Set<string>
  /** The Go package failed without naming a test. */
  failedAsAWhole: boolean
  /** The output ended in the middle of a test, so later tests never ran. */
  isCutShort: boolean
}

export const MOST_KEPT = 500
export const MOST_NAMES = 100_000
export const TOO_MANY = 'There were too many failures to keep track of.'
const MOST_OPEN_READERS = 256
const MOST_OPEN_TESTS = 10_000
/** How many characters of a line to search. Signs come at the start, and searching more is slow. */
const SEARCHED = 500
const PROVISIONER = /\((?:local|remote)-exec\)/
const GO_LOG = /^\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d/

/** Reads one section a line at a time, and tells its tests apart. */
export class SectionReader {
  /** Go has said how the package ended, so the next line is not this section's. */
  isOver = false
  packageFailed = false
  private name?: string
  private timeout?: { limit: string; tests: string[] }
  private errors: TestFailure[] = []
  private expected: TestFailure[] = []
  private faults: TestFailure[] = []
  private readonly failedTests = new Set<string>()
  private readonly failedInstances = new Set<string>()
  private readonly running = new Set<string>()
  private readonly goTests = new Map<string, GoTest>()
  private readonly readers = new RecentMap<LogReader>(MOST_OPEN_READERS, (reader) => reader.end())
  private readonly speaker = new Speaker()
  private eventTest = NO_TEST
  private partial = ''
  /** The test binary has printed its closing `PASS` or `FAIL`, so it ran all of its tests. */
  private hasConcluded = false
  private awaitsCause = false
  private hasOverflowed = false
  private isCutShort = false
  private isVerbose = false
  /** gotestsum's summary has listed the failures. It omits the closing `PASS` or `FAIL`. */
  private isListed = false
  /** Go's `log` has written since the last result, as `log.Fatal` does. */
  private hasLogged = false

  constructor(
    private readonly classify: Classifier,
    /** Filled with the test that made each shimmed call, by the call's `id`. */
    private readonly callers: Map<string, string>,
  ) {}

  /** The lines that follow are filed under this failure in gotestsum's summary. */
  enter({ test, isFinished }: SummaryEntry): void {
    if (test === undefined) this.packageFailed = true
    else this.heed({ kind: isFinished ? 'failed' : 'started', test }, test, '', 0)
    this.speaker.announce(test ?? NO_TEST)
  }

  /** Treats tests not listed as failed as passed. gotestsum prints no result for a passing test. */
  excuseUnlisted(): void {
    this.isListed = true
    for (const reader of this.readers.values()) reader.end()
    this.readers.clear()
    for (const test of this.blamed()) if (!this.running.has(test)) this.excuse(test)
  }

  /** `eventTest` is the test that `go test -json` names for the line. */
  push(printed: string, eventTest = NO_TEST): void {
    const raw = quotedError(printed, this.classify) ?? printed
    if (eventTest !== this.eventTest) this.speaker.announce((this.eventTest = eventTest))
    this.hasLogged ||= GO_LOG.test(raw)
    const line = stripPrefixes(raw)
    const indent = indentOf(raw, line)
    const { test, isInNote } = this.speaker.whose(line, indent)
    const text = line.text.slice(0, SEARCHED)
    const call = labelledIn(text)
    if (call !== undefined) {
      // With parallel tests, a line without a test's name may not be from the last one announced.
      const isSure = (line.test ?? line.note) !== undefined || isInNote || this.runsAlone(test)
      if (test && isSure && this.callers.size < MOST_NAMES) this.callers.set(detach(call), test)
      return
    }
    // A provisioner's output is not the test's own: only Terraform says whether it failed.
    const isOwn = !PROVISIONER.test(line.source + text)
    if (isOwn) {
      const site = line.test ? undefined : line.note?.site
      if (site) this.goTestOf(test).begin(site, text)
      else this.goTestOf(test).hear(text, isInNote)
    }
    if (this.awaitsCause && text.trim() !== '') {
      this.awaitsCause = false
      if (!isAboutTerraform(text)) this.fault(failedAssertion, test, text)
    }
    this.readerOf(test).push(raw)
    const said = line.note ? `${line.note.site}: ${text}` : text
    const sign = isOwn ? signOf(said) : undefined
    if (sign) this.heed(sign, test, said, indent)
  }

  /** `go test -json` gives a long line in several events. */
  pushOutput(output: string, eventTest?: string): void {
    const lines = (this.partial + output).split('\n')
    this.partial = lines.pop()?.slice(0, LINE_LIMIT) ?? ''
    for (const line of lines) this.push(line, eventTest)
  }

  end(): OutputSection {
    if (this.partial) this.push(this.partial)
    for (const reader of this.readers.values()) reader.end()
    const accounts = new Map([...this.goTests].map(([test, goTest]) => [test, goTest.account()]))
    if (this.isOver && !this.packageFailed) {
      for (const test of this.blamed()) this.excuse(test)
    } else if (!this.timeout) this.checkEnding()
    if (this.hasOverflowed) this.faults.push(unexplained(TOO_MANY))
    const { name, errors, expected, faults, failedInstances, isCutShort } = this
    const failedTests = new Map<string, GoTestAccount>(
      [...this.failedTests].map((test) => [test, accounts.get(test) ?? { kind: 'silent' }]),
    )
    const failedAsAWhole = this.packageFailed && failedTests.size === 0 && !this.timeout
    const found = { errors, expected, faults, timeouts: this.timeouts() }
    return { name, ...found, failedTests, failedInstances, failedAsAWhole, isCutShort }
  }

  private timeouts(): TestFailure[] {
    if (!this.timeout) return []
    const limit = `go test's -timeout of ${this.timeout.limit}`
    const leaves = leavesOf(this.timeout.tests)
    return leaves.length > 0 ? leaves.map((test) => timedOut(limit, test)) : [timedOut(limit)]
  }

  private blamed(): Set<string> {
    return new Set([...this.errors, ...this.faults].flatMap(({ test }) => test ?? []))
  }

  private runsAlone(test: string): boolean {
    return this.running.size > 0 && [...this.running].every((one) => isWithin(test, one))
  }

  /** Detects an early exit, as by `log.Fatal`, after which a partial rerun would miss tests. */
  private checkEnding(): void {
    const hasError = (name: string) => this.errors.some(({ test }) => test === name)
    const unfinished = [...this.running].findLast((name) => !hasError(name))
    if (unfinished !== undefined) {
      this.faults.push(unexplained(`${unfinished} started, but gave no result.`))
      this.isCutShort = true
    } else if (this.running.size > 0) {
      for (const test of this.running) this.failedTests.add(test)
      this.isCutShort = true
    } else if (this.packageFailed && !this.hasConcluded) {
      if (this.hasLogged) this.faults.push(unexplained('A package exited before its tests ended.'))
      // With `-v`, the test that was cut short would have been announced.
      this.isCutShort ||= this.hasLogged || !this.isVerbose
    } else if (this.failedTests.size > 0 && !this.isListed) {
      // A test binary run without `go test` prints no result line for its package.
      this.isCutShort ||= !this.hasConcluded && !this.isVerbose
    }
  }

  private heed(sign: Sign, speaker: string, text: string, indent: number): void {
    switch (sign.kind) {
      case 'started':
        this.isVerbose = true
        if (this.failedTests.has(sign.test)) this.goTestOf(sign.test).restart()
        if (this.hasRoom(this.running.size, MOST_OPEN_TESTS)) this.running.add(detach(sign.test))
        this.hasConcluded = false
        this.speaker.announce(sign.test)
        break
      case 'resumed':
        this.speaker.announce(sign.test)
        break
      case 'passed':
        this.running.delete(sign.test)
        this.excuse(sign.test)
        this.speaker.showResult(NO_TEST, indent)
        break
      case 'failed':
        // With `-v`, `=== RUN` has already restarted the test. Without it, a repeated failure does.
        if (!this.running.delete(sign.test) && this.failedTests.has(sign.test)) {
          this.goTestOf(sign.test).restart()
        }
        if (this.hasRoom(this.failedTests.size)) this.failedTests.add(detach(sign.test))
        this.hasConcluded = this.hasLogged = false
        this.speaker.showResult(sign.test, indent)
        break
      case 'instance-failed':
        if (this.hasRoom(this.failedInstances.size)) this.failedInstances.add(detach(sign.test))
        break
      case 'concluded':
        this.hasConcluded = true
        break
      case 'package-ended':
        this.isOver = true
        this.name = detach(sign.name)
        this.packageFailed ||= sign.failed
        break
      case 'timed-out':
        this.timeout ??= { limit: detach(sign.limit), tests: [] }
        this.isCutShort = true
        break
      case 'was-running':
        if (this.timeout && this.hasRoom(this.timeout.tests.length)) {
          this.timeout.tests.push(detach(sign.test))
        }
        break
      case 'unexpected-error':
        this.awaitsCause = !isAboutTerraform(text.replace('Error:', ''))
        break
      case 'assertion':
        this.fault(failedAssertion, speaker, text)
        break
      case 'other-error':
        this.fault(unexplained, speaker, text)
        break
      case 'crash':
        // A crash ends other tests too, so it belongs to no test, and no test's pass excuses it.
        this.fault((message) => unexplained(message), speaker, text)
        this.isCutShort = true
        break
    }
  }

  private goTestOf(test: string): GoTest {
    const known = this.goTests.get(test)
    if (known) return known
    const goTest = new GoTest((text) => this.fault(failedAssertion, test, text))
    if (this.hasRoom(this.goTests.size, MOST_OPEN_TESTS)) this.goTests.set(detach(test), goTest)
    return goTest
  }

  private readerOf(test: string): LogReader {
    const known = this.readers.get(test)
    if (known) return known
    const reader = new LogReader(
      ({ diagnostic, circumstances }) => {
        if (!this.hasRoom(this.errors.length)) return
        const detail = withoutClosingBrace(diagnostic.detail)
        const failure = testFailureOf({ ...diagnostic, detail }, this.classify, circumstances)
        const isSafe = provesRepeatable({ diagnostic, class: failure.class, circumstances })
        const forbidsRerun = isSafe ? undefined : true
        this.errors.push({ ...failure, test: test || undefined, forbidsRerun })
      },
      { splitsWhenUnsure: true },
    )
    this.readers.set(test, reader)
    return reader
  }

  private fault(make: typeof unexplained, speaker: string, text: string): void {
    const { faults } = this
    const words = detach(flattened(text.replace(/^\s*Error:/, '')))
    const failure = make(speaker ? `${speaker}: ${words}` : words, speaker || undefined)
    // One assertion takes several lines, and the first says the most.
    const isKnown = faults.some(({ test, rule }) => test === failure.test && rule === failure.rule)
    if (!isKnown && this.hasRoom(faults.length)) faults.push(failure)
  }

  private excuse(test: string): void {
    this.readers.get(test)?.end()
    this.readers.delete(test)
    // With `-count`, a test may fail and then pass.
    if (this.failedTests.has(test)) return
    this.goTests.delete(test)
    const own = this.errors.filter((error) => error.test === test)
    if (own.length > 0) this.expected = [...this.expected, ...own].slice(-MOST_KEPT)
    this.errors = this.errors.filter((error) => error.test !== test)
    this.faults = this.faults.filter((fault) => fault.test !== test)
  }

  private hasRoom(used: number, most = MOST_KEPT): boolean {
    this.hasOverflowed ||= used >= most
    return used < most
  }
}
