import { playHostile } from '../support/hostile.js'

const play = (...flags) => playHostile('--histories', '--shrink=0', ...flags)

const { pinned, found, recoveries } = play('--cases=300')

test.each(Object.entries(pinned))('no harm is done across runs when %s', (_, breaches) => {
  expect(breaches).toEqual([])
})

test('no run repeats, destroys or forgets the work of another, and every stop has a way out', () => {
  expect(found).toEqual([])
})

test.each([
  ...['created-unsaved:imported', 'destroyed-unsaved:recorded', 'may-exist:imported'],
  ...['may-exist:assumed', 'lock:released', 'lock:not-released', 'unsaved-state:pushed'],
  ...['unsaved-state:not-carried', 'tainted:kept', 'not-seen-ready:ready'],
  ...['not-seen-ready:stopped', 'plan-begun:skipped', 'plan-applied:skipped'],
])('some of the histories lead to: %s', (response) =>
  expect(recoveries[response]).toBeGreaterThan(0),
)

test('with no journal, the same checks find duplicates, lost objects and false greens', () => {
  const without = play('--cases=30', '--no-journal')
  const kinds = [...Object.keys(without.breaches), ...Object.values(without.pinned).flat()]

  expect(kinds).toEqual(expect.arrayContaining(['doubled', 'green', 'lost']))
})
