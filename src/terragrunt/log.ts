// Reads Terragrunt's JSON log, in which each unit's output comes in pieces.
import path from 'node:path'
import { z } from 'zod'
import { MOCK_WARNING } from '../suite/warnings.js'
import { tryParseJson } from '../support/json.js'
import { cached } from '../support/lazy.js'

const entry = z.object({
  level: z.string(),
  msg: z.string().default(''),
  'working-dir': z.string().optional(),
  'tf-command-args': z.array(z.string()).optional(),
})

const START = '{"time":'
const UNREAD = /^Failed to read outputs from (.+?) referenced in .+ fallback to mock outputs/s
const QUEUED = /^\W*Unit (.+)$/gm
const REMOVED = /unit was removed in /
const CRASH_LINES = 3
/** It repeats what each unit has said. */
const ROUND_UP = /^(Run failed: )?(\d+ errors|error) occurred:/

export class TerragruntLog {
  /** By unit, the dependencies that Terragrunt says it has mocked. */
  readonly mocked = new Map<string, Set<string>>()
  /** The last error that was of no unit. */
  error: string | undefined
  /** The start of its own panic. */
  readonly crash: string[] = []
  readonly warnings = new Set<string>()
  private readonly partial = new Map<string, string>()

  constructor(
    /** Turns a directory, as the log has it, into a unit's name. */
    private readonly nameOf: (directory: string) => string,
    private readonly onQueued: (unit: string) => void,
  ) {}

  /** The whole lines that one line of the log completes, each behind its unit's name. */
  read(line: string): string[] {
    const start = line.indexOf(START)
    const { data } = entry.safeParse(start >= 0 && tryParseJson(line.slice(start)))
    const isCrash = this.crash.length > 0 || line.startsWith('panic: ')
    if (!data && isCrash && this.crash.length < CRASH_LINES) this.crash.push(line)
    // A hook writes straight to the same stream.
    if (!data) return line.trim() === '' ? [] : [line]
    const before = start > 0 ? [line.slice(0, start)] : []
    const { level, msg, 'working-dir': directory } = data
    if (level === 'warn' && REMOVED.test(msg)) this.warnings.add(msg)
    if (directory === undefined) return [...before, ...this.readOwn(level, msg)]
    const unit = this.nameOf(directory)
    const [, config] = MOCK_WARNING.exec(msg) ?? UNREAD.exec(msg) ?? []
    if (config !== undefined && level === 'warn') {
      cached(this.mocked, unit, () => new Set()).add(this.nameOf(path.dirname(config)))
    }
    const lines = data['tf-command-args'] ? this.join(unit, msg) : msg.trimEnd().split('\n')
    return [...before, ...lines.map((text) => prefixed(unit, text))]
  }

  /** Why the configuration of a unit could not be read, from the list of all errors at the end. */
  causeOf(unit: string): string {
    const [, ...items] = (this.error ?? '').split(/^\* /m)
    const file = path.posix.join('/', unit, 'terragrunt.hcl')
    const index = items.findIndex((item) => item.includes(file))
    // That is only what follows from a dependency that has given nothing.
    const isEffect = items[index]?.includes('no variable named "dependency"') && index > 0
    return items[isEffect ? index - 1 : index] ?? this.error ?? ''
  }

  end(): string[] {
    return [...this.partial].flatMap(([unit, text]) => (text ? prefixed(unit, text) : []))
  }

  private readOwn(level: string, message: string): string[] {
    if (level === 'error') this.error = message
    if (level === 'info')
      for (const [, unit = ''] of message.matchAll(QUEUED)) this.onQueued(this.nameOf(unit))
    return ROUND_UP.test(message) ? [] : [message.trimEnd()]
  }

  /** A secret that is cut in two would not be recognised. */
  private join(unit: string, piece: string): string[] {
    const lines = ((this.partial.get(unit) ?? '') + piece).split('\n')
    this.partial.set(unit, lines.pop() ?? '')
    return lines
  }
}

function prefixed(unit: string, text: string): string {
  return unit === '.' ? text : `[${unit}] ${text}`.trimEnd()
}
