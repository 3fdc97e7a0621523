import type { FailureClass } from '../diagnose/types.js'
import { factsOf } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { decide } from '../policy/decide.js'
import type { Evidence } from '../policy/model.js'
import { isSafeToRerun } from '../policy/retry.js'
import type { Run } from '../runtime/runtime.js'
import type { Classified, EvidenceSource, Failure } from './failures/failure.js'

/** The cause, where the evidence overrules the error's text. */
const OVERRULED: Partial<Record<FailureClass, string>> = {
  'pending-deletion': 'The object is still being deleted.',
  'already-exists': 'The name is held by a live object that is not being deleted.',
  'needs-replan': 'The provider created the object, and then could not find it.',
  'wait-timeout': 'An earlier timeout left a null identity in state.',
}

/** Looks at the objects of these failures, if there is a `source`, and decides on each. */
export async function judge(
  run: Run,
  failures: readonly Classified[],
  source?: EvidenceSource,
): Promise<Failure[]> {
  const found = (await source?.ofFailures(failures)) ?? []
  return failures.map((failure, index) => decideOn(run, failure, found[index], source))
}

export function decideOn(
  { settings, ledger }: Run,
  classified: Classified,
  evidence?: Evidence,
  source?: EvidenceSource,
  decision = decide(classified, evidence, settings),
): Failure {
  const failure = { ...classified, evidence, decision, source }
  // An import or a patch is itself the end of a conflict, and an unknown error gets a starter rule.
  const recurs =
    decision.class === failure.class &&
    !['already-exists', 'field-conflict', 'unknown'].includes(decision.class)
  const advice = recurs && failure.advice ? { text: failure.advice } : null
  const isSafe = evidence ? isSafeToRerun(evidence) : (failure.effect ?? 'refused') === 'refused'
  ledger.about(failure, {
    type: 'failure-judged',
    class: decision.class,
    reason: causeOf(failure),
    evidence: evidence ? describe(evidence) : [],
    lastingFix: evidence?.target.lastingFix ?? advice,
    forbidsRerun: !isSafe || undefined,
  })
  return failure
}

/** Decides again, on what is true now. */
export async function judgeAgain(run: Run, failures: readonly Failure[]): Promise<Failure[]> {
  const renew = async (source: Failure['source']) => {
    const batch = failures.filter((failure) => failure.source === source)
    const judged = await judge(run, batch, source)
    for (const [index, failure] of batch.entries()) Object.assign(failure, judged[index])
  }
  await Promise.all([...new Set(failures.map(({ source }) => source))].map(renew))
  return [...failures]
}

/** The cause in one sentence, by the text and the evidence together. */
export function causeOf({ class: byText, reason, rule, evidence, decision }: Failure): string {
  if (rule === 'left-tainted') return reason
  if (decision.class === 'wait-timeout' && evidence && evidence.operation !== 'delete') {
    return 'The provider stopped waiting before the object was ready.'
  }
  return (decision.class === byText ? undefined : OVERRULED[decision.class]) ?? reason
}

function describe({
  observation,
  target,
  createdByThisRun,
  justDestroyed,
  state,
}: Evidence): string[] {
  const facts = [...factsOf(observation)]
  if (observation.kind === 'absent') facts.push(`${target.label} does not exist now.`)
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    facts.push(`${target.label} could not be inspected: ${observation.reason}.`)
  }
  if (justDestroyed) facts.push('This run had just destroyed it.')
  if (createdByThisRun) {
    facts.push(
      `This run created it, and Terraform ${state === 'tainted' ? 'tainted' : 'did not record'} it.`,
    )
  }
  return facts
}
