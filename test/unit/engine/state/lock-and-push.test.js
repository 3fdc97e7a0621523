import { createClassifier } from '../../../../src/diagnose/classify.js'
import { pushUnsavedState } from '../../../../src/engine/backend/push.js'
import { describeLock, waitingForLock } from '../../../../src/engine/backend/lock.js'
import { Ledger } from '../../../../src/record/ledger.js'
import { lockIn } from '../../../../src/terraform/state/lock-info.js'
import { parseState } from '../../../../src/terraform/state/state.js'
import { CommandError } from '../../../../src/terraform/cli/cli.js'
import { VirtualClock } from '../../support/virtual-clock.js'

const LOCK_INFO =
  'Lock Info:\n  ID:        ab-12\n  Operation: OperationTypeApply\n  Who:       ci@runner\n' +
  '  Created:   1970-01-01 00:00:00.5 +0000 UTC'
const failure = (summary, detail = '') => new CommandError([{ severity: 'error', summary, detail }])
const FAILURE = { id: 1, address: null, phase: 'apply' }
const LOCKED = failure('Error acquiring the state lock', LOCK_INFO)
const STATE = parseState('{"lineage": "a"}')

/** A backend that gives `error` until `untilMs`, and a signal that aborts after a minute. */
async function against(error, untilMs, work) {
  const clock = new VirtualClock()
  const attempt = async () => {
    if (clock.now() < untilMs) throw error
  }
  const run = {
    stack: {
      state: {
        ...{ isEncrypted: () => false, changed: () => undefined, pushUnsaved: attempt },
        ...{ readUnsaved: () => STATE, read: async () => STATE },
      },
      sources: { stateLocation: () => ({ type: 's3' }) },
      lock: { try: attempt, ownHolder: () => 'ci@runner' },
    },
    settings: { recover: ['unlock'] },
    runtime: { clock, log: { info: () => undefined } },
    classify: createClassifier(),
    ledger: new Ledger(),
  }
  const over = new AbortController()
  void clock.sleep(60_000).then(() => over.abort())
  return work(run, over.signal)
}

test('a lock is described by its holder and its age', () => {
  expect(describeLock(lockIn(LOCK_INFO), 90_500)).toBe(
    'Lock ab-12 has been held by ci@runner (apply) for 1m30s.',
  )
})

test.each([
  ['is freed', LOCKED, 5000, { kind: 'done' }],
  ['stays', LOCKED, Infinity, { advice: { code: 'unlock', values: ['ab-12'] } }],
  ['cannot be tried', failure('No backend'), Infinity, { kind: 'unknown' }],
])('waiting for a lock that %s', async (_, error, untilMs, expected) => {
  const wait = (run, signal) => waitingForLock(run, FAILURE, LOCK_INFO).run(signal)
  expect(await against(error, untilMs, wait)).toMatchObject(expected)
})

test.each([
  ['connection refused', 5000, 'done'],
  ['connection refused', Infinity, 'unfinished'],
  ['cannot import state with serial 3 over newer state with serial 4', 5000, 'hopeless'],
  ['cannot import state with lineage "a" over unrelated state with lineage "b"', 5000, 'hopeless'],
])('a push that meets "%s" until %d ms is %s', async (text, untilMs, kind) => {
  const push = (run, signal) => pushUnsavedState(run, FAILURE, 'errored.tfstate', signal)
  expect(await against(failure(text), untilMs, push)).toMatchObject({ kind })
})
