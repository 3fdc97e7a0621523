// An import cannot be copied from a plan that OpenTofu has encrypted.
import { cluster, tools } from '../../lab/index.js'
import { createServerStack, killTerraform } from '../../lab/plugin/child.js'
import { startHttpBackend } from '../support/backend.js'
import { DEPLOYMENT, helmStack, historyOf, RELEASE } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { after, server } from '../support/servers.js'

const ENCRYPTION = `terraform {
  encryption {
    key_provider "pbkdf2" "it" {
      passphrase    = "a passphrase of some length"
      iterations    = 200000
      hash_function = "sha256"
    }
    method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
    plan { method = method.aes_gcm.it }
  }
}
`

test("a killed apply's finished create is imported with the argument that no read gives", async () => {
  const { block } = await startHttpBackend({ locks: true })
  const start = block + ENCRYPTION
  const files = { 'main.tf': start + server('gate', 'size = "1"') }
  const stack = await createServerStack({ tool: tools.tofu, attached: true, files })
  await stack.apply()
  const gated = server('gate', `size = "2"\n${after('made')}`)
  stack.write({ 'main.tf': start + server('made', 'note = "not readable"') + gated })
  const gate = stack.hold('update gate')

  const running = stack.action({ command: 'apply', 'recovery-timeout': '20s' })
  await gate.reached
  killTerraform(running)
  gate.release()

  expectRecovered(await running)
  expect(stack.calls.filter((call) => call.endsWith('made'))).toEqual(['create made'])
  expect(await stack.plan()).toEqual({})
})

test('a release whose import would show its secrets is refused before it is touched', async () => {
  const namespace = await cluster.namespace()
  const more = 'set_sensitive = [{ name = "size", value = "hunter2" }]'
  const templates = [DEPLOYMENT.replace('{{ .Values.size }}', '1')]
  const stack = helmStack(namespace, { more, tool: tools.tofu, templates })
  stack.write({ 'encryption.tf': ENCRYPTION })
  await stack.apply()
  await stack.terraform('state', 'rm', RELEASE)
  await k8s.runPods(namespace, 'app')
  const before = await historyOf(namespace)

  const result = await stack.action({ command: 'apply', adopt: RELEASE })

  expectFailed(result, 'already-exists')
  expect(failureOf(result, RELEASE)).toMatchObject({
    refusalCode: 'import-shows-secrets',
    nextStep: { code: 'import-with-secrets' },
  })
  expect([await historyOf(namespace), await stack.state()]).toEqual([before, []])
})
