import parseDuration from 'parse-duration'
import { split as splitWords } from 'shlex'
import { z } from 'zod'
import { messageOf } from '../support/errors.js'

// Schemas for the kinds of value that inputs take. Each reads the text that a user typed.

/** A schema from a function that throws on bad text. */
export function parsed<T>(read: (text: string) => T): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    try {
      return read(text)
    } catch (error) {
      context.addIssue(messageOf(error))
      return z.NEVER
    }
  })
}

export const text = z.string()

export function pick<const T extends string>(choices: readonly T[], text: string): T {
  const choice = choices.find((candidate) => candidate === text.toLowerCase())
  if (choice === undefined) throw new Error(`"${text}" is not one of ${choices.join(', ')}`)
  return choice
}

export const flag = parsed((text) => pick(['true', 'false'], text) === 'true')

export const count = parsed((text) => {
  if (!/^\d{1,6}$/.test(text) || Number(text) < 1) {
    throw new Error(`"${text}" is not a whole number of 1 or more`)
  }
  return Number(text)
})

/** In milliseconds. A bare number is seconds. */
export const duration = parsed((text) => {
  const spelled = /^\d+(\.\d+)?$/.test(text) ? `${text}s` : text
  // `parseDuration` skips what it cannot read, so a typo such as "10 mxn" must be caught first.
  const ms = /^(\d+(\.\d+)?(ms|s|m|h) ?)+$/.test(spelled) ? parseDuration(spelled) : null
  if (ms === null) throw new Error(`"${text}" is not a duration such as 90, 90s, 10m or 1h30m`)
  return ms
})

/** One item a line. Commas don't split: addresses and values contain them. */
export function splitLines(text: string): string[] {
  const all = text.split(/\r\n|\r|\n/).map((line) => line.trim())
  return all.filter((line) => line !== '' && !line.startsWith('#'))
}

/** A line without its trailing `# comment`. A `#` inside quotes or a word is kept. */
export function withoutComment(line: string): string {
  const tokens = [...line.matchAll(/"(?:[^"\\]|\\.)*"|'[^']*'|\s#/g)]
  const comment = tokens.find(([token]) => /^\s/.test(token))
  return comment ? line.slice(0, comment.index).trimEnd() : line
}

export function lines<T>(readItem: (line: string) => T): z.ZodType<T[], string> {
  return parsed((text) => splitLines(text).map((line) => readItem(withoutComment(line))))
}

/** Command-line arguments, on one line or several, quoted as in a shell. */
export function words(text: string): string[] {
  return splitLines(text).flatMap((line, index) => {
    try {
      return splitWords(withoutComment(line))
    } catch {
      // The error gives the line's number, not its text, which may hold a secret.
      throw new Error(`item ${index + 1} ends inside a quote or after a backslash`)
    }
  })
}
