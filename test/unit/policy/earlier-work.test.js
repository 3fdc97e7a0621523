import { decideEarlierWork } from '../../../src/policy/earlier-work.js'

const seen = (readiness, more) => ({
  sighting: { kind: 'present', object: { readiness, ...more } },
})
const BLIND = { sighting: { kind: 'blind', reason: 'forbidden' } }
const ABSENT = { sighting: { kind: 'absent' } }

function stepFor(state, facts, recover = ['untaint']) {
  const step = decideEarlierWork({ state, target: { abilities: ['look'] }, ...facts }, { recover })
  return step && [step.kind, step.then?.kind ?? []].flat().join(', ')
}

test.each([
  ['is ready', seen('ready'), undefined],
  ['has no readiness', seen(undefined), undefined],
  ['is not ready yet', seen('pending'), 'await-ready'],
  ['has failed', seen('failed'), 'await-ready'],
  ['cannot be seen', BLIND, undefined],
])('a recorded object that %s', (_, facts, step) => {
  expect(stepFor('tracked', facts)).toBe(step)
})

test.each([
  ['is ready', seen('ready'), 'await-ready, untaint'],
  ['is not ready yet', seen('pending'), 'await-ready, untaint'],
  ['cannot be seen just now', BLIND, 'refuse'],
  ['can never be seen', { ...BLIND, target: { abilities: [] } }, undefined],
  ['has failed', seen('failed'), undefined],
  ['has no readiness', seen(undefined), undefined],
  ['is ready, but unusable', seen('ready', { unusable: 'a hook never ran' }), undefined],
  ['is ready, but has a provisioner', { ...seen('ready'), hasCreateProvisioner: true }, undefined],
  ['is ready, but owes an action', { ...seen('ready'), owedActions: ['action.a.b'] }, undefined],
  ['is gone', ABSENT, undefined],
])('a tainted object that %s', (_, facts, step) => {
  expect(stepFor('tainted', facts)).toBe(step)
})

test('a tainted object is not kept unless "recover" allows untaint', () => {
  expect(stepFor('tainted', seen('ready'), ['wait'])).toBeUndefined()
})
