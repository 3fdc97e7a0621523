import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { recordOf } from '../../../src/record/derive.js'
import { keepInFile, readLedgerFile } from '../../../src/record/ledger-file.js'
import { Ledger } from '../../../src/record/ledger.js'
import { anyScenario } from '../engine/support/scenarios.js'
import { simulate } from '../engine/support/simulate.js'
import { CREDENTIAL, SECRET } from '../engine/support/world.js'

const directory = mkdtempSync(join(tmpdir(), 'ledger-'))
afterAll(() => rmSync(directory, { recursive: true }))
let files = 0
const newFile = () => join(directory, `${++files}.jsonl`)

const FORGOTTEN = { resources: [{ action: 'create', faults: [{ kind: 'lost-reply', ms: 3000 }] }] }

test('the report of any run is rebuilt from its file alone', () => {
  const property = fc.asyncProperty(anyScenario, async (scenario) => {
    const ledgerFile = newFile()
    const { record } = await simulate({ ...scenario, ledgerFile })
    expect(recordOf(readLedgerFile(ledgerFile))).toEqual(record)
  })
  return fc.assert(property, { seed: 1, numRuns: 150, includeErrorInReport: true })
})

test('it tells a recovery in order, is private, and has none of the secrets', async () => {
  const ledgerFile = newFile()
  await simulate({ ...FORGOTTEN, ledgerFile })
  const told = readLedgerFile(ledgerFile).map(({ type }) => type)
  const steps = told.filter((type) => /^(operation|write|import|failure|readiness|run)-/.test(type))

  expect(steps).toEqual([
    ...['run-started', 'operation-begun', 'operation-ended', 'write-failed'],
    ...['failure-seen', 'failure-judged', 'readiness-awaited', 'import-planned', 'import-done'],
    ...['failure-recovered', 'run-ended'],
  ])
  expect(statSync(ledgerFile).mode & 0o777).toBe(0o600)
  expect(readFileSync(ledgerFile, 'utf8')).toContain('connection reset')
  expect(readFileSync(ledgerFile, 'utf8')).not.toMatch(new RegExp(`${CREDENTIAL}|${SECRET}`))
})

test('an import is in the file before the apply that makes it begins', async () => {
  const ledgerFile = newFile()
  let then
  await simulate({ ...FORGOTTEN, ledgerFile }, ({ resources: [resource] }) => {
    const carryOut = resource.import.bind(resource)
    resource.import = () => {
      then = readLedgerFile(ledgerFile)
      carryOut()
    }
  })

  expect(then).toContainEqual(expect.objectContaining({ type: 'import-planned', importId: 'r0' }))
  expect(then.slice(-2)).toMatchObject([
    { type: 'command-started', phase: 'apply' },
    { type: 'process-started', command: 'apply' },
  ])
  expect(() => recordOf(then)).toThrow('not that of a whole run')
})

test('a last line that was cut short is left out', async () => {
  const ledgerFile = newFile()
  const { record } = await simulate({ ...FORGOTTEN, ledgerFile })
  appendFileSync(ledgerFile, '{"type":"noti')

  expect(recordOf(readLedgerFile(ledgerFile))).toEqual(record)
})

test('a file of another version is refused', () => {
  const file = newFile()
  writeFileSync(file, '{"type":"run-started","version":2}\n')

  expect(() => readLedgerFile(file)).toThrow('is not a ledger of version 1')
})

test('a file that cannot be written loses the run nothing', () => {
  const ledger = new Ledger()
  keepInFile(ledger, join(directory, 'missing', 'ledger.jsonl'), { redact: (text) => text })
  ledger.notice('info', 'Still here.')

  expect(ledger.all('notice')).toMatchObject([{ text: 'Still here.' }])
})
