// Tells from an error of Azure's provider what became of the operation that a write had begun.
import satisfies from 'semver/functions/satisfies.js'
import { advice, type Advice } from '../../../messages/advice.js'
import { isSet, valuesAt } from '../../records/arguments.js'
import type { TypeRecord } from '../../records/record.js'
import type { Subject } from '../../target.js'

export interface AzureOperation {
  /** The create found nothing under the object's ID, and the API then accepted its request. */
  hasMadeObject: boolean
  /** The API has said that it did not succeed. */
  hasFailed: boolean
}

/** The provider polls only once a request has been accepted. */
const CREATE_ACCEPTED = /\bpolling after \w*(?:Create|Put)|\bwaiting (?:for|on) (?:the )?creation\b/
const FAILED = /\bpolling (?:failed|was cancelled)\b/

/** The version that brought both of these `features`. */
const NEW_FEATURES = '4.75.0'
const RECORDS_EARLY = 'persist_id_on_create_before_polling_for_completion'
const SKIPS_CHECK = 'skip_import_check_on_create_and_allow_overwriting_existing_resources'

export function isOfAzure(type: string): boolean {
  return type.startsWith('azurerm_')
}

/** `id` is the one that the resource's own arguments give. */
export async function operationOf(
  subject: Subject,
  { naming }: TypeRecord,
  id: string | undefined,
): Promise<AzureOperation | undefined> {
  if (!isOfAzure(subject.type)) return undefined
  const { message } = subject
  // A create may first wait for another object, such as its parent.
  const isNamed = id !== undefined && message.includes(JSON.stringify(id.split('/').at(-1)))
  const isAccepted = isNamed && naming === 'unique' && isUnrecordedCreate(subject)
  return {
    hasMadeObject: isAccepted && (await checksFirst(subject)),
    hasFailed: FAILED.test(message),
  }
}

/** For a create that has left an object which state lacks. */
export function lastingFixOf(subject: Subject): Advice | undefined {
  const { type, message, class: found } = subject
  if (!isOfAzure(type) || !isUnrecordedCreate(subject) || FAILED.test(message)) return undefined
  const upgrade = hasNewFeatures(subject) === true ? undefined : NEW_FEATURES
  return advice('azure-record-early', RECORDS_EARLY, found === 'wait-timeout', upgrade)
}

function isUnrecordedCreate({ recorded, message }: Subject): boolean {
  return recorded === 'absent' && CREATE_ACCEPTED.test(message)
}

/** Whether a create surely fails if it finds an object under its ID. */
async function checksFirst(subject: Subject): Promise<boolean> {
  if (hasNewFeatures(subject) === false) return true
  const settings = await subject.providerArguments().catch(() => undefined)
  return settings !== undefined && !valuesAt(settings, `features.${SKIPS_CHECK}`).some(isSet)
}

function hasNewFeatures({ providerVersion }: Subject): boolean | undefined {
  return providerVersion ? !satisfies(providerVersion, `<${NEW_FEATURES}`) : undefined
}
