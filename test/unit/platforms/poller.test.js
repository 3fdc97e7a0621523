import { Poller } from '../../../src/platforms/poller.js'
import { VirtualClock } from '../support/virtual-clock.js'

const present = (more) => ({ kind: 'present', object: { uid: 'one', facts: [], ...more } })
const [PENDING, READY] = ['pending', 'ready'].map((readiness) => present({ readiness }))
const BLIP = { kind: 'unknown', reason: 'a blip', isPassing: true }

test.each([
  ['gets ready', 'ready', [PENDING, BLIP, READY], 'done'],
  ['fails', 'ready', [PENDING, present({ readiness: 'failed' })], 'hopeless'],
  [
    'is replaced by one that is ready',
    'ready',
    [present({ uid: 'two', readiness: 'ready' })],
    'hopeless',
  ],
  ['vanishes', 'ready', [{ kind: 'absent' }], 'hopeless'],
  ['is replaced', 'gone', [PENDING, present({ uid: 'two' })], 'done'],
  ['may not be read', 'gone', [{ kind: 'unknown', reason: 'forbidden' }], 'unknown'],
])('an object that %s, awaited to be %s', async (_, goal, observations, kind) => {
  const left = [...observations]
  const poller = new Poller({ observe: async () => [left.shift()] }, new VirtualClock())

  expect(await poller.watch({}, goal, PENDING, new AbortController().signal)).toMatchObject({
    kind,
  })
  expect(left).toEqual([])
})

test.each([
  ['at once', undefined],
  ['after a pause', { briskMs: 1000, slowestMs: 1000, easing: 0, msPerObject: 0, isPatient: true }],
])('fifty waits share each read, the first of which is made %s', async (_, pace) => {
  const sizes = []
  const observe = async (targets) => {
    sizes.push(targets.length)
    return targets.map(({ reads }) => (sizes.length < reads ? PENDING : READY))
  }
  const poller = new Poller({ observe, pace }, new VirtualClock())
  const targets = Array.from({ length: 50 }, (_, index) => ({ reads: index < 40 ? 2 : 3 }))

  const results = await Promise.all(
    targets.map((target) => poller.watch(target, 'ready', PENDING, new AbortController().signal)),
  )

  expect(results).toEqual(targets.map(() => ({ kind: 'done' })))
  expect(sizes).toEqual([50, 50, 10])
})

test('a wait that is given up leaves the others to go on', async () => {
  const [first, second] = [new AbortController(), new AbortController()]
  const sizes = []
  const observe = async (targets) => {
    first.abort()
    return targets.map(() => (sizes.push(targets.length) > 2 ? READY : PENDING))
  }
  const poller = new Poller({ observe }, new VirtualClock())

  const waits = [first, second].map(({ signal }) => poller.watch({}, 'ready', PENDING, signal))

  expect(await Promise.all(waits)).toMatchObject([{ kind: 'unfinished' }, { kind: 'done' }])
  expect(sizes).toEqual([2, 2, 1])
})

test('a read that throws ends every wait that shares it', async () => {
  const poller = new Poller(
    { observe: () => Promise.reject(new Error('broken')) },
    new VirtualClock(),
  )
  const watch = () => poller.watch({}, 'ready', PENDING, new AbortController().signal)

  await Promise.all([watch(), watch()].map((wait) => expect(wait).rejects.toThrow('broken')))
  await expect(watch()).rejects.toThrow('broken')
})
