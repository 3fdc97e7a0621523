import { Contract } from '../../../../src/engine/contract/contract.js'
import { describeViolation } from '../../../../src/engine/contract/describe.js'
import { droppedWork, guard } from '../../../../src/engine/contract/guard.js'
import { Progress } from '../../../../src/engine/contract/progress.js'

const address = 'thing.a'
const values = (v) => (v === null ? null : { v })
const change = (action, before, after, more) => ({
  ...{ address, mode: 'managed', type: 'thing', action },
  ...{ before: values(before), after: values(after), ...more },
})
const [CREATE, UPDATE] = [change('create', null, 2), change('update', 1, 2)]
const [REPLACE, DELETE] = [change('replace', 1, 2), change('delete', 1, null)]
const same = (v) => change('no-op', v, v)
const DEPOSED = { ...DELETE, deposed: 'abc' }
const TAINTED = change('replace', 2, 2, { reason: 'replace_because_tainted' })
const VOLATILE = change('replace', 1, 1, { after: {}, unknown: { v: true } })

/** `ran` lists what the applies so far did: `create` for a finished one, `create!` for a failed. */
function progressOf(changes, { ran = [], events = [], mayBePartial } = {}) {
  const contract = new Contract({ changes: [changes ?? []].flat() }, mayBePartial)
  const operations = ran.flatMap((word) => {
    const [action, outcome] = [word.replace('!', ''), word.endsWith('!') ? 'errored' : 'complete']
    return ['operation-begun', 'operation-ended'].map((type) => ({ type, action, outcome, at: 0 }))
  })
  return new Progress(
    contract,
    [...operations, ...events].map((event) => ({ ...event, address })),
  )
}

function judge(agreed, later, { drift = [], allow, ...history } = {}) {
  const progress = progressOf(agreed, history)
  const plan = { changes: later ? [later] : [], drift }
  const allowances = {
    isComputed: (_, [name]) => name === 'version',
    imports: new Set(),
    recreatable: new Set(),
    hasDestroyProvisioner: () => false,
    isIgnored: () => false,
    ...allow,
  }
  const verdict = guard(progress, plan, allowances)
  verdict.violations.push(...droppedWork(progress, plan, allowances))
  return verdict
}

function rulingOn(...args) {
  const { violations, excluded, allowed } = judge(...args)
  return (
    violations[0]?.kind ?? (excluded[0] && 'excluded') ?? (allowed[0] && 'allowed') ?? 'nothing'
  )
}

const IMPORTING = { events: [{ type: 'import-planned' }], allow: { imports: new Set([address]) } }
const imported = (action, after) => change(action, 9, after, { importId: 'a' })
const READY = { type: 'readiness-awaited', isOwnWork: true }
const UNTAINTED = { ran: ['create!'], events: [READY, { type: 'untainted' }] }
const AWAITED = { ran: ['update!'], events: [READY] }
const stamped = (action, before) => change(action, before, 1, { after: {}, unknown: { v: true } })
const versioned = (version) => ({ ...DELETE, before: { v: 1, version } })

test.each([
  ['the same create', CREATE, CREATE, {}, 'allowed'],
  ['the same update', UPDATE, UPDATE, { ran: ['update!'] }, 'allowed'],
  ['the same delete', DELETE, DELETE, { ran: ['delete!'] }, 'allowed'],
  [
    'a name that is known now',
    { ...CREATE, after: {}, unknown: { v: true } },
    CREATE,
    {},
    'allowed',
  ],
  ['a computed value that moved', versioned(1), versioned(2), {}, 'allowed'],
  ['the second half of a replacement', REPLACE, CREATE, { ran: ['delete'] }, 'allowed'],
  ['the deposed half of a replacement', REPLACE, DEPOSED, { ran: ['create'] }, 'allowed'],
  ["a recovery's import and update", CREATE, imported('update', 2), IMPORTING, 'allowed'],
  [
    'a create after a deletion waited out',
    same(2),
    CREATE,
    { allow: { recreatable: new Set([address]) } },
    'allowed',
  ],
  [
    'an awaited update that was never made',
    stamped('update', 1),
    stamped('update', 1),
    AWAITED,
    'allowed',
  ],
  ['a deferred read', undefined, { ...CREATE, mode: 'data', action: 'read' }, {}, 'nothing'],
  ['an update whose reply was lost', UPDATE, same(2), { ran: ['update!'] }, 'nothing'],
  ['a delete that has happened', DELETE, undefined, { ran: ['delete!'] }, 'nothing'],

  [
    'a finished volatile replacement',
    VOLATILE,
    VOLATILE,
    { ran: ['delete', 'create'] },
    'excluded',
  ],
  ['an update by plantimestamp()', same(1), UPDATE, { allow: { usesPlanTime: true } }, 'excluded'],
  [
    'a new timestamp on what was untainted',
    stamped('create', null),
    stamped('update', 1),
    UNTAINTED,
    'excluded',
  ],
  [
    'a new timestamp after an awaited update',
    stamped('update', 1),
    stamped('update', 2),
    AWAITED,
    'excluded',
  ],
  ['a ConfigMap left out of state', CREATE, CREATE, { events: [{ type: 'left-out' }] }, 'excluded'],
  ['what a targeted reviewed plan left out', undefined, CREATE, { mayBePartial: true }, 'excluded'],

  ['a new resource', undefined, CREATE, {}, 'unplanned'],
  ['a change to an unchanged resource', same(1), UPDATE, {}, 'unplanned'],
  ['an update that became a replacement', UPDATE, REPLACE, {}, 'unplanned'],
  ['a replacement that became an update', REPLACE, UPDATE, {}, 'unplanned'],
  ['a finished create, again', CREATE, CREATE, { ran: ['create'] }, 'unplanned'],
  ["someone else's taint", CREATE, TAINTED, { ran: ['create'] }, 'unplanned'],
  ["someone else's deposed object", same(1), DEPOSED, {}, 'unplanned'],
  ["someone else's import", CREATE, imported('update', 2), {}, 'unplanned'],
  ['a new move', same(1), { ...same(1), previousAddress: 'thing.b' }, {}, 'unplanned'],
  [
    'undoing drift on finished work',
    UPDATE,
    change('update', 3, 2),
    { ran: ['update'], drift: [change('update', 2, 3)] },
    'unplanned',
  ],
  [
    'undoing a hotfix to what was untainted',
    CREATE,
    change('update', 3, 2),
    { ...UNTAINTED, drift: [change('update', 2, 3)] },
    'unplanned',
  ],
  [
    'undoing the rollback of an awaited update',
    UPDATE,
    UPDATE,
    { ...AWAITED, drift: [change('update', 2, 1)] },
    'unplanned',
  ],
  ['a create with other values', CREATE, change('create', null, 3), {}, 'values'],
  ['the rollback of a newer deploy', UPDATE, change('update', 3, 2), {}, 'values'],
  ['the delete of a changed object', DELETE, change('delete', 3, null), {}, 'values'],
  ['an import that is updated elsewhere', CREATE, imported('update', 3), IMPORTING, 'values'],
  [
    'an import that would be replaced',
    CREATE,
    imported('replace', 2),
    IMPORTING,
    'import-replaces',
  ],
  ['a create that is missing', CREATE, undefined, {}, 'dropped'],
  ['a replacement that became nothing', REPLACE, same(2), {}, 'dropped'],
  ['an update that was taken back', UPDATE, same(1), { ran: ['update!'] }, 'dropped'],
  ['a delete that was taken back', DELETE, same(1), {}, 'dropped'],
])('%s', (_, agreed, later, circumstances, ruling) => {
  expect(rulingOn(agreed, later, circumstances)).toBe(ruling)
})

describe('after a write has failed', () => {
  const failed = (effect, { retry, action = 'create', ...more } = {}) => ({
    ran: [`${action}!`],
    events: [
      { type: 'write-failed', action, effect, started: 0, ...more },
      ...(retry ? [{ type: 'retry-allowed', retry }] : []),
    ],
  })
  const halfMade = (retry) => failed('accepted', { isHalfMade: true, retry })
  const FIRST = { ...TAINTED, createsFirst: true }
  const scripted = (retry) => ({
    ...failed('refused', { action: 'delete', retry }),
    allow: { hasDestroyProvisioner: () => true },
  })
  const again = (history) => ({
    ...history,
    events: [...history.events, { type: 'operation-begun', action: 'create' }],
  })
  const KEPT = { ran: ['create!'], events: [{ type: 'untainted' }] }

  test.each([
    ['a refused create', CREATE, CREATE, failed('refused'), 'allowed'],
    ['a create with no error of its own', CREATE, CREATE, { ran: ['create!'] }, 'unproven'],
    ['a lost create', CREATE, CREATE, failed('unknown'), 'unproven'],
    [
      'a lost create, with proof',
      CREATE,
      CREATE,
      failed('unknown', { retry: 'repeat' }),
      'allowed',
    ],
    [
      'one whose proof is used up',
      CREATE,
      CREATE,
      again(failed('unknown', { retry: 'repeat' })),
      'unproven',
    ],
    ['a replacement', CREATE, TAINTED, halfMade(), 'unproven'],
    ['a replacement of what seemed gone', CREATE, TAINTED, halfMade('repeat'), 'unproven'],
    ['a replacement, with proof', CREATE, TAINTED, halfMade('replace'), 'allowed'],
    ['the same, where the plan was to replace', REPLACE, TAINTED, halfMade(), 'unproven'],
    ['a replacement that creates first', CREATE, FIRST, halfMade('replace'), 'unproven'],
    [
      'the same, in state alone',
      CREATE,
      { ...FIRST, type: 'terraform_data' },
      halfMade('replace'),
      'allowed',
    ],
    ['the delete of a deposed namesake', CREATE, DEPOSED, halfMade('replace'), 'unplanned'],
    ['a destroy provisioner', DELETE, DELETE, scripted(), 'unproven'],
    ['a destroy provisioner, with proof', DELETE, DELETE, scripted('repeat'), 'allowed'],
    [
      'one whose default is ignored',
      CREATE,
      same(1),
      { ...KEPT, allow: { isIgnored: () => true } },
      'unsent',
    ],
    [
      'one that lacks an ignored value which the plan did not know',
      stamped('create', null),
      { ...same(2), after: { v: null } },
      { ...KEPT, allow: { isIgnored: () => true } },
      'unsent',
    ],
    ['a kept object that has its values', CREATE, same(2), KEPT, 'nothing'],
    ['one that lacks a value for good', CREATE, { ...same(2), after: { v: null } }, KEPT, 'unsent'],
  ])('%s', (_, agreed, later, circumstances, ruling) => {
    expect(rulingOn(agreed, later, circumstances)).toBe(ruling)
  })
})

test.each([
  ['has not started', REPLACE, {}, true],
  ['failed to destroy', REPLACE, { ran: ['delete!'] }, true],
  ['destroyed only a deposed object', [REPLACE, DEPOSED], { ran: ['delete'] }, true],
  ['has destroyed', REPLACE, { ran: ['delete', 'create!'] }, false],
  ['has created first', REPLACE, { ran: ['create', 'delete!'] }, false],
  ['was untainted', REPLACE, { ran: ['create!'], events: [{ type: 'untainted' }] }, false],
])('a replacement that %s is asked for again: %#', (_, changes, history, isPending) => {
  expect(progressOf(changes, history).pendingReplacements()).toEqual(isPending ? [address] : [])
})

test.each([
  [{}, true, 'v, before the update, was 1 in the first plan and is now 3.'],
  [{ beforeSensitive: { v: true } }, true, 'is now a sensitive value.'],
  [{}, false, 'is not what it was in the first plan.'],
])('a difference is shown as far as it may be: %j, %s', (mask, showValues, text) => {
  const [violation] = judge(UPDATE, change('update', 3, 2, mask)).violations
  expect(describeViolation(violation, showValues)).toEqual([expect.stringContaining(text)])
})
