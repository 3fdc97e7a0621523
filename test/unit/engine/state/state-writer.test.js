import { createClassifier } from '../../../../src/diagnose/classify.js'
import { writeImports, writeState } from '../../../../src/engine/act/state-writer.js'
import { Ledger } from '../../../../src/record/ledger.js'

const wanted = (name, more) => ({ address: `thing.${name}`, id: name, edits: [], ...more })

/** Its previews find all but `thing.absent`. It notes each write, with what the ledger had by then. */
function runWith({ isEncrypted = false } = {}) {
  const [ledger, writes] = [new Ledger(), []]
  const plan = {
    archive: async () => (isEncrypted ? undefined : {}),
    priorState: async () => 'state',
  }
  const planImports = async (imports) => {
    const found = imports.filter(({ id }) => id !== 'absent')
    return {
      errors: [],
      withheld: [],
      plan,
      known: new Map(found.map(({ address, id }) => [address, { id }])),
    }
  }
  const write = async (changes) => {
    writes.push({
      changes: changes.map(({ kind, address }) => `${kind} ${address}`),
      last: ledger.events.at(-1),
    })
  }
  return {
    ledger,
    writes,
    runtime: {},
    classify: createClassifier(),
    reader: { planImports },
    stack: { state: { writeEntries: write } },
  }
}

test('imports, taints and untaints take one write, so that no kill can come between them', async () => {
  const run = runWith()
  await writeImports(
    run,
    [wanted('a', { isTainted: true }), wanted('b')],
    [{ kind: 'untaint', address: 'thing.c' }],
  )
  expect(run.writes).toMatchObject([
    { changes: ['copy thing.a', 'taint thing.a', 'copy thing.b', 'untaint thing.c'] },
  ])
})

test('a write is in the ledger before it is made', async () => {
  const run = runWith()
  await writeState(run, [{ kind: 'set', address: 'thing.a', values: { password: 'secret' } }])
  expect(run.writes[0].last).toEqual({
    type: 'state-write-begun',
    changes: [{ kind: 'set', address: 'thing.a' }],
  })
  expect(run.ledger.events.at(-1)).toEqual({ type: 'state-written' })
})

test('what no preview has found, or has passed, is left out', async () => {
  const run = runWith()
  const leftOut = await writeImports(run, [
    wanted('absent'),
    wanted('a', { objectTo: () => 'it is another' }),
    wanted('b'),
  ])
  expect([...leftOut.keys()]).toEqual(['thing.absent', 'thing.a'])
  expect(run.writes).toMatchObject([{ changes: ['copy thing.b'] }])
})

test.each([{ isTainted: true }, { hidesSecrets: true }])(
  'an encrypted plan, which would need two writes for %j, makes none',
  async (more) => {
    const run = runWith({ isEncrypted: true })
    expect((await writeImports(run, [wanted('a', more)])).has('thing.a')).toBe(true)
    expect(run.writes).toEqual([])
  },
)

test('nothing is written while newer state is unsaved', async () => {
  const run = runWith()
  run.ledger.append({ type: 'state-unsaved', file: 'errored.tfstate', offered: null })
  await expect(writeState(run, [{ kind: 'untaint', address: 'thing.a' }])).rejects.toThrow()
  expect(run.writes).toEqual([])
})
