import { decideByJob, decideRelease, suspectOf } from '../../../src/policy/earlier-lock.js'

const MINUTE = 60_000
const LOCK = { id: 'x', who: 'runner@host', operation: 'OperationTypeApply', created: 5 * MINUTE }
const LEFT = { operation: LOCK.operation, from: 4 * MINUTE, until: 6 * MINUTE, wasHeld: true }
const RUN = {
  ...{ status: 'applying', startedAt: 3 * MINUTE, writtenAt: 6 * MINUTE },
  job: { id: '7', isHosted: true },
  locks: { holder: LOCK.who, left: [LEFT] },
}
const POLICY = { command: 'apply', recover: ['wait', 'unlock'], adopt: [] }

function decide({ run, lock, policy, isAuthentic = true }) {
  const suspect = suspectOf([{ ...RUN, ...run }], { ...LOCK, ...lock })
  return suspect && decideRelease(suspect, isAuthentic, { ...POLICY, ...policy }).kind
}

test.each([
  ['of a run that has ended', { run: { status: 'ended' } }, 'release'],
  ['of a hosted job that went silent', {}, 'ask'],
  ['of a self-hosted job that went silent', { run: { job: { id: '7' } } }, 'refuse'],
  ['by a journal that anyone may have written', { isAuthentic: false }, 'refuse'],
  ['of another holder, at the same time', { lock: { who: 'someone@laptop' } }, 'refuse'],
  ['of the same holder, a little later', { lock: { created: 7 * MINUTE } }, 'refuse'],
  ['in a plan', { policy: { command: 'plan' } }, 'refuse'],
  ['without unlock in recover', { policy: { recover: ['wait'] } }, 'refuse'],
  ['from before the run', { lock: { created: MINUTE } }, undefined],
  ['from long after the run', { lock: { created: 17 * MINUTE } }, undefined],
])('a lock %s', (_, scene, kind) => {
  expect(decide(scene)).toBe(kind)
})

test.each([
  ['is still running', undefined, 'refuse'],
  ['ended just under ten minutes ago', 10 * MINUTE + 1, 'refuse'],
  ['ended ten minutes ago', 10 * MINUTE, 'release'],
])('the lock of a job that %s', (_, ended, kind) => {
  expect(decideByJob(ended, 20 * MINUTE).kind).toBe(kind)
})
