import { createStack } from '../../lab/index.js'
import { everythingFrom, stackOf } from '../support/leaks.js'
import { expectFailed } from '../support/results.js'

test('a sensitive variable is redacted from a plan that fails', async () => {
  const stack = createStack({
    provider: null,
    files: {
      'main.tf': 'variable "key" {}\nmodule "child" {\n source = "./child"\n key = var.key\n}',
      'child/main.tf':
        'variable "key" { sensitive = true }\nlocals { broken = file(nonsensitive(var.key)) }',
      'secret.auto.tfvars': 'key = "correct-horse-battery"',
    },
  })

  const result = await stack.action()

  expectFailed(result, 'permanent')
  expect(result.log).toContain('no file exists at "***"')
  expect(everythingFrom(result)).not.toContain('correct-horse')
})

describe.each(['terraform', 'tofu'])('on %s', (tool) => {
  test.each([
    ['terraform.tfvars', 'region = oops\npassword = Zq-unquoted', 'region = oops'],
    ['terraform.tfvars', 'password = Zq@ss!w0rd$x', 'password = ***'],
    ['a.auto.tfvars', 'password = {\nregion = "Zq-inner" b = Zq-other\n}', 'a.auto.tfvars line 2'],
    ['terraform.tfvars.json', '{"region": "x", "password": Zqhunter2}', 'JSON keyword'],
  ])('a secret is hidden in a %s that does not parse: %j', async (file, text, shown) => {
    const main = 'variable "password" { sensitive = true }\nvariable "region" { default = "" }'

    const result = await stackOf(tool, { 'main.tf': main, [file]: `${text}\n` }).action()

    expect(result.outputs.outcome).toBe('failed')
    expect(result.log).toContain(shown)
    expect(everythingFrom(result)).not.toContain('Zq')
  })
})
