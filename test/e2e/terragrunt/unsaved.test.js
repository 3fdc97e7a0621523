import fs from 'node:fs'
import { basename, delimiter, dirname, join } from 'node:path'
import { parse } from 'yaml'
import { DIST, until } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { runPasted } from '../support/pasted.js'
import { expectFailed, expectGreen, nextStepsOf } from '../support/results.js'
import { withSuite } from '../support/suites.js'
import { createUnits, data, outcomesOf, script } from '../support/terragrunt.js'

const UNITS = ['db', 'prod/app']
const QUICK = { 'recovery-timeout': '1s' }
const SEALED = { ...QUICK, 'state-passphrase': 'a passphrase for a test' }

/** Two units whose backends take no state. With `keepsLocks`, they keep each apply's lock too. */
async function unitsInAnOutage({ keepsLocks = false } = {}) {
  const stack = withSuite(createUnits({}))
  const log = join(stack.workspace, 'created')
  const backends = []
  for (const unit of UNITS) {
    const backend = await startHttpBackend({ locks: true })
    const isApplying = () => keepsLocks && backend.lock?.Operation === 'OperationTypeApply'
    backend.refuses = (method) => method === 'POST' || (method === 'UNLOCK' && isApplying())
    const main = backend.block + data('it', script(`echo ${unit} >> ${log}`))
    stack.write({ [`${unit}/terragrunt.hcl`]: '', [`${unit}/main.tf`]: main })
    backends.push(backend)
  }
  return Object.assign(stack, {
    backends,
    created: () => fs.readFileSync(log, 'utf8').trim().split('\n').sort(),
    /** The outage ends, and the next run is on another runner. */
    moveOn() {
      for (const backend of backends) backend.refuses = () => false
      for (const unit of UNITS) {
        for (const name of ['.terragrunt-cache', '.terraform', 'errored.tfstate'])
          fs.rmSync(join(stack.dir, unit, name), { recursive: true, force: true })
      }
    },
  })
}

const filesOf = ({ outputs }) => outputs['unsaved-state'].split('\n').sort()
const snippetsIn = ({ summary }, language) =>
  [...summary.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)\`\`\``, 'g'))].map(
    ([, code]) => code,
  )

/** The inputs in the one snippet that a run gives to paste. */
function inputsIn(result) {
  expect(snippetsIn(result, 'yaml')).toHaveLength(1)
  return parse(snippetsIn(result, 'yaml')[0])
}

test("each unit's state gets a file of its own, and one paste brings all back", async () => {
  const stack = await unitsInAnOutage({ keepsLocks: true })

  const failed = await stack.units('apply', SEALED)

  expectFailed(failed, 'state-unsaved')
  const files = filesOf(failed)
  expect(files.map((file) => basename(file))).toEqual([
    'live+db.state.encrypted',
    'live+prod+app.state.encrypted',
  ])
  for (const file of files) {
    expect(failed.summary).toContain(file)
    expect(fs.readFileSync(file, 'latin1')).not.toContain('terraform_data')
  }
  expect(failed.summary).not.toContain('unencrypted')
  const inputs = inputsIn(failed)
  expect(inputs['restore-state']).toBe(dirname(files[0]))
  const held = stack.backends.map(({ lock }) => lock.ID)
  expect(inputs.unlock.trim().split('\n').sort()).toEqual(held.sort())

  stack.moveOn()
  fs.renameSync(inputs['restore-state'], join(stack.workspace, 'unsaved'))
  const locked = await stack.units('apply', { ...SEALED, 'restore-state': 'unsaved' })
  expect(nextStepsOf(locked)).toEqual(['restore-units', 'restore-units'])
  expect(locked.summary).not.toContain('restored.tfstate')
  const pasted = inputsIn(locked)
  expect(pasted['restore-state']).toBe('unsaved')

  const restored = await stack.units('apply', { ...SEALED, ...pasted })

  expect(outcomesOf(restored)).toEqual({ db: 'recovered', 'prod/app': 'recovered' })
  expect([restored.code, restored.outputs['unsaved-state'], stack.created()]).toEqual([
    0,
    '',
    UNITS,
  ])
})

test('no file is left out in silence, or given to another unit', async () => {
  const stack = await unitsInAnOutage()
  const files = filesOf(await stack.units('apply', QUICK))
  expect(basename(files[0])).toBe('live+db.errored.tfstate')
  const folder = dirname(files[0])
  stack.moveOn()
  const read = (file) => fs.readFileSync(file, 'utf8')
  stack.write({
    '../renamed/state': read(files[0]),
    '../twice/1/live+db.errored.tfstate': read(files[0]),
    '../twice/2/live+db.errored.tfstate': read(files[0]),
    '../swapped/live+db.errored.tfstate': read(files[1]),
    '../swapped/live+prod+app.errored.tfstate': read(files[0]),
  })
  const restoring = (given, more) =>
    stack.units('apply', { ...QUICK, 'restore-state': given, ...more })
  const ONLY_DB = { 'terragrunt-args': '--filter ./db' }

  for (const [given, problem, more] of [
    ['renamed', 'renamed/state'],
    ['renamed/state', 'is for one unit'],
    ['twice', 'twice/2/live+db.errored.tfstate'],
    [folder, 'prod/app', ONLY_DB],
    [folder, 'live+db.errored.tfstate', { tool: 'terraform', 'working-directory': 'live/db' }],
  ]) {
    const { stop } = (await restoring(given, more)).report
    expect(stop).toMatchObject({ kind: 'bad-input', message: expect.stringContaining(problem) })
  }
  const swapped = await restoring('swapped')
  expect(nextStepsOf(swapped)).toEqual(['restore-to-its-stack', 'restore-to-its-stack'])
  expect(swapped.summary).toContain('swapped/live+db.errored.tfstate')
  expect(stack.backends.map(({ state }) => state)).toEqual([undefined, undefined])

  expectGreen(await restoring('renamed/state', ONLY_DB))
  stack.write({ 'prod/app/terragrunt.hcl': 'exclude {\nif = true\nactions = ["all"]\n}' })
  const excluded = await restoring(files[1])
  expect([excluded.code, excluded.summary]).toEqual([1, expect.stringContaining(files[1])])
  stack.write({ 'prod/app/terragrunt.hcl': '' })
  expectGreen(await restoring(files[1]))
  expect(stack.created()).toEqual(UNITS)
})

test('a reviewed plan that lacks a unit is not applied while that unit has a file', async () => {
  const stack = await unitsInAnOutage()
  const [, file] = filesOf(await stack.units('apply', QUICK))
  stack.moveOn()
  const reviewed = { 'plan-file': 'plans' }
  await stack.units('plan', { ...reviewed, 'terragrunt-args': '--filter ./db' })

  const { report } = await stack.units('apply', { ...reviewed, 'restore-state': file })

  expect([report.stop.kind, stack.created()]).toEqual(['bad-input', UNITS])
})

test("the post step prints each unit's state, if no step is left to upload it", async () => {
  const stack = await unitsInAnOutage()
  const running = stack.units('apply', { ...SEALED, 'recovery-timeout': '5s' })
  await until(() => stack.backends.every(({ methods }) => methods.includes('POST')))
  running.child.kill('SIGKILL')

  const { log } = await (await running).post()

  const printed = [...log.matchAll(/in base64: (\S+)\n(\S+)/g)]
  for (const [, name, text] of printed)
    stack.write({ [`../unsaved/${name}`]: Buffer.from(text, 'base64') })
  stack.moveOn()
  expectGreen(await stack.units('apply', { ...SEALED, 'restore-state': 'unsaved' }))
  expect(stack.created()).toEqual(UNITS)
})

test('the locks of several units are released by one paste', async () => {
  const stack = await unitsInAnOutage()
  stack.moveOn()
  for (const [index, backend] of stack.backends.entries()) backend.lock = { ID: `dead-${index}` }

  const inputs = inputsIn(await stack.units('plan', QUICK))

  expectGreen(await stack.units('plan', { ...QUICK, ...inputs }))
})

test("a script's stacks get a file each, and the commands that bring them back", async () => {
  const stack = await unitsInAnOutage({ keepsLocks: true })
  const run = UNITS.map(
    (one) => `(cd ${one}; terraform init; terraform apply -auto-approve || true)`,
  )

  const failed = await stack.suite(run.join('\n'), SEALED)

  expectFailed(failed, 'state-unsaved')
  expect(filesOf(failed).map((file) => basename(file))).toEqual([
    'live+db.state.encrypted',
    'live+prod+app.state.encrypted',
  ])
  stack.moveOn()
  const cli = join(DIST, 'cli.js')
  stack.write({ '../bin/tf-recover': `#!/bin/sh\nexec node '${cli}' "$@"\n` })
  stack.env.PATH += delimiter + join(stack.workspace, 'bin')
  stack.env.TF_RECOVER_STATE_PASSPHRASE = SEALED['state-passphrase']
  await runPasted(stack, { snippet: { language: 'sh', code: snippetsIn(failed, 'sh')[0] } })

  expectGreen(await stack.suite(run.join('\n'), SEALED))
  expect(stack.created()).toEqual(UNITS)
})
