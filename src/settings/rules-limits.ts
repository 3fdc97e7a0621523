/** What a rules file may hold. Each limit is checked before the work that it bounds. */
export const LIMITS = {
  megabytes: 10,
  tokens: 2_000_000,
  aliases: 8_000,
  mistakesShown: 20,
} as const

export const MOST_BYTES = LIMITS.megabytes * 1_000_000
