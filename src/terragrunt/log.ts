// Reads Terragrunt's JSON log, in which each unit's output comes in pieces.
import path from 'node:path'
import { z } from 'zod'
import { tryParseJson } from '../support/json.js'
import type { TerragruntFacts } from './facts.js'

const entry = z.object({
  level: z.string(),
  msg: z.string().default(''),
  'working-dir': z.string().optional(),
  'tf-command-args': z.array(z.string()).optional(),
})

const START = '{"time":'
const DETAIL = '"level":"debug"'
const REMOVED = /unit was removed in /
const CRASH_LINES = 3
/** Terragrunt's closing list of errors, which repeats what the units have printed. */
const ROUND_UP = /^(Run failed: )?(\d+ errors|error) occurred:/

export class TerragruntLog {
  /** The last error that belongs to no unit. */
  error: string | undefined
  /** The first lines of a panic in Terragrunt. */
  readonly crash: string[] = []
  readonly warnings = new Set<string>()
  private readonly partial = new Map<string, string>()

  constructor(
    private readonly facts: Pick<TerragruntFacts, 'nameOf' | 'learn'>,
    private readonly showsDetail = false,
  ) {}

  /** Takes one line of the log. Returns the complete lines to show, each prefixed with its unit. */
  read(line: string): string[] {
    const start = line.indexOf(START)
    const { data } = entry.safeParse(start >= 0 && tryParseJson(line.slice(start)))
    const isCrash = this.crash.length > 0 || line.startsWith('panic: ')
    if (!data && isCrash && this.crash.length < CRASH_LINES) this.crash.push(line)
    // A hook writes straight to the same stream.
    if (!data) return line.trim() === '' || line.includes(DETAIL) ? [] : [line]
    const before = start > 0 ? [line.slice(0, start)] : []
    const { level, msg, 'working-dir': directory } = data
    if (level === 'warn' && REMOVED.test(msg)) this.warnings.add(msg)
    const unit = directory === undefined ? undefined : this.facts.nameOf(directory)
    // Terraform's output could imitate Terragrunt's lines, so nothing is learnt from it.
    if (!data['tf-command-args'] && !level.startsWith('std')) this.facts.learn(msg, unit)
    if (level === 'debug' && !this.showsDetail && !data['tf-command-args']) return before
    if (unit === undefined) return [...before, ...this.readOwn(level, msg)]
    const lines = data['tf-command-args'] ? this.join(unit, msg) : msg.trimEnd().split('\n')
    return [...before, ...lines.map((text) => prefixed(unit, text))]
  }

  /** Why the configuration of a unit could not be read, from the list of all errors at the end. */
  causeOf(unit: string): string {
    const [, ...items] = (this.error ?? '').split(/^\* /m)
    const file = path.posix.join('/', unit, 'terragrunt.hcl')
    const index = items.findIndex((item) => item.includes(file))
    // This error only follows from the one before it: a dependency had no outputs.
    const isEffect = items[index]?.includes('no variable named "dependency"') && index > 0
    return items[isEffect ? index - 1 : index] ?? this.error ?? ''
  }

  end(): string[] {
    return [...this.partial].flatMap(([unit, text]) => (text ? prefixed(unit, text) : []))
  }

  private readOwn(level: string, message: string): string[] {
    if (level === 'error') this.error = message
    return ROUND_UP.test(message) ? [] : [message.trimEnd()]
  }

  /** Holds back an unfinished line, because a secret that is split in two would not be redacted. */
  private join(unit: string, piece: string): string[] {
    const lines = ((this.partial.get(unit) ?? '') + piece).split('\n')
    this.partial.set(unit, lines.pop() ?? '')
    return lines
  }
}

function prefixed(unit: string, text: string): string {
  return unit === '.' ? text : `[${unit}] ${text}`.trimEnd()
}
