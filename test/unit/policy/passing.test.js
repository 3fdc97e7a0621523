import { isSafeToRerun, retryOf } from '../../../src/policy/retry.js'
import { ABSENT, UNREADABLE, DELETING, nextStepOf, statusOf } from './support/status.js'
import { own, present, stepOf, TAINTED } from './support/status.js'

const NAMELESS = {
  isNamedOnce: false,
  observation: UNREADABLE,
  record: {},
  target: { abilities: [] },
}
const LOST = { effect: 'unknown' }
const cloud = (readiness, more) => ({ isProvidersView: true, readiness, ...more })
const FAILED = cloud('failed', { unusable: { reason: 'it has failed', advice: { text: 'Look.' } } })
const halfMade = (object, more) => own(object, { ...TAINTED, ...more })
const STEP = [{ does: 'delete the root user' }]
const REPLACEABLE = { record: { isReplaceable: true }, isNewObject: true }

describe('a create that is not in state', () => {
  test.each([
    ['was refused', NAMELESS, 'backoff'],
    ['got no answer, and nothing names its object', { ...NAMELESS, ...LOST }, 'refuse'],
    ['was accepted, and nothing names it', { ...NAMELESS, effect: 'accepted' }, 'refuse'],
    ['got no answer, and has a unique name', { ...LOST, observation: UNREADABLE }, 'backoff'],
    ['got no answer, and is seen absent', { ...LOST, observation: ABSENT }, 'backoff'],
    [
      'is absent only by a given ID',
      { ...LOST, observation: ABSENT, isNamedOnce: false },
      'refuse',
    ],
    ['has made its object', own(), 'import'],
    ['has made one that is not ready', own(cloud('pending')), 'await-ready, import'],
    ['is a put', own({}, { record: { naming: 'put' } }), 'backoff'],
    ['has made one of a type with no record', own(cloud('ready'), { record: {} }), 'refuse'],
    ['has made one that shows no status', own(cloud(), { record: { isWhole: true } }), 'refuse'],
    ['has a step left', own(cloud('ready'), { lateSteps: STEP }), 'refuse'],
    ['has a write-only value', own({}, { writeOnlyArguments: ['data_wo'] }), 'refuse'],
    ['has made one that has failed', own(FAILED, REPLACEABLE), 'refuse'],
    ['has made one that may be replaced', own({}, REPLACEABLE), 'backoff, import-tainted'],
  ])('%s', (_, facts, step) => {
    expect(stepOf('transient', facts)).toBe(step)
  })

  test('a stop for want of a record gives that record', () => {
    const nextStep = nextStepOf('transient', { ...NAMELESS, ...LOST })
    expect(nextStep.alternative.snippet.code).toBe(
      'version: 1\ntypes:\n  - type: kubernetes_thing\n    naming: unique',
    )
  })
})

describe('a create that has left its object tainted', () => {
  const WORD = { record: {}, hasUsersWord: true }

  test.each([
    ['is whole, and needs no status', halfMade(), 'backoff, untaint'],
    ['is whole, and not ready yet', halfMade(cloud('pending')), 'await-ready, untaint'],
    ['is whole, but shows no status', halfMade(cloud(), { record: { isWhole: true } }), 'refuse'],
    [
      'is ready, with no record',
      halfMade(cloud('ready'), { record: {}, isNewObject: true }),
      'refuse',
    ],
    ['has a step left', halfMade(cloud('ready'), { lateSteps: STEP }), 'refuse'],
    ['has a provisioner to run', halfMade({}, { hasCreateProvisioner: true }), 'refuse'],
    ['owes an action', halfMade({}, { owedActions: ['action.a.b'] }), 'refuse'],
    ['has given way to another', halfMade({}, { isAnother: true }), 'refuse'],
    [
      "has the user's word, and all its arguments",
      halfMade(cloud('ready'), { ...WORD, unreadArguments: [] }),
      'await-ready, untaint',
    ],
    [
      "has the user's word, and an argument that is never read",
      halfMade(cloud('ready'), { ...WORD, unreadArguments: ['password'] }),
      'refuse',
    ],
    ["has the user's word, and cannot be imported", halfMade(cloud('ready'), WORD), 'refuse'],
    ['may be replaced', halfMade({}, REPLACEABLE), 'backoff'],
    ['may be older', halfMade({}, { ...REPLACEABLE, isNewObject: false }), 'refuse'],
    ['is in keep', halfMade({}, { ...REPLACEABLE, isKept: true }), 'refuse'],
    ['has failed', halfMade(FAILED, REPLACEABLE), 'refuse'],
    ['cannot be read just now', { ...TAINTED, observation: UNREADABLE }, 'read-again'],
    ['is not found, and has a unique name', { ...TAINTED, observation: ABSENT }, 'backoff'],
    [
      'is not found, and has an ID of its own',
      { ...TAINTED, observation: ABSENT, isNamedOnce: false },
      'read-again',
    ],
    ['is being deleted', { ...TAINTED, observation: DELETING }, 'await-deletion'],
  ])('%s', (_, facts, step) => {
    expect(stepOf('throttled', facts)).toBe(step)
  })
})

test('an untaint that follows a pause needs "recover" to allow it too', () => {
  expect(stepOf('throttled', halfMade(), { recover: ['wait'] })).toBe('refuse')
})

describe('an update or a delete', () => {
  const update = (object, more) => ({
    ...{
      operation: 'update',
      inState: 'tracked',
      effect: 'accepted',
      observation: present(object),
    },
    ...more,
  })
  const remove = (more) => ({ operation: 'delete', inState: 'tracked', ...LOST, ...more })

  test.each([
    ['was refused', update(cloud('failed'), { effect: 'refused' }), 'backoff'],
    ['is at work', update(cloud('pending')), 'await-ready'],
    ['has failed', update(cloud('failed')), 'await-ready'],
    ['was saved', update({ readiness: 'pending' }, { updateLanded: true }), 'await-ready'],
    ['was not saved', update({ readiness: 'pending' }), 'backoff'],
    ['meets a namesake', update({}, { isAnother: true }), 'refuse'],
    ['is leaving', remove({ observation: DELETING }), 'await-deletion'],
    ['is still there', remove(), 'backoff'],
    ['would delete a namesake', remove({ isAnother: true }), 'refuse'],
  ])('%s', (_, facts, step) => {
    expect(stepOf('transient', facts)).toBe(step)
  })
})

describe('a provisioner', () => {
  const failed = (more) => ({ ...TAINTED, provisionerRuns: 1, hasProvisionerFailed: true, ...more })
  const ALONE = { isOnlyInState: true }
  const RULE = { isUsersRule: true }
  const onDestroy = (provisionerRuns, more) => ({ operation: 'delete', provisionerRuns, ...more })

  test.each([
    ['fails once, in state alone', failed(ALONE), 'backoff'],
    ['fails twice', failed({ ...ALONE, provisionerRuns: 2 }), 'refuse'],
    ['fails twice, under a rule', failed({ ...ALONE, ...RULE, provisionerRuns: 2 }), 'backoff'],
    ['fails on what keep lists', failed({ ...ALONE, isKept: true }), 'refuse'],
    ['fails on an object', failed(REPLACEABLE), 'refuse'],
    ['fails on a new object, under a rule', failed({ ...RULE, isNewObject: true }), 'backoff'],
    ['fails on one that may be older, under a rule', failed(RULE), 'refuse'],
    ['was cut off', { ...LOST, ...ALONE, provisionerRuns: 1, isCutOff: true }, 'refuse'],
    ['has run before a refused delete', onDestroy(1), 'backoff'],
    ['has run before two', onDestroy(2), 'refuse'],
    ['fails before a delete', onDestroy(1, { hasProvisionerFailed: true }), 'refuse'],
  ])('%s', (_, facts, step) => {
    expect(stepOf('transient', facts)).toBe(step)
  })

  test('that prints "already exists" leads to no import', () => {
    expect(stepOf('already-exists', failed(ALONE), { isListed: true })).toBe('refuse')
  })
})

test.each([
  ['a refused create', {}, 'repeat', true],
  ['a lost create of a unique name', LOST, 'repeat', true],
  ['a lost create with no name', { ...NAMELESS, ...LOST }, 'refuse', false],
  ['a tainted object', halfMade({}, REPLACEABLE), 'replace', false],
  ['one that lives in state alone', { ...TAINTED, isOnlyInState: true }, 'replace', true],
  ['a refused update', { operation: 'update' }, 'repeat', true],
  ['an accepted update', { operation: 'update', effect: 'accepted' }, 'repeat', false],
])('what a retry, and a new run, may do after %s', (_, facts, allowed, isSafe) => {
  const retry = retryOf(statusOf(facts))
  expect([retry.reason ? 'refuse' : retry, isSafeToRerun(statusOf(facts))]).toEqual([
    allowed,
    isSafe,
  ])
})
