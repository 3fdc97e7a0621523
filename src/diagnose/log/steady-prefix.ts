// Learns the line prefixes that no list knows. A line in which Terraform's own words start late
// suggests one, and the lines around it confirm or refute it.
import { afterWrapUp } from './echoes.js'
import { shapeOf, type Shape } from './prefix-shape.js'
import { stripPrefixes, type Line } from './prefix.js'
import { isLocation } from './text-diagnostic.js'

/** The only test that an ordinary line pays for. */
const TERRAFORMS_WORDS =
  /(?:│ )?Error: |╷|\{?"@level": ?"|Initializing the backend\.|: (?:(?:Creating|Modifying|Destroying|Reading|Opening|Refreshing state)\.\.\.|(?:Creation|Modifications|Destruction|Read) complete)/
const ADDRESS_AT_END =
  /(?<![\w.\]-])[A-Za-z][\w-]{0,200}(?:\.[\w-]{1,200}|\[[^\]]{1,300}\]){1,40}(?: \([^)]{1,60}\))?$/
/** A part of a box, of JSON, of a plan's diff, of a list or of a provider's debug log. */
const NO_PREFIX =
  /^\s{0,200}(?:$|[│{"]|[-+~#*]\s{0,200}$|[-+~] .{0,200} = )|[="'`(]$|\] {1,2}(?:provider|plugin)[.:]|^time=\S{1,40} level=/
const STACK_FRAME = /^\s{1,16}at \S/
/** How `concurrently` and the like label their commands. */
const ONLY_AN_INDEX = /^\[[\d./hms]{1,40}\] $/
/** Whoever reads a suite needs a test's errors by the time of its result. */
const TEST_RESULT = /^\s{0,64}--- (?:PASS|FAIL|SKIP)/

const LONGEST_PREFIX = 300
const LOOKAHEAD = 24
const MOST_SHAPES = 64

/** Where Terraform's text starts in a line. */
interface Start {
  at: number
  /** It is a bare "Error: ", which any program may print. */
  isDoubtful: boolean
}

export class SteadyPrefixes {
  /** The latest first. */
  private readonly shapes: Shape[] = []
  /** A line that suggests a prefix, and those after it. */
  private readonly held: Line[] = []
  private previous = ''

  constructor(
    private readonly emit: (line: Line) => void,
    /** Whether this writer's lines are at present another program's, or an error's own text. */
    private readonly isQuoting: (source: string) => boolean,
  ) {}

  push(line: Line): void {
    this.held.push(line)
    if (this.held.length === 1 || this.held.length > LOOKAHEAD) this.drain(LOOKAHEAD)
    else if (TEST_RESULT.test(line.text)) this.end()
  }

  end(): void {
    this.drain(0)
  }

  private drain(lookahead: number): void {
    for (let first = this.held[0]; first; first = this.held[0]) {
      let line = this.strip(first)
      const start = line === first ? startOf(line.text) : undefined
      if (start && !this.isQuoting(line.source)) {
        if (this.held.length <= lookahead) return
        this.learn(line, start)
        line = this.strip(first)
      }
      this.held.shift()
      this.previous = first.text
      this.emit(line)
    }
  }

  private strip(line: Line): Line {
    for (const shape of this.shapes) {
      const inner = behind(shape, line.text)
      if (!inner) continue
      const source = line.source + shape.source + inner.source
      return {
        text: inner.text,
        source,
        test: line.test ?? inner.test,
        note: line.note ?? inner.note,
      }
    }
    return line
  }

  private learn({ text, source }: Line, { at, isDoubtful }: Start): void {
    const following = this.held
      .slice(1)
      .flatMap((line) => (line.source === source ? line.text : []))
    const isPlain = isDoubtful && !ONLY_AN_INDEX.test(text.slice(0, at))
    if (isPlain && !mayBeLaidOut(at, [this.previous, ...following])) return
    const prefix = unknownPart(text, at)
    // The indent of a key in spread JSON is no part of the prefix: the closing brace has none.
    const shape = shapeOf(text.startsWith('"', at) ? prefix.trimEnd() : prefix, following)
    const inner = following.flatMap((line) => behind(shape, line)?.text ?? [])
    const isConfirmed = isPlain
      ? isLaidOutAsAnError(behind(shape, this.previous)?.text, inner)
      : inner.length > 0 || following.length === 0 || text.startsWith('{', at) || isDoubtful
    if (!isConfirmed) return
    this.shapes.unshift(shape)
    this.shapes.splice(MOST_SHAPES)
  }
}

function behind({ pattern }: Shape, text: string): Line | undefined {
  const found = pattern.exec(text)
  return found ? stripPrefixes(text.slice(found[0].length)) : undefined
}

function startOf(text: string): Start | undefined {
  const found = TERRAFORMS_WORDS.exec(text)
  if (!found || found.index <= 1) return undefined
  const isProgress = found[0].startsWith(':')
  const head = text.slice(0, found.index)
  if (isProgress ? !/[\s|>:]/.test(head) : found.index > LONGEST_PREFIX) return undefined
  const at = isProgress ? head.slice(0, 4 * LONGEST_PREFIX).search(ADDRESS_AT_END) : found.index
  if (at <= 0 || at > LONGEST_PREFIX) return undefined
  const prefix = text.slice(0, at)
  const isDoubtful = found[0] === 'Error: '
  if (NO_PREFIX.test(prefix) || (isDoubtful && /[\w.]$/.test(prefix))) return undefined
  return afterWrapUp(prefix) === undefined ? { at, isDoubtful } : undefined
}

/** The start of the prefix, up to where known ones take over: those may name a test or a unit. */
function unknownPart(text: string, at: number): string {
  const own = text.slice(at)
  for (const { index } of text.slice(0, at).matchAll(/(?<=\S\s{1,200})\S/g)) {
    const rest = stripPrefixes(text.slice(index))
    // A gutter alone is no gain, and without it the prefix would match more than it should.
    if (rest.text === own && rest.source !== '') return text.slice(0, index)
  }
  return text.slice(0, at)
}

/** A cheap first look, so that a log full of another program's errors is not slow to read. */
function mayBeLaidOut(width: number, lines: readonly string[]): boolean {
  const slack = 8
  return lines.some(({ length }) => length > 0 && length <= width + slack) || lines.some(mayLocate)
}

function mayLocate(line: string): boolean {
  return line.endsWith(':') && line.includes(' line ')
}

/** Terraform sets an error off with blank lines, and mostly says where it comes from. */
function isLaidOutAsAnError(before: string | undefined, after: readonly string[]): boolean {
  const nextError = after.findIndex((line) => /^\W{0,2}Error: |^╷/.test(line))
  const own = nextError < 0 ? after : after.slice(0, nextError)
  if (own.some(isLocation)) return true
  if (own.some((line) => STACK_FRAME.test(line))) return false
  const blank = own.findIndex((line) => line.trim() === '')
  // A summary that quotes a whole reply can be longer than the lines that are held.
  const isWhole = blank > 0 || own.length === 0 || own.length >= LOOKAHEAD
  return blank === 0 || (before?.trim() === '' && isWhole)
}
