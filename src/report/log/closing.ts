import type { Deferred, FailureRecord, InFlight, Prediction, RunRecord } from '../../record/record.js'
import { differenceLines, type Difference } from '../../support/difference.js'
import { formatDuration, listSome } from '../../support/text.js'
import { adviceText, shareAdvice, type SharedAdvice } from '../advice.js'
import { wasTakenOver } from '../takeover.js'
import { indent } from '../text.js'
import { byUrgency, effort, headline, subjectOf } from '../verdict.js'

const MOST_LISTED = 10

/** The last lines of a log: the verdict, what failed, and what to do. The caller escapes them. */
export function closingText(record: RunRecord): string {
  const failures = byUrgency(record.failures)
  const spent = effort(record)
  const nextSteps = shareAdvice([
    ...failures.map((failure) => ({ subject: subjectOf(failure), advice: failure.nextStep })),
    ...record.predictions.map(({ address, nextStep }) => ({ subject: address, advice: nextStep })),
  ])
  const fixes = shareAdvice(
    failures.map((failure) => ({ subject: subjectOf(failure), advice: failure.lastingFix })),
  )
  const cautions = shareAdvice(
    failures.map((failure) => ({ subject: subjectOf(failure), advice: failure.caution ?? null })),
  )
  const verdict = `tf-recover: ${headline(record)}${spent ? `; ${spent}` : ''}.`
  return [
    record.stop ? `${verdict}\n${record.stop.message}` : verdict,
    ...some(failures, 'failures', describeFailure),
    ...some(record.inFlight, 'operations in flight', describeInFlight),
    ...some(record.stages.at(-1)?.deferred ?? [], 'deferred blocks', describeDeferred),
    ...some(record.predictions, 'conflicts', describePrediction),
    ...record.notices.map(({ level, text }) => `${level === 'info' ? 'Note' : 'Warning'}: ${text}`),
    ...some(nextSteps, 'next steps', (advice) => describeAdvice('Next step', advice)),
    ...some(cautions, 'warnings', (advice) => describeAdvice('Warning', advice)),
    ...some(fixes, 'lasting fixes', (advice) => describeAdvice('Lasting fix', advice)),
  ].join('\n\n')
}

function some<T>(items: readonly T[], nouns: string, describe: (item: T) => string): string[] {
  const rest = items.length - MOST_LISTED
  const listed = items.slice(0, MOST_LISTED).map(describe)
  return rest > 0 ? [...listed, `The JSON report has the other ${nouns} (${rest}).`] : listed
}

function describeFailure(failure: FailureRecord): string {
  const { status, reason, message, evidence, actions, refusal, warning, seconds } = failure
  const state = status === 'recovered' ? `recovered in ${formatDuration(seconds)}` : 'not recovered'
  // In a workflow, Terraform's own error is folded away in a group above.
  const error = status === 'stopped' ? [`Error: ${message}`] : []
  const facts = [
    reason,
    ...error,
    ...evidence,
    ...actions,
    ...describeDifferences(failure.differences, !wasTakenOver(failure)),
    refusal,
    warning,
  ].filter(Boolean)
  return `${subjectOf(failure)}: ${failure.class}, ${state}\n${indent(facts.join('\n'))}`
}

function describeInFlight({ address, action, fate, next }: InFlight): string {
  return `${address}: its ${action} was in flight\n${indent(`${fate}\nThe next run: ${next}`)}`
}

function describeDeferred({ address, reason }: Deferred): string {
  return `${address}: deferred to a later stage\n${indent(reason)}`
}

function describePrediction(prediction: Prediction): string {
  const { address, object, found, response, explanation, differences } = prediction
  const state = {
    exists: 'already exists',
    terminating: 'is being deleted',
    tainted: 'is tainted',
  }[found]
  const facts = [explanation, ...describeDifferences(differences, response === 'refuse')]
  return `${address}: ${object} ${state}; apply will ${response}\n${indent(facts.join('\n'))}`
}

function describeDifferences(differences: Difference[] | undefined, isRefused: boolean): string[] {
  const lines = differenceLines(differences)
  const title = isRefused ? 'Taking it over would change:' : 'Taking it over changes:'
  return lines.length > 0 ? [title, ...lines] : []
}

function describeAdvice(title: string, advice: SharedAdvice): string {
  return `${title} for ${listSome(advice.subjects, 3)}:\n${indent(adviceText(advice))}`
}
