import type { RunRecord } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { shareAdvice, type SharedAdvice } from '../advice.js'
import { byUrgency, subjectOf } from '../verdict.js'
import { collapsed, type Section } from './layout.js'
import { codeList, fenced, prose } from './markdown.js'

const MOST_SHOWN = 4

export function nextStepSections({ failures, predictions }: RunRecord): Section[] {
  const steps = shareAdvice([
    ...byUrgency(failures).map((one) => ({ subject: subjectOf(one), advice: one.nextStep })),
    ...predictions.map(({ address, nextStep }) => ({ subject: address, advice: nextStep })),
  ]).map(renderAdvice)
  const rest = steps.slice(MOST_SHOWN)
  return [
    {
      name: 'next steps',
      head: `### Next ${steps.length > 1 ? 'steps' : 'step'}\n`,
      items: steps.slice(0, MOST_SHOWN),
    },
    collapsed(plural(rest.length, 'more next step'), { name: 'more next steps', items: rest }),
  ]
}

export function cautionSection({ failures }: RunRecord): Section {
  const entries = byUrgency(failures).map((one) => ({
    subject: subjectOf(one),
    advice: one.caution ?? null,
  }))
  return {
    name: 'cautions',
    head: '### ⚠️ Left tainted\n',
    items: shareAdvice(entries).map(renderAdvice),
  }
}

export function lastingFixSection({ failures }: RunRecord): Section {
  const fixes = shareAdvice(
    byUrgency(failures).map((one) => ({ subject: subjectOf(one), advice: one.lastingFix })),
  ).map(renderAdvice)
  const title = fixes.length > 1 ? 'Lasting fixes' : 'Lasting fix'
  return fixes.length > MOST_SHOWN * 2
    ? collapsed(`${title} (${fixes.length})`, { name: 'lasting fixes', items: fixes })
    : { name: 'lasting fixes', head: `### ${title}\n`, items: fixes }
}

function renderAdvice({ subjects, text, snippet }: SharedAdvice): string {
  const paste = snippet ? `\n${fenced(snippet.code, snippet.language)}\n` : ''
  const named = subjects.every((subject) => text.includes(subject))
  return `${named ? '' : `${codeList(subjects)}<br>`}${prose(text)}\n${paste}`
}
