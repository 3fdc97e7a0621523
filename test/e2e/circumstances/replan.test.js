import { cluster, createScriptedStack, createStack, HELM_PROVIDER } from '../../lab/index.js'
import { refuse, startProxy } from '../../lab/index.js'
import { helmStack, historyOf, RELEASE, setRevisionStatus } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { expectStoppedBy, nextStepsOf, recoveriesOf, WAITING } from '../support/results.js'
import { thing } from '../support/suites.js'

const APPLY = { command: 'apply', 'recovery-timeout': '30s' }
const MAP = 'kubernetes_config_map_v1.app'

/** Its token comes from a data source, and the proxy takes only the newest. */
async function tokenStack(main, { token = 'data.terraform_remote_state.auth.outputs.token' } = {}) {
  let newest
  const proxy = await startProxy((request, response, forward) => {
    if (request.headers.authorization !== `Bearer ${newest}`) {
      return refuse(response, 401, { reason: 'Unauthorized', message: 'Unauthorized' })
    }
    request.headers.authorization = `Bearer ${cluster.token}`
    return forward()
  })
  const provider = `
    data "terraform_remote_state" "auth" {
      backend = "local"
      config  = { path = "auth.tfstate" }
    }
    provider "kubernetes" {
      host                   = "${proxy.host}"
      token                  = ${token}
      cluster_ca_certificate = ${JSON.stringify(cluster.ca)}
    }`
  const stack = createStack({ connection: false, files: { 'main.tf': provider + main } })
  function issue(value, accepted = value) {
    newest = accepted
    const outputs = { token: { value, type: 'string' } }
    stack.write({
      'auth.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'a', outputs }),
    })
  }
  issue('first-token')
  return Object.assign(stack, { issue })
}

test.concurrent('a token that expired inside a reviewed plan is read again', async () => {
  const stack = await tokenStack(k8s.configMap(await cluster.namespace(), 'app'))
  await stack.action({ 'plan-file': 'tfplan' })
  stack.issue('second-token')

  const result = await stack.action({ ...APPLY, 'plan-file': 'tfplan' })

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({ [MAP]: 'needs-replan: replan' })
  expect(result.log + result.summary).not.toContain('second-token')
  expect(await stack.plan()).toEqual({})
})

test.concurrent(
  'a rollout that outlasts its token is awaited with a new one, and kept',
  async () => {
    const namespace = await cluster.namespace()
    const stack = await tokenStack(k8s.deployment(namespace, 'api', { replicas: 1 }))
    const running = stack.action(APPLY)
    const { metadata } = await k8s.appeared(k8s.deployments(namespace, 'api'))

    stack.issue('second-token')
    await running.waitFor(WAITING)
    await k8s.runPods(namespace, 'api')

    expectRecovered(await running)
    expect(await k8s.uidOf(k8s.deployments(namespace, 'api'))).toBe(metadata.uid)
  },
)

test.concurrent.each([
  ['that is refused again is not tried a third time', undefined, {}, 'needs-replan', 2],
  ['that is not from the plan stops at once', '"first-token"', {}, 'permanent', 1],
  ['is not read again without replan', undefined, { recover: 'wait' }, 'needs-replan', 1],
])('a token %s', async (_, token, inputs, failureClass, attempts) => {
  const stack = await tokenStack(k8s.configMap(await cluster.namespace(), 'app'), { token })
  stack.issue('first-token', 'another')

  expectFailed(await stack.action({ ...APPLY, ...inputs }), failureClass, attempts)
})

test.concurrent('a provider that was configured before its cluster was there', async () => {
  const namespace = await cluster.namespace()
  // The plan reads the file while it still names the old cluster.
  const main = `
    data "local_file" "host" { filename = "host" }
    resource "terraform_data" "cluster" {
      provisioner "local-exec" { command = "printf %s ${cluster.host} > host" }
    }
    provider "kubernetes" {
      host                   = data.local_file.host.content
      token                  = "${cluster.token}"
      cluster_ca_certificate = ${JSON.stringify(cluster.ca)}
    }
    ${k8s.configMap(namespace, 'app', { more: 'depends_on = [terraform_data.cluster]' })}`
  const old = await startProxy((request, response) =>
    refuse(response, 401, { message: 'Unauthorized' }),
  )
  const files = { 'main.tf': main, host: old.host }
  const stack = createStack({ connection: false, files })

  expectRecovered(await stack.action(APPLY))

  expect(await cluster.get(k8s.configMaps(namespace, 'app'))).toBeDefined()
})

test.concurrent(
  'a Helm upgrade whose result is inconsistent has worked, and is not made again',
  async () => {
    const namespace = await cluster.namespace()
    const stack = helmStack(namespace, { version: HELM_PROVIDER.latest })
    await stack.apply()
    // The provider then plans a new status, and no new revision.
    await setRevisionStatus(namespace, 'failed')

    const result = await stack.action(APPLY)

    expect(recoveriesOf(result)).toEqual({ [RELEASE]: 'needs-replan: replan' })
    expect([await historyOf(namespace), await stack.plan()]).toEqual([
      ['superseded', 'deployed'],
      {},
    ])
  },
)

describe('a create that comes back', () => {
  async function creating(stored, reply, { more = '', type = 'lab_thing' } = {}) {
    const create = ({ name }, { objects }) => {
      if (name !== 'a') return undefined
      if (stored) objects.set('a', { name, ...stored })
      return { reply: reply && { id: 'a', ...reply } }
    }
    const main = (
      thing('a', `value = "x"\n${more}`) + thing('b', 'value = lab_thing.a.id')
    ).replaceAll('lab_thing', type)
    const stack = await createScriptedStack({
      type,
      script: { create },
      files: { 'main.tf': main },
    })
    return { stack, result: await stack.action(APPLY) }
  }

  test.concurrent('with other values is kept if the next plan agrees with it', async () => {
    const { stack, result } = await creating({ value: 'x' }, { value: 'X' })

    expectRecovered(result)
    expect([stack.calls(), await stack.plan()]).toEqual([['create a', 'create b'], {}])
  })

  test.concurrent.each([
    ['the next plan disagrees', { value: 'X' }, '', ['not-as-configured', /\bvalue\b/]],
    [
      'it has a provisioner',
      { value: 'x' },
      'provisioner "local-exec" { command = "true"}',
      ['skips-provisioner'],
    ],
  ])('with other values stays tainted if %s', async (_, stored, more, refusal) => {
    const { stack, result } = await creating(stored, { value: 'X' }, { more })

    expectFailed(result, 'needs-replan')
    expectRefusal(result, 'lab_thing.a', ...refusal)
    expect([stack.calls(), (await stack.instance('lab_thing.a')).status]).toEqual([
      ['create a'],
      'tainted',
    ])
  })

  test.concurrent('with no object is looked for, and imported', async () => {
    const { stack, result } = await creating({ value: 'x' }, null, { type: 'aws_iam_role' })

    expectRecovered(result)
    expect([stack.calls(), await stack.plan()]).toEqual([['create a', 'create b'], {}])
  })

  test.concurrent.each([
    ['it is not found', undefined, 'aws_iam_role', 'wait-is-hopeless'],
    ['it cannot be looked for', { value: 'x' }, 'lab_thing', 'may-duplicate'],
  ])('with no object is not made again if %s', async (_, stored, type, code) => {
    const { stack, result } = await creating(stored, null, { type })

    expect([result.code, stack.calls()]).toEqual([1, ['create a']])
    expectStoppedBy(result, code)
    expect(nextStepsOf(result)).toEqual(['import-if-there'])
  })
})

test.concurrent('a file that changes during the apply is named by the guard', async () => {
  const main = `
    resource "terraform_data" "writer" {
      provisioner "local-exec" { command = "printf new > note" }
    }
    resource "terraform_data" "reader" {
      input      = file("note")
      depends_on = [terraform_data.writer]
    }`
  const stack = createStack({ provider: null, files: { 'main.tf': main, note: 'old' } })

  const result = await stack.action(APPLY)

  expectFailed(result, 'stale-plan')
  expect(result.summary).toMatch(/input.*old.*new/)
  expect(await stack.state()).toEqual(['terraform_data.writer'])
})

test.concurrent(
  'a file that has changed since the review is not applied, though the value was unknown',
  async () => {
    const main = `
    resource "terraform_data" "first" {}
    resource "terraform_data" "reader" { input = "\${terraform_data.first.id}-\${file("note")}" }`
    const stack = createStack({ provider: null, files: { 'main.tf': main, note: 'old' } })
    await stack.action({ command: 'plan', 'plan-file': 'tfplan' })
    stack.write({ note: 'new' })

    expectFailed(await stack.action({ ...APPLY, 'plan-file': 'tfplan' }), 'stale-plan')

    expect(await stack.state()).toEqual(['terraform_data.first'])
  },
)
