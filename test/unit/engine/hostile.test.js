import { playHostile } from '../support/hostile.js'

const { pinned, found, recoveries } = playHostile('--cases=1200')

test.each(Object.entries(pinned))('no harm is done when %s', (_, breaches) => {
  expect(breaches).toEqual([])
})

test('a hostile cloud brings about no harm, no false green, no lost object and no needless stop', () => {
  expect(found).toEqual([])
})

test.each([
  ...['repeat', 'await', 'import', 'untaint', 'replace', 'push', 'put-off', 'listed', 'unlisted'],
  ...['await-by-answer', 'await-by-listing', 'import-by-poll', 'finish-by-update', 'in-play'],
])('some of its cases are recovered by: %s', (recovery) =>
  expect(recoveries[recovery]).toBeGreaterThan(0),
)
