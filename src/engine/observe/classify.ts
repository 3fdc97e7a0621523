import path from 'node:path'
import { isOpen } from '../../diagnose/circumstances.js'
import { isInconsistent, isVanished } from '../../diagnose/classify.js'
import type { Classification, Diagnostic, Effect } from '../../diagnose/types.js'
import type { EventOf, FailureRef } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import type { FailureRecord } from '../../record/record.js'
import { openFailures } from '../../record/open-failures.js'
import { relativePath } from '../../settings/settings.js'
import { cached } from '../../support/lazy.js'
import { tryParseAddress } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { StackRun } from '../stack-run.js'
import { Surroundings } from './circumstances.js'
import type { Classified } from '../failures/failure.js'

type Seen = Omit<EventOf<'failure-seen'>, 'type' | 'id'>

/** Classifies the errors of one command by their text and circumstances, and enters them in the ledger. */
export async function classifyErrors(
  run: StackRun,
  phase: Classified['phase'],
  errors: readonly Diagnostic[],
  plan?: Plan,
): Promise<Classified[]> {
  const surroundings = new Surroundings(run, phase, plan)
  // Errors of one kind on one resource are one failure, and Terraform says some things twice.
  const groups = new Map<
    string,
    { first: Diagnostic; found: Classification; messages: Set<string> }
  >()
  for (const error of errors) {
    const last = run.ledger.all('operation-begun').findLast((one) => one.address === error.address)
    const own = {
      phase,
      isCreate: phase === 'apply' && last ? last.action === 'create' : undefined,
    }
    const byText = run.classify(error, own)
    // A source that cannot be read tells nothing, and the error itself may be about that.
    const known = isOpen(byText) && (await surroundings.of(error).catch(() => undefined))
    const found = known ? run.classify(error, { ...known, ...own }) : byText
    const message = describeDiagnostic(error)
    const key = keyOf({ address: resourceIn(error).address, phase, rule: found.rule, message })
    cached(groups, key, () => ({ first: error, found, messages: new Set<string>() })).messages.add(
      message,
    )
  }
  const failures = []
  for (const { first, found, messages } of groups.values()) {
    failures.push(await classifyError(run, phase, first, [...messages].join('\n\n'), found))
  }
  return failures
}

/** `message` is what the report is to quote. */
export async function classifyError(
  run: StackRun,
  phase: Classified['phase'],
  diagnostic: Diagnostic,
  message: string,
  { advice, cause, ...found } = run.classify(diagnostic, { phase }),
): Promise<Classified> {
  const effect = phase === 'apply' ? effectAt(run.ledger, diagnostic.address) : undefined
  const seen = { ...found, ...resourceIn(diagnostic), phase, message, effect }
  const location = await locate(run, seen.address ?? undefined, diagnostic.range)
  const hasProgressed = hasProgressedSince(run.ledger, seen)
  const { id, repeated } = enterFailure(run.ledger, { ...seen, location })
  const nullIdentity = phase === 'plan' && (await isNullIdentity(run, diagnostic))
  return {
    ...{ ...seen, advice, cause, id, diagnostic, repeated, hasProgressed, nullIdentity },
    isInconsistent: isInconsistent(diagnostic),
    isVanished: isVanished(diagnostic),
  }
}

/** That of the write at an address that has failed in the last command. */
function effectAt({ events }: Ledger, address: string | undefined): Effect | undefined {
  const last = events.findLast(
    (one) =>
      one.type === 'command-started' || (one.type === 'write-failed' && one.address === address),
  )
  return last?.type === 'write-failed' ? last.effect : undefined
}

/** Whether a change has been completed since a failure was last seen. */
function hasProgressedSince({ events }: Ledger, seen: Omit<Seen, 'location'>): boolean {
  if (seen.class !== 'needs-replan') return false
  const last = events.findLastIndex(
    (one) => one.type === 'failure-seen' && keyOf(one) === keyOf(seen),
  )
  return events
    .slice(last + 1)
    .some(
      (one) =>
        one.type === 'operation-ended' && one.outcome === 'complete' && one.action !== 'read',
    )
}

/** The failures of earlier applies that still stand, as an earlier process of this run entered them. */
export function recalledFailures({ ledger }: StackRun, known: readonly Classified[]): Classified[] {
  return openFailures(ledger).flatMap(({ id, address, phase }) => {
    const seen = ledger.all('failure-seen').findLast((one) => one.id === id)
    if (!seen || !address || phase !== 'apply' || known.some((one) => one.id === id)) return []
    const diagnostic = { severity: 'error', summary: seen.message, detail: '', address } as const
    return { ...seen, phase, diagnostic, advice: '', repeated: true }
  })
}

/** A failure that comes back keeps its `id`. */
export function enterFailure(ledger: Ledger, seen: Seen): FailureRef & { repeated: boolean } {
  const { address, phase } = seen
  const key = keyOf(seen)
  const known = ledger
    .all('failure-seen')
    .find((one) => one.address === address && keyOf(one) === key)
  const id = known?.id ?? ledger.nextFailureId
  ledger.append({ type: 'failure-seen', id, ...seen })
  return { id, address, phase, repeated: known !== undefined }
}

function keyOf({
  address,
  phase,
  rule,
  message,
}: Pick<Seen, 'address' | 'phase' | 'rule' | 'message'>) {
  return [address, phase, rule, rule === 'unknown' ? message : ''].join('\n')
}

/** A diagnostic's address may name a provider instead. */
function resourceIn({ address = '' }: Diagnostic): Pick<Seen, 'address' | 'resourceType'> {
  const resource = tryParseAddress(address)?.resource
  return { address: resource ? address : null, resourceType: resource?.type ?? null }
}

/** Where Terraform points or, for an error that has no place, the resource's block. */
export async function locate(
  { settings, stack }: StackRun,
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

async function isNullIdentity({ stack }: StackRun, { summary, address }: Diagnostic) {
  if (!summary.startsWith('Unexpected Identity Change')) return false
  const { instances } = await stack.state.read()
  return instances.some((instance) => instance.address === address && instance.nullIdentity)
}
