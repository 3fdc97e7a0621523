import { everythingFrom, stackOf } from '../support/leaks.js'
import { failureOf } from '../support/results.js'

const script = (name, body) => `resource "terraform_data" "${name}" {
  provisioner "local-exec" {\n${body}\n}
}\n`

test.each(['terraform', 'tofu'])(
  "a failed provisioner's error has no value that no plan knows, on %s",
  async (tool) => {
    const main =
      `terraform {
        required_providers { local = { source = "hashicorp/local" } }
      }
      variable "password" { sensitive = true }
      ephemeral "local_command" "token" {
        command   = "printf"
        arguments = ["%s-%s", "Zq7", "minted"]
      }\n` +
      script('inline', 'command = "echo ${ephemeral.local_command.token.stdout}; exit 3"') +
      script(
        'both',
        `command = "echo $TOKEN connection refused; exit 1"
         environment = { TOKEN = ephemeral.local_command.token.stdout, OTHER = var.password }`,
      ) +
      script('plain', 'command = "echo said in $(echo public); exit 1"')
    const stack = stackOf(tool, { 'main.tf': main })

    const result = await stack.action({ command: 'apply', vars: 'password=hunter2hunter2' })

    expect(everythingFrom(result)).not.toContain('Zq7-minted')
    expect(failureOf(result, 'terraform_data.inline').message).toContain('exit status 3')
    expect(failureOf(result, 'terraform_data.both').class).toBe('transient')
    expect(failureOf(result, 'terraform_data.plain').message).toContain('said in public')
  },
)

test('nor what its command has made of a sensitive one', async () => {
  const main =
    'variable "password" { sensitive = true }\n' +
    script('cut', 'command = "echo bad login ${substr(var.password, 0, 9)}; exit 1"')
  const stack = stackOf('terraform', { 'main.tf': main })

  const result = await stack.action({ command: 'apply', vars: 'password=Zq7-first-and-last' })

  expect(everythingFrom(result)).not.toContain('Zq7-first')
  expect(failureOf(result, 'terraform_data.cut').message).toContain('Output: bad login ***')
})
