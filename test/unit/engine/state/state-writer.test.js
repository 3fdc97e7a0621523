import { createClassifier } from '../../../../src/diagnose/classify.js'
import {
  warnOfUnendedWrite,
  writeImports,
  writeState,
} from '../../../../src/engine/act/state-writer.js'
import { Ledger } from '../../../../src/record/ledger.js'

const wanted = (name, more) => ({ address: `thing.${name}`, id: name, edits: [], ...more })

/** Its previews find all but `thing.absent`. It notes each write, with what the ledger had by then. */
function runWith({ isEncrypted = false } = {}) {
  const [ledger, writes] = [new Ledger(), []]
  const plan = {
    archive: async () => (isEncrypted ? undefined : {}),
    priorText: async () => 'state',
    details: async () => Promise.reject(new Error('No plan')),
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
    return new Map()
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
  expect(run.ledger.events.at(-1)).toEqual({ type: 'state-write-ended' })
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

test('a change that two errors call for is made once', async () => {
  const run = runWith()
  const untaint = () => ({ kind: 'untaint', address: 'thing.a' })
  await writeState(run, [untaint(), untaint()])
  expect(run.writes).toMatchObject([{ changes: ['untaint thing.a'] }])
})

test('what a plan has read before it failed is imported, and only the rest is tried again', async () => {
  const run = runWith()
  const { planImports } = run.reader
  const sizes = []
  run.reader.planImports = async (imports) => {
    sizes.push(imports.length)
    return { ...(await planImports(imports)), errors: [{ summary: 'No', detail: '' }] }
  }
  const many = Array.from({ length: 30 }, (_, index) => wanted(`r${index}`))
  const leftOut = await writeImports(withNoSecrets(run), [...many, wanted('absent')])
  expect([[...leftOut.keys()], sizes, run.writes[0].changes.length]).toEqual([
    ['thing.absent'],
    [31, 1],
    30,
  ])
})

/** All that is asked for the secrets which an error may echo. */
function withNoSecrets(run) {
  const configuration = { scopes: [], module: () => ({ blocks: () => [] }) }
  run.stack.state.read = async () => undefined
  run.stack.sources = { configuration: async () => configuration, sensitiveValues: async () => [] }
  run.runtime.secrets = { add() {}, addCredentials() {}, addRespaced() {} }
  return { ...run, platforms: { credentialsIn: () => [] } }
}

test('a process that finishes a run names what a write that never ended was to change', async () => {
  const run = runWith()
  await writeState(run, [{ kind: 'untaint', address: 'thing.a' }])
  run.ledger.append({ type: 'state-write-begun', changes: [{ kind: 'copy', address: 'thing.b' }] })
  warnOfUnendedWrite(run)
  warnOfUnendedWrite(run)
  expect(run.ledger.all('notice')).toMatchObject([{ text: expect.stringMatching(/: thing\.b\.$/) }])
})
