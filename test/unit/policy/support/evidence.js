import { decide } from '../../../../src/policy/decide.js'

export const ADDRESS = 'kubernetes_thing.a'
const ALL = ['wait', 'import', 'patch', 'untaint', 'push-state']

export const present = (object = {}) => ({ kind: 'present', object: { facts: [], ...object } })
export const ABSENT = { kind: 'absent' }
export const BLIND = { kind: 'unknown', reason: 'forbidden' }
export const DELETING = { kind: 'deleting', label: 'Thing a', facts: [] }

/** `facts` departs from a refused create that met an older object, of a type that is well known. */
export function evidenceOf(facts = {}) {
  const named = { label: 'Thing a', importId: 'ns/a', name: { kind: 'Thing' } }
  return {
    ...{ address: ADDRESS, type: 'kubernetes_thing', operation: 'create', state: 'absent' },
    ...{
      observation: present(),
      effect: 'refused',
      isNamedOnce: true,
      isOnlyInState: false,
      provisionerRuns: 0,
    },
    ...{ record: { isWhole: true, isReadyAtOnce: true }, lateSteps: [], writeOnlyArguments: [] },
    ...facts,
    target: { ...named, abilities: ['observe'], ...facts.target },
  }
}

/** With null for `facts`, there is no evidence. */
export function decision(found, facts, more = {}) {
  const { isListed, id, repeated = false, phase = 'apply', ...policy } = more
  return decide(
    { class: found, phase, repeated, nullIdentity: policy.nullIdentity },
    facts ? evidenceOf(facts) : undefined,
    {
      command: 'apply',
      recover: ALL,
      adopt: isListed ? [{ pattern: ADDRESS, id }] : [],
      ...policy,
    },
  )
}

export const spell = (step) => step && [step.kind, step.then?.kind ?? []].flat().join(', ')

export const stepOf = (...args) => spell(decision(...args).step)

/** What a create of this run has made, though it got no answer. */
export function own(object, more) {
  return { createdByThisRun: true, effect: 'unknown', observation: present(object), ...more }
}

export const TAINTED = { state: 'tainted', isHalfMade: true, effect: 'accepted' }
