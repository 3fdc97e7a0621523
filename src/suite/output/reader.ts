import { z } from 'zod'
import { RecentMap } from '../../diagnose/log/bounded.js'
import { LINE_LIMIT } from '../../diagnose/log/lines.js'
import type { Classifier } from '../../diagnose/types.js'
import { tryParseJson } from '../../support/json.js'
import { unexplained, type TestFailure } from '../test-failure.js'
import { MOST_KEPT, SectionReader, TOO_MANY, type Section } from './section.js'

/** What the output of one run of a suite says went wrong. */
export interface Reading {
  /** One for each Go package, since two may have tests of one name. */
  sections: Omit<Section, 'expected'>[]
  expected: TestFailure[]
  /** Of the reading itself. */
  faults: TestFailure[]
}

interface Stream {
  reader: SectionReader
  /** `go test -json` gives a long line in several events. */
  partial: string
}

const MOST_OPEN_PACKAGES = 256

const goEvent = z.object({
  Action: z.string(),
  Output: z.string().default(''),
  Package: z.string().default(''),
  Test: z.string().optional(),
})

/**
 * Reads a suite's output a line at a time, in bounded memory. Go prints one package after another,
 * except with `-json`, which names each line's package.
 */
export class SuiteReader {
  private readonly reading: Reading = { sections: [], expected: [], faults: [] }
  private readonly streams = new RecentMap<Stream>(MOST_OPEN_PACKAGES, (one) => this.close(one))
  private kept = 0

  constructor(private readonly classify: Classifier) {}

  push(raw: string): void {
    const mayBeEvent = raw.startsWith('{"') && raw.includes('"Action"')
    const event = mayBeEvent ? goEvent.safeParse(tryParseJson(raw)).data : undefined
    if (event?.Output === '') return
    const name = event?.Package ?? ''
    const stream = this.streamOf(name)
    if (!event) stream.reader.push(raw)
    else {
      const lines = (stream.partial + event.Output).split('\n')
      stream.partial = lines.pop()?.slice(0, LINE_LIMIT) ?? ''
      for (const line of lines) stream.reader.push(line, event.Test)
    }
    if (!stream.reader.isOver) return
    this.streams.delete(name)
    this.close(stream)
  }

  end(): Reading {
    for (const stream of this.streams.values()) this.close(stream)
    this.streams.clear()
    if (this.kept > MOST_KEPT) this.reading.faults.push(unexplained(TOO_MANY))
    return this.reading
  }

  private streamOf(name: string): Stream {
    const known = this.streams.get(name)
    if (known) return known
    const stream = { reader: new SectionReader(this.classify), partial: '' }
    this.streams.set(name, stream)
    return stream
  }

  private close({ reader, partial }: Stream): void {
    if (partial) reader.push(partial)
    const { reading } = this
    const { expected, ...section } = reader.end()
    reading.expected = [...reading.expected, ...expected].slice(-MOST_KEPT)
    const { errors, faults, failedTests, failedInstances, failedAsAWhole } = section
    const failed = failedTests.size + failedInstances.size + Number(failedAsAWhole)
    const size = Math.max(errors.length + faults.length, failed)
    if (size > 0 && this.kept <= MOST_KEPT) reading.sections.push(section)
    this.kept += size
  }
}
