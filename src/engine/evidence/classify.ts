import path from 'node:path'
import { starterRule } from '../../diagnose/starter-rule.js'
import type { Diagnostic, FailureClass } from '../../diagnose/types.js'
import { decide } from '../../policy/decide.js'
import type { Decision, Evidence, Failure, Refusal } from '../../policy/model.js'
import { relativePath } from '../../settings/settings.js'
import { cached } from '../../support/lazy.js'
import { plural } from '../../support/text.js'
import { tryParseAddress } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { Halt, type Context } from '../stack-run.js'
import type { FailureRecord } from '../../record/record.js'

/** One error, on its way from text to recovery. */
export interface Case {
  diagnostic: Diagnostic
  failure: Failure
  entry: FailureRecord
  evidence: Evidence | undefined
  decision: Decision
  /** Looks at the live object again. */
  inspect(): Promise<Evidence | undefined>
}

export type Refused = readonly [Case, Refusal]

export type Inspector = (
  diagnostic: Diagnostic,
  found: FailureClass,
) => Promise<Evidence | undefined>

/** Classifies each error, inspects its object, and decides what to do. */
export async function openCases(
  context: Context,
  phase: Failure['phase'],
  errors: readonly Diagnostic[],
  inspector?: Inspector,
): Promise<Case[]> {
  const { classify, journal, settings } = context
  const messages = new Map<FailureRecord, Set<string>>()
  const opened = []
  for (const diagnostic of errors) {
    const diagnosis = classify(diagnostic, { phase })
    const resource = tryParseAddress(diagnostic.address ?? '')?.resource
    const entry = journal.failure({
      address: resource ? (diagnostic.address ?? null) : null,
      resourceType: resource?.type ?? null,
      class: diagnosis.class,
      rule: diagnosis.rule,
      reason: diagnosis.reason,
      message: describeDiagnostic(diagnostic),
      phase,
      location: await locate(context, resource && diagnostic.address, diagnostic.range),
    })
    // Errors of one kind on one resource are one failure, and Terraform says some things twice.
    const isFirst = !messages.has(entry)
    entry.message = [...cached(messages, entry, () => new Set()).add(entry.message)].join('\n\n')
    if (!isFirst) continue
    const nullIdentity = phase === 'plan' && (await isNullIdentity(context, diagnostic))
    const failure = { diagnosis, phase, repeated: entry.occurrences++ > 0, nullIdentity }
    const inspect = async () => inspector?.(diagnostic, diagnosis.class)
    opened.push({ diagnostic, failure, entry, inspect })
  }
  return Promise.all(
    opened.map(async (one) => {
      const evidence = await one.inspect()
      return noted({ ...one, evidence, decision: decide(one.failure, evidence, settings) })
    }),
  )
}

/** Decides again, on what is true now. */
export async function reopen(context: Context, one: Case): Promise<Case> {
  const evidence = await one.inspect()
  const decision = decide(one.failure, evidence, context.settings)
  return noted(Object.assign(one, { evidence, decision }))
}

function noted(one: Case): Case {
  const { entry, evidence, decision, failure } = one
  const { diagnosis } = failure
  const isOverruled = decision.class !== diagnosis.class
  entry.class = decision.class
  entry.reason = (isOverruled ? OVERRULED[decision.class] : undefined) ?? diagnosis.reason
  if (decision.class === 'wait-timeout' && evidence && evidence.operation !== 'delete') {
    entry.reason = 'The provider stopped waiting before the object was ready.'
  }
  entry.evidence = evidence ? factsOf(evidence) : []
  // An import or a patch is itself the end of a conflict, and an unknown error gets a starter rule.
  const recurs =
    !isOverruled && !['already-exists', 'field-conflict', 'unknown'].includes(decision.class)
  const advice = recurs && diagnosis.advice ? { text: diagnosis.advice } : null
  entry.lastingFix = evidence?.handle.lastingFix ?? advice
  return one
}

/** The cause, where the evidence overrules the error's text. */
const OVERRULED: Partial<Record<FailureClass, string>> = {
  'pending-deletion': 'The object is still being deleted.',
  'already-exists': 'The name is held by a live object that is not being deleted.',
  'wait-timeout': 'An earlier timeout left a null identity in state.',
}

function factsOf({ sighting, handle, createdByThisRun, justDestroyed, state }: Evidence): string[] {
  const facts = []
  if (sighting.kind === 'present') facts.push(...sighting.object.facts)
  if (sighting.kind === 'deleting') facts.push(...sighting.facts)
  if (sighting.kind === 'absent') facts.push(`${handle.label} does not exist now.`)
  if (sighting.kind === 'blind' && handle.waitUntilGone) {
    facts.push(`${handle.label} could not be inspected: ${sighting.reason}.`)
  }
  if (justDestroyed) facts.push('This run had just destroyed it.')
  if (createdByThisRun) {
    facts.push(
      `This run created it, and Terraform ${state === 'tainted' ? 'tainted' : 'did not record'} it.`,
    )
  }
  return facts
}

/** Marks a case as one that ends the run. */
export function stopCase({ secrets }: Context, one: Case, { reason, nextStep }: Refusal): void {
  const { entry, diagnostic } = one
  const { advice } = one.failure.diagnosis
  // A rule quotes part of the error, and part of a secret would not be recognised later.
  const quotable = { ...diagnostic, summary: secrets.redact(entry.message), detail: '' }
  entry.status = 'stopped'
  entry.refusal = reason
  entry.nextStep =
    nextStep ?? (entry.class === 'unknown' ? starterRule(quotable) : { text: advice })
  if (entry.lastingFix?.text === entry.nextStep.text) entry.lastingFix = null
}

/** The halt for the failures that are marked as stopped. Unsaved state comes before any other. */
export function haltOn({ journal }: Context): Halt {
  const stopped = journal.failures.filter(({ status }) => status === 'stopped')
  const first = stopped.find((entry) => entry.class === 'state-unsaved') ?? stopped[0]
  if (!first) throw new Error('The run stopped for no recorded failure.')
  const others =
    stopped.length > 1 && `(${plural(stopped.length - 1, 'more failure')} also stopped it.)`
  const parts = [first.address && `${first.address}:`, first.reason, first.refusal, others]
  return new Halt({ kind: 'failure', class: first.class, message: parts.filter(Boolean).join(' ') })
}

/** Ends the run on errors that are not to be recovered, whatever their class. */
export async function haltOnErrors(
  context: Context,
  errors: readonly Diagnostic[],
  refusal: Refusal,
): Promise<never> {
  const cases = await openCases(context, 'apply', errors)
  context.cancel.throwIfAborted()
  if (cases.length === 0)
    throw new Halt({ kind: 'failure', class: 'unknown', message: refusal.reason })
  for (const one of cases) {
    const { step, class: found } = one.decision
    const isFinal = ['stale-plan', 'permanent', 'unknown'].includes(found)
    stopCase(context, one, isFinal && step.kind === 'refuse' ? step : refusal)
  }
  throw haltOn(context)
}

/** Where Terraform points or, for an error that has no place, the resource's block. */
export async function locate(
  { settings, stack }: Context,
  address: string | undefined,
  range?: Diagnostic['range'],
): Promise<FailureRecord['location']> {
  const block =
    !range && address ? (await stack.sources.configuration()).resource(address) : undefined
  const place = range ?? (block && { file: block.file, line: block.line, endLine: block.line })
  if (!place) return null
  return {
    ...place,
    file: relativePath(settings.root, path.resolve(settings.directory, place.file)),
  }
}

async function isNullIdentity({ stack }: Context, { summary, address }: Diagnostic) {
  if (!summary.startsWith('Unexpected Identity Change')) return false
  const { instances } = await stack.state.read()
  return instances.some((instance) => instance.address === address && instance.nullIdentity)
}
