// Turns each rule's `message` or `contains` into a test of an error's text, in bounded memory.
import { RE2JS } from 're2js'
import { flattened } from '../diagnose/message.js'
import type { Matcher } from '../diagnose/rule.js'
import { messageOf, unlessThrown } from '../support/errors.js'
import { once } from '../support/lazy.js'
import { requiredWords } from '../support/required-words.js'
import { LIMITS, spell } from './rules-limits.js'
import type { RuleEntry } from './rules-schema.js'

/** A mistake in the `message` of the rule at `index`. */
type Mistake = (index: number, what: string) => Error

const LONGEST_CAUSE = 250
const USE_CONTAINS = 'For plain text, use `contains`.'
const TOO_MANY = `a rules file may have ${spell(LIMITS.patterns)} regular expressions at most. ${USE_CONTAINS}`
const TOO_LARGE = `a rules file's regular expressions may have ${spell(LIMITS.patternSize)} characters at most, with each repeat such as {100} written out. ${USE_CONTAINS}`

/** The escapes, groups and counted repeats that RE2 and JavaScript read alike. */
const SHARED_SYNTAX = /\\[bdsw!-/:-@[-^`{-~]|\(\?:|\{(?:0|[1-9]\d*)(?:,(?:[1-9]\d*)?)?\}/gi
/** Any other of those, a class such as `[[:alpha:]]` or `[]a]`, and all but printable ASCII. */
const UNLIKE_JAVASCRIPT = /[\\{]|\(\?|\[:|\[\^?\]|[^ -~]/

export function withMatchers(entries: readonly RuleEntry[], mistake: Mistake) {
  checkAsWritten(entries, mistake)
  // An accent may be saved as a character of its own, or as part of its letter.
  const normalized = forLatest((text) => text.normalize())
  const folded = forLatest(withoutCase)
  let size = 0
  const matcherOf = ({ message, contains = '' }: RuleEntry, index: number): Matcher => {
    if (message === undefined) {
      const part = withoutCase(flattened(contains))
      return { test: (text) => folded(text).includes(part) }
    }
    const pattern = compile(message, (what) => mistake(index, what))
    size += pattern.programSize()
    if (size > LIMITS.patternSize) throw mistake(index, TOO_LARGE)
    // A search for a word rules out nearly every text, and is a hundred times faster than RE2.
    const words = once(() => wordsRequiredBy(message).map(withoutCase))
    return {
      test: (text) =>
        words().some((word) => folded(text).includes(word)) &&
        pattern.matcher(normalized(text)).find(),
    }
  }
  return entries.map((entry, index) => ({ entry, message: matcherOf(entry, index) }))
}

/** Checks the limits on patterns before any of them is compiled. */
function checkAsWritten(entries: readonly RuleEntry[], mistake: Mistake): void {
  let [count, length] = [0, 0]
  for (const [index, { message }] of entries.entries()) {
    if (message === undefined) continue
    length += message.length
    if (++count > LIMITS.patterns) throw mistake(index, TOO_MANY)
    if (length > LIMITS.patternSize) throw mistake(index, TOO_LARGE)
  }
}

function compile(source: string, mistake: (what: string) => Error): RE2JS {
  try {
    // RE2 takes linear time on any pattern, so a rule cannot hang a run.
    return RE2JS.compile(source.normalize(), RE2JS.CASE_INSENSITIVE)
  } catch (error) {
    const cause = messageOf(error).slice(0, LONGEST_CAUSE)
    throw mistake(`\`message\` is not an RE2 regular expression (${cause}). ${USE_CONTAINS}`)
  }
}

/** Words of which every match has one. That is the empty word, if the pattern does not tell. */
function wordsRequiredBy(source: string): string[] {
  const isShared = !UNLIKE_JAVASCRIPT.test(source.replace(SHARED_SYNTAX, '_'))
  return (isShared ? unlessThrown(() => requiredWords({ source, flags: '' })) : undefined) ?? ['']
}

/** Converts both ways, since some letters have two lower-case forms, and some two upper-case. */
function withoutCase(text: string): string {
  return text.normalize().toLowerCase().toUpperCase()
}

/** Caches the latest result of `prepare`, because every rule in turn tests the same text. */
function forLatest(prepare: (text: string) => string): (text: string) => string {
  let latest = { text: '', prepared: '' }
  return (text) => {
    if (text !== latest.text) latest = { text, prepared: prepare(text) }
    return latest.prepared
  }
}
