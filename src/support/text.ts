/** `plural(2, 'attempt')` is "2 attempts". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`
}

/** A length of time as the duration inputs spell it: `0.4s`, `12s`, `1m30s`, `2h5m`. */
export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))}s`
  const whole = Math.round(seconds)
  const [h, m, s] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60]
  if (h > 0) return m > 0 ? `${h}h${m}m` : `${h}h`
  if (m > 0) return s > 0 ? `${m}m${s}s` : `${m}m`
  return `${s}s`
}

/** The first few items, then a count of the rest. */
export function listSome(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ')
  return items.length > most ? `${shown} and ${items.length - most} more` : shown
}

/** A text with one space in place of each stretch of white space. */
export function singleSpaced(text: string): string {
  // Single spaces are not matched, since replacing each with itself would be most of the work.
  return text.replace(/[^\S ]\s*| \s+/g, ' ')
}

/** A message as a part of a sentence. */
export function oneLine(text: string): string {
  return singleSpaced(text).replace(/\.$/, '').trim()
}

/** A word that a POSIX shell reads back as exactly this text. */
export { quote as shellWord } from 'shlex'
