import { Poller } from '../../../src/platforms/poller.js'
import { VirtualClock } from '../support/virtual-clock.js'

const present = (more) => ({ kind: 'present', object: { uid: 'one', facts: [], ...more } })
const [PENDING, READY] = ['pending', 'ready'].map((readiness) => present({ readiness }))
const BLIP = { kind: 'blind', reason: 'a blip', isPassing: true }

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
  ['may not be read', 'gone', [{ kind: 'blind', reason: 'forbidden' }], 'blind'],
])('an object that %s, awaited to be %s', async (_, goal, sightings, kind) => {
  const left = [...sightings]
  const poller = new Poller({ look: async () => [left.shift()] }, new VirtualClock())

  expect(await poller.watch({}, goal, PENDING, new AbortController().signal)).toMatchObject({
    kind,
  })
  expect(left).toEqual([])
})
