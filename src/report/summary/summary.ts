// The job summary, within GitHub's limit on its size.
import type { RunRecord } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { historySection } from '../history/section.js'
import { clip } from '../text.js'
import { effort, headline } from '../verdict.js'
import { cautionSection, lastingFixSection, nextStepSections } from './advice.js'
import { diffSection } from './diff.js'
import { errorSection, failureSections } from './failures.js'
import { inFlightSection } from './in-flight.js'
import { layOut, type Section } from './layout.js'
import { code, fenced, prose } from './markdown.js'
import { changeSections } from './plan.js'
import { predictionSections } from './predictions.js'
import { stageSections } from './stages.js'
import { takeoverSections } from './takeovers.js'

/** Past this, GitHub drops the whole of a step's summary. */
export const STEP_SUMMARY_BYTES = 1_048_576

const ICONS = { clean: '✅', recovered: '🩹', failed: '❌' }
const ENGINES = { terraform: 'Terraform', tofu: 'OpenTofu' }
const LONGEST_STOP_MESSAGE = 6000

/** The run in Markdown, in at most `limit` bytes: for the job summary, a check run or a comment. */
export function renderSummary(record: RunRecord, limit = STEP_SUMMARY_BYTES): string {
  return layOut(
    [
      verdictSection(record),
      ...nextStepSections(record),
      cautionSection(record),
      inFlightSection(record.inFlight),
      ...failureSections(record.failures),
      ...takeoverSections(record),
      errorSection(record.failures),
      noticeSection(record),
      lastingFixSection(record),
      historySection(record.history),
      ...changeSections(record),
      ...stageSections(record),
      ...predictionSections(record.predictions),
      diffSection(record.plan),
    ],
    limit,
  )
}

function verdictSection(record: RunRecord): Section {
  const { outcome, label, engine, predictions } = record
  const refused = predictions.filter(({ response }) => response === 'refuse').length
  const taken = predictions.filter((one) => one.response !== 'refuse' && one.differences).length
  const kept = predictions.filter(({ response }) => response === 'untaint').length
  const facts = [
    label !== '.' && code(label),
    effort(record),
    engine && `${ENGINES[engine.name]} ${prose(engine.version)}`,
  ]
  const paragraphs = [
    `## ${refused + taken > 0 && outcome !== 'failed' ? '⚠️' : ICONS[outcome]} ${headline(record)}`,
    facts.filter(Boolean).join(' · '),
    explanation(record),
    taken > 0 ? `**Apply will take over and change ${plural(taken, 'existing object')}.**` : '',
    kept > 0
      ? `**Apply will keep ${plural(kept, 'tainted object')} that this plan shows as replaced.**`
      : '',
    refused > 0 ? `**Apply will stop at ${plural(refused, 'conflict')}.**` : '',
  ]
  return { name: 'verdict', items: paragraphs.filter(Boolean).map((text) => `${text}\n`) }
}

function explanation({ stop, outcome, failures }: RunRecord): string {
  if (stop) {
    const [first = '', ...rest] = clip(stop.message.trim(), LONGEST_STOP_MESSAGE).split('\n')
    if (stop.kind === 'bad-input') return [first, ...rest].map(prose).join('<br>')
    // Further lines are laid out by whoever wrote them, such as the difference between two plans.
    return rest.length > 0 ? `${prose(first)}\n\n${fenced(rest.join('\n'), 'text')}` : prose(first)
  }
  if (outcome !== 'recovered') return ''
  const warnings = failures.filter(({ warning }) => warning !== null).length
  return warnings > 0
    ? `There is no need to run it again, but read the ${warnings > 1 ? 'warnings' : 'warning'} below.`
    : 'There is no need to run it again.'
}

function noticeSection({ notices }: RunRecord): Section {
  return {
    name: 'notices',
    items: notices.map(({ level, text }) => `> ${level === 'info' ? 'ℹ️' : '⚠️'} ${prose(text)}\n`),
  }
}
