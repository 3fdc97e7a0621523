import type { LogEntry } from '../diagnose/log/reader.js'
import { fullMessage } from '../diagnose/message.js'
import { starterRule } from '../diagnose/starter-rule.js'
import type { Classification } from '../diagnose/types.js'
import { wordAdvice } from '../messages/advice.js'
import { inert, unicodeEscape } from '../report/text.js'
import { plural } from '../support/text.js'

/** Renders failures one at a time, so that none has to be kept. */
export interface Format {
  failure(entry: LogEntry, classification: Classification, index: number): string
  end(count: number): string
}

/** What JSON leaves as it is: C1 controls, marks that reorder text, and the start of `##[name]`. */
const UNSAFE = /\p{Cc}|[\u2028-\u202e\u2066-\u2069]|#(?=#\[)/gu

export const jsonFormat: Format = {
  failure({ diagnostic, test }, classification, index) {
    const failure = {
      class: classification.class,
      rule: classification.rule,
      address: diagnostic.address ?? null,
      message: fullMessage(diagnostic),
      reason: classification.reason,
      advice: wordAdvice(classification.advice).text,
      test,
    }
    const json = JSON.stringify(failure).replace(UNSAFE, unicodeEscape)
    return `${index === 0 ? '{"failures": [' : ','}\n  ${json}`
  },
  end: (count) => (count === 0 ? '{"failures": []}\n' : '\n]}\n'),
}

const MOST_MESSAGE_LINES = 20

export const textFormat: Format = {
  failure({ diagnostic, test }, classification, index) {
    const { address, range } = diagnostic
    const message = fullMessage(diagnostic).split(/\r\n?|\n/)
    const hidden = message.splice(MOST_MESSAGE_LINES).length
    const { text, snippet } = wordAdvice(
      classification.class === 'unknown' ? starterRule(diagnostic) : classification.advice,
    )
    const field = (name: string, value?: string) =>
      value ? [`   ${name.padEnd(8)}${value.replace(/\s+/g, ' ')}`] : []
    const lines = [
      `${index + 1}. ${classification.class} (${classification.rule})`,
      ...field('Address', address),
      ...field('Source', range && `${range.file}:${range.line}`),
      ...field('Test', test),
      ...message.map((line) => `   | ${line}`.trimEnd()),
      ...(hidden > 0 ? [`   | … and ${plural(hidden, 'more line')}`] : []),
      ...field('Reason', classification.reason),
      ...field('Advice', text),
      ...(snippet?.code.split('\n').map((line) => `           ${line}`) ?? []),
    ]
    return `${inert(lines.join('\n'))}\n\n`
  },
  end: (count) =>
    count === 0 ? 'No Terraform errors found in this log.\n' : `${plural(count, 'failure')}.\n`,
}
