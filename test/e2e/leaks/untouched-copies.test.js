import { everythingFrom, stackOf } from '../support/leaks.js'
import { resource } from '../support/terraform-data.js'

test('a copy of a secret stays hidden when the plan has no change for its resource', async () => {
  const main = `${resource('copy', 'input = sensitive(file("key"))')}${resource('other')}
    output "copy" { value = terraform_data.copy.output }`
  const stack = stackOf('terraform', { 'main.tf': main, key: 'Hunter2Zq9x' })
  await stack.apply()

  for (const inputs of [{ 'plan-args': '-refresh-only' }, { targets: 'terraform_data.other' }]) {
    const result = await stack.action({ command: 'apply', ...inputs })

    expect(result.outputs.outcome).toBe('clean')
    expect(everythingFrom(result)).not.toContain('Zq9')
  }
})
