import type { KeyComparison, LiveObject } from '../platforms/observation.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { listSome } from '../support/text.js'
import {
  refuse,
  type Evidence,
  type Policy,
  type Recording,
  type Refusal,
  type Step,
} from './model.js'
import { adoptIt, adoptLine } from './advice.js'

/**
 * An object with keys of several owners, such as a ConfigMap, is patched before it is imported. The
 * provider's update would replace its labels and strip the keys that it does not know.
 */
export function decideMerge(
  evidence: Evidence,
  object: LiveObject,
  { clashing, contested, foreign, holdsDefaults, frozen, dataResource }: KeyComparison,
  recording: Recording,
  policy: Policy,
): Step {
  const { label, name } = evidence.target
  if (frozen) {
    return refuse(`${label} is immutable and its data differs, so it could only be replaced.`, {
      text: `Give the ${name.kind} another name, or delete the existing one yourself.`,
    })
  }
  const isListed = findAdoptEntry(policy.adopt, evidence.address) !== undefined
  if (!isListed) {
    const objection = objectionTo(object, holdsDefaults ? [] : clashing)
    if (objection) return refuse(`${label} already exists, and ${objection}.`, adoptIt(evidence))
    if (contested.length > 0) return refuseContested(label, contested)
  }
  const mayImport = policy.recover.includes('import')
  const wouldStrip = !isListed && foreign.length > 0
  const why = mayImport
    ? (object.unmanageable ?? (wouldStrip && `owning it would strip its ${listSome(foreign)}`))
    : '"recover" does not allow import'
  // Only the provider's own update can write values that no plan knows.
  if (evidence.target.needsValues && (why || !isListed)) {
    return refuse(
      `${label} already exists, and some of its declared values are not known until it is applied, so they cannot be patched in.`,
      isListed ? { text: 'Declare values that a plan can know.' } : adoptIt(evidence),
    )
  }
  if (!why) return { kind: 'patch', then: recording }
  const warning = `${label} was patched but left out of state, because ${why}. Every plan will still show it as one to create.`
  return { kind: 'patch-only', warning, lastingFix: dataResource }
}

/** For an object that was to stay out of state, once a plan has shown that others need it. */
export function refuseToLeaveOut({ address, target }: Evidence): Refusal {
  const text =
    'Use the block under the lasting fix or, to take it over and strip those keys, add this input.'
  return refuse(
    `${target.label} holds keys of others, so it cannot go into state, and other changes depend on it.`,
    adoptLine(text, address),
  )
}

function refuseContested(label: string, keys: string[]): Refusal {
  return refuse(
    `${label} has another value under ${listSome(keys)}, which another stack may have patched in.`,
    {
      text:
        'Declare each key in one stack only, or give it the same value in all. If this stack is the ' +
        'only one that declares it now, remove the key from the ConfigMap, and run again.',
    },
  )
}

function objectionTo({ owner, writtenByTerraform }: LiveObject, clashing: string[]) {
  if (owner) return `is managed by ${owner}`
  if (writtenByTerraform) return 'Terraform wrote it before this run, so another state may own it'
  return clashing.length > 0 ? `has someone else's value under ${listSome(clashing)}` : undefined
}
