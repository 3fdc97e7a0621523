// `terraform plan` prints either JSON events or a diff, and running `show` for the diff loads every
// provider's schema again. So a plan whose diff is needed runs without `-json`. This reader
// collects the diff, and turns the other lines into the events that `-json` would have given.
import { readBox, withoutColour } from './box.js'
import { eventOf, parseEvent, textEvent, type Reader, type UiEvent } from './events.js'

// These patterns match at column 0. Values in a diff are indented, so no value can fake a match.
const PROGRESS = /^[\w-]+\.[^\s.]\S*(?:.*\]\S*)?(?: \(deposed object \w+\))?: [A-Z]/
const NOTICE =
  /^(?:(?:Acquiring|Releasing) state lock\.|Interrupt received\.|Please wait for \w+ to exit|Gracefully shutting down|Stopping operation)/
const UNCOLOURED = /^(?:│ )?(?:Error|Warning): /
/** How a diagnostic starts if its provider set no severity. Terraform draws no box for it. */
const UNBOXED = '\x1b[0m\x1b[0m\x1b[1m'
const NO_CHANGES = /^No changes\./
const TOTALS = /^Plan: (?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/
const OUTPUTS = 'Changes to Outputs:'
const OUTPUT = /^ {2}([-+~]) (\S+) += /
const OUTPUT_ACTIONS: Record<string, string> = { '+': 'create', '~': 'update', '-': 'delete' }
const [ESCAPE, RESET] = ['\x1b', '\x1b[0m']

type Stream = Parameters<Reader['read']>[1]

export class PrintedPlan implements Reader {
  /** The counts in the diff's `Plan:` line. */
  totals = { add: 0, change: 0, remove: 0 }
  private readonly lines: string[] = []
  private readonly boxes: Partial<Record<Stream, string[]>> = {}
  /** An unfinished progress line. One spans several lines if the object's ID has a line break. */
  private progress: string | undefined
  private isColoured = false
  private hasUncoloured = false
  private hasOddBox = false

  /** As `show -no-color` prints it. Undefined if there was none. */
  get diff(): string | undefined {
    return this.lines.join('\n').trim() || undefined
  }

  /** Whether an error or a warning could not be read, as behind a wrapper that adds `-no-color`. */
  get isIllegible(): boolean {
    return this.hasOddBox || this.lacksColour
  }

  private get lacksColour(): boolean {
    return this.hasUncoloured && !this.isColoured
  }

  read(line: string, stream: Stream): UiEvent[] {
    const text = withoutColour(line)
    if (line.startsWith(ESCAPE) && /^[╷│╵]/.test(text)) return this.readBoxLine(line, text, stream)
    this.hasUncoloured ||= UNCOLOURED.test(text)
    if (stream === 'stderr') return [textEvent(text, stream)]
    this.isColoured ||= text !== line
    // Nothing says where such a warning ends, and it may quote a secret that is not known yet.
    if (this.lacksColour && !text.startsWith('{"@')) return []
    if (this.progress !== undefined || PROGRESS.test(text)) return this.readProgress(line)
    if (NOTICE.test(text)) return [textEvent(text)]
    this.hasOddBox ||= line.startsWith(UNBOXED) && /^\S/.test(text) && !endsPlan(text)
    // Unindented lines before the diff, which starts with a blank line, come from a wrapper.
    if (this.lines.length === 0 && /^\S/.test(text)) return [parseEvent(text)]
    this.lines.push(text)
    return this.readTotals(text)
  }

  end(): UiEvent[] {
    const start = this.lines.indexOf(OUTPUTS)
    if (start < 0) return []
    const outputs = this.lines.slice(start).flatMap((line) => {
      const [, mark = '', name] = OUTPUT.exec(line) ?? []
      return name ? [[name, { sensitive: false, action: OUTPUT_ACTIONS[mark] }] as const] : []
    })
    return [eventOf('outputs', OUTPUTS, { outputs: Object.fromEntries(outputs) })]
  }

  /** A box whose start or end is missing may hold half a secret, so it is dropped. */
  private readBoxLine(line: string, text: string, stream: Stream): UiEvent[] {
    this.isColoured = true
    const box = this.boxes[stream]
    if (text.startsWith('│')) {
      box?.push(line)
      return []
    }
    this.boxes[stream] = text.startsWith('╷') ? [] : undefined
    if (!box || this.boxes[stream]) return []
    const event = readBox(box)
    if (event?.type === 'diagnostic') return [event]
    this.hasOddBox = true
    return []
  }

  private readProgress(line: string): UiEvent[] {
    const whole = this.progress === undefined ? line : `${this.progress}\n${line}`
    this.progress = whole.startsWith(ESCAPE) && !whole.endsWith(RESET) ? whole : undefined
    return this.progress === undefined ? [eventOf('refresh_start', withoutColour(whole))] : []
  }

  private readTotals(text: string): UiEvent[] {
    if (!endsPlan(text)) return []
    const [line, add = 0, change = 0, remove = 0] = TOTALS.exec(text) ?? []
    if (line) this.totals = { add: Number(add), change: Number(change), remove: Number(remove) }
    return [eventOf('change_summary', text, { changes: { ...this.totals, operation: 'plan' } })]
  }
}

/** Terraform has saved the plan by the time that it prints one of these lines. */
function endsPlan(text: string): boolean {
  return TOTALS.test(text) || text === OUTPUTS || NO_CHANGES.test(text)
}
