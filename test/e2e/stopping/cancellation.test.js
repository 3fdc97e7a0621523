import fs from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack, PROVIDER, tools, widgets } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { WAITING } from '../support/results.js'
import {
  expectStoppedInTime,
  hasImportFile,
  slowProvisioner,
  stallingStack,
} from '../support/stalling.js'

describe('a cancellation', () => {
  test('as init starts, before the engine has loaded, waits for init and goes no further', async () => {
    const script = `#!/bin/sh
      echo "$1" >> "$0.calls"
      [ "$1" = init ] || exec "${tools.terraform}" "$@"
      trap 'sleep 0.5; echo interrupted >> "$0.calls"; echo "Error: Last words" >&2; exit 1' INT
      kill -INT $PPID
      while :; do sleep 0.05; done`
    const files = { 'main.tf': 'resource "terraform_data" "it" {}', engine: script }
    const stack = createStack({ provider: null, files })
    const tool = join(stack.dir, 'engine')
    fs.chmodSync(tool, 0o755)

    const { code, report } = await stack.action({ command: 'apply', tool })

    expect([code, report.stop.kind]).toEqual([1, 'cancelled'])
    expect(fs.readFileSync(`${tool}.calls`, 'utf8')).toBe('version\ninit\ninterrupted\n')
    expect((await stack.cli(['apply', '--tool', tool])).log).toContain('Error: Last words')
  })

  test('during a plan', async () => {
    const read = (namespace) =>
      `data "kubernetes_config_map_v1" "it" {\n metadata {\n name = "it"\n namespace = "${namespace}"\n }\n}`
    const scene = await stallingStack(read, { stallsOn: ({ path }) => path.endsWith('/it') })

    const running = scene.stack.action({ command: 'apply' })
    await scene.stalled()
    await running.cancel()

    await expectStoppedInTime(await running, scene)
  })

  test('during an apply keeps the finished work', async () => {
    const scene = await stallingStack(() => slowProvisioner, { provider: null })

    const running = scene.stack.action({ command: 'apply' })
    await running.waitFor('(local-exec): begun')
    await running.cancel()
    const result = await running

    await expectStoppedInTime(result, scene)
    expect(result.log.match(/Interrupt received/g)).toHaveLength(1)
    expect((await scene.stack.instance('terraform_data.finished')).status).toBeUndefined()
    expect(result.report.plan.changes.map(({ done }) => done)).toEqual([true, false])
  })

  test('during an apply whose provider ignores the interrupt', async () => {
    const declare = (namespace) =>
      `resource "terraform_data" "finished" {}${k8s.configMap(namespace, 'it', { type: 'kubernetes_config_map', more: 'depends_on = [terraform_data.finished]' })}`
    const scene = await stallingStack(declare, {
      provider: PROVIDER.legacy,
      stallsOn: ({ method }) => method === 'POST',
    })

    const running = scene.stack.action({ command: 'apply' })
    await scene.stalled()
    await running.cancel()

    await expectStoppedInTime(await running, scene)
    expect(await scene.stack.state()).toEqual(['terraform_data.finished'])
  })

  test('during a wait records the object that the provider forgot', async () => {
    const scene = await stallingStack((namespace) => k8s.widget(namespace, 'slow'), {
      provider: PROVIDER.forgetful,
    })

    const running = scene.stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    await running.cancel()
    const result = await running
    // On a busy machine the import outlasts the runner's ten seconds, and the post step makes it.
    await result.post()

    await expectStoppedInTime(result, scene)
    expect(await scene.stack.state()).toEqual(['kubernetes_manifest.slow'])
    expect(await cluster.get(widgets.path(scene.namespace, 'slow'))).toBeDefined()
  })

  test('during an import', async () => {
    const scene = await stallingStack((namespace) => k8s.secret(namespace, 'older'), {
      stallsOn: (_, stack) => hasImportFile(stack),
    })
    await k8s.createSecret(scene.namespace, 'older')

    const running = scene.stack.action({ command: 'apply', adopt: '*' })
    await scene.stalled()
    await running.cancel()

    await expectStoppedInTime(await running, scene)
    expect(await scene.stack.state()).toEqual([])
  })
})
