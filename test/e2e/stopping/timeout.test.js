import { PROVIDER } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectStoppedInTime, slowProvisioner, stallingStack } from '../support/stalling.js'

test('"timeout" ends the run with the same graceful interrupt', async () => {
  const scene = await stallingStack(() => slowProvisioner, { provider: null })

  const result = await scene.stack.action({ command: 'apply', timeout: '6s' })

  await expectStoppedInTime(result, scene, 'timeout')
  expect(await scene.stack.state()).toContain('terraform_data.finished')
})

test('"timeout" cuts off a wait that ignores the interrupt, and records its object', async () => {
  const declare = (namespace) => k8s.widget(namespace, 'slow').replace('"1s"', '"10m"')
  const scene = await stallingStack(declare, { provider: PROVIDER.forgetful })
  // A reviewed plan leaves little to do before the create begins, however slow the machine is.
  const inputs = { 'plan-file': 'tfplan' }
  await scene.stack.action(inputs)

  const result = await scene.stack.action({
    ...inputs,
    command: 'apply',
    init: false,
    timeout: '25s',
  })

  await expectStoppedInTime(result, scene, 'timeout')
  expect(await scene.stack.state()).toEqual(['kubernetes_manifest.slow'])
})
