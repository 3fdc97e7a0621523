import type { Advice } from '../support/advice.js'
import { indent } from './text.js'

/** One piece of advice, and everything that it was given for. */
export interface SharedAdvice extends Advice {
  subjects: string[]
}

const MOST_JOINED = 100

/** Joins advice that says the same, so that fifty like failures need one thing pasted. */
export function shareAdvice(
  entries: readonly { subject: string; advice: Advice | null }[],
): SharedAdvice[] {
  const groups = new Map<string, { first: Advice; subjects: Set<string>; codes: Set<string> }>()
  const alternatives = entries.map(({ subject, advice }) => ({
    subject,
    advice: advice?.alternative,
  }))
  for (const { subject, advice } of [...entries, ...alternatives]) {
    if (!advice) continue
    const { text, snippet } = advice
    const key = JSON.stringify([text, snippet?.language, snippet && listHeader(snippet)])
    const group = groups.get(key) ?? { first: advice, subjects: new Set(), codes: new Set() }
    groups.set(key, group)
    group.subjects.add(subject)
    if (snippet) group.codes.add(snippet.code.trimEnd())
  }
  return [...groups.values()].map(({ first: { text, snippet }, subjects, codes }) => ({
    text,
    subjects: [...subjects],
    snippet: snippet && {
      language: snippet.language,
      code: joinCode([...codes], listHeader(snippet)),
    },
  }))
}

/** The lines up to a YAML list such as `adopt: |`, which a joined snippet may hold only once. */
function listHeader({ language, code }: NonNullable<Advice['snippet']>): string {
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
export function adviceText({ text, snippet, alternative }: Advice): string {
  const own = snippet ? `${text}\n\n${indent(snippet.code.trimEnd(), '    ')}` : text
  return alternative ? `${own}\n\n${adviceText(alternative)}` : own
}
