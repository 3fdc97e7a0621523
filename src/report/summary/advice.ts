import type { RunRecord } from '../../record/record.js'
import { adviceOf, type SharedAdvice } from '../advice.js'
import { failuresToTell, subjectOf } from '../verdict.js'
import { collapsed, partlyFolded, type Section } from './layout.js'
import { codeList, fenced, prose } from './markdown.js'

const MOST_SHOWN = 4

/** What to do now, and what would keep it from happening again. */
export function adviceSections(record: RunRecord): Record<'now' | 'later', Section[]> {
  const { steps, others, cautions, fixes } = adviceOf(record)
  const failures = failuresToTell(record)
  const unrecovered = failures.filter(({ status }) => status !== 'recovered')
  // Leave out the subject if there is only one failure, which the summary has just named.
  const render = (all: SharedAdvice[], about = unrecovered) => {
    const isObvious = new Set(about.map(subjectOf)).size === 1 && record.predictions.length === 0
    return all.map((one) => renderAdvice(one, isObvious))
  }
  const stepsTitle = steps.length > 1 ? 'Next steps' : 'Next step'
  const next = { name: 'next steps', title: stepsTitle, items: render(steps) } as const
  const ways: Section = { name: 'other ways', items: render(others) }
  const title = fixes.length > 1 ? 'Lasting fixes' : 'Lasting fix'
  const lasting: Section = { name: 'lasting fixes', title, items: render(fixes, failures) }
  const isLong = fixes.length > MOST_SHOWN * 2
  return {
    now: [
      ...partlyFolded(next, MOST_SHOWN, 'next step'),
      collapsed(others.length > 1 ? 'Other ways' : 'Another way', ways),
      { name: 'cautions', title: '⚠️ Before the next run', items: render(cautions) },
    ],
    later: [isLong ? collapsed(`${title} (${fixes.length})`, lasting) : lasting],
  }
}

function renderAdvice({ subjects, text, snippet }: SharedAdvice, isObvious: boolean): string {
  const paste = snippet ? `\n${fenced(snippet.code, snippet.language)}\n` : ''
  const isNamed = isObvious || subjects.every((subject) => text.includes(subject))
  return `${isNamed ? '' : `${codeList(subjects)}<br>`}${prose(text)}\n${paste}`
}
