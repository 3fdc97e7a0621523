import { partition, uniq } from 'es-toolkit/array'
import type { WordedAdvice } from '../messages/advice.js'
import { FLAG_SEPARATOR, type Words } from '../messages/place.js'
import type { FailureRecord, OfStack, Prediction, RunRecord } from '../record/record.js'
import { groupsOf } from '../support/groups.js'
import { indent } from './text.js'
import { addressOf, failuresToTell, subjectOf } from './verdict.js'

/** One piece of advice, and everything that it was given for. */
export interface SharedAdvice extends Words {
  subjects: string[]
}

const MOST_JOINED = 100
const MOST_TEXTS = 3

/** Advice, if there is any, for one failure or conflict. */
type Entry<Given = WordedAdvice | null | undefined> = OfStack & { subject: string; advice: Given }

/** A run's advice by kind. Each failure has one next step, and its alternatives are in `others`. */
export function adviceOf(record: RunRecord) {
  const failures = failuresToTell(record)
  const each = (pick: (failure: FailureRecord) => Entry['advice']) =>
    failures.map((one) => ({ subject: subjectOf(one), stack: one.stack, advice: pick(one) }))
  const ahead = (one: Prediction) => ({ ...one, subject: addressOf(one), advice: one.nextStep })
  const steps = [...each((one) => one.nextStep), ...record.predictions.map(ahead)]
  const alternatives = steps.map((one) => ({ ...one, advice: one.advice?.alternative }))
  // `assume-absent` is a next step too: if the object does not exist, nothing else helps.
  const [needed, optional] = partition(alternatives, (one) => one.advice?.code === 'assume-absent')
  return {
    steps: shareAdvice([...steps, ...needed]),
    others: shareAdvice([
      ...optional,
      // Where there is a next step, show a rule's general advice only if it has a snippet.
      ...each(({ nextStep, lastingFix }) => (nextStep && lastingFix?.snippet ? lastingFix : null)),
    ]),
    cautions: shareAdvice(
      each(({ caution, nextStep }) => (caution?.text === nextStep?.text ? null : caution)),
    ),
    fixes: shareAdvice(each((one) => (one.nextStep ? null : one.lastingFix))),
  }
}

/** Merges identical advice, so that fifty similar failures need only one snippet. */
function shareAdvice(entries: readonly Entry[]): SharedAdvice[] {
  const given = entries.filter((one): one is Entry<WordedAdvice> => Boolean(one.advice))
  return groupsOf(given, keyOf).map((group) => {
    const { snippet } = group[0].advice
    const separator = separatorOf(group[0].advice)
    const texts = uniq(group.map(({ advice }) => advice.text))
    const codes = uniq(group.flatMap(({ advice }) => advice.snippet?.code.trimEnd() ?? []))
    return {
      text: texts.slice(0, MOST_TEXTS).join(' '),
      subjects: uniq(group.map(({ subject }) => subject)),
      snippet: snippet && {
        ...snippet,
        code: separator ? joinItems(codes, separator) : joinCode(codes, listHeader(snippet)),
      },
    }
  })
}

/** The separator for snippets that are merged item by item, since units repeat the same items. */
function separatorOf({ code, snippet }: WordedAdvice): string | undefined {
  if (snippet?.language === 'text' && snippet.code.startsWith('--')) return FLAG_SEPARATOR
  return code === 'restore-units' ? '\n' : undefined
}

function joinItems(codes: string[], separator: string): string {
  return uniq(codes.flatMap((code) => code.split(separator))).join(separator)
}

function keyOf({ stack, advice }: Entry<WordedAdvice>): string {
  const { text, snippet } = advice
  if (separatorOf(advice)) return text
  // Merge YAML lists, since an input can be given once. Keep other code apart for each stack.
  const place = snippet && snippet.language !== 'sh' && stack
  return (snippet && listHeader(snippet)) || JSON.stringify([text, snippet?.language, place])
}

/** The lines up to a YAML list such as `adopt: |`, which a joined snippet may hold only once. */
function listHeader({ language, code }: NonNullable<WordedAdvice['snippet']>): string {
  if (language !== 'yaml') return ''
  return /^(?:.*\n)*? *(?:[\w-]+: \||rules:)\n/.exec(code)?.[0] ?? ''
}

function joinCode(codes: string[], header: string): string {
  const separator = header === '' && codes.some((code) => code.includes('\n')) ? '\n\n' : '\n'
  const bodies = codes.slice(0, MOST_JOINED).map((code) => code.slice(header.length))
  if (codes.length > MOST_JOINED) {
    const margin = /^ */.exec(bodies[0] ?? '')?.[0] ?? ''
    bodies.push(`${margin}# The JSON report has ${codes.length - MOST_JOINED} more.`)
  }
  return header + bodies.join(separator)
}

/** Advice as plain text, with its snippet set off below. */
export function adviceText({ text, snippet }: Words): string {
  return snippet ? `${text}\n\n${indent(snippet.code.trimEnd(), '    ')}` : text
}
