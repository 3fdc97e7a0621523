// Decides on failures: read the resource's status, ask the policy, record the answer.
import { uniq } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { isFinal, type Diagnostic } from '../diagnose/types.js'
import { factsOf } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { decide } from '../policy/decide.js'
import type { Refusal } from '../policy/model.js'
import { isSafeToRerun } from '../policy/retry.js'
import type { ResourceStatus } from '../policy/status.js'
import { failureStop } from '../record/ledger.js'
import { Halt } from '../runtime/runtime.js'
import {
  causeOf,
  causeOfTrigger,
  errorOf,
  type Case,
  type Classified,
  type Failure,
  type Refused,
  type StatusSource,
} from './failure.js'
import { enterFinding, wordFor } from './failures/enter.js'
import { haltOnAny } from './failures/halt.js'
import { classifyErrors } from './observe/classify.js'
import type { StackRun } from './stack-run.js'

/** Decides on these errors. With an `observer`, their objects are read first. */
export function decideOnErrors(
  run: StackRun,
  errors: readonly Classified[],
  observer?: StatusSource,
) {
  // Remove a repeated failure, so that it is re-inserted as the latest for its address.
  if (observer) for (const { id } of errors) run.failures.delete(id)
  return decideOn(
    run,
    errors.map((error) => ({ ...caseOfError(error), observer })),
  )
}

/** Decides on an error that belongs to no resource. */
export function decideOnError(run: StackRun, error: Classified): Failure {
  const given = caseOfError(error)
  return noteDecision(run, { ...given, decision: decide(undefined, given.trigger, run.settings) })
}

function caseOfError(error: Classified): Case {
  return { ...pick(error, ['id', 'address', 'phase']), trigger: { kind: 'error', error } }
}

/** Reads each case's object afresh and decides. Cases that share an observer are read together. */
export async function decideOn(run: StackRun, cases: readonly Case[]): Promise<Failure[]> {
  const statuses = new Map<Case, ResourceStatus | undefined>()
  const read = async (observer: Case['observer']) => {
    const batch = cases.filter((one) => one.observer === observer)
    const found = await observer?.ofTriggers(batch)
    for (const [index, one] of batch.entries()) statuses.set(one, found?.[index])
  }
  await Promise.all(uniq(cases.map(({ observer }) => observer)).map(read))
  return cases.map((one) => {
    const status = statuses.get(one)
    return noteDecision(run, {
      ...one,
      status,
      decision: decide(status, one.trigger, run.settings),
    })
  })
}

/** Records as a failure a resource that has no error, but that the policy acts on or refuses. */
export async function enterResource(
  run: StackRun,
  address: string,
  decided: Pick<Failure, 'trigger' | 'status' | 'decision' | 'observer'>,
): Promise<Failure> {
  const finding = {
    ...causeOfTrigger(decided.trigger),
    class: decided.decision.class,
    phase: 'apply',
  } as const
  const { id, phase } = await enterFinding(run, finding, address)
  return noteDecision(run, { ...decided, id, address, phase })
}

function noteDecision(run: StackRun, failure: Failure): Failure {
  const { status, decision } = failure
  const error = errorOf(failure)
  // No lasting fix for a conflict, which an import or patch ends, or an unknown error,
  // which gets a rule.
  const recurs =
    decision.class === error?.class &&
    !['already-exists', 'field-conflict', 'unknown'].includes(decision.class)
  const fix = status?.target.lastingFix ?? (recurs ? error.advice : undefined)
  const isSafe = status ? isSafeToRerun(status) : (error?.effect ?? 'refused') === 'refused'
  run.ledger.about(failure, {
    type: 'failure-judged',
    class: decision.class,
    reason: causeOf(failure),
    evidence: status ? describeStatus(status, failure.trigger.kind === 'lost') : [],
    lastingFix: fix ? wordFor(run, fix) : null,
    forbidsRerun: !isSafe || undefined,
  })
  // A failure with no observer must not overwrite an entry that can still read its object.
  if (failure.observer) run.failures.set(failure.id, failure)
  return failure
}

function describeStatus(
  { observation, target, isOurs, justDestroyed, inState }: ResourceStatus,
  isOfEarlierRun: boolean,
): string[] {
  const facts = [...factsOf(observation)]
  if (observation.kind === 'absent') facts.push(`${target.label} does not exist now.`)
  if (observation.kind === 'unknown' && can(target, 'observe')) {
    const verb = target.search?.kind === 'unclear' ? 'identified' : 'read'
    facts.push(`${target.label} could not be ${verb}: ${observation.reason}.`)
  }
  if (justDestroyed) facts.push('This run had just destroyed it.')
  if (isOurs)
    facts.push(
      `${isOfEarlierRun ? 'An earlier' : 'This'} run created it, and Terraform ${inState === 'tainted' ? 'marked it as tainted' : 'did not save it in state'}.`,
    )
  return facts
}

/**
 * Ends the run on errors that will not be recovered. An error that is final anyway keeps its own
 * refusal, unless `overrules` is set.
 */
export async function haltOnErrors(
  run: StackRun,
  errors: readonly Diagnostic[],
  refusal: Refusal,
  { phase = 'apply', overrules = false }: { phase?: Classified['phase']; overrules?: boolean } = {},
): Promise<never> {
  const failures = await decideOnErrors(run, await classifyErrors(run, phase, errors))
  run.runtime.cancel.throwIfAborted()
  const refused = failures.map((failure): Refused => {
    const { refusal: own, class: found } = failure.decision
    const keepsOwn = (isFinal(found) || found === 'stale-plan') && !overrules
    return [failure, (keepsOwn ? own : undefined) ?? refusal]
  })
  haltOnAny(run, refused)
  throw new Halt(failureStop('unknown', refusal.reason))
}
