import { cluster, createStack } from '../../lab/index.js'
import { everythingFrom, masked, stackOf } from '../support/leaks.js'
import * as k8s from '../support/objects.js'

test("advice keeps a Secret's name that is also in its data, unless the name is sensitive", async () => {
  const namespace = await cluster.namespace()
  const block = (name, expression) => `
    resource "kubernetes_secret_v1" "${name}" {
      metadata {
        name      = ${expression}
        namespace = "${namespace}"
      }
      data = { username = "postgres" }
      provisioner "local-exec" { command = "true" }
    }`
  await k8s.createSecret(namespace, 'postgres')
  await k8s.createSecret(namespace, 'covert')
  const main = block('open', '"postgres"') + block('marked', 'sensitive("covert")')

  const result = await createStack({ files: { 'main.tf': main } }).action({ command: 'apply' })

  expect(result.summary).toContain(`id = "${namespace}/postgres"`)
  expect(result.summary).toContain(`id = "${namespace}/***"`)
  expect(result.summary).not.toContain('covert')
})

describe.each(['terraform', 'tofu'])('on %s', (tool) => {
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
