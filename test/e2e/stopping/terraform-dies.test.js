import fs from 'node:fs'
import { hostname, userInfo } from 'node:os'
import { join } from 'node:path'
import { cluster, createStack, startProxy, tools, until } from '../../lab/index.js'
import { killTerraform } from '../../lab/plugin/child.js'
import { kubernetesBackend } from '../support/backend.js'
import * as k8s from '../support/objects.js'
import { runPasted } from '../support/pasted.js'
import { adviceWith, expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { failureOf, WAITING } from '../support/results.js'
import { after, BACKENDS, expectInOrder, server } from '../support/servers.js'
import { serverStack, stillRunning } from '../support/servers.js'

/** Applies, and kills Terraform while `call` has not answered. */
async function killedDuring(stack, call, inputs = {}, meanwhile = () => undefined) {
  const gate = stack.hold(call)
  const running = stack.action({ command: 'apply', 'recovery-timeout': '20s', ...inputs })
  await gate.reached
  await meanwhile()
  const providers = killTerraform(running)
  return { running, providers }
}

const gated = (...names) => server('gate', `size = "2"\n${after(...names)}`)
const GATE = server('gate', 'size = "1"')

test.each([
  ['kubernetes', tools.terraform],
  ['http', tools.tofu],
])(
  'its lock is released, and no finished work is lost or repeated (%s, %#)',
  async (kind, tool) => {
    const log = 'provisioner "local-exec" { command = "echo ran >> ../runs" }'
    const swap = (zone) => `zone = "${zone}"\nlifecycle { create_before_destroy = true }`
    const stack = await serverStack(
      kind,
      GATE +
        server('doomed') +
        server('moved', 'zone = "a"') +
        server('swapped', swap('a')) +
        server('grown', 'size = "1"') +
        server('vanished') +
        'resource "terraform_data" "kept" { input = "old" }',
      { tool },
    )
    await stack.apply()
    stack.calls.length = 0
    for (const [id, { name }] of stack.servers) if (name === 'vanished') stack.servers.delete(id)
    stack.write({
      'main.tf': `
      ${server('made', 'note = "not readable"')}
      ${server('moved', 'zone = "b"')}
      ${server('swapped', swap('b'))}
      ${server('grown', 'size = "2"')}
      ${server('vanished')}
      ${server('last', after('gate'))}
      resource "terraform_data" "kept" { input = "new" }
      resource "terraform_data" "script" {
        input            = lab_server.made.id
        triggers_replace = tolist([lab_server.moved.id])
        ${log}
      }
      resource "lab_server" "gate" {
        name       = "gate"
        size       = "2"
        depends_on = [lab_server.swapped, lab_server.grown, lab_server.vanished, terraform_data.script, terraform_data.kept]
      }
      output "copies" { value = [terraform_data.script.output == lab_server.made.id, terraform_data.kept.output] }`,
    })

    const { running, providers } = await killedDuring(stack, 'update gate')
    const result = await running

    expectRecovered(result)
    expect(result.recoveries).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ class: 'state-lock', recovery: 'unlock' }),
        expect.objectContaining({ rule: 'terraform-died', recovery: 'import' }),
      ]),
    )
    expect(stack.calls.toSorted()).toEqual([
      ...['create last', 'create made', 'create moved', 'create swapped', 'create vanished'],
      ...['delete doomed', 'delete moved', 'delete swapped', 'update gate', 'update grown'],
    ])
    expect(fs.readFileSync(join(stack.workspace, 'runs'), 'utf8')).toBe('ran\n')
    expect(JSON.parse(result.outputs.outputs)).toEqual({ copies: [true, 'new'] })
    expect(stack.names()).toEqual(['gate', 'grown', 'last', 'made', 'moved', 'swapped', 'vanished'])
    expect(await stack.plan()).toEqual({})
    expect([providers.length, stillRunning(providers)]).toEqual([1, []])
    await expectInOrder(stack)
  },
)

test.each(BACKENDS)(
  'a create that might make a duplicate is named, and not repeated (%s)',
  async (kind) => {
    const stack = await serverStack(kind, server('first') + server('slow', after('first')))

    const result = await (await killedDuring(stack, 'create slow')).running

    expectFailed(result, 'transient')
    expectRefusal(result, 'lab_server.slow', 'may-duplicate')
    expect(result.summary).toContain('to = lab_server.slow')
    expect(stack.calls).toEqual(['create first', 'create slow'])
    expect(await stack.state()).toEqual(['lab_server.first'])
    await expectInOrder(stack)
  },
)

test('Terraform 1.3 imports no finished work, and gives a command that does', async () => {
  const main = server('first') + server('slow', after('first'))
  const stack = await serverStack('kubernetes', main, { tool: tools.terraform13 })

  const result = await (await killedDuring(stack, 'create slow')).running

  const [id] = stack.servers.keys()
  expectFailed(result, 'permanent')
  expectRefusal(result, 'lab_server.first', 'create-not-recorded')
  expect(failureOf(result, 'lab_server.first').nextStep).toMatchObject(
    adviceWith('import-unrecorded', `terraform -chdir=stack import lab_server.first ${id}`),
  )
  expect(failureOf(result, 'lab_server.slow')).toMatchObject({
    refusalCode: 'may-duplicate',
    nextStep: adviceWith(
      'import-if-there',
      'terraform -chdir=stack import lab_server.slow REPLACE_WITH_IMPORT_ID',
    ),
  })
  expect([stack.calls, await stack.state()]).toEqual([['create first', 'create slow'], []])
  await expectInOrder(stack)

  await runPasted(stack, failureOf(result, 'lab_server.first').nextStep)
  expect(await stack.plan()).toEqual({ 'lab_server.slow': 'create' })
})

test('a Kubernetes create that was in flight is looked for: imported if made, and otherwise repeated', async () => {
  const namespace = await cluster.namespace()
  const backend = kubernetesBackend(namespace)
  let held = 0
  const proxy = await startProxy(async (request, response, forward) => {
    if (request.method !== 'POST' || !String(request.body).includes('held') || held === 2) {
      return forward()
    }
    if (String(request.body).includes('held-made')) {
      await k8s.createConfigMap(namespace, 'held-made', {
        fieldManager: 'HashiCorp',
        data: { key: 'declared' },
      })
    }
    held++
  })
  const map = (name, more) => k8s.configMap(namespace, name, { more })
  const later = 'depends_on = [kubernetes_config_map_v1.done]'
  const main = backend.block + map('done') + map('held-made', later) + map('held-lost', later)
  const stack = createStack({ connection: proxy, files: { 'main.tf': main } })

  const running = stack.action({ command: 'apply', 'recovery-timeout': '20s' })
  await until(() => held === 2)
  const uid = await k8s.uidOf(k8s.configMaps(namespace, 'done'))
  killTerraform(running)

  expectRecovered(await running)
  expect(await k8s.uidOf(k8s.configMaps(namespace, 'done'))).toBe(uid)
  expect(await stack.plan()).toEqual({})
  await expectInOrder({ ...stack, backend })
})

describe('it does not go on', () => {
  test('over a provisioner that was running', async () => {
    const main = `resource "terraform_data" "it" {
      provisioner "local-exec" { command = "echo ran >> ../runs; kill -ABRT $PPID; sleep 60" }
    }`
    const stack = await serverStack('http', main)

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'transient')
    expect(result.summary).toContain('The apply command crashed')
    expectRefusal(result, 'terraform_data.it', 'provisioner-cut-off')
    expect(fs.readFileSync(join(stack.workspace, 'runs'), 'utf8')).toBe('ran\n')
    await expectInOrder(stack)
  })

  test('by importing a finished object that was given a write-only value', async () => {
    const namespace = await cluster.namespace()
    const main = `${kubernetesBackend(namespace).block}
      resource "kubernetes_secret_v1" "it" {
        metadata {
          name      = "it"
          namespace = "${namespace}"
        }
        data_wo          = { password = "never-in-state" }
        data_wo_revision = 1
      }
      resource "terraform_data" "killer" {
        depends_on = [kubernetes_secret_v1.it]
        provisioner "local-exec" { command = "sleep 1; kill -9 $PPID" }
      }`
    const stack = createStack({ files: { 'main.tf': main } })

    const result = await stack.action({ command: 'apply' })

    expect(result.code).toBe(1)
    expectRefusal(result, 'kubernetes_secret_v1.it', 'create-not-recorded', 'data_wo')
    expect(await stack.state()).toEqual([])
  })

  test.each([
    [
      'cannot be imported',
      'lab_server',
      { importable: false },
      [],
      ['create-not-recorded', 'support import'],
    ],
    ['has lost its key', 'lab_key', {}, ['lab_key.made'], ['create-recorded-in-part', /\bkey\b/]],
  ])('without a finished object that %s', async (_, type, options, recorded, refusal) => {
    const stack = await serverStack('http', GATE, options)
    await stack.apply()
    const gate = server('gate', `size = "2"\ndepends_on = [${type}.made, terraform_data.too]`)
    stack.write({
      'main.tf': `${server('made', '', type)}${gate}resource "terraform_data" "too" {}`,
    })

    const result = await (await killedDuring(stack, 'update gate')).running

    expectFailed(result, 'permanent')
    expectRefusal(result, `${type}.made`, ...refusal)
    expect((await stack.state()).sort()).toEqual([
      ...recorded,
      'lab_server.gate',
      'terraform_data.too',
    ])
    expect(stack.names()).toEqual(['gate', 'made'])
  })
})

describe('a lock stays', () => {
  const hourAgo = () => new Date(Date.now() - 3_600_000)

  test.each([
    ['of another holder', (own) => ({ ...own, Who: 'ci@runner-7' })],
    ['of another operation', (own) => ({ ...own, Operation: 'OperationTypePlan' })],
    ['from before the apply', (own) => ({ ...own, Created: hourAgo() })],
    ['that was taken since', (own) => ({ ...own, Created: new Date() })],
  ])('%s', async (_, alter) => {
    const stack = await serverStack('http', GATE)
    await stack.apply()
    stack.write({ 'main.tf': gated() })
    const { backend } = stack
    const swap = () => (backend.lock = { ...alter(backend.lock), ID: 'theirs' })

    const { running } = await killedDuring(stack, 'update gate', { 'recovery-timeout': '2s' }, swap)
    const result = await running

    expect(result.outputs.outcome).toBe('failed')
    expect(result.summary).toContain('unlock: theirs')
    expect(await backend.holder()).toBe('theirs')
  })

  test('of a namesake, if Terraform died before it was seen to have one', async () => {
    const wrapper = `#!/bin/sh\n[ "$1" = apply ] && [ ! -e ../died ] && exec ../namesake\nexec ${tools.terraform} "$@"\n`
    const namesake =
      '#!/bin/sh\ntouch ../died\nuntil [ -e ../locked ]; do sleep 0.1; done\nkill -9 $$\n'
    const files = { wrapper, '../namesake': namesake }
    const stack = await serverStack('http', server('it'), { files, attached: true })
    const running = stack.action({
      command: 'apply',
      tool: 'stack/wrapper',
      'recovery-timeout': '1s',
    })
    await until(() => fs.existsSync(join(stack.workspace, 'died')))
    const Who = `${userInfo().username}@${hostname()}`
    stack.backend.lock = { ID: 'theirs', Who, Operation: 'OperationTypeApply', Created: new Date() }
    stack.write({ '../locked': '' })

    expectFailed(await running, 'state-lock')
    expect([await stack.backend.holder(), stack.calls]).toEqual(['theirs', []])
  })

  test('that an older engine cannot describe, and the work that state lacks is listed', async () => {
    const main = server('first') + server('slow', after('first'))
    const stack = await serverStack('http', main, { tool: tools.terraform15 })

    const { running } = await killedDuring(stack, 'create slow', { 'recovery-timeout': '1s' })
    const result = await running

    expectFailed(result, 'state-lock')
    expect(result.summary).toContain(`unlock: "${await stack.backend.holder()}"`)
    const [id] = stack.servers.keys()
    expect(result.report.inFlight).toContainEqual(
      expect.objectContaining({ address: 'lab_server.first', fateCode: 'not-in-state' }),
    )
    expect(result.summary).toContain(id)
  })

  test('if "recover" leaves unlock out', async () => {
    const stack = await serverStack('http', server('slow'))

    const result = await (await killedDuring(stack, 'create slow', { recover: 'wait' })).running

    expectFailed(result, 'state-lock')
    expect(result.summary).toContain(`unlock: "${await stack.backend.holder()}"`)
    expect(result.report.inFlight).toMatchObject([{ address: 'lab_server.slow' }])
  })

  test('while Terraform works on behind a wrapper that was killed', async () => {
    const wrapper = `#!/bin/sh\n[ "$1" = apply ] && echo $$ > ../pid\n${tools.terraform} "$@"\n`
    const stack = await serverStack('http', server('slow'), { files: { wrapper } })
    const gate = stack.hold('create slow')
    const running = stack.action({ command: 'apply', tool: 'stack/wrapper' })
    await gate.reached
    const pid = Number(fs.readFileSync(join(stack.workspace, 'pid'), 'utf8'))

    process.kill(pid, 'SIGKILL')
    await until(() => stillRunning([{ pid }]).length === 0)
    gate.release()

    expect((await running).outputs.outcome).toBe('clean')
    expect(stack.backend.forced).toBe(0)
    expect(await stack.state()).toEqual(['lab_server.slow'])
  })
})

test('a plan that is killed is made again, once its lock is released', async () => {
  const namespace = await cluster.namespace()
  const backend = kubernetesBackend(namespace)
  let running
  let isArmed = true
  const proxy = await startProxy(async (request, response, forward) => {
    if (!isArmed || !request.path.endsWith('/it')) return forward()
    isArmed = false
    killTerraform(running)
  })
  const read = `data "kubernetes_config_map_v1" "it" {\n metadata {\n name = "it"\n namespace = "${namespace}"\n }\n}`
  const stack = createStack({ connection: proxy, files: { 'main.tf': backend.block + read } })

  running = stack.action({ 'recovery-timeout': '20s' })
  await running.waitFor(WAITING)

  expectRecovered(await running)
  await expectInOrder({ ...stack, backend })
})

test('finished work is put into state though the backend refuses the first write', async () => {
  const stack = await serverStack('http', server('made') + gated('made'))
  let writes = 0
  const refuseOne = () => (stack.backend.refuses = (method) => method === 'POST' && writes++ === 0)

  const { running } = await killedDuring(stack, 'create gate', {}, refuseOne)
  await running

  expect(writes).toBeGreaterThan(1)
  expect(await stack.state()).toContain('lab_server.made')
})
