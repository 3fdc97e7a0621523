import { cluster, createStack, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf, recoveriesOf } from '../support/results.js'
import { stepsOf, WAITING } from '../support/results.js'
import { resource, running } from '../support/terraform-data.js'

test('recovers different failures together, in nested modules with count and for_each', async () => {
  const namespace = await cluster.namespace()
  const odd = 'a,b "ü" ${x}'
  await k8s.createConfigMap(namespace, 'odd')
  await k8s.createSecret(namespace, 'counted-1')
  const letGo = await k8s.terminatingConfigMap(namespace, 'leaving')
  const stack = createStack({
    directory: 'my stacks/prod',
    files: {
      'main.tf': `module "outer" {\n source = "../outer"\n for_each = toset(["x.y"])\n}\n${k8s.widget(namespace, 'slow')}`,
      '../outer/main.tf': 'module "inner" {\n source = "./inner"\n count = 1\n}',
      '../outer/inner/main.tf':
        k8s.configMap(namespace, 'keyed', {
          name: 'each.value',
          more: `for_each = { "a,b \\"ü\\" $\${x}" = "odd", plain = "leaving" }`,
        }) +
        k8s.secret(namespace, 'counted', { name: '"counted-${count.index}"', more: 'count = 2' }),
    },
  })
  const inner = 'module.outer["x.y"].module.inner[0]'

  const running = stack.action({
    command: 'apply',
    adopt: `${inner}.kubernetes_secret_v1.counted[1]`,
  })
  await running.waitFor(WAITING)
  await Promise.all([letGo(), k8s.setStatus(widgets.path(namespace, 'slow'), { phase: 'Ready' })])
  const result = await running

  expectRecovered(result)
  expect(recoveriesOf(result)).toEqual({
    [`${inner}.kubernetes_config_map_v1.keyed[${JSON.stringify(odd).replace('$', '$$$$')}]`]:
      'already-exists: patch',
    [`${inner}.kubernetes_config_map_v1.keyed["plain"]`]: 'pending-deletion: wait',
    [`${inner}.kubernetes_secret_v1.counted[1]`]: 'already-exists: import',
    'kubernetes_manifest.slow': 'wait-timeout: untaint',
  })
  expect(new Set(result.annotations.map(({ file }) => file))).toEqual(
    new Set(['my stacks/prod/main.tf', 'my stacks/outer/inner/main.tf']),
  )
  expect(result.log.match(/^::group::.*/gm)).toEqual([
    '::group::Init',
    '::group::Attempt 1',
    '::group::Attempt 2',
  ])
  expect(await stack.plan()).toEqual({})
  expect(stack.leftovers()).toEqual([])
})

test('a permanent error stops after one attempt, and what the run created is still recorded', async () => {
  const namespace = await cluster.namespace()
  const untouched = await k8s.createConfigMap(namespace, 'patchable')
  const main =
    k8s.configMap(namespace, 'invalid', { data: '{ "not a key" = "x" }' }) +
    k8s.configMap(namespace, 'patchable') +
    k8s.widget(namespace, 'slow')
  const stack = createStack({ provider: '2.16.1', files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'permanent')
  expect(stepsOf(result)).toEqual(['imported-orphan'])
  expect(failureOf(result, 'kubernetes_config_map_v1.patchable').status).toBe('left')
  expect(await cluster.get(k8s.configMaps(namespace, 'patchable'))).toEqual(untouched)
  expect(await stack.state()).toEqual(['kubernetes_manifest.slow'])
})

test('a failed apply counts the moves, imports and forgets that it has made', async () => {
  const before = resource('old') + resource('forgotten')
  const stack = createStack({ provider: null, files: { 'main.tf': before } })
  await stack.apply()
  stack.write({
    'main.tf': `${resource('new')}${resource('imported')}${resource('broken', running('exit 1'))}
      moved {
        from = terraform_data.old
        to   = terraform_data.new
      }
      import {
        to = terraform_data.imported
        id = "it"
      }
      removed {
        from = terraform_data.forgotten
        lifecycle { destroy = false }
      }`,
  })

  const { report } = await stack.action({ command: 'apply' })

  const done = report.plan.changes.map(({ action, done }) => [action, done])
  expect(Object.fromEntries(done)).toEqual({
    create: false,
    forget: true,
    import: true,
    move: true,
  })
})
