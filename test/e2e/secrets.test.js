import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack, tools } from '../lab/index.js'
import { everythingFrom } from './support/leaks.js'

const stackOf = (tool, files, options) =>
  createStack({ tool: tools[tool], provider: null, files, ...options })

/** The log as the runner shows it. */
const masked = ({ log, masks }) => masks.reduce((text, mask) => text.replaceAll(mask, '***'), log)

describe.each(['terraform', 'tofu'])('on %s', (tool) => {
  test('a value that a data source read is hidden from a plan that fails', async () => {
    const namespace = await cluster.namespace()
    await cluster.create(`/api/v1/namespaces/${namespace}/secrets`, {
      metadata: { name: 'db' },
      stringData: { password: 'not a Zq label!' },
    })
    const main = `
      data "kubernetes_secret_v1" "db" {
        metadata {
          name      = "db"
          namespace = "${namespace}"
        }
      }
      resource "kubernetes_config_map_v1" "it" {
        metadata {
          name   = "it"
          labels = { password = data.kubernetes_secret_v1.db.data.password }
        }
      }`
    const stack = createStack({ tool: tools[tool], files: { 'main.tf': main } })

    const result = await stack.action({ command: 'plan', 'history-file': 'history.json' })
    const suite = await stack.action({ command: 'run', run: `${tool} apply -auto-approve` })

    for (const one of [result, suite]) {
      expect(one.log).toContain('metadata.0.labels ("***")')
      expect(everythingFrom(one)).not.toContain('Zq l')
    }
    expect(readFileSync(join(stack.workspace, 'history.json'), 'utf8')).not.toContain('Zq l')
  })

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

  test('a copy of a secret reaches neither an output nor another diff', async () => {
    const stack = stackOf(tool, {
      'key.txt': 'Zq-from-a-file',
      'main.tf': `
        variable "pin" { sensitive = true }
        resource "terraform_data" "file" { input = sensitive(file("key.txt")) }
        resource "terraform_data" "pin" { input = { pin = var.pin, user = "me" } }
        resource "terraform_data" "late" {
          count = 1
          input = sensitive("Zq\${terraform_data.file.id}")
        }
        resource "terraform_data" "chain" { input = terraform_data.pin.output.pin }
        locals { pin = terraform_data.chain.output }
        output "file" { value = terraform_data.file.output }
        output "pin" { value = "x\${local.pin}x" }
        output "late" { value = terraform_data.late[0].output }
        output "id" { value = terraform_data.late[0].id }
        output "user" { value = terraform_data.pin.output.user }`,
    })
    const inputs = { command: 'apply', vars: 'pin=Zqseven' }

    const first = await stack.action(inputs)
    const unchanged = await stack.action(inputs)
    stack.write({
      'more.tf': `resource "terraform_data" "more" {
        input = [terraform_data.file.output, local.pin, terraform_data.late[0].output]
      }`,
    })
    const more = await stack.action(inputs)

    expect(more.report.plan.diff).toMatch(/(\+ "\*\*\*",\s+){3}/)
    for (const result of [first, unchanged, more]) {
      expect(Object.keys(result.report.outputs)).toEqual(['id', 'user'])
      expect(everythingFrom(result)).not.toContain('Zq')
    }
  })

  test('addresses stay whole where a secret reads like a part of one', async () => {
    const stack = stackOf(tool, {
      'main.tf': `
        variable "db" {
          sensitive = true
          default   = { user = "terraform", database = "app", host = "db1_primary" }
        }
        resource "terraform_data" "db1_primary" { input = var.db }
        module "app" {
          source     = "./app"
          text       = nonsensitive(join(" ", values(var.db)))
          depends_on = [terraform_data.db1_primary]
        }`,
      'app/main.tf': `
        variable "text" {}
        resource "terraform_data" "app" {
          for_each = toset(["app"])
          provisioner "local-exec" { command = "echo got \${var.text}; exit 1" }
        }`,
    })
    const address = 'module.app.terraform_data.app["app"]'

    const action = await stack.action({ command: 'apply' })
    const run = `${tool} apply -auto-approve -no-color || ${tool} state list`
    const suite = await stack.action({ command: 'run', run })

    expect(masked(action)).toContain('# terraform_data.db1_primary will be created')
    expect(action.annotations[0].title).toContain(address)
    expect(suite.log).toContain(`\n${address}\n`)
    for (const result of [action, suite]) {
      expect(result.log).toContain('resource "terraform_data" "app" {')
      expect(result.log).toContain(`${address}: Creating...`)
      expect(result.log).toContain('got *** *** ***')
      expect(masked(result) + everythingFrom(result)).not.toMatch(/\*\*\*[_.]|[."]\*\*\*[":[]/)
    }
  })
})

test('a name that only mentions a credential does not hide an ordinary value', async () => {
  const main = `
    variable "secrets_region" {}
    variable "db_password" {}
    variable "api_token" {}
    output "region" { value = var.secrets_region }
    output "password" { value = var.db_password }
    output "token" { value = var.api_token }`
  const stack = stackOf(
    'terraform',
    { 'main.tf': main },
    { env: { TF_VAR_api_token: 'Zq-t0ken!' } },
  )

  const vars = ['secrets_region=us-east-1', 'db_password=swordfish']
  const result = await stack.action({ command: 'apply', vars })

  expect(result.report.outputs).toEqual({ region: 'us-east-1' })
  expect(masked(result)).toContain('region = "us-east-1"')
  expect(everythingFrom(result)).not.toMatch(/swordfish|Zq-t/)
})
