import { execute } from '../../../src/engine/act/execute.js'
import { Ledger } from '../../../src/record/ledger.js'

const failure = (id, kind) => {
  const address = `t.r${id}`
  return {
    id,
    address,
    status: { address, target: { abilities: [] } },
    decision: { actions: [{ kind }] },
  }
}

test('one recovery that throws does not keep the others out of state', async () => {
  const written = []
  const run = {
    ledger: new Ledger(),
    runtime: { clock: { now: () => 0 } },
    platforms: { patch: () => Promise.reject(new Error('broken')) },
    stack: { state: { writeEntries: async (changes) => (written.push(changes), new Map()) } },
  }
  const { refused } = await execute(run, [
    failure(1, 'untaint'),
    failure(2, 'patch'),
    failure(3, 'untaint'),
  ])
  expect(refused).toMatchObject([[{ id: 2 }, { reason: { code: 'recovery-failed' } }]])
  expect(written).toEqual([['t.r1', 't.r3'].map((address) => ({ kind: 'untaint', address }))])
})
