// The lines that gotestsum puts around the output of Go's tests.
import { withoutColour } from '../../diagnose/log/prefix.js'

/** A heading of its closing summary. The output of that test follows. */
export interface SummaryEntry {
  /** Relative to the module, whose own package is `.`. */
  package: string
  /** Undefined for a package that failed as a whole. */
  test: string | undefined
  isFinished: boolean
}

export type Frame =
  | ({ kind: 'failed' } & SummaryEntry)
  /** Starts a test's output that is skipped: the summary repeats it, or the test did not fail. */
  | { kind: 'aside'; test: string; hasFailed: boolean }
  | { kind: 'aside-ended' | 'errors' }
  | { kind: 'done'; hasFailures: boolean }

const ENTRY = /^=== (FAIL|SKIP): (\S+) (\S*)(?: \(re-run \d+\))? \((unknown|-?[\d.]+s)\)$/
/** A test's heading in gotestsum's `github-actions` format, which `testname` uses in a workflow. */
const GROUP =
  /^::group::(PASS|FAIL|SKIP) (?:\S*?\.)??((?:Test|Example|Fuzz)\S*)(?: \(re-run \d+\))? \(-?[\d.]+s\)$/
const DONE = /^(?:DONE(?: \d+ runs,)?)? \d+ tests(?:, \d+ \w+){0,3} in [\d.]+s$/
const LONGEST = 2000

export function frameOf(raw: string): Frame | undefined {
  if (raw.length > LONGEST) return undefined
  const line = withoutColour(raw)
  const [, result, name = '', test = '', time = ''] = ENTRY.exec(line) ?? []
  if (result === 'SKIP') return { kind: 'aside', test, hasFailed: false }
  const isFinished = /^\d/.test(time)
  if (result) return { kind: 'failed', package: name, test: test || undefined, isFinished }
  const [, outcome, grouped] = GROUP.exec(line) ?? []
  if (grouped) return { kind: 'aside', test: grouped, hasFailed: outcome === 'FAIL' }
  if (line === '::endgroup::') return { kind: 'aside-ended' }
  if (line === '=== Errors') return { kind: 'errors' }
  return DONE.test(line) ? { kind: 'done', hasFailures: line.includes(' failure') } : undefined
}
