import { stripVTControlCharacters } from 'node:util'
import { chunk } from 'es-toolkit/array'
import { escapingsIn, isPackedDigit, linesWith, LONGEST_DECODED } from './decodings.js'
import { matchesOf, unescaped, unpacked } from './decodings.js'
import type { Escaping, Line, Opening, Span } from './decodings.js'
import { scalarsOf, tryParseJson } from './json.js'
import { cached } from './lazy.js'
import { HEAD, LongForms } from './long-forms.js'
import { SortedTexts } from './sorted-texts.js'
import { oneLine } from './text.js'

export const REDACTED = '***'

/** Shorter secrets are not hidden: they match everywhere, and the gaps would reveal them. */
const SHORTEST = 3
/** From this length a secret is hidden even in the middle of a word. */
export const DISTINCTIVE = 8
/** A shorter secret that mixes letters and digits is also unlikely to be part of a word. */
const MIXED = /^(?=.*\d)(?=.*[a-z]).{6}/i
/** How many layers of escapes are undone: an error may quote a URL, or a quoted string. */
const LAYERS = 2

/** How much of a text is searched at a time. */
const SLICE = 1 << 16
/** How much is read on both sides of a slice, to find a secret that crosses its edge. */
const MARGIN = 1024
/** The most characters that nested encodings use for each character of a secret, on average. */
const WIDEST_SPELLING = 32
/** How many lines are decoded together. For short lines, the calls cost more than the decoding. */
const LINES_AT_ONCE = 32
const FILTER_BITS = 18
// Cached, because it is called for each character, and globals are slow in a `vm` context.
const { imul } = Math

/** Credentials that can be told by their shape. The first group is kept. */
const SHAPES = [
  /\b(Bearer )(?=[\w~+/.=-]{0,64}\d)[\w~+/.=-]{16}[\w~+/.=-]*/g,
  /(:\/\/[^\s/:@]{1,200}:)[^\s/@]{1,500}(?=@)/g,
  /([?&](?:X-Amz-Signature|X-Amz-Security-Token|sig|access_token)=)[^\s&"]+/gi,
]

/** Finds the parts of a text that are public, even if a secret matches them. */
export type Sparing = (text: string) => Span[]

/** Whether a text is unlikely to turn up by chance, even inside a word. */
export function isDistinctive(text: string): boolean {
  return text.length >= DISTINCTIVE || MIXED.test(text)
}

/**
 * Hides known secrets in text, in time that does not grow with how many are known. It decodes the
 * text instead of encoding the secrets, whose spellings are too many to keep.
 */
export class Redactor {
  private readonly known = new Set<string>()
  /** The short forms and the heads of long ones, by the low bytes of their first three characters. */
  private readonly byOpening = new Map<number, SortedTexts>()
  private readonly longForms = new LongForms(formsOf)
  /** A hash filter that rules out most positions, several times faster than `byOpening`. */
  private readonly filter = new Uint8Array(1 << FILTER_BITS)
  /** By the low bytes of two characters: whether any form has them side by side. */
  private readonly pairs = new Uint8Array(1 << 16)
  private longest = 0

  constructor(
    secrets: Iterable<string> = [],
    /** For text that has lost its spaces, where even a short secret is inside a word. */
    private readonly looksInWords = false,
  ) {
    for (const secret of secrets) this.add(secret)
  }

  /** Returns whether the secret is new. */
  add(secret: string): boolean {
    if (this.known.has(secret)) return false
    this.known.add(secret)
    for (const form of formsOf(secret)) {
      const bytes = lowBytes(form)
      const opening = shiftIn(shiftIn(shiftIn(0, bytes[0]), bytes[1]), bytes[2])
      const sought = form.length < HEAD ? form : this.longForms.add(form, secret)
      cached(this.byOpening, opening, () => new SortedTexts()).add(sought)
      this.filter[slotOf(opening)] = 1
      markPairs(this.pairs, bytes)
      this.longest = Math.max(this.longest, form.length)
    }
    return true
  }

  get size(): number {
    return this.known.size
  }

  list(): string[] {
    return [...this.known]
  }

  /** Redacts a text. A match that lies within a `spared` span is left alone. */
  redact(text: string, spared?: Sparing): string {
    let shown = ''
    for (const { redacted } of this.slices(text, spared)) shown += redacted
    return shown
  }

  finds(text: string, spared?: Sparing): boolean {
    return this.redact(text, spared) !== text
  }

  /** Where the known secrets stand in a text, however they are encoded. */
  spansIn(text: string): Span[] {
    return this.findBetween(text, 0, text.length)
  }

  /** The redacted text, a slice at a time. Stopping after any slice reveals no part of a secret. */
  *slices(text: string, spared?: Sparing): Generator<{ redacted: string; end: number }> {
    const shaped = SHAPES.flatMap((shape) =>
      matchesOf(shape, text).map(({ 0: all, 1: kept = '', index }): Span => [
        index + kept.length,
        index + all.length,
      ]),
    ).sort(([a], [b]) => b - a)
    let shownUpTo = 0
    for (let from = 0, to: number; from < text.length; from = to) {
      to = this.endOfSlice(text, from)
      const spans = this.findBetween(text, from, to, spared)
      while ((shaped.at(-1)?.[0] ?? to) < to) spans.push(...shaped.splice(-1))
      let slice = ''
      for (const [start, end] of spans.sort(byStart)) {
        // Secrets may overlap, and no part of either may show.
        if (start >= shownUpTo) slice += text.slice(shownUpTo, start) + REDACTED
        shownUpTo = Math.max(shownUpTo, end)
      }
      yield { redacted: slice + text.slice(shownUpTo, to), end: to }
      shownUpTo = Math.max(shownUpTo, to)
    }
  }

  /** A slice ends with a line, unless that is too long. */
  private endOfSlice(text: string, from: number): number {
    const end = from + SLICE
    if (end >= text.length) return text.length
    const rest = text.slice(end, end + this.reach).indexOf('\n')
    return Math.min(text.length, end + (rest < 0 ? this.reach : rest + 1))
  }

  /** The longest that an encoded secret can be, plus a margin. */
  private get reach(): number {
    return MARGIN + this.longest * WIDEST_SPELLING
  }

  /** The secrets that start in a slice, wherever they end. */
  private findBetween(text: string, from: number, to: number, spared?: Sparing): Span[] {
    if (this.byOpening.size === 0) return []
    const offset = from === 0 || text[from - 1] === '\n' ? from : from - MARGIN
    const view = text.slice(offset, text[to - 1] === '\n' ? to : to + this.reach)
    const found: Span[] = []
    const keep = (spans: Span[], base: number) => {
      for (const [start, end] of spans) {
        if (base + start >= from && base + start < to) found.push([base + start, base + end])
      }
    }
    // A secret may have a line break, and so extend past `view`.
    keep(
      this.findPlain(text.slice(offset, to + this.reach), [[from - offset, to - offset]]),
      offset,
    )
    keep(this.findPacked(view, [[0, view.length]]), offset)
    for (const escaping of escapingsIn(view)) {
      for (const lines of chunk(linesWith(escaping, view), LINES_AT_ONCE)) {
        for (const { text, start } of this.suspects(lines, escaping)) {
          keep(this.findEscaped(text, escaping), offset + start)
        }
      }
    }
    if (found.length === 0 || !spared) return found
    const kept = spared(view).map(([start, end]): Span => [offset + start, offset + end])
    return outside(found, kept)
  }

  private findPacked(text: string, parts: readonly Span[]): Span[] {
    return unpacked(text, parts, this.isOpening).flatMap(({ text, sourceOf }) =>
      this.findPlain(text, [[0, text.length]]).map(sourceOf),
    )
  }

  /** The lines that may hold an escaped secret. Decoding them together is fast, and misses none. */
  private suspects(lines: Line[], escaping: Escaping): Line[] {
    if (lines.length === 1) return lines
    const spans = this.findEscaped(lines.map(({ text }) => text).join('\n'), escaping)
    let to = 0
    return lines.filter(({ text }) => {
      const from = to
      to += text.length + 1
      return spans.some(([start]) => start >= from && start < to)
    })
  }

  private findEscaped(source: string, escaping: Escaping, layers = LAYERS): Span[] {
    const { text, sourceOf, decoded } = unescaped(source, escaping)
    const inner = layers > 1 ? escapingsIn(text) : []
    const deeper = inner.flatMap((next) => this.findEscaped(text, next, layers - 1))
    const parts = this.around(decoded, text)
    return this.findPlain(text, parts).concat(this.findPacked(text, parts), deeper).map(sourceOf)
  }

  /**
   * The parts of a decoded text where a secret could include or touch a decoded character. Any
   * other secret was already found in the text before decoding.
   */
  private around(decoded: readonly number[], text: string): Span[] {
    const parts: [number, number][] = []
    for (const at of decoded) {
      const last = parts.at(-1)
      const reached = last?.[1] ?? 0
      let from = Math.max(at - 1, reached)
      let to = Math.max(Math.min(at + LONGEST_DECODED + 1, text.length), reached)
      while (from > reached && this.mayCross(text, from)) from--
      while (to < text.length && this.mayCross(text, to)) to++
      if (last && from === reached) last[1] = to
      else parts.push([from, to])
    }
    return parts
  }

  /** Whether a secret, plain or in base64 or hex, could span this character and the one before. */
  private mayCross(text: string, at: number): boolean {
    const pair = pairAt(text, at)
    return this.pairs[pair] === 1 || (isPackedDigit(pair >> 8) && isPackedDigit(pair & 0xff))
  }

  /** The forms that start in these parts of a text. */
  private findPlain(text: string, parts: readonly Span[]): Span[] {
    const spans: Span[] = []
    const { filter } = this
    // Bytes are read faster than characters.
    const bytes = lowBytes(text)
    for (const [from, to] of parts) {
      const last = Math.min(to, text.length - SHORTEST + 1)
      let opening = shiftIn(shiftIn(0, bytes[from]), bytes[from + 1])
      for (let start = from; start < last; start++) {
        opening = shiftIn(opening, bytes[start + 2])
        if (filter[slotOf(opening)] === 0) continue
        for (const form of this.formsAt(text, start, opening)) {
          const end = start + form.length
          const inWord = /\w/.test(text.charAt(start - 1)) || /\w/.test(text.charAt(end))
          if (!inWord || this.looksInWords || isDistinctive(form)) spans.push([start, end])
        }
      }
    }
    return spans
  }

  private formsAt(text: string, start: number, opening: number): string[] {
    const found = this.byOpening.get(opening)?.at(text, start) ?? []
    const longest = found.at(-1)
    if (longest?.length !== HEAD) return found
    return [...found.slice(0, -1), ...this.longForms.at(longest, text, start)]
  }

  private readonly isOpening: Opening = (bytes) =>
    this.filter[slotOf(bytes)] === 1 && this.byOpening.has(bytes)
}

function lowBytes(text: string): Uint8Array {
  return Buffer.from(text, 'latin1')
}

/** The low bytes of a character and of the one before it. */
function pairAt(text: string, at: number): number {
  return ((text.charCodeAt(at - 1) & 0xff) << 8) | (text.charCodeAt(at) & 0xff)
}

function markPairs(pairs: Uint8Array, bytes: Uint8Array): void {
  for (let at = 1; at < bytes.length; at++)
    pairs[((bytes[at - 1] ?? 0) << 8) | (bytes[at] ?? 0)] = 1
}

/** The last two of `bytes`, and then another. */
function shiftIn(bytes: number, byte = 0): number {
  return ((bytes & 0xffff) << 8) | byte
}

function slotOf(opening: number): number {
  return imul(opening, 0x9e3779b1) >>> (32 - FILTER_BITS)
}

function byStart([a]: Span, [b]: Span): number {
  return a - b
}

/** The spans that do not lie within one of `kept`. */
function outside(spans: Span[], kept: Span[]): Span[] {
  const ahead = kept.sort(byStart).reverse()
  let keptUpTo = 0
  return spans.sort(byStart).filter(([start, end]) => {
    while ((ahead.at(-1)?.[0] ?? Infinity) <= start) {
      keptUpTo = Math.max(keptUpTo, ahead.pop()?.[1] ?? 0)
    }
    return end > keptUpTo
  })
}

/** Every occurrence of `part` in a text. */
export function spansOf(part: string, text: string): Span[] {
  const spans: Span[] = []
  for (let at = text.indexOf(part); part && at >= 0; at = text.indexOf(part, at + 1)) {
    spans.push([at, at + part.length])
  }
  return spans
}

/** The spellings of a secret to search for, in a text and in its decodings. */
function formsOf(secret: string): Set<string> {
  const value = secret.trim()
  if (value.length < SHORTEST || /^(true|false|null)$/.test(value)) return new Set()
  const derived = [
    value.toLowerCase(),
    value.toUpperCase(),
    // Its base64, in case that is too short to be detected as base64, or is encoded again.
    Buffer.from(secret).toString('base64'),
    // As it appears when `oneLine` has put a message into a sentence.
    oneLine(value),
    // As it is in a printed plan, once that has lost its colours.
    stripVTControlCharacters(value),
    ...partsOf(value),
  ]
  const forms = [
    value,
    JSON.stringify(value).slice(1, -1),
    // As it appears in a URL's query, where a space becomes a plus.
    value.replaceAll(' ', '+'),
    ...derived.filter((form) => form.length >= DISTINCTIVE),
  ]
  return new Set(forms.flatMap((form) => [form, asBytes(form)]))
}

/** A secret's lines and JSON fields. Terraform prints each separately, and never the whole. */
export function partsOf(text: string): string[] {
  const fields = /^\s*[{[]/.test(text) ? scalarsOf(tryParseJson(text)) : []
  return [...text.split('\n').map((line) => line.trim()), ...fields.flatMap(partsOf)]
}

/** The text's UTF-8 bytes as one character each, which is how a `Decoding` has them. */
function asBytes(text: string): string {
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1')
}
