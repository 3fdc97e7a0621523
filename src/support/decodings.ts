/** A range of a text. `end` is exclusive. */
export type Span = readonly [start: number, end: number]

/** A text with one layer of encoding removed. Each decoded byte is one character. */
export interface Decoding {
  text: string
  /** Maps a span of `text` back to the span of the encoded source. */
  sourceOf: (span: Span) => Span
}

export interface Line {
  text: string
  start: number
}

export interface Escaping {
  /** A stricter test than `token` for whether a text really uses this encoding. */
  sign?: RegExp
  token: RegExp
  decode: (token: string) => string
}

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'

const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
}
const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00a0',
}

/** The most characters that a token stands for. */
export const LONGEST_DECODED = 2

const ESCAPINGS: Escaping[] = [
  // URLs. No two encoders agree on which characters to escape.
  { token: /%[\da-f]{2}/gi, decode: (token) => character(token.slice(1), 16) },
  // JSON, Go and HCL strings.
  {
    token: /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[abfnrtv"'/\\])|\$\$\{|%%\{/g,
    decode: (token) =>
      token.length > 3
        ? character(token.slice(2), 16)
        : (CONTROLS[token.slice(1)] ?? token.slice(1)),
  },
  // HTML and XML.
  {
    token: /&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#[xX][\da-fA-F]{1,6});/g,
    decode: (token) =>
      ENTITIES[token.slice(1, -1)] ??
      (/x/i.test(token) ? character(token.slice(3), 16) : character(token.slice(2), 10)),
  },
  // Lists of bytes: [112 64 115], or []byte{0x70, 0x40, 0x73} and 70:40:73.
  {
    sign: /\b(?:\d{1,3}[, ] ?){3}\d/,
    token: /\b\d{1,3}\b(?:[, ] ?(?=\d))?/g,
    decode: (token) => character(token, 10),
  },
  {
    sign: /\b(?:(?:0x)?[\da-f]{2}[:, ] ?){3}/i,
    token: /\b(?:0x[\da-f]{1,2}|[\da-f]{2})\b(?:[:, ] ?(?=[\da-f]))?/gi,
    decode: (token) => character(token, 16),
  },
]

/** Whether three bytes, packed into one number, are the start of a known secret. */
export type Opening = (bytes: number) => boolean

/**
 * Encodings in which each character stands for `bits` bits, and `characters` of them make whole
 * bytes. Runs shorter than `shortest` are ignored.
 */
const PACKINGS = [
  {
    encoding: 'base64',
    shortest: 11,
    bits: 6,
    characters: 4,
    digits: digitsOf(`${LETTERS}0123456789+/`, `${LETTERS}0123456789-_`),
  },
  {
    encoding: 'hex',
    shortest: 8,
    bits: 4,
    characters: 2,
    digits: digitsOf('0123456789abcdef', '0123456789ABCDEF'),
  },
] as const
type Packing = (typeof PACKINGS)[number]

/** The escapings that a text appears to use. The others need not be tried on its lines. */
export function escapingsIn(text: string): Escaping[] {
  return ESCAPINGS.filter((escaping) => hasSign(text, escaping))
}

/** The lines of a text that appear to use an escaping. */
export function linesWith(escaping: Escaping, whole: string): Line[] {
  const lines: Line[] = []
  let start = 0
  for (const text of whole.split('\n')) {
    if (hasSign(text, escaping)) lines.push({ text, start })
    start += text.length + 1
  }
  return lines
}

function hasSign(text: string, { sign, token }: Escaping): boolean {
  return text.search(sign ?? token) >= 0
}

/**
 * Every decoding of the runs in `parts` that could be base64 (either alphabet) or hex. Runs that
 * hold no start of a secret are skipped, which avoids decoding nearly all of them.
 */
export function unpacked(text: string, parts: readonly Span[], isOpening: Opening): Decoding[] {
  const decodings: Decoding[] = []
  // Bytes are read faster than characters. No wide character is a digit.
  const bytes = Buffer.from(text.replace(/[^\0-\xff]/g, ' '), 'latin1')
  for (const packing of PACKINGS) {
    const { encoding, bits, characters } = packing
    for (const [from, to] of runsWithOpening(bytes, parts, packing, isOpening)) {
      // Try each alignment: text before the encoded part, such as a URL's path, may look like it.
      for (let skipped = 0; skipped < characters; skipped++) {
        const place = (byte: number) => from + skipped + (byte * 8) / bits
        decodings.push({
          text: Buffer.from(text.slice(from + skipped, to), encoding).toString('latin1'),
          sourceOf: ([start, end]) => [Math.floor(place(start)), Math.ceil(place(end))],
        })
      }
    }
  }
  return decodings
}

/** Like `matchAll`, but without copying the pattern, which dominates the cost on short lines. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match)
  return matches
}

/** Whether a byte is a base64 digit, which includes every hex digit. */
export function isPackedDigit(byte: number): boolean {
  return PACKINGS[0].digits[byte] !== -1
}

function runsWithOpening(
  bytes: Uint8Array,
  parts: readonly Span[],
  packing: Packing,
  isOpening: Opening,
): Span[] {
  const { digits, shortest } = packing
  const isDigit = (at: number) => digits[bytes[at] ?? 0] !== -1
  const runs: Span[] = []
  for (const [start, end] of parts) {
    // Probe where the shortest possible run would end, so that most bytes are never read.
    for (let probe = start + shortest - 1; probe < end;) {
      let from = probe + 1
      while (from > start && isDigit(from - 1)) from--
      if (probe + 1 - from >= shortest) {
        while (probe < end && isDigit(probe)) probe++
        if (holdsOpening(bytes, from, probe, packing, isOpening)) runs.push([from, probe])
        from = probe + 1
      }
      probe = from + shortest - 1
    }
  }
  return runs
}

function holdsOpening(
  bytes: Uint8Array,
  from: number,
  to: number,
  { bits, characters, digits }: Packing,
  isOpening: Opening,
): boolean {
  // A byte may end at any multiple of this many bits into a character.
  const step = 8 / characters
  let recent = 0
  for (let at = from; at < to; at++) {
    recent = (recent << bits) | (digits[bytes[at] ?? 0] ?? 0)
    for (let unused = 0; unused < bits; unused += step) {
      if (isOpening((recent >>> unused) & 0xffffff)) return true
    }
  }
  return false
}

/** What each character stands for, by its code; -1 for one that is no digit. */
function digitsOf(...alphabets: string[]): Int8Array {
  const digits = new Int8Array(1 << 8).fill(-1)
  for (const alphabet of alphabets) {
    for (let digit = 0; digit < alphabet.length; digit++) digits[alphabet.charCodeAt(digit)] = digit
  }
  return digits
}

/** A line with one layer of escapes removed. `decoded` has the offset of each decoded token. */
export function unescaped(line: string, escaping: Escaping): Decoding & { decoded: number[] } {
  const decoded: number[] = []
  let saved = 0
  let origins: number[] | undefined
  return {
    text: line.replace(escaping.token, (token, at: number) => {
      const result = escaping.decode(token)
      decoded.push(at - saved)
      saved += token.length - result.length
      return result
    }),
    decoded,
    sourceOf([start, end]) {
      // Computed lazily, since only the few decodings that hold a secret need it.
      origins ??= originsOf(line, escaping)
      return [origins[start] ?? 0, origins[end] ?? line.length]
    },
  }
}

/** For each character of the decoded line, where it came from. */
function originsOf(line: string, { token: pattern, decode }: Escaping): number[] {
  const origins: number[] = []
  let next = 0
  for (const { 0: token, index } of matchesOf(pattern, line)) {
    while (next < index) origins.push(next++)
    for (let left = decode(token).length; left > 0; left--) origins.push(index)
    next += token.length
  }
  while (next < line.length) origins.push(next++)
  return origins
}

function character(digits: string, radix: number): string {
  return String.fromCodePoint(Math.min(parseInt(digits, radix), 0x10ffff))
}
