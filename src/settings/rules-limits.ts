/** What a rules file may hold. Each limit is checked before the work that it bounds. */
export const LIMITS = {
  megabytes: 10,
  tokens: 2_000_000,
  aliases: 8_000,
  /** Each takes about 10 kB once it is compiled. */
  patterns: 20_000,
  /** Of all patterns together, in characters, and in RE2's instructions, which a `{100}` multiplies. */
  patternSize: 1_000_000,
  mistakesShown: 20,
} as const

export const MOST_BYTES = LIMITS.megabytes * 1_000_000

export const spell = (count: number) => count.toLocaleString('en-US')
