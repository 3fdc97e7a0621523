import { z } from 'zod'
import { detach, RecentMap } from '../../diagnose/log/bounded.js'
import type { Classifier } from '../../diagnose/types.js'
import { tryParseJson } from '../../support/json.js'
import { unexplained, type TestFailure } from '../test-failure.js'
import { frameOf, type SummaryEntry, type Frame } from './gotestsum.js'
import { MOST_KEPT, MOST_NAMES, SectionReader, TOO_MANY, type OutputSection } from './section.js'

/** What the output of one run of a suite says went wrong. */
export interface SuiteReading {
  /** One for each Go package, since two may have tests of one name. */
  sections: Omit<OutputSection, 'expected'>[]
  expected: TestFailure[]
  /** Failures that belong to no section, such as too many errors to keep track of. */
  faults: TestFailure[]
  /** Each Go package's result, by the last part of its import path. On a clash, `failed` wins. */
  packages: Map<string, 'passed' | 'failed'>
  /** gotestsum has listed every test that failed. */
  hasSummary: boolean
}

/** Whether rerunning only the failed tests would cover everything that failed or did not run. */
export function namesEveryFailure({ sections }: SuiteReading): boolean {
  return !sections.some(({ failedAsAWhole, isCutShort }) => failedAsAWhole || isCutShort)
}

const MOST_OPEN_PACKAGES = 256
/** The stream of the lines that name no package. */
const PLAIN = ''

const goEvent = z.object({
  Action: z.string(),
  Output: z.string().default(''),
  Package: z.string().default(''),
  Test: z.string().optional(),
})

/**
 * Reads a suite's output a line at a time, in bounded memory. Go prints one package after another,
 * except with `-json`, which names each line's package. gotestsum's summary is read as well as what
 * came before it: some formats print nothing else, and others repeat it.
 */
export class SuiteReader {
  /** The test that has made a shimmed call, by the call's `id`. */
  readonly callers = new Map<string, string>()
  private readonly reading: SuiteReading = {
    ...{ sections: [], expected: [], faults: [] },
    ...{ packages: new Map(), hasSummary: false },
  }
  private readonly streams = new RecentMap<SectionReader>(MOST_OPEN_PACKAGES, (one) =>
    this.close(one),
  )
  private kept = 0
  /** The package that gotestsum's summary is now listing. It lists one package after another. */
  private summary?: { package: string; reader: SectionReader }
  /** Output that is read only to match calls to their tests. */
  private aside?: { test: string; reader: SectionReader }
  /** A failed test whose output was skipped, because gotestsum's summary should repeat it. */
  private awaited?: string

  constructor(private readonly classify: Classifier) {}

  push(raw: string): void {
    const frame = frameOf(raw)
    if (frame) this.heed(frame)
    else if (this.aside) this.aside.reader.push(raw, this.aside.test)
    else if (this.summary) this.summary.reader.push(raw)
    else this.pushOfGo(raw)
  }

  private pushOfGo(raw: string): void {
    const mayBeEvent = raw.startsWith('{"') && raw.includes('"Action"')
    const event = mayBeEvent ? goEvent.safeParse(tryParseJson(raw)).data : undefined
    if (event?.Output === '') return
    const name = event?.Package ?? PLAIN
    let reader = this.streams.get(name)
    if (!reader) this.streams.set(name, (reader = this.newReader()))
    if (event) reader.pushOutput(event.Output, event.Test)
    else reader.push(raw)
    if (!reader.isOver) return
    this.streams.delete(name)
    this.close(reader)
  }

  end(): SuiteReading {
    for (const stream of this.streams.values()) this.close(stream)
    this.streams.clear()
    this.closeSummary()
    if (this.awaited !== undefined) {
      const message = `${this.awaited} failed, and gotestsum's summary does not say why.`
      this.reading.faults.push(unexplained(message, this.awaited))
    }
    if (this.kept > MOST_KEPT) this.reading.faults.push(unexplained(TOO_MANY))
    return this.reading
  }

  private heed(frame: Frame): void {
    this.aside = undefined
    switch (frame.kind) {
      case 'failed':
        this.enter(frame)
        break
      case 'aside':
        this.aside = { test: detach(frame.test), reader: this.newReader() }
        if (frame.hasFailed) this.awaited ??= this.aside.test
        break
      case 'errors':
        this.closeSummary()
        this.reading.faults.push(unexplained('gotestsum reports errors of go test itself.'))
        break
      case 'done':
        this.reading.hasSummary ||= !frame.hasFailures
        this.closeSummary()
        break
      case 'aside-ended':
    }
  }

  private enter(entry: SummaryEntry): void {
    const plain = this.streams.get(PLAIN)
    if (plain) {
      plain.excuseUnlisted()
      this.streams.delete(PLAIN)
      this.close(plain)
    }
    if (this.summary?.package !== entry.package) {
      this.closeSummary()
      this.explainPackage(entry.package)
      this.summary = { package: detach(entry.package), reader: this.newReader() }
    }
    this.summary.reader.enter(entry)
    this.reading.hasSummary = true
    this.awaited = undefined
  }

  /** Clears `failedAsAWhole` for a package in the summary: `standard-quiet` named no tests. */
  private explainPackage(relative: string): void {
    const [section] = this.reading.sections
      .filter(({ name, failedAsAWhole }) => failedAsAWhole && name !== undefined)
      .filter(({ name }) => relative === '.' || `/${name ?? ''}`.endsWith(`/${relative}`))
      .sort((a, b) => (a.name?.length ?? 0) - (b.name?.length ?? 0))
    if (section) section.failedAsAWhole = false
  }

  private newReader(): SectionReader {
    return new SectionReader(this.classify, this.callers)
  }

  private closeSummary(): void {
    if (!this.summary) return
    this.summary.reader.excuseUnlisted()
    this.close(this.summary.reader)
    this.summary = undefined
  }

  private close(reader: SectionReader): void {
    const { reading } = this
    const { expected, ...section } = reader.end()
    reading.expected = [...reading.expected, ...expected].slice(-MOST_KEPT)
    const { name, errors, faults, timeouts, failedTests, failedInstances, failedAsAWhole } = section
    if (name !== undefined) this.notePackage(name, reader.packageFailed)
    const failed = failedTests.size + failedInstances.size + Number(failedAsAWhole)
    const size = Math.max(errors.length + faults.length + timeouts.length, failed)
    if (size > 0 && this.kept <= MOST_KEPT) reading.sections.push(section)
    this.kept += size
  }

  private notePackage(importPath: string, hasFailed: boolean): void {
    const { packages } = this.reading
    const name = importPath.slice(importPath.lastIndexOf('/') + 1)
    if (hasFailed) packages.set(name, 'failed')
    else if (!packages.has(name) && packages.size < MOST_NAMES) packages.set(name, 'passed')
  }
}
