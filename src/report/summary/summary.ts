// The job summary, within GitHub's limit on its size.
import { compact, uniq } from 'es-toolkit/array'
import type { RunRecord } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { clip } from '../text.js'
import {
  addressOf,
  commandOf,
  describeDrift,
  effort,
  ENGINES,
  failedStacks,
  failuresToTell,
  headline,
  isSaidElsewhere,
} from '../verdict.js'
import { adviceSections } from './advice.js'
import { cleanupSections } from './cleanup.js'
import { diffSections } from './diff.js'
import { causeSections, failureSections } from './failures.js'
import { historySection } from './history.js'
import { layOut, type Section } from './layout.js'
import { leftoverSection } from './leftovers.js'
import { driftSections, predictionSections, takeoverSections } from './live-objects.js'
import { code, fenced, prose } from './markdown.js'
import { outputSections } from './outputs.js'
import { changeSections } from './plan.js'
import { inFlightSection, stageSections } from './progress.js'
import { protectedSections } from './protected.js'
import { stackSections } from './stacks.js'
import { undestroyedSection } from './undestroyed.js'
import { warningSections } from './warnings.js'

/** Past this, GitHub drops the whole of a step's summary. */
export const STEP_SUMMARY_BYTES = 1_048_576

const ICONS = { clean: '✅', recovered: '🩹', failed: '❌', info: 'ℹ️', warning: '⚠️' }
const LONGEST_STOP_MESSAGE = 6000
const PLAN_SECTIONS = [changeSections, driftSections, stageSections, diffSections]

/** The run in Markdown, in at most `limit` bytes: for the job summary, a check run or a comment. */
export function renderSummary(record: RunRecord, limit = STEP_SUMMARY_BYTES): string {
  const failures = failuresToTell(record)
  const advice = adviceSections(record)
  // A test suite destroys what it builds, so its plans are not shown as changes.
  const isSuite = commandOf(record) === 'test'
  const stacks = stackSections(record)
  const sections = [
    verdictSection(record),
    ...causeSections(failures),
    ...predictionSections(record.command === 'plan' ? record.predictions : []),
    ...protectedSections(record),
    ...advice.now,
    ...cleanupSections(record),
    ...(isSuite ? [] : stacks),
    ...outputSections(record),
    undestroyedSection(record),
    leftoverSection(record),
    inFlightSection(record.inFlight),
    ...takeoverSections(record),
    ...failureSections(failures),
    noticeSection(record),
    ...warningSections(record),
    ...advice.later,
    historySection(record.history),
    ...(isSuite ? stacks : PLAN_SECTIONS.flatMap((sectionsOf) => sectionsOf(record))),
  ]
  return layOut(sections, limit)
}

function verdictSection(record: RunRecord): Section {
  const { outcome, label, engine, predictions, stacks, command } = record
  const refused = predictions.filter(({ response }) => response === 'refuse').length
  const taken = predictions.filter((one) => one.response !== 'refuse' && one.differences).length
  const kept = predictions.filter(({ response }) => response === 'untaint').length
  const checks = record.warnings.filter(({ isFailedCheck }) => isFailedCheck).length
  const mocked = stacks.filter(({ mockedBy }) => mockedBy.length > 0).length
  const left = command === 'plan' ? record.leftovers.length : 0
  const barred =
    command === 'plan'
      ? uniq(record.protectedDeletes.filter(({ isCertain }) => isCertain).map(addressOf)).length
      : 0
  const { plan } = record
  const isPlan = commandOf(record) === 'plan'
  const drifted = isPlan ? (plan?.drift?.length ?? 0) : 0
  const destroyed = isPlan ? (plan?.toDestroy ?? 0) : 0
  const engines = compact([engine, ...stacks.map((one) => one.engine)])
  const facts = [
    label !== '.' && code(label),
    command !== 'run' && stacks.length > 0 && plural(stacks.length, 'Terragrunt unit'),
    effort(record),
    uniq(engines.map(({ name, version }) => `${ENGINES[name]} ${prose(version)}`)).join(', '),
  ]
  const pending = record.predictions.filter(({ found }) => found === 'pending').length
  const cleaned = record.cleanup?.length ?? 0
  const needsAttention =
    refused +
      pending +
      barred +
      drifted +
      destroyed +
      taken +
      checks +
      mocked +
      left +
      cleaned +
      failedStacks(record) >
      0 && outcome !== 'failed'
  const takes = command === 'plan' ? 'Apply will take over and change' : 'Its plan overwrites'
  const paragraphs = [
    `## ${needsAttention ? '⚠️' : ICONS[outcome]} ${headline(record)}`,
    compact(facts).join(' · '),
    explanation(record),
    taken > 0 && `**${takes} ${plural(taken, 'existing object')}.**`,
    kept > 0 &&
      `**Apply will keep ${plural(kept, 'tainted object')} that this plan shows as replaced.**`,
    refused > 0 && `**Apply will stop at ${plural(refused, 'conflict')}.**`,
    destroyed > 0 &&
      (kept > 0
        ? `**This plan shows ${plural(destroyed, 'object')} to destroy, counting what apply will keep.**`
        : `**This plan destroys ${plural(destroyed, 'object')}.**`),
    barred > 0 && `**Apply will fail to delete ${plural(barred, 'protected object')}.**`,
    left > 0 &&
      '**An earlier run did not finish cleanly. See below for what apply will do about that.**',
    checks > 0 && `**${plural(checks, 'check fails', 'checks fail')}.**`,
    plan?.drift && (plan.hasChanges || !isPlan || record.stop) && `${describeDrift(plan)}.`,
  ]
  return { name: 'verdict', items: compact(paragraphs).map((text) => `${text}\n`) }
}

function explanation(record: RunRecord): string {
  const { stop, outcome, failures } = record
  if (stop) {
    const [first = '', ...rest] = clip(stop.message.trim(), LONGEST_STOP_MESSAGE).split('\n')
    if (isSaidElsewhere(record)) return ''
    if (stop.kind === 'bad-input') return [first, ...rest].map(prose).join('<br>')
    // Keep the layout of further lines, such as the difference between two plans.
    return rest.length > 0 ? `${prose(first)}\n\n${fenced(rest.join('\n'), 'text')}` : prose(first)
  }
  if (outcome !== 'recovered') return ''
  const warnings = failures.filter(({ warning }) => warning !== null).length
  return warnings > 0
    ? `There is no need to run it again, but read the ${warnings > 1 ? 'warnings' : 'warning'} below.`
    : 'There is no need to run it again.'
}

function noticeSection({ notices }: RunRecord): Section {
  const items = notices.map(({ level, text }) => `> ${ICONS[level]} ${prose(text)}\n`)
  return { name: 'notices', items }
}
