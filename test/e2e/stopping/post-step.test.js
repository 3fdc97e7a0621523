import fs from 'node:fs'
import { join } from 'node:path'
import { startGitHub } from '../../lab/github.js'
import { createScriptedStack } from '../../lab/index.js'
import { killTerraform } from '../../lab/plugin/child.js'
import { thing } from '../retry/scripted.js'
import { startHttpBackend } from '../support/backend.js'
import { expectClean } from '../support/results.js'
import { after, BACKENDS, expectInOrder, server, serverStack } from '../support/servers.js'
import { stillRunning } from '../support/servers.js'

const CHAIN = server('first') + server('slow', after('first')) + server('last', after('slow'))
const POST_WAITS = /Waiting for .* to end/

async function cancelledDuringCreate(stack, inputs = {}, options = undefined) {
  const gate = stack.hold('create slow')
  const running = stack.action({ command: 'apply', ...inputs }, options)
  await gate.reached
  return { gate, main: await running.cancel() }
}

test.concurrent.each(BACKENDS)(
  'a create that outlasts a cancelled step is awaited, recorded and reported (%s)',
  async (kind) => {
    const github = await startGitHub()
    const stack = await serverStack(kind, CHAIN)
    const inputs = { comment: 'always', 'github-token': github.token, 'history-file': 'history' }
    const { gate, main } = await cancelledDuringCreate(stack, inputs, { env: github.pullRequest() })

    expect(main).toMatchObject({ code: 1, signal: null, outputs: { outcome: 'failed' } })
    expect(main.summary).toMatch(
      /In flight.*create `lab_server.slow`.*post step.*1 of 3 changes done/s,
    )
    expect(await stack.backend.holder()).toBeTruthy()

    const posting = main.post()
    await posting.waitFor(POST_WAITS)
    gate.release()
    const post = await posting

    expect(post).toMatchObject({ code: 0, orphans: [], report: { stop: { kind: 'cancelled' } } })
    expect(post.report.inFlight).toMatchObject([{ address: 'lab_server.slow', fateCode: 'done' }])
    expect(post.summary).toContain('2 of 3 changes done')
    expect(post.log).toContain('lab_server.slow: Creation complete')
    expect(post.log).not.toMatch(/Two interrupts|lab_server.first: Creat/)
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('2 of 3') }])
    expect(github.checkRuns).toMatchObject([{ conclusion: 'cancelled' }])
    expect(fs.readFileSync(join(stack.workspace, 'history'), 'utf8')).toMatch(/^.+\n$/)
    await expectInOrder(stack)

    expectClean(await stack.action({ command: 'apply' }))
    expect(stack.calls).toEqual(['create first', 'create slow', 'create last'])
  },
)

test.concurrent(
  'a provider that outlasts "cancel-timeout" is ended, and its create named',
  async () => {
    const stack = await serverStack('http', CHAIN)
    const { main } = await cancelledDuringCreate(stack, { 'cancel-timeout': '12s' })

    const post = await main.post()

    expect(post.orphans).toEqual([])
    expect(post.report.inFlight).toMatchObject([
      { address: 'lab_server.slow', fateCode: 'may-exist' },
    ])
    expect(await stack.state()).toEqual(['lab_server.first'])
    await expectInOrder(stack)
  },
)

test.concurrent('a later step of the job takes nothing from the post step', async () => {
  const stack = await serverStack('http', CHAIN)
  const { gate, main } = await cancelledDuringCreate(stack)
  gate.release()

  expect((await stack.action({ command: 'destroy' })).code).toBe(0)
  const post = await main.post()

  expect(post.summary).toContain('2 of 3 changes done')
  expect([stack.names(), await stack.state()]).toEqual([[], []])
  await expectInOrder(stack)
})

test.concurrent('a step that got no signal, as in a container job, is stopped first', async () => {
  const stack = await serverStack('http', CHAIN)
  const gate = stack.hold('create slow')
  const running = stack.action({ command: 'apply' })
  await gate.reached

  const posting = running.postBeside()
  await posting.waitFor(POST_WAITS)
  expect(stillRunning([running.child]).map(({ pid }) => pid)).not.toContain(running.child.pid)
  gate.release()
  const post = await posting

  expect((await running).log + post.log).not.toContain('Two interrupts')
  expect(post).toMatchObject({ code: 0, report: { attempts: 1, stop: { kind: 'cancelled' } } })
  expect(stack.calls).toEqual(['create first', 'create slow'])
  expect(await stack.state()).toEqual(['lab_server.first', 'lab_server.slow'])
  await expectInOrder(stack)
})

test.concurrent('a suite hands its calls over too', async () => {
  const stack = await serverStack('http', CHAIN)
  const inputs = { command: 'run', run: 'terraform init && terraform apply -auto-approve' }
  const { gate, main } = await cancelledDuringCreate(stack, inputs)

  const posting = main.post()
  await posting.waitFor(POST_WAITS)
  gate.release()
  const post = await posting

  expect(post.orphans).toEqual([])
  expect(post.report.inFlight).toMatchObject([{ address: 'lab_server.slow' }])
  expect(await stack.state()).toEqual(['lab_server.first', 'lab_server.slow'])
  await expectInOrder(stack)
})

test.concurrent('the CLI waits through the same signals', async () => {
  const stack = await serverStack('http', CHAIN)
  const gate = stack.hold('create slow')
  const report = join(stack.workspace, 'report.json')
  const running = stack.cli(['apply', '--report-file', report])
  await gate.reached

  running.child.kill('SIGINT')
  await running.waitFor('Interrupt received')
  running.child.kill('SIGTERM')
  await running.waitFor('Still creating')
  expect(JSON.parse(fs.readFileSync(report)).inFlight).toMatchObject([{ action: 'create' }])
  gate.release()

  expect((await running).code).toBe(130)
  expect(await stack.state()).toEqual(['lab_server.first', 'lab_server.slow'])
  await expectInOrder(stack)
})

describe('when the step is killed with no warning', () => {
  test('the post step interrupts Terraform, once', async () => {
    const stack = await serverStack('http', CHAIN)
    const gate = stack.hold('create slow')
    const running = stack.action({ command: 'apply' })
    await gate.reached
    running.child.kill('SIGKILL')

    const posting = (await running).post()
    await posting.waitFor('Interrupt received')
    gate.release()
    const post = await posting

    expect(post.log).not.toContain('Two interrupts')
    expect(await stack.state()).toEqual(['lab_server.first', 'lab_server.slow'])
    await expectInOrder(stack)
  })

  test.each(BACKENDS)('and Terraform too, its lock and work are seen to (%s)', async (kind) => {
    const stack = await serverStack(kind, CHAIN)
    const gate = stack.hold('create slow')
    const running = stack.action({ command: 'apply' })
    await gate.reached
    running.child.kill('SIGSTOP')
    killTerraform(running)
    running.child.kill('SIGKILL')

    const post = await (await running).post()

    expect(post.orphans).toEqual([])
    expect(post.report.inFlight).toContainEqual(
      expect.objectContaining({
        address: 'lab_server.slow',
        action: 'create',
        fateCode: 'may-exist',
      }),
    )
    expect(post.summary).toContain('create `lab_server.slow`')
    expect(await stack.state()).toEqual(['lab_server.first'])
    expect(stack.calls).toEqual(['create first', 'create slow'])
    await expectInOrder(stack)
  })

  test('and Terraform too, during its plan, the lock is freed', async () => {
    const { block, holder } = await startHttpBackend({ locks: true })
    const script = {}
    const reached = new Promise((resolve) => (script.read = () => new Promise(() => resolve())))
    const stack = await createScriptedStack({ script, files: { 'main.tf': block + thing('it') } })
    await stack.apply()
    const running = stack.action({ command: 'apply' })
    await reached
    running.child.kill('SIGSTOP')
    killTerraform(running)
    running.child.kill('SIGKILL')
    expect(await holder()).toBeTruthy()

    await (await running).post()

    expect(await holder()).toBeFalsy()
  })

  test('a directory that has been given another backend is left alone', async () => {
    const [stack, other] = [await serverStack('http', CHAIN), await serverStack('http', '')]
    const gate = stack.hold('create slow')
    const running = stack.action({ command: 'apply' })
    await gate.reached
    running.child.kill('SIGSTOP')
    killTerraform(running)
    running.child.kill('SIGKILL')
    stack.write({ 'backend.tf': other.backend.block })
    await stack.terraform('init', '-reconfigure')

    const post = await (await running).post()

    expect(post.log).toContain('another backend')
    expect(other.backend.state).toBeUndefined()
  })
})

test.each([
  ['succeeded', {}],
  ['failed', { vars: 'undeclared=1' }],
  ['had a bad input', { parallelism: 'many' }],
])('after a run that %s, the post step does nothing', async (_, inputs) => {
  const stack = await serverStack('http', server('only'))
  const main = await stack.action({ command: 'apply', ...inputs })
  const requests = stack.backend.methods.length

  expect(await main.post()).toMatchObject({ code: 0, log: '', summary: '', outputs: {} })
  expect(stack.backend.methods).toHaveLength(requests)
})
