// Classifies each error, first by its text and then by what this run has done.
import { pick } from 'es-toolkit/object'
import { isOpen } from '../../diagnose/circumstances.js'
import { classificationBy, isInconsistent, isVanished } from '../../diagnose/classify.js'
import {
  changeOf,
  type Classification,
  type Diagnostic,
  type Effect,
} from '../../diagnose/types.js'
import type { LedgerEvent } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import { openFailures } from '../../record/open-failures.js'
import type { RunWithRules } from '../../runtime/rules.js'
import type { Run } from '../../runtime/runtime.js'
import { cached } from '../../support/lazy.js'
import { typeOf } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { Classified } from '../failure.js'
import { enterFailure, keyOfFailure } from '../failures/enter.js'
import { locateError } from '../failures/locate.js'
import type { StackRun } from '../stack-run.js'
import { Surroundings } from './circumstances.js'

type CommandPhase = Classified['phase']

/** Caches each error's class, since several steps ask for it before the error is recorded. */
const BY_TEXT = new WeakMap<Diagnostic, Classification>()

/** Classifies an error by its text. */
export function classOf(run: RunWithRules, error: Diagnostic, phase: CommandPhase = 'apply') {
  const found = BY_TEXT.get(error) ?? run.classify(error, occasionOfError(run, error, phase))
  BY_TEXT.set(error, found)
  return found
}

/** Makes an error that Terraform should have reported, already classified by `rule`. */
export function ownError(rule: string, summary: string, detail: string, address?: string) {
  const error: Diagnostic = { severity: 'error', summary, detail, address }
  BY_TEXT.set(error, classificationBy(rule))
  return error
}

function occasionOfError({ ledger }: Run, { address }: Diagnostic, phase: CommandPhase) {
  const last = ledger.all('operation-begun').findLast((one) => one.address === address)
  return { phase, operation: phase === 'apply' ? changeOf(last?.action) : undefined }
}

/** Classifies one command's errors by text and circumstances, and records them in the ledger. */
export async function classifyErrors(
  run: StackRun,
  phase: CommandPhase,
  errors: readonly Diagnostic[],
  plan?: Plan,
): Promise<Classified[]> {
  const surroundings = new Surroundings(run, phase, plan)
  // Errors of one kind on one resource are one failure, and Terraform says some things twice.
  const groups = new Map<string, { first: Diagnostic; found: Classification; messages: string[] }>()
  for (const error of errors) {
    const byText = classOf(run, error, phase)
    // If the source cannot be read, go by the text alone. The error may be about that very source.
    const known = isOpen(byText) && (await surroundings.of(error).catch(() => undefined))
    const found =
      known && known.fresh
        ? run.classify(error, { ...known, ...occasionOfError(run, error, phase) })
        : byText
    const message = describeDiagnostic(error)
    const location = await locateError(run, error)
    const key = keyOfFailure({ ...resourceIn(error), phase, rule: found.rule, message, location })
    const { messages } = cached(groups, key, () => ({ first: error, found, messages: [] }))
    if (!messages.includes(message)) messages.push(message)
  }

  const failures = []
  for (const { first, found, messages } of groups.values()) {
    failures.push(await enterError(run, phase, first, messages.join('\n\n'), found))
  }
  return failures
}

/** `message` is what the report is to quote. */
export async function enterError(
  run: StackRun,
  phase: CommandPhase,
  diagnostic: Diagnostic,
  message = describeDiagnostic(diagnostic),
  found = classOf(run, diagnostic, phase),
): Promise<Classified> {
  const { ledger } = run
  const effect = phase === 'apply' ? effectAt(ledger, diagnostic.address) : undefined
  const cause = pick(found, ['class', 'rule', 'reason'])
  const location = await locateError(run, diagnostic)
  const seen = { ...cause, ...resourceIn(diagnostic), phase, message, effect, location }
  const hasProgressed =
    found.class === 'needs-replan' && hasProgressedSince(ledger, keyOfFailure(seen))
  const { id, repeated } = enterFailure(ledger, seen)
  return {
    ...{ ...found, ...seen, id, diagnostic, repeated, hasProgressed },
    nullIdentity: phase === 'plan' && (await isNullIdentity(run, diagnostic)),
    isInconsistent: isInconsistent(diagnostic),
    isVanished: isVanished(diagnostic),
  }
}

/** The effect of the write that failed at an address during the last command. */
function effectAt({ events }: Ledger, address: string | undefined): Effect | undefined {
  const last = events.findLast(
    (one) =>
      one.type === 'command-started' || (one.type === 'write-failed' && one.address === address),
  )
  return last?.type === 'write-failed' ? last.effect : undefined
}

/** Whether a change has been completed since the failure with this key was last seen. */
function hasProgressedSince({ events }: Ledger, key: string): boolean {
  const isThatFailure = (it: LedgerEvent) => it.type === 'failure-seen' && keyOfFailure(it) === key
  const isChangeMade = (it: LedgerEvent) =>
    it.type === 'operation-ended' && it.outcome === 'complete' && it.action !== 'read'
  return events.findLastIndex(isChangeMade) > events.findLastIndex(isThatFailure)
}

/** Rebuilds from the ledger the unrecovered apply errors that an earlier process recorded. */
export function recalledErrors({ ledger, failures, classify }: StackRun): Classified[] {
  return openFailures(ledger).flatMap(({ id, address, phase }) => {
    const seen = ledger.all('failure-seen').findLast((one) => one.id === id)
    if (!seen || !address || phase !== 'apply' || failures.has(id)) return []
    const diagnostic = { severity: 'error', summary: seen.message, detail: '', address } as const
    return { ...seen, phase, diagnostic, advice: classify(diagnostic).advice, repeated: true }
  })
}

/** The resource that a diagnostic is about, if any: its address may be a provider's. */
function resourceIn({ address = '' }: Diagnostic) {
  const type = typeOf(address)
  return type ? { address, resourceType: type } : { address: null, resourceType: null }
}

async function isNullIdentity({ stack }: StackRun, { summary, address }: Diagnostic) {
  if (!summary.startsWith('Unexpected Identity Change')) return false
  const { instances } = await stack.state.read()
  return instances.some((instance) => instance.address === address && instance.nullIdentity)
}
