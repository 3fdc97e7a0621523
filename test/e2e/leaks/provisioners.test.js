import { everythingFrom, stackOf } from '../support/leaks.js'
import { failureOf } from '../support/results.js'
import { plainSuite } from '../support/suites.js'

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
    script('cut', 'command = "echo bad login ${substr(var.password, 0, 9)}; exit 1"') +
    script('split', `command = "x='-p\${var.password}'; echo $x | cut -c3-; exit 1"`)
  const stack = stackOf('terraform', { 'main.tf': main })

  const result = await stack.action({ command: 'apply', vars: 'password=Zq7-first-and=last' })

  expect(everythingFrom(result)).not.toContain('Zq7-first')
  expect(failureOf(result, 'terraform_data.cut').message).toContain('exit status 1')
})

test('nor does the report of a call that passes through', async () => {
  const main =
    'variable "token" {\n  ephemeral = true\n  default = "minted-7qZ"\n}\n' +
    script('a', 'command = "echo ${strrev(var.token)}; echo FAIL: ${strrev(var.token)}; exit 3"')
  const stack = plainSuite({ files: { 'main.tf': main } })

  const result = await stack.suite('terraform init; echo yes | terraform apply > /dev/null')

  expect(result.summary + JSON.stringify(result.report)).not.toContain('Zq7-detnim')
  expect(failureOf(result, 'terraform_data.a').message).toContain('exit status 3')
})

test('what state marks as sensitive is hidden in the error of a call that passes through', async () => {
  const output = 'output "key" {\n  value = strrev("detnim-7qZ")\n  sensitive = true\n}\n'
  const stack = plainSuite({ files: { 'main.tf': output } })
  await stack.apply()
  stack.write({ 'main.tf': output + script('a', 'command = "grep minted *.tfstate; exit 3"') })

  const result = await stack.suite('echo yes | terraform apply')

  expect(failureOf(result, 'terraform_data.a').message).toContain('"value": "***"')
  expect(result.summary + JSON.stringify(result.report)).not.toContain('Zq7-minted')
})
