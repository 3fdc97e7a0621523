import { startVault } from '../../lab/index.js'
import { adviceWith, expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { FLAKE } from '../support/suites.js'
import { running } from '../support/terraform-data.js'

test('a mount that exists is refused with its differences, and adopted with no ID', async () => {
  const vault = await startVault()
  await vault.call('POST', 'sys/mounts/shop', { type: 'kv', description: 'by hand' })
  await vault.call('POST', 'shop/kept', { value: 'still here' })
  const main = `resource "vault_mount" "it" {
    path        = "shop"
    type        = "kv"
    description = "declared"
  }`
  const stack = vault.createStack({ files: { 'main.tf': main } })
  const differences = [{ path: 'description', before: '"by hand"', after: '"declared"' }]

  const refused = await stack.action({ command: 'apply' })

  expectFailed(refused, 'already-exists')
  expect(failureOf(refused, 'vault_mount.it')).toMatchObject({
    differences,
    nextStep: adviceWith('import-if-yours', 'import {\n  to = vault_mount.it\n  id = "shop"\n}'),
  })
  expect(await stack.state()).toEqual([])

  const adopted = await stack.action({ command: 'apply', adopt: 'vault_mount.it' })

  expectRecovered(adopted)
  expect(failureOf(adopted, 'vault_mount.it').differences).toEqual(differences)
  expect((await vault.call('GET', 'sys/mounts/shop')).data.description).toBe('declared')
  expect((await vault.call('GET', 'shop/kept')).data).toEqual({ value: 'still here' })
  expect(await stack.plan()).toEqual({})
})

const RULE = `version: 1\nrules:\n  - { class: transient, contains: "${FLAKE.slice(-20)}" }\n`

test.each([
  ['by default', 'plain', 'version: 1\n'],
  ["under a user's rule", 'ruled', RULE],
])("a provisioner's flake costs a secret none of its versions, %s", async (_, name, rules) => {
  const vault = await startVault()
  await vault.call('POST', `secret/data/${name}`, { data: { value: 'older' } })
  const main = `resource "vault_kv_secret_v2" "it" {
    mount               = "secret"
    name                = "${name}"
    data_json           = jsonencode({ value = "newer" })
    delete_all_versions = true
    ${running(`[ -e ran ] || { touch ran; echo '${FLAKE}'; exit 1; }`)}
  }`
  const stack = vault.createStack({ files: { 'main.tf': main, '../rules.yml': rules } })

  const result = await stack.action({ command: 'apply', rules: 'rules.yml' })

  expectFailed(result, 'transient')
  const { data } = await vault.call('GET', `secret/data/${name}?version=1`)
  expect(data.data).toEqual({ value: 'older' })
})
