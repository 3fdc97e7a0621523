import { advice, type Advice } from '../messages/advice.js'
import { fullMessage, flattened, resourceOf } from './message.js'
import type { Diagnostic } from './types.js'
import { stableParts } from './volatile.js'

const LONGEST_PHRASE = 100

/** Names, addresses and redacted values, which the next occurrence will not share. */
const PARTICULARS =
  /(?<![\w"])"[^"\s]{1,200}"|\([^()\s]{1,200}\)|\S{0,200}\w[-/]\w\S{0,200}|\*{3}|[<([](?:sensitive|redacted)[\w ]{0,10}[>)\]]|[\p{C}…]/iu

/**
 * A rules file, ready to paste, whose one rule matches this error. With `isEffectUnknown`, it
 * suggests a class that also settles what the write did.
 */
export function starterRule(diagnostic: Diagnostic, isEffectUnknown = false): Advice {
  const phrase = tellingPhrase(flattened(fullMessage(diagnostic)))
  const type = resourceOf(diagnostic.address ?? '')?.type
  const words = phrase.toLowerCase().match(/[a-z]+/g) ?? ['rule']
  const lines = [
    'version: 1',
    'rules:',
    `  - id: ${['my', ...words.slice(0, 4)].join('-').slice(0, 60)}`,
    isEffectUnknown
      ? '    class: not-ready # or transient, if the write may have been carried out'
      : '    class: transient # or not-ready, throttled, write-conflict, permanent, ...',
    // A JSON string is a YAML string.
    phrase ? `    contains: ${JSON.stringify(phrase)}` : "    message: '^.*$'",
    ...(type ? [`    resource-type: ${JSON.stringify(type)}`] : []),
  ]
  return advice('write-rule', lines.join('\n'), isEffectUnknown)
}

/** The longest run of fixed wording after the opening "creating X:", which any error would share. */
function tellingPhrase(message: string): string {
  const cause = message.slice(message.indexOf(': ') + 1)
  const phrase = longestPhrase(cause.replace(/ status code: \d{3}, request id: .{0,200}$/, ''))
  return (phrase.length >= 8 ? phrase : longestPhrase(message)) || cut(message)
}

function longestPhrase(text: string): string {
  return stableParts(text)
    .flatMap((part) => part.split(PARTICULARS))
    .map((part) => cut(part.replace(/^[\s:,.;]{1,9}|[\s:,.;(]{1,9}$/g, '')))
    .reduce((best, part) => (part.length > best.length ? part : best), '')
}

function cut(text: string): string {
  if (text.length <= LONGEST_PHRASE) return text
  const space = text.lastIndexOf(' ', LONGEST_PHRASE)
  return text.slice(0, space > 0 ? space : LONGEST_PHRASE)
}
