import { existsSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { cluster, createScriptedStack, refuse, startProxy, tools, until } from '../../lab/index.js'
import { createServerStack } from '../../lab/plugin/child.js'
import { kubernetesBackend, startHttpBackend } from '../support/backend.js'
import { expectClean, expectFailed, expectRecovered, expectStoppedBy } from '../support/results.js'
import { nextStepsOf, stepsOf, WAITING } from '../support/results.js'
import { after, BACKENDS, expectInOrder, server, serverStack } from '../support/servers.js'

const PASSPHRASE = 'a passphrase for a test'

describe('a backend that goes away during an apply', () => {
  /** The backend goes down while `lab_thing.second` is being created. */
  async function stackThatLosesItsBackend(backend, goDown, tool) {
    const thing = (name) => `resource "lab_thing" "${name}" { name = "${name}" }\n`
    const script = {
      create: ({ name }, { attempt }) => name === 'second' && attempt === 1 && goDown(),
    }
    const stack = await createScriptedStack({
      script,
      tool,
      files: { 'main.tf': backend.block + thing('first') },
    })
    await stack.apply()
    stack.write({ 'second.tf': thing('second') })
    return Object.assign(stack, { errored: join(stack.dir, 'errored.tfstate') })
  }

  test('gets the state once it is back, and nothing is created twice', async () => {
    const backend = await startHttpBackend()
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true))

    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    backend.down = false
    const result = await running

    expectRecovered(result)
    expect(result.recoveries).toMatchObject([{ class: 'state-unsaved', recovery: 'push-state' }])
    expect(stack.calls()).toEqual(['create first', 'create second'])
    expect(await stack.plan()).toEqual({})
    expect(existsSync(stack.errored)).toBe(false)
  })

  test("is not pushed over another run's, though failed saves have raised its serial", async () => {
    const backend = await startHttpBackend()
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true), tools.tofu)
    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    const theirs = JSON.parse(backend.state)
    theirs.resources[0].instances[0].attributes.value = 'theirs'
    backend.state = JSON.stringify({ ...theirs, serial: theirs.serial + 1 })
    expect(JSON.parse(readFileSync(stack.errored)).serial).toBeGreaterThan(theirs.serial + 1)
    const { state } = Object.assign(backend, { down: false })

    const result = await running

    expectFailed(result, 'state-unsaved')
    expect(result.outputs['unsaved-state']).toBe(stack.errored)
    expect(nextStepsOf(result)).toEqual(['import-from-unsaved'])
    expectFailed(await stack.action({ command: 'apply' }), 'state-unsaved')
    expect([backend.state, stack.calls()]).toEqual([state, ['create first', 'create second']])
  })

  test('keeps state that OpenTofu has encrypted, with advice that works', async () => {
    const backend = await startHttpBackend()
    backend.block += `terraform {
      encryption {
        key_provider "pbkdf2" "key" {
          passphrase = "a passphrase for a test"
          iterations = 200000
        }
        method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
        state { method = method.aes_gcm.aes }
      }
    }\n`
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true), tools.tofu)

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'state-unsaved')
    expect(nextStepsOf(result)).toEqual(['copy-encrypted-state'])
    Object.assign(backend, { down: false, state: readFileSync(stack.errored, 'utf8') })
    rmSync(stack.errored)
    expect(await stack.plan()).toEqual({})
  })

  test('leaves errored.tfstate if it stays away, and the next run pushes it before it plans', async () => {
    const backend = await startHttpBackend()
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true))

    const failed = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })

    expectFailed(failed, 'state-unsaved')
    expect(nextStepsOf(failed)).toEqual(['restore-state'])
    expect(failed.summary).toContain('terraform state push')
    expect(failed.outputs['unsaved-state']).toBe(stack.errored)

    backend.down = false
    expectRecovered(await stack.action({ command: 'apply' }), 1)
    expect(stack.calls()).toEqual(['create first', 'create second'])
    expect(await stack.plan()).toEqual({})
  })
})

describe.each(BACKENDS)('an outage that also keeps the lock (%s)', (kind) => {
  /** The backend goes down while `lab_server.it` is created. */
  async function outage(inputs, main = server('it'), prepare = () => undefined) {
    const switchable = { down: false }
    const proxy = await startProxy((request, response, forward) =>
      switchable.down ? refuse(response, 503) : forward(),
    )
    const backend =
      kind === 'http'
        ? await startHttpBackend({ locks: true })
        : Object.assign(switchable, kubernetesBackend(await cluster.namespace(), proxy))
    const stack = await createServerStack({
      attached: true,
      files: { 'main.tf': backend.block + main },
    })
    await prepare(stack)
    const gate = stack.hold('create it')
    const running = stack.action({ command: 'apply', ...inputs })
    await gate.reached
    backend.down = true
    gate.release()
    return { running, backend, stack }
  }

  test('is recovered: our own lock is released, and the state pushed', async () => {
    const { running, backend, stack } = await outage({ 'state-passphrase': PASSPHRASE })
    await running.waitFor(WAITING)
    backend.down = false
    const result = await running

    expectRecovered(result)
    expect(stepsOf(result)).toEqual(expect.arrayContaining(['released-lock', 'pushed-state']))
    expect(result.outputs['unsaved-state']).toBe('')
    expect([stack.calls, await stack.state()]).toEqual([['create it'], ['lab_server.it']])
    await expectInOrder({ ...stack, backend })
  })

  test('leaves an encrypted copy, which a run on a new machine brings back', async () => {
    const reviewed = { 'plan-file': 'tfplan', 'plan-passphrase': PASSPHRASE }
    const inputs = { ...reviewed, 'recovery-timeout': '1s' }
    const { running, backend, stack } = await outage(inputs, server('it'), (it) =>
      it.action(reviewed),
    )
    const failed = await running

    expectFailed(failed, 'state-unsaved')
    const copy = failed.outputs['unsaved-state']
    expect(basename(copy)).toBe('state.encrypted')
    expect(readFileSync(copy, 'latin1')).not.toContain('lab_server')
    const env = { TF_RECOVER_PLAN_PASSPHRASE: PASSPHRASE }
    const { stdout } = await stack.cli(['decrypt', copy], { env })
    expect(stdout).toBe(readFileSync(join(stack.dir, 'errored.tfstate'), 'utf8'))

    for (const name of ['errored.tfstate', '.terraform'])
      rmSync(join(stack.dir, name), { recursive: true })
    backend.down = false
    const restoring = { command: 'apply', 'restore-state': copy, 'state-passphrase': PASSPHRASE }
    expectRecovered(await stack.action({ ...restoring, unlock: await backend.holder() }), 1)
    expectClean(await stack.action(restoring))
    expect([stack.calls, await stack.state()]).toEqual([['create it'], ['lab_server.it']])
  })
})

test('state is pushed over a save that its own apply made on the way', async () => {
  const main = server('first') + server('second', after('first')) + server('third', after('second'))
  const stack = await serverStack('http', main, { attached: true })
  const gate = stack.hold('create second')
  const running = stack.action({ command: 'apply' })
  await gate.reached
  // An interrupt has Terraform save at once.
  running.child.kill('SIGINT')
  await until(() => stack.backend.state?.includes('first'))
  stack.backend.refuses = (method) =>
    method === 'POST' && stack.backend.lock.Operation !== 'state-push'
  gate.release()

  expect((await running).recoveries).toMatchObject([{ recovery: 'push-state' }])
  expect(await stack.state()).toEqual(['lab_server.first', 'lab_server.second'])
})

test("a stack's unsaved state is encrypted by the CLI, and refused by any other stack", async () => {
  const create = () => serverStack('http', server('it'), { attached: true })
  const [stack, other] = await Promise.all([create(), create()])
  stack.backend.refuses = (method) => method === 'POST'
  const env = { TF_RECOVER_PLAN_PASSPHRASE: PASSPHRASE }
  await stack.cli(['apply', '--recovery-timeout=1s', '--report-file=../report'], { env })
  const { unsavedState } = JSON.parse(readFileSync(join(stack.workspace, 'report')))
  expect(readFileSync(unsavedState, 'latin1')).not.toContain('lab_server')

  for (const inputs of [
    { 'restore-state': unsavedState, 'state-passphrase': PASSPHRASE },
    { 'restore-state': join(stack.dir, 'errored.tfstate') },
  ]) {
    const result = await other.action({ command: 'apply', ...inputs })
    expectFailed(result, 'state-unsaved')
    expectStoppedBy(result, 'state-not-pushed')
    expect(nextStepsOf(result)).toEqual(['restore-to-its-stack'])
  }
  expect([other.backend.state, other.calls]).toEqual([undefined, []])
})

test('"restore-state" turns away a file that is not this stack\'s latest state', async () => {
  const stack = await serverStack('http', server('it'), { attached: true })
  await stack.apply()
  const saved = stack.backend.state
  const state = JSON.parse(saved)
  const other = { ...state.resources[0], name: 'other' }
  stack.write({
    '../foreign': JSON.stringify({ ...state, lineage: 'another', serial: 99 }),
    '../forked': JSON.stringify({ ...state, serial: state.serial - 1, resources: [other] }),
    '../ahead': JSON.stringify({ ...state, serial: 99, resources: [other] }),
    '../replaced': JSON.stringify({ ...state, serial: state.serial - 1 }).replace(
      /"id":"/,
      '$&new-',
    ),
    '../notes': '{"version": 4}',
  })

  const restoring = (inputs) => stack.action({ command: 'apply', init: false, ...inputs })

  for (const [file, nextStep, ...named] of [
    ['foreign', 'restore-to-its-stack'],
    ['forked', 'import-from-unsaved', 'lab_server.other'],
    ['replaced', 'import-from-unsaved', 'lab_server.it'],
    ['ahead', 'compare-then-push', /drop lab_server\.it/],
  ]) {
    const result = await restoring({ 'restore-state': file })
    expectStoppedBy(result, 'state-not-pushed', ...named)
    expect([result.code, nextStepsOf(result)]).toEqual([1, [nextStep]])
  }
  for (const [inputs, problem] of [
    [{ 'restore-state': 'notes' }, 'not a state file'],
    [{ 'restore-state': 'missing' }, 'there is no such file'],
    [{ 'restore-state': 'forked', 'state-passphrase': PASSPHRASE }, 'not an encrypted state'],
  ]) {
    const { code, report } = await restoring(inputs)
    expect([code, report.stop.message]).toEqual([1, expect.stringContaining(problem)])
  }
  expect(stack.backend.state).toBe(saved)
})

test('"restore-state" drops what is gone, from a file as an editor may have saved it', async () => {
  const stack = await serverStack('http', server('it') + 'resource "terraform_data" "it" {}', {
    attached: true,
  })
  await stack.apply()
  const before = stack.backend.state
  await stack.apply('-replace=lab_server.it', '-replace=terraform_data.it')
  stack.write({ '../unsaved': `\uFEFF${stack.backend.state.replaceAll('\n', '\r\n')}` })
  stack.backend.state = before

  const result = await stack.action({ command: 'apply', 'restore-state': 'unsaved' })

  expectRecovered(result, 1)
  expect(result.report.failures).toMatchObject([
    { nextStep: null, lastingFix: { code: 'check-backend-writes' } },
  ])
  expect(stack.calls).toEqual(['create it', 'delete it', 'create it'])
})
