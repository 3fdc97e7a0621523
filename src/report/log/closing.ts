import { compact } from 'es-toolkit/array'
import type {
  Cleanup,
  Deferred,
  FailureRecord,
  InFlight,
  Leftover,
  Prediction,
  RunRecord,
  StackRecord,
} from '../../record/record.js'
import { differenceLines, type Difference } from '../../support/difference.js'
import { formatDuration, listSome } from '../../support/text.js'
import { adviceOf, adviceText, type SharedAdvice } from '../advice.js'
import { indent } from '../text.js'
import { undestroyed } from '../undestroyed.js'
import {
  addressOf,
  cleanupLabel,
  commandOf,
  describeCleanup,
  effort,
  failuresToTell,
  headline,
  isSaidElsewhere,
  placeOf,
  planCounts,
  RESPONSES,
  stackNotes,
  protectedToTell,
  subjectOf,
  subjectOfLeftover,
  wasTakenOver,
} from '../verdict.js'

const MOST_LISTED = 10
const FOUND = {
  exists: 'already exists',
  terminating: 'is being deleted',
  tainted: 'is tainted',
  pending: 'is pending',
}

/** The last lines of a log: the verdict, what failed, and what to do. The caller escapes them. */
export function closingText(record: RunRecord): string {
  const spent = effort(record)
  const { steps, others, cautions, fixes } = adviceOf(record)
  const verdict = `tf-recover: ${headline(record)}${spent ? `; ${spent}` : ''}.`
  const stacks = commandOf(record) === 'test' ? [] : record.stacks
  const drift = record.plan?.drift?.map(addressOf) ?? []
  const left = undestroyed(record).map(addressOf)
  const checks = record.warnings.filter((one) => one.isFailedCheck)
  return compact([
    record.stop && !isSaidElsewhere(record) ? `${verdict}\n${record.stop.message}` : verdict,
    stacks.map((stack) => describeStack(stack, record)).join('\n'),
    ...some(failuresToTell(record), 'failures', describeFailure),
    ...some(record.cleanup ?? [], 'stacks of the cleanup', (one) =>
      describeCleanedStack(one, record),
    ),
    left.length > 0 && `Not destroyed: ${listSome(left, MOST_LISTED)}.`,
    ...some(record.leftovers, 'things that an earlier run left', describeLeftover),
    ...some(record.inFlight, 'operations in flight', describeInFlight),
    ...some(record.stages.at(-1)?.deferred ?? [], 'deferred blocks', describeDeferred),
    ...some(record.predictions, 'conflicts', describePrediction),
    ...some(
      protectedToTell(record),
      'protected objects',
      (one) => `Warning: ${addressOf(one)}: ${one.explanation}`,
    ),
    drift.length > 0 && `Changed outside Terraform: ${listSome(drift, MOST_LISTED)}.`,
    ...some(checks, 'failed checks', ({ detail }) => `A check fails: ${detail}`),
    ...record.notices.map(({ level, text }) => `${level === 'info' ? 'Note' : 'Warning'}: ${text}`),
    ...some(steps, 'next steps', (advice) => describeAdvice('Next step', advice)),
    ...some(others, 'ways', (advice) => describeAdvice('Another way', advice)),
    ...some(cautions, 'warnings', (advice) => describeAdvice('Warning', advice)),
    ...some(fixes, 'lasting fixes', (advice) => describeAdvice('Lasting fix', advice)),
  ]).join('\n\n')
}

function describeStack(stack: StackRecord, record: RunRecord): string {
  const { name, command, outcome, plan } = stack
  const counts = plan ? `, ${plan.hasChanges ? planCounts(plan) : 'no changes'}` : ''
  return `  ${name}: ${command} ${outcome}${counts}. ${stackNotes(stack, record)}`.trimEnd()
}

function some<T>(items: readonly T[], nouns: string, describe: (item: T) => string): string[] {
  const rest = items.length - MOST_LISTED
  const listed = items.slice(0, MOST_LISTED).map(describe)
  return rest > 0 ? [...listed, `The JSON report has the other ${nouns} (${rest}).`] : listed
}

function describeFailure(failure: FailureRecord): string {
  const { status, reason, message, evidence, actions, refusal, warning, seconds } = failure
  const state = status === 'recovered' ? `recovered in ${formatDuration(seconds)}` : 'not recovered'
  // Repeat the error, because a workflow's log has Terraform's own in a collapsed group.
  const error = status === 'stopped' && `Error: ${message}`
  const changes = describeDifferences(failure.differences, !wasTakenOver(failure))
  const place = placeOf(failure)
  const facts = compact([
    place && `At ${place}`,
    reason,
    error,
    ...evidence,
    ...actions,
    ...changes,
    refusal,
    warning,
  ])
  return `${subjectOf(failure)}: ${failure.class}, ${state}\n${indent(facts.join('\n'))}`
}

function describeCleanedStack(one: Cleanup, record: RunRecord): string {
  const facts = compact([describeCleanup(one), one.nextStep && adviceText(one.nextStep)])
  return `Cleanup of ${cleanupLabel(one, record)}: ${one.status}\n${indent(facts.join('\n'))}`
}

function describeLeftover(leftover: Leftover): string {
  const { left, response, runUrl, startedAt } = leftover
  const run = runUrl ?? `that started at ${startedAt}`
  return `${subjectOfLeftover(leftover)}: left by the run ${run}\n${indent(`${left}\n${response}`)}`
}

function describeInFlight({ action, fate, next, ...place }: InFlight): string {
  return `${addressOf(place)}: its ${action} was in flight\n${indent(`${fate}\nThe next run: ${next}`)}`
}

function describeDeferred({ address, reason }: Deferred): string {
  return `${address}: deferred to a later stage\n${indent(reason)}`
}

function describePrediction(prediction: Prediction): string {
  const { object, found, response, explanation, differences } = prediction
  const facts = [explanation, ...describeDifferences(differences, response === 'refuse')]
  return `${addressOf(prediction)}: ${object} ${FOUND[found]}; apply will ${RESPONSES[response]}\n${indent(facts.join('\n'))}`
}

function describeDifferences(differences: Difference[] | undefined, isRefused: boolean): string[] {
  const lines = differenceLines(differences)
  const title = isRefused ? 'Taking it over would change:' : 'Taking it over changes:'
  return lines.length > 0 ? [title, ...lines] : []
}

function describeAdvice(title: string, advice: SharedAdvice): string {
  return `${title} for ${listSome(advice.subjects, 3)}:\n${indent(adviceText(advice))}`
}
