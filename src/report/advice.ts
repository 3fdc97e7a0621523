import type { WordedAdvice } from '../messages/advice.js'
import type { Words } from '../messages/place.js'
import type { FailureRecord, OfStack, RunRecord } from '../record/record.js'
import { cached } from '../support/lazy.js'
import { indent } from './text.js'
import { addressOf, failuresToTell, subjectOf } from './verdict.js'

/** One piece of advice, and everything that it was given for. */
export interface SharedAdvice extends Words {
  subjects: string[]
}

const MOST_JOINED = 100
const MOST_TEXTS = 3

interface Entry extends OfStack {
  subject: string
  advice: WordedAdvice | null | undefined
}

/** A run's advice by kind. Each failure has one next step, and whatever else would do is `others`. */
export function adviceOf(record: RunRecord) {
  const failures = failuresToTell(record)
  const each = (pick: (failure: FailureRecord) => Entry['advice']) =>
    failures.map((one) => ({ subject: subjectOf(one), stack: one.stack, advice: pick(one) }))
  const steps = [
    ...each((one) => one.nextStep),
    ...record.predictions.map((one) => ({
      subject: addressOf(one),
      stack: one.stack,
      advice: one.nextStep,
    })),
  ]
  return {
    steps: shareAdvice(steps),
    others: shareAdvice([
      ...steps.map((one) => ({ ...one, advice: one.advice?.alternative })),
      // Beside a next step, a rule's general advice is only a guess. One to paste is more.
      ...each(({ nextStep, lastingFix }) => (nextStep && lastingFix?.snippet ? lastingFix : null)),
    ]),
    cautions: shareAdvice(each((one) => one.caution)),
    fixes: shareAdvice(each((one) => (one.nextStep ? null : one.lastingFix))),
  }
}

/** Joins advice that says the same, so that fifty like failures need one thing pasted. */
function shareAdvice(entries: readonly Entry[]): SharedAdvice[] {
  const groups = new Map<
    string,
    { first: WordedAdvice } & Record<'subjects' | 'texts' | 'codes', Set<string>>
  >()
  for (const { subject, stack, advice } of entries) {
    if (!advice) continue
    const { text, snippet } = advice
    // A workflow can have an input only once, and a block goes into one stack.
    const place = snippet && snippet.language !== 'sh' && stack
    const key = (snippet && listHeader(snippet)) || JSON.stringify([text, snippet?.language, place])
    const group = cached(groups, key, () => {
      return {
        first: advice,
        subjects: new Set<string>(),
        texts: new Set<string>(),
        codes: new Set<string>(),
      }
    })
    group.subjects.add(subject)
    group.texts.add(text)
    if (snippet) group.codes.add(snippet.code.trimEnd())
  }
  return [...groups.values()].map(({ first: { snippet }, subjects, texts, codes }) => ({
    text: [...texts].slice(0, MOST_TEXTS).join(' '),
    subjects: [...subjects],
    snippet: snippet && {
      language: snippet.language,
      code: joinCode([...codes], listHeader(snippet)),
    },
  }))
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
