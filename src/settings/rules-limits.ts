/** What a rules file may hold. Each limit is checked before the work that it bounds. */
export const LIMITS = {
  megabytes: 10,
  tokens: 2_000_000,
  aliases: 8_000,
  /** Each compiled pattern takes about 10 kB. */
  patterns: 20_000,
  /** The total of all patterns, in characters and in RE2 instructions, which `{100}` multiplies. */
  patternSize: 1_000_000,
  mistakesShown: 20,
} as const

export const MOST_BYTES = LIMITS.megabytes * 1_000_000

export const spell = (count: number) => count.toLocaleString('en-US')
