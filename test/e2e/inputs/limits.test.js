import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectStoppedBy } from '../support/results.js'

test('"recover" and "max-attempts" limit what is done', async () => {
  const namespace = await cluster.namespace()
  const untouched = await k8s.createConfigMap(namespace, 'dns')
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'dns') } })

  const forbidden = await stack.action({ command: 'apply', recover: 'wait, import' })
  const spent = await stack.action({ command: 'apply', 'max-attempts': 1 })

  expectFailed(forbidden, 'already-exists')
  expectStoppedBy(forbidden, 'recovery-not-allowed', 'patch')
  expectFailed(spent, 'already-exists')
  expectStoppedBy(spent, 'out-of-attempts')
  expect(await cluster.get(k8s.configMaps(namespace, 'dns'))).toEqual(untouched)
})
