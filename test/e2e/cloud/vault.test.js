import { startVault } from '../../lab/index.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'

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
    nextStep: { snippet: { code: 'import {\n  to = vault_mount.it\n  id = "shop"\n}' } },
  })
  expect(await stack.state()).toEqual([])

  const adopted = await stack.action({ command: 'apply', adopt: 'vault_mount.it' })

  expectRecovered(adopted)
  expect(failureOf(adopted, 'vault_mount.it').differences).toEqual(differences)
  expect((await vault.call('GET', 'sys/mounts/shop')).data.description).toBe('declared')
  expect((await vault.call('GET', 'shop/kept')).data).toEqual({ value: 'still here' })
  expect(await stack.plan()).toEqual({})
})
