// Infers from an error's text what a write did, for calls that the engine did not carry out.
import { effectOf } from '../diagnose/effect.js'
import { fullMessage, isProvisionerError, flattened, resourceOf } from '../diagnose/message.js'
import type { Circumstances, Diagnostic, FailureClass } from '../diagnose/types.js'
import { speaksOfCreating, speaksOfDeleting, speaksOfUpdating } from '../diagnose/wording.js'
import { isOnlyInState } from '../platforms/traits.js'

export interface ReadError {
  diagnostic: Diagnostic
  class: FailureClass
  circumstances: Circumstances
}

const IS_READ = /^(?:module\.[\w-]+(?:\[.*?\])?\.)*(?:data|ephemeral)\./

const wordsOf = ({ diagnostic }: ReadError) => flattened(fullMessage(diagnostic))

export function mayBeOfWrite(error: ReadError): boolean {
  const { address, range } = error.diagnostic
  const { phase, resourceType } = error.circumstances
  if (phase === 'init' || phase === 'plan' || IS_READ.test(address ?? '')) return false
  if (phase === 'apply' || (address ?? resourceType ?? range) !== undefined) return true
  // Terraform names the resource in each error of a create or an update, but a test may cut that off.
  const words = wordsOf(error)
  return (
    isProvisionerError(error.diagnostic) ||
    speaksOfCreating(words) ||
    speaksOfUpdating(words) ||
    /\b(?:waiting for (?!plugin|connection)|polling)/i.test(words)
  )
}

/** Whether the write had no effect. False for a provisioner's error, since its script has run. */
export function wasRefused(error: ReadError): boolean {
  const { diagnostic, circumstances } = error
  if (isProvisionerError(diagnostic)) return false
  const resourceType = resourceOf(diagnostic.address ?? '')?.type ?? circumstances.resourceType
  const operation = operationOf(error)
  return effectOf(diagnostic, { class: error.class, operation, resourceType }) === 'refused'
}

/** Whether the resource exists only in state, as `terraform_data` does. */
export const hasNoObject = (address = '') => isOnlyInState(resourceOf(address)?.type ?? '')

/** Whether a provisioner failed on a resource that exists only in state. It may run once more. */
export function isBareScript({ diagnostic }: ReadError): boolean {
  return isProvisionerError(diagnostic) && hasNoObject(diagnostic.address)
}

function operationOf(error: ReadError): string | undefined {
  const words = wordsOf(error)
  const { operation } = error.circumstances
  if (operation ? operation === 'create' : speaksOfCreating(words)) return 'create'
  return speaksOfDeleting(words) ? 'delete' : speaksOfUpdating(words) ? 'update' : undefined
}

/**
 * Whether an error's text alone proves that a fresh apply is harmless. The create or delete itself
 * must have been refused: a later refused call leaves the object tainted. An update never
 * qualifies, since a provider may save values that it has not sent.
 */
export function provesRepeatable(error: ReadError): boolean {
  if (!mayBeOfWrite(error) || isBareScript(error)) return true
  const isOfItself = error.class === 'pending-deletion' || speaksOfCreating(wordsOf(error))
  return wasRefused(error) && (isOfItself || operationOf(error) === 'delete')
}

/** Whether the failed write may have left an object outside state, which no cleanup removes. */
export function mayHaveOrphaned(error: ReadError): boolean {
  if (!mayBeOfWrite(error) || isProvisionerError(error.diagnostic)) return false
  return !wasRefused(error) && (operationOf(error) ?? 'create') === 'create'
}
