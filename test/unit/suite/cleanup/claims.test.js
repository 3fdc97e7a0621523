import {
  caughtUp,
  claimsOf,
  needsCleanup,
  leftLockOf,
  sortObjects,
} from '../../../../src/suite/cleanup/claims.js'

/** Each of `objects` is `address`, or `address=id`. */
function state(serial, objects = [], lineage = 'one') {
  const objectOf = (text) => {
    const [address, id = address] = text.split('=')
    return { address, id, type: 't', dependencies: [] }
  }
  return { lineage, serial, objects: objects.map(objectOf) }
}
const NEW = { serial: 0, objects: [] }

let calls = 0
function call(before, after, created = [], more = {}) {
  const at = ++calls
  return {
    ...{ id: `call-${at}`, at, place: 'remote', isApply: true, isLockless: false, launches: [] },
    ...{ before, created, finished: created, takenOver: [], wroteAt: created[0] && at },
    end: { after, how: 'succeeded' },
    ...more,
  }
}
const other = (before, after, more) => call(before, after, [], { isApply: false, ...more })
const local = (place) => ({ place, stateFile: place })
const open = (...all) => claimsOf(all).filter(needsCleanup)
const A = state(1, ['t.a'])

test.each([
  ['a state that was new', () => [call(NEW, A, ['t.a'])], ['t.a']],
  ['an empty state that is not new', () => [call(state(0), A, ['t.a'])], ['t.a']],
  [
    'two applies',
    () => [call(NEW, A, ['t.a']), call(A, state(2, ['t.a=2', 't.b']), ['t.a', 't.b'])],
    ['t.a', 't.b'],
  ],
  ['an import block', () => [call(NEW, state(1, ['t.a', 't.b']), ['t.b'])], ['t.b']],
  [
    'an adoption after a create has failed',
    () => [call(NEW, state(1, ['t.a', 't.b']), ['t.a', 't.b'], { takenOver: ['t.a'] })],
    ['t.b'],
  ],
  [
    'an import before the first apply',
    () => [other(NEW, A), call(A, state(2, ['t.a', 't.b']), ['t.b'])],
    ['t.b'],
  ],
  [
    'a replacement of what was imported',
    () => [other(NEW, A), call(A, state(2, ['t.a=2', 't.b']), ['t.a', 't.b'])],
    ['t.b'],
  ],
  ['a move', () => [call(NEW, A, ['t.a']), other(A, state(2, ['t.b=t.a']))], ['t.b']],
  [
    'a push of another object to an address',
    () => [
      call(NEW, state(1, ['t.a', 't.b']), ['t.a', 't.b']),
      other(state(1, ['t.a', 't.b']), state(2, ['t.a=theirs', 't.b'])),
    ],
    ['t.b'],
  ],
])('owns only what it has created, after %s', (_, made, own) => {
  const claims = open(...made())
  expect(claims).toMatchObject([{ own }])
  expect(claims[0].doubt).toBeUndefined()
})

test.each([
  ['had-objects', () => [call(A, state(2, ['t.a', 't.b']), ['t.b'])]],
  ['had-objects', () => [other(A, state(2)), call(state(2), state(3, ['t.a']), ['t.a'])]],
  ['start-unknown', () => [call(undefined, A, ['t.a'])]],
  ['start-unknown', () => [call(NEW, A, ['t.a']), call(undefined, state(2, ['t.a']))]],
  ['written-by-another', () => [call(NEW, A, ['t.a']), call(state(2, ['t.a']), state(2, ['t.a']))]],
  ['end-unknown', () => [call(NEW, undefined, ['t.a']), call(A, A)]],
])('is in doubt: %s', (doubt, made) => {
  expect(open(...made())).toMatchObject([{ doubt }])
})

test('has nothing to do once the test has destroyed its stack, even from another directory', () => {
  expect(open(call(NEW, A, ['t.a']), other(A, state(2)))).toEqual([])
  expect(open(call(NEW, A, ['t.a'], local('x')), other(A, state(2), local('y')))).toEqual([])
})

test('keeps both states of a directory that was removed and made again', () => {
  const again = call(NEW, state(1, ['t.a'], 'two'), ['t.a'], local('x'))
  const claims = open(call(NEW, A, ['t.a'], local('x')), again)
  expect(claims.map(({ seen }) => seen.lineage)).toEqual(['one', 'two'])
})

test('names the objects of a remote state that was deleted', () => {
  const again = call(NEW, state(1, ['t.b'], 'two'), ['t.b'])
  expect(open(call(NEW, A, ['t.a']), again)).toMatchObject([{ own: ['t.b'], lost: ['t.a'] }])
})

test('a stack that is applied anew takes a new turn', () => {
  const first = [call(NEW, A, ['t.a']), call(NEW, state(1, ['t.b'], 'two'), ['t.b'], local('y'))]
  const claims = open(...first, other(A, state(2)), call(state(2), state(3, ['t.a']), ['t.a']))
  expect(claims.map(({ own }) => own)).toEqual([['t.b'], ['t.a']])
})

test('takes no variables from an apply that failed before it wrote', () => {
  const good = call(NEW, A, ['t.a'])
  const [claim] = open(good, call(A, A, [], { end: { after: A, how: 'failed' } }))
  expect(claim.apply).toBe(good)
})

test("a killed call's state is its own only if it is local, or its lock is still held", () => {
  const killed = (more) =>
    open(call(NEW, undefined, ['t.a', 't.b'], { end: undefined, ...more }))[0]
  expect(caughtUp(killed(), A).doubt).toBe('end-unknown')
  for (const claim of [caughtUp(killed(), A, true), caughtUp(killed(local('x')), A)]) {
    expect(claim).toMatchObject({ own: ['t.a'], lost: ['t.b'] })
    expect(claim.doubt).toBeUndefined()
  }
})

test.each([
  [true, { end: { after: A, how: 'killed' } }],
  [true, { end: undefined, launches: [{}] }],
  [false, { end: undefined }],
  [false, { end: { after: A, how: 'failed' } }],
  [false, { end: { after: A, how: 'killed' }, isLockless: true }],
  [false, { end: { after: A, how: 'killed' }, wroteAt: undefined, isApply: false }],
])('has left a lock: %s, for %j', (hasLeft, more) => {
  const last = call(NEW, A, ['t.a'], more)
  expect(leftLockOf({ last }) !== undefined).toBe(hasLeft)
})

test('holds back what an imported object depends on', () => {
  const seen = state(1, ['t.a[0]', 't.b', 't.theirs'])
  seen.objects[2].dependencies = ['t.a']
  expect(sortObjects({ seen, own: ['t.a[0]', 't.b'] })).toEqual({
    doomed: ['t.b'],
    held: ['t.a[0]'],
    spared: ['t.theirs'],
  })
})

test('in any order of calls, other writers and failed reads, it claims no object of another', () => {
  let seed = 1
  const draw = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count
  let claimed = 0
  for (let round = 0; round < 3000; round++) {
    const objects = new Map(draw(4) === 0 ? [['t.a', 'theirs-0']] : [])
    let serial = 0
    const now = () =>
      state(
        serial,
        [...objects].map((one) => one.join('=')),
      )
    const read = () => (draw(8) === 0 ? undefined : now())
    const made = []
    for (let steps = 1 + draw(6); steps > 0; steps--) {
      const [kind, address, before] = [draw(6), `t.${'abc'[draw(3)]}`, read()]
      serial++
      if (kind === 0) objects.clear()
      else objects.set(address, `${kind < 4 ? 'ours' : 'theirs'}-${serial}`)
      if (kind === 0 || kind === 4) made.push(other(before, read()))
      else if (kind < 4) made.push(call(before, read(), [address]))
    }
    for (const claim of open(...made).map((one) => caughtUp(one, now()))) {
      const ids = claim.doubt ? [] : claim.own.map((address) => objects.get(address))
      expect(ids.filter((id) => !id.startsWith('ours'))).toEqual([])
      claimed += ids.length
    }
  }
  expect(claimed).toBeGreaterThan(500)
})
