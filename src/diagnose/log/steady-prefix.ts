// Learns line prefixes that `prefix.ts` does not list. A line in which Terraform's text starts late
// suggests a prefix, and the lines around it confirm or refute that.
import { CommonPrefix } from './common-prefix.js'
import { startOf, type Start } from './own-text.js'
import { shapeOf, type Shape } from './prefix-shape.js'
import { stripPrefixes, type Line } from './prefix.js'
import { isLocation } from './text-diagnostic.js'

/** A part of a box, of JSON, of a plan's diff, of a list or of a `key=value` line. */
const NO_PREFIX =
  /^.$|^\s{0,200}(?:[│{"]|[-+~#*]\s{0,200}$|[-+~] .{0,200} = )|=$|^time=\S{1,40} level=/
const STACK_FRAME = /^\s{1,16}at \S/
/** How `concurrently` and the like label their commands. */
const ONLY_AN_INDEX = /^\[[\d./hms]{1,40}\] $/
/** Lookahead ends at a test's result, since the suite's reader needs the test's errors by then. */
const TEST_RESULT = /^\s{0,64}--- (?:PASS|FAIL|SKIP)/

const LOOKAHEAD = 24
const MOST_SHAPES = 64

export class SteadyPrefixes {
  /** The latest first. */
  private readonly shapes: Shape[] = []
  /** A line that suggests a prefix, and those after it. */
  private readonly held: Line[] = []
  private readonly common = new CommonPrefix()
  /** What every line starts with. Other prefixes may be behind it. */
  private outermost?: Shape
  private previous = ''

  constructor(
    private readonly emit: (line: Line) => void,
    /** Whether a writer is now quoting another program, or is inside a provisioner's error. */
    private readonly isQuoting: (source: string) => boolean,
  ) {}

  push(line: Line): void {
    this.held.push(this.outermost ? (without(this.outermost, line) ?? line) : line)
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
      if (start?.at === 0) this.common.ruleOut()
      else if (start && this.mayHavePrefix(line, start)) {
        if (this.held.length <= lookahead) return
        if (this.takeCommonPrefix(line, start)) continue
        this.learn(line, start)
        line = this.strip(first)
      }
      this.held.shift()
      this.previous = first.text
      this.common.see(first.text)
      this.emit(line)
    }
  }

  private strip(line: Line): Line {
    for (const shape of this.shapes) {
      const inner = without(shape, line)
      if (inner) return inner
    }
    return line
  }

  private mayHavePrefix({ text, source }: Line, { at }: Start): boolean {
    return !this.isQuoting(source) && (this.common.isPossible || !NO_PREFIX.test(text.slice(0, at)))
  }

  private takeCommonPrefix({ text }: Line, { at }: Start): boolean {
    const following = this.held.slice(1).map((line) => line.text)
    const shape = this.common.find(text, at, following)
    if (!shape) return false
    this.outermost = shape
    this.previous = behind(shape, this.previous)?.text ?? ''
    this.held.forEach((line, index) => (this.held[index] = without(shape, line) ?? line))
    return true
  }

  private learn({ text, source }: Line, start: Start): void {
    const ofWriter = this.held.slice(1).filter((line) => line.source === source)
    const following = ofWriter.map((line) => line.text)
    const shape = this.confirm(text, start, following)
    if (!shape) return
    this.shapes.unshift(shape)
    this.shapes.splice(MOST_SHAPES)
  }

  /** The shape of a prefix that only some lines have, if the rest looks like Terraform's text. */
  private confirm(text: string, { at, isDoubtful }: Start, following: string[]): Shape | undefined {
    if (NO_PREFIX.test(text.slice(0, at))) return undefined
    const isPlain = isDoubtful && !ONLY_AN_INDEX.test(text.slice(0, at))
    if (isPlain && !mayBeLaidOut(at, [this.previous, ...following])) return undefined
    const prefix = unknownPart(text, at)
    // The indent of a key in spread JSON is no part of the prefix: the closing brace has none.
    const shape = shapeOf(text.startsWith('"', at) ? prefix.trimEnd() : prefix, following)
    const inner = following.flatMap((line) => behind(shape, line)?.text ?? [])
    const isConfirmed = isPlain
      ? isLaidOutAsAnError(behind(shape, this.previous)?.text, inner)
      : inner.length > 0 || following.length === 0 || text.startsWith('{', at) || isDoubtful
    return isConfirmed ? shape : undefined
  }
}

function without(shape: Shape, line: Line): Line | undefined {
  const inner = behind(shape, line.text)
  if (!inner) return undefined
  const source = line.source + shape.source + inner.source
  return { text: inner.text, source, test: line.test ?? inner.test, note: line.note ?? inner.note }
}

function behind({ pattern }: Shape, text: string): Line | undefined {
  const found = pattern.exec(text)
  return found ? stripPrefixes(text.slice(found[0].length)) : undefined
}

/** The prefix up to where known prefixes begin, since those may name a test or a unit. */
function unknownPart(text: string, at: number): string {
  const own = text.slice(at)
  for (const { index } of text.slice(0, at).matchAll(/(?<=\S\s{1,200})\S/g)) {
    const rest = stripPrefixes(text.slice(index))
    // Split only before a prefix that names a writer, or the shorter shape would match too much.
    if (rest.text === own && rest.source !== '') return text.slice(0, index)
  }
  return text.slice(0, at)
}

/** A cheap first test, so that a log full of another program's errors is not slow to read. */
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
