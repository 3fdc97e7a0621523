import { createStack } from '../../lab/index.js'

const MAIN = `
  variable "n" {}
  resource "terraform_data" "a" { input = var.n }
  resource "terraform_data" "b" {}`

test("the CLI takes Terraform's own flags, of which the later variable wins", async () => {
  const stack = createStack({
    provider: null,
    files: { 'main.tf': MAIN, 'n.tfvars': 'n = "file"' },
  })
  const apply = (...args) => stack.cli(['apply', '-auto-approve', ...args])
  const a = async () => (await stack.instance('terraform_data.a')).attributes

  await apply('-var', 'n=flag', '-var-file=n.tfvars', '-target', 'terraform_data.a')
  const first = await a()
  expect([first.input.value, await stack.state()]).toEqual(['file', ['terraform_data.a']])

  await apply('-var-file', 'n.tfvars', "-var=n= it's #1 ", '-replace=terraform_data.a')
  const second = await a()
  expect([second.input.value, second.id === first.id]).toEqual([" it's #1 ", false])
})

test.each([[['-target=']], [['-target', ' ']], [['-replace=']]])(
  'an empty value, as from an unset variable, is refused: %j',
  async (args) => {
    const stack = createStack({ provider: null, files: { 'main.tf': MAIN } })

    const { code, stderr } = await stack.cli(['destroy', '-auto-approve', ...args])

    expect([code, stderr]).toEqual([2, expect.stringContaining('needs a value')])
  },
)
