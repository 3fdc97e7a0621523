import { repeatsRollout } from '../../../../src/engine/contract/changes.js'

const update = (before, after, unknown) => ({ action: 'update', before, after, unknown })
const repeats = (agreed, change) =>
  repeatsRollout(change, { agreed, counts: () => true, usesPlanTime: true }, [])

test.each([
  ['has landed whole', update({ at: 0, by: 0 }, { at: 1, by: 1 }), { at: 1, by: 1 }, true],
  ['has landed in part', update({ at: 0, by: 0 }, { at: 1, by: 1 }), { at: 1, by: 0 }, false],
  ['has not landed', update({ at: 0, by: 0 }, { at: 1, by: 1 }), { at: 0, by: 0 }, false],
  [
    'had a value that was unknown',
    update({ at: 0, by: 0 }, { at: 1 }, { by: true }),
    { at: 1, by: 1 },
    true,
  ],
])('under plantimestamp(), an update that %s', (_, agreed, live, isRepeat) => {
  expect(repeats(agreed, update(live, { at: 2, by: 2 }))).toBe(isRepeat)
})
