// A history of any length is read in bounded memory, in two passes. The first keeps only the latest
// runs of each label. The second searches all runs for when their failures were first seen.
import { RecentMap } from '../../diagnose/log/bounded.js'
import type { Trends } from '../../record/record.js'
import { UserError } from '../../support/errors.js'
import { FirstSeenIndex, type Run } from './first-seen.js'
import { trendsOf, WINDOW } from './trends.js'

interface Entry {
  run: Run
  time: number
  /** Where the first copy of the run was read, which orders runs of the same time. */
  position: number
  bytes: number
}

/** About how much memory each takes, apart from its text. A flake's includes its rendering. */
const BYTES = { run: 400, failure: 200, flake: 1500 }
const POSITIONS_KEPT = 20_000

const byAge = (a: Entry, b: Entry) => a.time - b.time || a.position - b.position

export class LatestRuns {
  private readonly windows = new Map<string, Entry[]>()
  private readonly positions = new RecentMap<number>(POSITIONS_KEPT)
  private count = 0
  private bytes = 0
  private hasDropped = false

  /** Past `megabytes`, runs are no longer kept, and `trends` rejects. */
  constructor(private readonly megabytes: number) {}

  add(line: Run): void {
    if (this.isFull()) return
    const run = slim(line)
    const window = this.windows.get(run.label) ?? []
    const copy = window.find((entry) => entry.run.id === run.id)
    const position = copy?.position ?? this.positionOf(run.id)
    const entry = { run, time: Date.parse(run.startedAt), position, bytes: bytesOf(run) }
    const entries = window.filter((other) => other !== copy).concat(entry)
    const dropped = entries.sort(byAge).length > WINDOW ? entries.shift() : undefined
    this.windows.set(run.label, entries)
    this.bytes += entry.bytes - (copy?.bytes ?? 0) - (dropped?.bytes ?? 0)
    this.hasDropped ||= dropped !== undefined
  }

  /** `reread` goes through the same runs again. It is called only if that could tell more. */
  async trends(reread: (visit: (run: Run) => void) => Promise<unknown>): Promise<Trends> {
    for (const window of this.windows.values()) {
      const failures = window.flatMap(({ run }) => run.failures)
      const names = failures.map((one) => one.fingerprint + (one.test ?? ''))
      this.bytes += new Set(names).size * BYTES.flake
    }
    if (this.isFull()) {
      throw new UserError(
        `The last ${WINDOW} runs of each label, and their failures, would take more than ` +
          `${this.megabytes} MB of memory. Split the history by label.`,
      )
    }
    const entries = [...this.windows.values()].flat().sort(byAge)
    const runs = entries.map(({ run }) => run)
    const observations = new FirstSeenIndex(runs)
    if (this.hasDropped && observations.keys.size > 0) await reread((run) => observations.note(run))
    return trendsOf(runs, observations)
  }

  private isFull(): boolean {
    return this.bytes > this.megabytes * 1e6
  }

  private positionOf(id: string): number {
    // An ID may be of any length.
    const key = id.slice(0, 100)
    const position = this.positions.get(key) ?? this.count++
    this.positions.set(key, position)
    return position
  }
}

function slim({ id, startedAt, label, outcome, seconds, commit, runUrl, failures }: Run): Run {
  return { id, startedAt, label, outcome, seconds, commit, runUrl, failures }
}

function bytesOf(run: Run): number {
  return BYTES.run + run.failures.length * BYTES.failure + JSON.stringify(run).length
}
