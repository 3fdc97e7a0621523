// What state has of a release's arguments once tf-recover has imported it.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster } from '../../lab/index.js'
import { DEPLOYMENT, helmStack, RELEASE, SETTINGS } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectLeftoverFinished, expectRecovered } from '../support/results.js'
import { expectRefusal, WAITING } from '../support/results.js'

const APPLY = { command: 'apply' }
const BRIEFLY = { ...APPLY, 'recovery-timeout': '1s' }

async function slowRelease(more, env) {
  const namespace = await cluster.namespace()
  const templates = [DEPLOYMENT.replace('{{ .Values.size }}', '1'), SETTINGS]
  const size = async () => (await cluster.get(k8s.configMaps(namespace, 'settings'))).data.size
  return { namespace, size, stack: helmStack(namespace, { templates, more, env }) }
}

const ignoredSize = (value) =>
  `set = [{ name = "size", value = ${value} }]\nlifecycle { ignore_changes = [set] }`

test.concurrent('an ignored value is kept, even if the first plan did not know it', async () => {
  const { namespace, stack, size } = await slowRelease(ignoredSize('terraform_data.size.output'))
  stack.write({ 'size.tf': 'resource "terraform_data" "size" { input = "9" }' })
  const running = stack.action(APPLY)
  await running.waitFor(WAITING)
  await k8s.runPods(namespace, 'app')

  expectRecovered(await running)

  expect([await size(), await stack.plan()]).toEqual(['9', {}])
})

test.concurrent('with an ignored value that no plan knows, it is not finished', async () => {
  const { namespace, stack, size } = await slowRelease(ignoredSize('uuid()'))
  const running = stack.action(APPLY)
  await running.waitFor(WAITING)
  const before = await size()
  await k8s.runPods(namespace, 'app')

  const results = [await running, await stack.action({ ...APPLY, keep: RELEASE })]

  for (const result of results) {
    expectRefusal(result, RELEASE, 'arguments-ignored', /\bset\b/)
  }
  expect([await size(), (await stack.instance(RELEASE)).status]).toEqual([before, 'tainted'])
})

test.concurrent('a run that gives up leaves set_sensitive hidden, and in force', async () => {
  const more = 'set_sensitive = [{ name = "size", value = "hunter2" }]'
  const { namespace, stack, size } = await slowRelease(more)

  expectFailed(await stack.action(BRIEFLY), 'wait-timeout')

  expect(JSON.stringify((await stack.instance(RELEASE)).attributes.metadata)).not.toMatch('hunter2')
  expect(JSON.stringify(await stack.terraform('plan'))).not.toMatch('hunter2')
  await k8s.runPods(namespace, 'app')
  expectLeftoverFinished(await stack.action(APPLY))
  expect(await size()).toBe('hunter2')
})

test.concurrent('a write-only value is in force, and never enters state', async () => {
  const more = 'set_wo = [{ name = "size", value = "hunter2" }]\nset_wo_revision = 1'
  const { namespace, stack, size } = await slowRelease(more)
  const stateFiles = () =>
    readdirSync(stack.dir)
      .filter((name) => name.includes('tfstate'))
      .map((name) => readFileSync(join(stack.dir, name), 'utf8'))

  expectFailed(await stack.action(BRIEFLY), 'wait-timeout')
  const early = stateFiles()
  await k8s.runPods(namespace, 'app')
  expectLeftoverFinished(await stack.action(APPLY))

  expect([await size(), await stack.plan()]).toEqual(['hunter2', {}])
  expect([...early, ...stateFiles()].join()).not.toMatch('hunter2')

  await stack.terraform('state', 'rm', RELEASE)
  expectFailed(await stack.action({ ...APPLY, adopt: RELEASE }), 'already-exists')
  expect(await stack.state()).toEqual([])
})
