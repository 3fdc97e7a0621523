import { advice } from '../messages/advice.js'
import { input } from '../messages/inputs.js'
import { reason } from '../messages/reasons.js'
import type { KeyComparison, LiveObject } from '../platforms/observation.js'
import { findAdoptEntry } from '../settings/adopt.js'
import { listSome } from '../support/text.js'
import { adoptIt } from './advice.js'
import { refuse, type Action, type Choice, type Policy, type Refusal } from './model.js'
import type { ResourceStatus } from './status.js'

/**
 * An object with keys of several owners, such as a ConfigMap, is patched before it is imported. The
 * provider's update would replace its labels and strip the keys that it does not know.
 */
export function decideMerge(
  status: ResourceStatus,
  object: LiveObject,
  keys: KeyComparison,
  importing: Action,
  policy: Policy,
): Choice {
  const { label, name, needsValues } = status.target
  if (keys.frozen) return refuse(reason('immutable', label), advice('rename-or-delete', name.kind))

  const isListed = findAdoptEntry(policy.adopt, status.address) !== undefined
  if (!isListed) {
    const objection = objectionTo(label, object, keys)
    if (objection) return refuse(objection, adoptIt(status))
    if (keys.contested.length > 0) {
      return refuse(reason('keys-contested', label, keys.contested), advice('declare-keys-once'))
    }
  }
  const wouldStrip = !isListed && keys.foreign.length > 0
  const why = policy.recover.includes('import')
    ? (object.unmanageable ?? (wouldStrip && `owning it would strip its ${listSome(keys.foreign)}`))
    : `${input('recover')} does not allow import`
  // A patch cannot write values that are unknown in the plan. Only the provider's update can.
  if (needsValues && (why || !isListed)) {
    return refuse(
      reason('keys-unknown', label),
      isListed ? advice('declare-known-values') : adoptIt(status),
    )
  }
  if (!why) return [{ kind: 'patch' }, importing]
  const warning = `${label} was patched but left out of state, because ${why}. Every plan will still show it as one to create.`
  return [{ kind: 'patch-only', warning, lastingFix: keys.dataResource }]
}

/** Refuses to leave a patched object out of state, since other resources depend on it. */
export function refuseToLeaveOut({ address, target }: ResourceStatus): Refusal {
  return refuse(reason('needed-in-state', target.label), advice('adopt-to-strip', address))
}

function objectionTo(
  label: string,
  object: LiveObject,
  { clashing, holdsDefaults }: KeyComparison,
) {
  if (object.owner) return reason('managed-by-another', label, object.owner)
  if (object.writtenByTerraform) return reason('written-by-another-state', label)
  return clashing.length > 0 && !holdsDefaults ? reason('keys-clash', label, clashing) : undefined
}
