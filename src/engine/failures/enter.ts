// Records failures, and advice about them, in the ledger.
import path from 'node:path'
import type { Diagnostic, FailureClass } from '../../diagnose/types.js'
import { wordAdvice, type Advice, type WordedAdvice } from '../../messages/advice.js'
import type { EventOf, FailureRef } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import type { FailureRecord } from '../../record/record.js'
import { appliesReviewed, relativePath } from '../../settings/settings.js'
import { typeOf } from '../../terraform/address.js'
import type { StackRun } from '../stack-run.js'

type Seen = Omit<EventOf<'failure-seen'>, 'type' | 'id'>

/** Records a failure. If the same failure was seen before, it keeps its `id`. */
export function enterFailure(ledger: Ledger, seen: Seen): FailureRef & { repeated: boolean } {
  const { address, phase } = seen
  const key = keyOfFailure(seen)
  const known = ledger
    .all('failure-seen')
    .find((one) => one.address === address && keyOfFailure(one) === key)
  const id = known?.id ?? ledger.nextFailureId
  ledger.append({ type: 'failure-seen', id, ...seen })
  return { id, address, phase, repeated: known !== undefined }
}

/** A failure that tf-recover found, not Terraform. The report quotes `message` or `reason`. */
export type Finding = Pick<Seen, 'class' | 'rule' | 'reason' | 'phase'> & { message?: string }

export async function enterFinding(
  run: StackRun,
  finding: Finding,
  address: string | null = null,
): Promise<Entered> {
  const type = typeOf(address ?? '')
  const location = await locate(run, address && type ? address : undefined)
  const resourceType = /^(|output|var)$/.test(type) ? null : type
  const { message = finding.reason } = finding
  const entered = enterFailure(run.ledger, { ...finding, message, address, resourceType, location })
  return { ...entered, class: finding.class, cause: finding.reason }
}

export interface Entered extends FailureRef {
  class: FailureClass
  cause: string
}

/** Identifies a failure across attempts. Errors with no resource differ by file and line. */
export function keyOfFailure(
  seen: Pick<Seen, 'address' | 'phase' | 'rule' | 'message' | 'location'>,
): string {
  const { address, phase, rule, message, location } = seen
  const subject = address ?? (location && `${location.file}:${location.line}`)
  return [subject, phase, rule, rule === 'unknown' ? message : ''].join('\n')
}

/** The source range that Terraform gave or, failing that, the resource's block. */
export async function locate(
  { settings, stack }: StackRun,
  address: string | undefined,
  range?: Diagnostic['range'],
): Promise<FailureRecord['location']> {
  const block =
    !range && address ? (await stack.sources.configuration()).resource(address) : undefined
  const place = range ?? (block && { file: block.file, line: block.line, endLine: block.line })
  if (!place) return null
  const file = relativePath(settings.root, path.resolve(settings.directory, place.file))
  return { ...place, file }
}

/** Advice in words, with the commands and inputs that fit this stack. */
export function wordFor({ stack, settings }: StackRun, given: Advice): WordedAdvice {
  return wordAdvice(given, {
    engine: stack.tool.name,
    hasImportBlocks: stack.previewsImports,
    directory: relativePath(settings.root, settings.stack?.home ?? settings.directory),
    workspace: stack.sources.stateLocation().workspace,
    isReviewed: appliesReviewed(settings),
    stack: settings.stack,
  })
}

export function noteAdvice(
  run: StackRun,
  failure: FailureRef,
  kind: 'lastingFix' | 'caution',
  given: Advice,
): void {
  run.ledger.about(failure, { type: 'caveat-found', [kind]: wordFor(run, given) })
}
