import { advice } from '../../messages/advice.js'
import type { LiveObject, Observation } from '../observation.js'
import type { Target } from '../target.js'
import type { Entry } from './resources.js'

/** IBM publishes no list of statuses, so they are told apart by their words. */
export function observationOf(
  { name, label }: Pick<Target, 'name' | 'label'>,
  entry: Entry | undefined,
  declared?: string,
): Observation {
  const status = entry?.status ?? ''
  // The provider would import a `deleted` record, or a missing binding, as if it existed.
  if (!entry || /^deleted$/i.test(status)) return { kind: 'absent' }
  const facts = [status ? `IBM Cloud gives its status as ${status}.` : 'IBM Cloud lists it.']
  const [isDeletion, hasFailed] = [/delet|remov|terminat/i.test(status), /fail/i.test(status)]
  if (isDeletion && !hasFailed) return { kind: 'deleting', name, label, facts }

  const object: LiveObject = { origin: 'unknown', facts }
  if (isDeletion) object.undeletable = 'IBM Cloud could not delete it'
  if (entry.certificate && declared) {
    object.matchesConfiguration = entry.certificate === declared
    if (!object.matchesConfiguration) facts.push('It holds a different certificate.')
  }
  if (hasFailed) {
    object.unusable = {
      reason: `its status is ${status}`,
      advice: advice('ibm-remove-secret'),
    }
  }
  return { kind: 'present', object }
}
