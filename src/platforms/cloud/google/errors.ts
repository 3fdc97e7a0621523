// Tells from an error of Google's provider what became of the operation that a write had begun.
import { advice, type Advice } from '../../../messages/advice.js'
import type { TypeRecord } from '../../records/record.js'
import type { Subject } from '../../target.js'
import type { AzureOperation } from '../azure/operation.js'

/** The provider waits only for an operation that the API has given it. */
const WAITED = /\bError waiting for /
const CREATE_ACCEPTED = /\bError waiting (?:to create|for creat)/i
/** Any other error of a wait is the operation's own. */
const WAIT_CUT_SHORT =
  /error while retrieving operation|unable to use operation|timeout while waiting for state|context (?:deadline exceeded|canceled|has been cancelled)/

export function isOfGoogle(type: string): boolean {
  return type.startsWith('google_')
}

/** `id` is the one that the resource's own arguments give. */
export function googleOperationOf(
  { type, message, recorded, givenId }: Subject,
  { naming, isPutWith }: TypeRecord,
  id: string | undefined,
): AzureOperation | undefined {
  if (!isOfGoogle(type)) return undefined
  const isNamedOnce =
    naming === 'unique' && !isPutWith && id !== undefined && (givenId ?? id) === id
  return {
    hasMadeObject: recorded === 'absent' && isNamedOnce && CREATE_ACCEPTED.test(message),
    hasFailed: WAITED.test(message) && !WAIT_CUT_SHORT.test(message),
  }
}

export function googleFixOf({
  type,
  class: found,
  message,
  recorded,
}: Subject): Advice | undefined {
  if (!isOfGoogle(type) || message === '') return undefined
  if (type === 'google_service_account' && found === 'already-exists')
    return advice('google-accept-account')
  const isSlowCreate = found === 'wait-timeout' && (recorded === 'absent' || recorded === 'new')
  return isSlowCreate ? advice('google-longer-create') : undefined
}
