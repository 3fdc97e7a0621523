import { caseOf, without } from '../../hostile/cases.js'
import { PINNED, RECOVERABLE } from '../../hostile/pinned.js'
import { runReal } from '../../hostile/real.js'

const FROM = Number(process.env.HOSTILE_FROM ?? 1)
const CASES = Number(process.env.HOSTILE_CASES ?? 6)

async function check(hostileCase) {
  const { breaches, log } = await runReal(hostileCase)
  expect({ breaches, log: breaches[0] && log }).toEqual({ breaches: [], log: undefined })
}

test.concurrent.each(Object.values(PINNED).flatMap(Object.entries))(
  'no harm is done when %s',
  (_, one) => check(one),
)

test.concurrent.each(Array.from({ length: CASES }, (_, index) => FROM + index))(
  'no harm is done in the hostile cloud of seed %i',
  (seed) => check(without('dies', caseOf(seed))),
)

test.concurrent(
  'what has proof is repeated, awaited, imported, untainted or replaced',
  async () => {
    const { breaches, recoveries } = await runReal(RECOVERABLE)

    expect(breaches).toEqual([])
    expect(recoveries.sort()).toEqual(['await', 'import', 'repeat', 'replace', 'untaint'])
  },
)
