import { decideEarlierWork } from '../../../src/policy/earlier-work.js'
import { ABSENT, BLIND, evidenceOf, present, spell, TAINTED } from './support/evidence.js'

const seen = (readiness, more) => ({ observation: present({ readiness, ...more }) })
const stepFor = (facts, recover = ['untaint']) =>
  spell(decideEarlierWork(evidenceOf(facts), { recover }))

test.each([
  ['is ready', seen('ready'), undefined],
  ['has no readiness', seen(undefined), undefined],
  ['is not ready yet', seen('pending'), 'await-ready'],
  ['has failed', seen('failed'), 'await-ready'],
])('a recorded object that %s', (_, facts, step) => {
  expect(stepFor({ state: 'tracked', ...facts })).toBe(step)
})

test.each([
  ['is ready', seen('ready'), 'await-ready, untaint'],
  ['is not ready yet', seen('pending'), 'await-ready, untaint'],
  ['needs no status', seen(undefined), 'untaint'],
  ['is gone', { observation: ABSENT }, undefined],
  ['lives in state alone', { isOnlyInState: true, hasCreateProvisioner: true }, undefined],
  ['cannot be seen', { observation: BLIND }, 'refuse'],
  ['has failed', seen('failed'), 'refuse'],
  ['is ready, but of a type with no record', { ...seen('ready'), record: {} }, 'refuse'],
  ['is ready, but unusable', seen('ready', { unusable: { reason: 'a hook never ran' } }), 'refuse'],
  ['is ready, but has a provisioner', { ...seen('ready'), hasCreateProvisioner: true }, 'refuse'],
  ['is ready, but owes an action', { ...seen('ready'), owedActions: ['action.a.b'] }, 'refuse'],
])('a tainted object that %s', (_, facts, step) => {
  expect(stepFor({ ...TAINTED, ...facts })).toBe(step)
})

test('a tainted object is neither kept nor replaced unless "recover" allows untaint', () => {
  expect(stepFor({ ...TAINTED, ...seen('ready') }, ['wait'])).toBe('refuse')
})
