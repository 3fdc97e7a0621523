import type { LiveObject, Observation } from '../observation.js'
import type { Target } from '../target.js'
import type { Entry } from './resources.js'

type Phase = 'gone' | 'leaving' | 'cannot-leave' | 'failed' | 'there'

/** IBM publishes no list of statuses, so they are told apart by their words. */
function phaseOf(entry: Entry | undefined): Phase {
  if (!entry) return 'gone'
  const status = entry.status?.toLowerCase() ?? ''
  if (status === 'deleted') return 'gone'
  const isDeletion = /delet|remov|terminat/.test(status)
  if (status.includes('fail')) return isDeletion ? 'cannot-leave' : 'failed'
  return isDeletion ? 'leaving' : 'there'
}

function factsOf(entry: Entry | undefined): string[] {
  if (!entry) return []
  return [entry.status ? `IBM Cloud gives its status as ${entry.status}.` : 'IBM Cloud lists it.']
}

export function observationOf(
  { name, label }: Pick<Target, 'name' | 'label'>,
  entry: Entry | undefined,
  declared?: string,
): Observation {
  const phase = phaseOf(entry)
  const facts = factsOf(entry)
  // The provider would import a `deleted` record, or a missing binding, as if it existed.
  if (!entry || phase === 'gone') return { kind: 'absent' }
  if (phase === 'leaving') return { kind: 'deleting', name, label, facts }

  const object: LiveObject = { origin: 'unknown', facts }
  if (phase === 'cannot-leave') object.undeletable = 'IBM Cloud could not delete it'
  if (entry.certificate && declared) {
    object.matchesConfiguration = entry.certificate === declared
    if (!object.matchesConfiguration) facts.push('It holds a different certificate.')
  }
  if (phase !== 'there') {
    object.unusable = {
      reason: `its status is ${entry.status ?? 'failed'}`,
      advice: { text: 'Remove the secret with `ibmcloud ks ingress secret rm`, then run again.' },
    }
  }
  return { kind: 'present', object }
}
