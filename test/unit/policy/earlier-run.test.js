import { ABSENT, UNREADABLE, decisionOn, present, spell, TAINTED } from './support/status.js'

const seen = (readiness, more) => ({ observation: present({ readiness, ...more }) })
const DONE = { kind: 'earlier-run', change: 'done', isResumed: true }
const stepFor = (facts, recover) => spell(decisionOn(DONE, facts, recover))

test.each([
  ['is ready', seen('ready'), undefined],
  ['has no readiness', seen(undefined), undefined],
  ['is not ready yet', seen('pending'), 'await-ready'],
  ['has failed', seen('failed'), 'await-ready'],
])('a recorded object that %s', (_, facts, step) => {
  expect(stepFor({ inState: 'tracked', ...facts })).toBe(step)
})

test.each([
  ['is ready', seen('ready'), 'await-ready, untaint'],
  ['is not ready yet', seen('pending'), 'await-ready, untaint'],
  ['needs no status', seen(undefined), 'untaint'],
  ['is gone', { observation: ABSENT }, 'allow-retry'],
  ['lives in state alone', { isOnlyInState: true, hasCreateProvisioner: true }, 'allow-retry'],
  ['cannot be seen', { observation: UNREADABLE }, 'refuse'],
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

test('an API that has no status does not show that a slow update has ended', () => {
  const updated = (object, mayTakeTime = true) => ({
    ...{ inState: 'tracked', change: { action: 'update' }, mayTakeTime },
    observation: present({ isProvidersView: true, ...object }),
  })
  const { refusal } = decisionOn(DONE, updated({ hasNoStatus: true }))
  expect(refusal.reason.code).toBe('update-has-no-status')
  expect(stepFor(updated({ readiness: 'ready' }))).toBeUndefined()
  expect(stepFor(updated({ hasNoStatus: true }, false))).toBeUndefined()
})

test.each([
  [{ kind: 'earlier-run', change: 'unfinished', isResumed: true }, { inState: 'tracked' }],
  [{ kind: 'slow', isCovered: true, mayHaveTimedOut: true }, TAINTED],
  [{ kind: 'tainted' }, TAINTED],
  [{ kind: 'unready' }, { inState: 'tracked' }],
])('an object that may lack an edit is neither finished nor redone: %j', (trigger, facts) => {
  const decisionWith = (unproven) =>
    decisionOn(trigger, { ...facts, ...seen('pending', { needsFinishing: true, unproven }) })

  expect(spell(decisionWith(undefined))).toMatch(/^await-ready/)
  expect(decisionWith({ reason: 'why' }).refusal.reason.code).toBe('unfit-to-finish')
})
