import { wordAdvice } from '../../../../src/messages/advice.js'
import { decide } from '../../../../src/policy/decide.js'

export const ADDRESS = 'kubernetes_thing.a'
const ALL = ['wait', 'import', 'patch', 'untaint', 'push-state']

export const present = (object = {}) => ({ kind: 'present', object: { facts: [], ...object } })
export const ABSENT = { kind: 'absent' }
export const UNREADABLE = { kind: 'unknown', reason: 'forbidden' }
export const DELETING = { kind: 'deleting', label: 'Thing a', facts: [] }

/** `facts` departs from a refused create that met an older object, of a type that is well known. */
export function statusOf(facts = {}) {
  const named = { label: 'Thing a', importId: 'ns/a', name: { kind: 'Thing' } }
  return {
    ...{ address: ADDRESS, type: 'kubernetes_thing', operation: 'create', inState: 'absent' },
    ...{
      observation: present(),
      effect: 'refused',
      isNamedOnce: true,
      isOnlyInState: false,
      provisionerRuns: 0,
    },
    ...{ record: { isWhole: true, isReadyAtOnce: true }, lateSteps: [], writeOnlyArguments: [] },
    ...{
      droppedArguments: [],
      owedActions: [],
      previewsImports: true,
      change: { action: 'create' },
    },
    ...facts,
    target: { ...named, abilities: ['observe'], ...facts.target },
  }
}

/** With null for `facts`, there is no status. */
export function decision(found, facts, more = {}) {
  const { isListed, id, repeated = false, phase = 'apply', ...policy } = more
  return decide(
    facts ? statusOf(facts) : undefined,
    { kind: 'error', error: { class: found, phase, repeated, nullIdentity: policy.nullIdentity } },
    {
      command: 'apply',
      recover: ALL,
      adopt: isListed ? [{ pattern: ADDRESS, id }] : [],
      ...policy,
    },
  )
}

export const spell = ({ refusal, actions }) =>
  refusal ? 'refuse' : actions.map(({ kind }) => kind).join(', ') || undefined

export const stepOf = (...args) => spell(decision(...args))

/** The next step of a refusal, in words. */
export const nextStepOf = (...args) => wordAdvice(decision(...args).refusal.nextStep)

/** For what no error has brought up. */
export const decisionOn = (trigger, facts, recover = ALL) =>
  decide(statusOf(facts), trigger, { command: 'apply', recover, adopt: [] })

/** What a create of this run has made, though it got no answer. */
export function own(object, more) {
  return { isOurs: true, effect: 'unknown', observation: present(object), ...more }
}

export const TAINTED = { inState: 'tainted', isHalfMade: true, effect: 'accepted' }
