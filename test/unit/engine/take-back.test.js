import { takeBack } from '../../../src/engine/act/take-back.js'
import { Ledger } from '../../../src/record/ledger.js'

/** It has untainted `t.kept`, and has planned an import of each other address. */
function runWith(imports, written) {
  const [ledger, failures] = [new Ledger(), new Map()]
  ledger.append({ type: 'untainted', address: 't.kept' })
  for (const [id, { address, isOurs, isInState }] of imports.entries()) {
    failures.set(id, {
      id,
      address,
      status: { isOurs },
      decision: { actions: [{ kind: 'import' }] },
    })
    ledger.append({ type: 'import-planned', address, failure: id })
    if (isInState) ledger.append({ type: 'import-recorded', address })
  }
  const writeEntries = async (changes) => (written.push(...changes), new Map())
  return { ledger, failures, runtime: {}, stack: { state: { writeEntries } } }
}

test("only this run's untaints, and its imports of another's objects, are taken back", async () => {
  const imports = [
    { address: 't.theirs', isInState: true },
    { address: 't.ours', isOurs: true, isInState: true },
    { address: 't.planned' },
    { address: 't.sound', isInState: true },
  ]
  const written = []
  const run = runWith(imports, written)

  await takeBack(run, ['t.kept', 't.theirs', 't.ours', 't.planned', 't.untouched'])

  expect(written).toEqual([
    { kind: 'taint', address: 't.kept' },
    { kind: 'drop', address: 't.theirs' },
  ])
  expect(run.ledger.all('step-taken')).toMatchObject([{ actionCode: 'removed-again' }])
})
