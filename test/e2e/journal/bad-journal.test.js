import fs from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack } from '../../lab/index.js'
import { journalDirectory, leftoversOf } from '../support/journal.js'
import { expectClean, expectGreen } from '../support/results.js'

const PASSPHRASE = { 'state-passphrase': 'a passphrase for a test' }
const thing = (name) => `resource "lab_thing" "${name}" { name = "${name}" }\n`

/** A stack that has been applied once, and whose next apply creates `new`. */
async function applied(inputs) {
  const journal = journalDirectory()
  const stack = await createScriptedStack({ files: { 'main.tf': thing('old') } })
  const run = (more) =>
    stack.action({ command: 'apply', journal: journal.path, ...inputs, ...more })
  expectClean(await run())
  stack.write({ 'new.tf': thing('new') })
  return Object.assign(stack, { run, journal })
}

const warningsOf = ({ report }) => report.notices.map(({ text }) => text)

/** The journal, with these operations as those of its last run. */
function claiming(journal, ...operations) {
  const [{ id: run, startedAt: started }] = journal.runs.slice(-1)
  return { ...journal, operations: operations.map((one) => ({ run, started, ...one })) }
}
const CREATED = { address: 'lab_thing.new', action: 'create', result: 'done', id: 'new' }

test('one that cannot be used gives a warning that names the cause, and is written anew', async () => {
  const stack = await applied()
  const { journal } = stack
  const edit = (change) => () => journal.write({ ...claiming(journal.read(), CREATED), ...change })
  const damages = [
    [() => fs.truncateSync(journal.file(), 40), /it is damaged/],
    [edit({ stack: 'another' }), /belongs to another stack/],
    [edit({ version: 2 }), /in format 2/],
    [edit({ runs: [] }), /it is damaged/],
    [() => journal.write(claiming(journal.read(), { ...CREATED, address: '-destroy' })), /damaged/],
    [() => fs.truncateSync(journal.file(), 2 ** 30), /larger than 32 MiB/],
  ]
  for (const [damage, cause] of damages) {
    damage()
    const result = await stack.run()

    expectClean(result)
    expect(warningsOf(result)).toEqual([expect.stringMatching(cause)])
    expect(journal.read()).toMatchObject({ version: 1, operations: [] })
  }
  expect(stack.calls()).toEqual(['create old', 'create new'])
})

test('with a passphrase, one that was altered or written without it is not used', async () => {
  const stack = await applied()
  stack.journal.write(claiming(stack.journal.read(), CREATED))
  expect(warningsOf(await stack.run(PASSPHRASE))).toEqual([
    expect.stringMatching(/without this step's passphrase/),
  ])
  expect(stack.journal.text()).not.toContain('runs')

  const env = { TF_RECOVER_STATE_PASSPHRASE: PASSPHRASE['state-passphrase'] }
  const { stdout } = await stack.cli(['decrypt', stack.journal.file()], { env })
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, operations: [] })

  fs.appendFileSync(stack.journal.file(), 'x')
  expect(warningsOf(await stack.run(PASSPHRASE))).toEqual([expect.stringMatching(/damaged/)])
  expect(warningsOf(await stack.run())).toEqual([expect.stringMatching(/it is encrypted/)])
})

test('a forged one skips no create, drops no object, untaints nothing and pushes no state', async () => {
  const stack = await applied()
  await stack.terraform('taint', 'lab_thing.old')
  const old = { address: 'lab_thing.old', result: 'done', old: { id: 'old' } }
  const forged = claiming(stack.journal.read(), CREATED, { ...old, action: 'delete' })
  const state = JSON.stringify({ version: 4, serial: 99, lineage: 'forged', resources: [] })
  forged.runs[0].unsaved = { text: state }
  stack.journal.write(forged)

  const result = await stack.run()

  expectGreen(result)
  expect(leftoversOf(result)).toEqual({
    'unsaved-state': 'not-carried',
    'lab_thing.new': 'created-unsaved: absent',
  })
  expect(stack.calls().slice(1).sort()).toEqual(['create new', 'create old', 'delete old'])
})

test('a stale one, from the middle of a run that ended well, changes nothing', async () => {
  const stack = await applied()
  const stale = claiming(stack.journal.read(), { ...CREATED, result: 'planned', id: undefined })
  stale.runs[0].status = 'applying'
  expectClean(await stack.run())
  stack.journal.write(stale)

  expectClean(await stack.run())

  expect(stack.calls()).toEqual(['create old', 'create new'])
  expect(stack.journal.read().operations).toEqual([])
})

test('a directory that cannot be written costs a warning, in the CLI too', async () => {
  const stack = await applied()

  const { code, log } = await stack.cli(['apply', '--journal', join('main.tf', 'journals')])

  expect([code, stack.calls()]).toEqual([0, ['create old', 'create new']])
  expect(log).toMatch(/Warning: The journal in .* could not be written/)
})

test.each(['true', 'None'])('"journal: %s" is not taken for a directory', async (journal) => {
  const stack = await createScriptedStack({ files: { 'main.tf': thing('a') } })

  const { report } = await stack.action({ command: 'apply', journal })

  expect(report.stop).toMatchObject({
    kind: 'bad-input',
    message: expect.stringContaining(`./${journal}`),
  })
})
