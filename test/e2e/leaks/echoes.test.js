import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack, tools } from '../../lab/index.js'
import { everythingFrom } from '../support/leaks.js'
import { expectFailed } from '../support/results.js'

test('sensitive values that a provider echoes are redacted everywhere, in the CLI too', async () => {
  const namespace = await cluster.namespace()
  const main = `
    variable "password" { sensitive = true }
    resource "terraform_data" "generated" { input = "made during the apply" }
    resource "kubernetes_config_map_v1" "echo" {
      metadata {
        name      = "echo"
        namespace = "${namespace}"
        labels = {
          given   = var.password
          derived = upper(var.password)
          late    = sensitive(title(terraform_data.generated.output))
        }
      }
    }
    resource "kubernetes_manifest" "secret" {
      manifest = {
        apiVersion = "v1"
        kind       = "Secret"
        metadata   = { name = "plain", namespace = "${namespace}" }
        data       = { key = base64encode("unmarked secret data") }
      }
    }
    output "exposed" { value = nonsensitive(var.password) }`
  const stack = createStack({ files: { 'main.tf': main } })
  const password = 'pa"ss w\\ord <1>'

  const action = await stack.action({ command: 'apply', vars: `password=${password}` })
  const cli = await stack.cli(['apply', '--vars', `password=${password}`])

  expectFailed(action, 'permanent')
  expect(cli.code).toBe(1)
  for (const text of [everythingFrom(action), cli.log]) {
    expect(text).toContain('metadata.0.labels ("***")')
    for (const leak of [
      /ss w\\/i,
      /Made During/,
      /unmarked secret/,
      btoa('unmarked secret data'),
      cluster.token,
    ]) {
      expect(text).not.toMatch(leak)
    }
  }
})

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
})
