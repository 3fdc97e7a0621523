import { simulate } from './support/simulate.js'

const FOR_EVER = 1e9
const fault = (kind, ms = 0) => ({ kind, ms })
const failing = (action, ...faults) => ({ action, faults })
const event = (kind, index, afterApply = 1, delayMs = 0) => ({ kind, index, afterApply, delayMs })
const stoppedBy = (refusalCode) =>
  expect.arrayContaining([expect.objectContaining({ status: 'stopped', refusalCode })])

test.each([
  ['a reset connection', failing('create', fault('reset')), 'wait'],
  ['a create whose reply was lost', failing('create', fault('lost-reply', 3000)), 'import'],
  ['a forgotten timeout', failing('create', fault('forgotten', 3000)), 'import'],
  ['a tainted timeout', failing('create', fault('tainted', 3000)), 'untaint'],
  ['an update that timed out', failing('update', fault('tainted', 3000)), 'wait'],
  ['a slow deletion', failing('replace', fault('slow', 3000)), 'wait'],
  ["a stranger's object in adopt", { action: 'create', stranger: true, isListed: true }, 'import'],
])('%s is recovered in one retry', async (_, resource, recovery) => {
  const { record, world } = await simulate({ resources: [resource] })
  expect(record).toMatchObject({ outcome: 'recovered', attempts: 2, failures: [{ recovery }] })
  expect(world.resources[0].isSettled).toBe(true)
})

test.each([
  ['the configuration of a pending create changes', 'create', 'edit'],
  ['a pending create leaves the configuration', 'create', 'remove'],
  ['someone else deploys over a pending update', 'update', 'drift'],
  ['a pending update is taken back', 'update', 'revert'],
  ['the object of a pending update goes', 'update', 'vanish'],
  ['the object of a pending delete changes', 'delete', 'drift'],
  ['a pending delete is taken back', 'delete', 'revert'],
])('the plan is stale when %s', async (_, action, change) => {
  const resources = [failing(action, fault('reset'))]
  const { record } = await simulate({ resources, events: [event(change, 0)] })
  expect(record).toMatchObject({ attempts: 1, stop: { class: 'stale-plan' } })
})

test.each([
  [
    'an object that is swapped while another wait goes on is not imported',
    {
      resources: [failing('create', fault('forgotten')), failing('create', fault('tainted', 9000))],
      events: [event('takeover', 0, 1, 4000)],
    },
    { attempts: 1, failures: stoppedBy('deleted-before-kept') },
  ],
  [
    'a finished replacement that someone deletes is not made again',
    {
      resources: [
        failing('replace', fault('slow', 2000)),
        failing('create', fault('reset'), fault('reset')),
      ],
      events: [event('vanish', 0, 2)],
    },
    { attempts: 2, stop: { class: 'stale-plan' } },
  ],
  [
    "a change to an adopted object, after its update, is someone else's",
    {
      resources: [
        { action: 'create', stranger: true, isListed: true },
        failing('create', fault('reset'), fault('reset')),
      ],
      events: [event('drift', 0, 2)],
    },
    { attempts: 2, stop: { class: 'stale-plan' } },
  ],
  [
    'nothing is salvaged into a backend that lacks the newest state',
    {
      resources: [failing('create', fault('lost-reply'))],
      backendFaults: [undefined, fault('outage', FOR_EVER)],
    },
    { stop: { class: 'state-unsaved' } },
  ],
  [
    'pushing the state of a complete apply takes no further attempt',
    { resources: [{ action: 'create' }], backendFaults: [fault('outage', 2000)], maxAttempts: 1 },
    { outcome: 'recovered', attempts: 1 },
  ],
  [
    'a failure beside unsaved state on the last attempt ends the run once state is pushed',
    {
      resources: [failing('create', fault('reset'))],
      backendFaults: [fault('outage', 2000)],
      maxAttempts: 1,
    },
    {
      stop: { class: 'transient', code: 'out-of-attempts' },
      failures: [{ status: 'recovered' }, { status: 'stopped' }],
    },
  ],
  [
    'a volatile replacement is not repeated',
    { resources: [{ action: 'replace', isVolatile: true }, failing('create', fault('reset'))] },
    { outcome: 'recovered' },
  ],
  [
    'a volatile replacement that pending work depends on stops the run',
    {
      resources: [
        { action: 'replace', isVolatile: true },
        { ...failing('create', fault('reset')), after: 0 },
      ],
    },
    { attempts: 1, stop: { class: 'stale-plan' } },
  ],
  [
    'an object that cannot be seen again is not imported',
    {
      resources: [failing('create', fault('forgotten')), failing('create', fault('tainted', 9000))],
      events: [event('takeover', 0, 1, 4000)],
      mishaps: [{ call: 'look', nth: 3, kind: 'fail', lasts: true }],
    },
    { attempts: 1, failures: stoppedBy('unreadable-before-kept') },
  ],
  [
    'an import that meets a lock is kept, and said once',
    {
      resources: [{ action: 'create', stranger: true, isListed: true }],
      backendFaults: [undefined, fault('lock', 2000)],
    },
    {
      attempts: 3,
      failures: [
        { occurrences: 1, actionCodes: ['imported'], actions: [expect.stringContaining('r0')] },
        { class: 'state-lock' },
      ],
    },
  ],
  [
    'an import that never gets past a lock is not claimed',
    {
      resources: [{ action: 'create', stranger: true, isListed: true }],
      backendFaults: [undefined, fault('lock', FOR_EVER)],
    },
    { failures: [{ status: 'left', actions: [] }, { status: 'stopped' }] },
  ],
  [
    'state is pushed and the errors are kept when the plan cannot be read',
    {
      resources: [failing('create', fault('reset'))],
      backendFaults: [fault('outage', 2000)],
      mishaps: [{ call: 'show', nth: 1, kind: 'fail', lasts: true }],
    },
    {
      failures: [
        { class: 'state-unsaved', status: 'recovered' },
        { class: 'transient', status: 'stopped' },
      ],
    },
  ],
  [
    'an update that cannot be seen to be ready is not green',
    {
      resources: [failing('update', fault('lost-reply', FOR_EVER))],
      mishaps: [{ call: 'look', nth: 1, kind: 'fail', lasts: true }],
    },
    { failures: stoppedBy('readiness-unreadable') },
  ],
  [
    'an update that state echoes is not green if state cannot be mended',
    {
      resources: [failing('update', fault('echo'))],
      mishaps: [{ call: 'set', nth: 1, kind: 'fail', lasts: true }],
    },
    { outcome: 'failed' },
  ],
  [
    'an unknown error stops the run beside a curable one',
    { resources: [failing('create', fault('unknown')), failing('create', fault('reset'))] },
    { attempts: 1, stop: { class: 'unknown' } },
  ],
])('%s', async (_, scenario, expected) => {
  const { record, world } = await simulate(scenario)
  expect(world.breaches).toEqual([])
  expect(record).toMatchObject(expected)
})

test('an object that never gets ready fails the run, and is left in state as tainted', async () => {
  const { record, world } = await simulate({
    resources: [failing('create', fault('forgotten', FOR_EVER))],
  })
  expect(record.stop).toMatchObject({ class: 'wait-timeout' })
  expect(world.resources[0].state).toEqual({ value: 'new', uid: 'uid-1', tainted: true })
})

test('an engine that cannot preview an import makes none, and gives the command', async () => {
  const { record, world } = await simulate({
    resources: [{ action: 'create', stranger: true, isListed: true }],
    isOld: true,
  })
  expect(world.resources[0].state).toBeUndefined()
  expect(record.failures).toMatchObject([
    {
      refusalCode: 'import-needs-preview',
      nextStep: { snippet: { code: expect.stringMatching(/ import \S+r0 r0$/) } },
    },
  ])
})

test('one object is not imported under two addresses', async () => {
  const listed = { action: 'create', stranger: true, isListed: true }
  const { record, world } = await simulate({ resources: [listed, listed] }, ({ resources }) => {
    resources[1].live = resources[0].live
  })
  expect(record.failures.map((one) => one.refusalCode)).toEqual([
    'declared-twice',
    'declared-twice',
  ])
  expect(world.resources.map(({ state }) => state)).toEqual([undefined, undefined])
})
