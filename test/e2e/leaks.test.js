import { micromark } from 'micromark'
import {
  cluster,
  createScriptedStack,
  createStack,
  refuse,
  startProxy,
  tools,
} from '../lab/index.js'
import { everythingFrom } from './support/leaks.js'
import * as k8s from './support/objects.js'
import { expectFailed } from './support/results.js'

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

test.each(['terraform', 'tofu'])(
  "the copies of sensitive values in %s's diff are hidden, in every kind of change",
  async (tool) => {
    const namespace = await cluster.namespace()
    const manifest = (block, name, kind = 'ConfigMap', field = 'data') => `
      resource "kubernetes_manifest" "${block}" {
        manifest = {
          apiVersion = "v1"
          kind       = "${kind}"
          metadata   = { name = "${name}", namespace = "${namespace}" }
          ${field} = {
            list = var.it.list, doc = var.it.doc, lines = var.it.lines
            open = jsonencode({ readable = "${name}" })
          }
        }
      }`
    const files = (version, ...blocks) => ({
      'main.tf': `variable "it" { sensitive = true }
        resource "terraform_data" "copy" { input = var.it.doc }
        output "copy" { value = kubernetes_manifest.updated.object.data }
        ${manifest('updated', 'updated')}${manifest('replaced', `v${version}`)}${blocks.join('')}`,
      'it.auto.tfvars.json': JSON.stringify({
        it: {
          list: `["Zq${version}"]`,
          doc: `{"Zq-key":"Zq${version}"}`,
          lines: `EOT\n}\nZq${version}\n`,
        },
      }),
    })
    const stack = createStack({ tool: tools[tool], files: files(1, manifest('gone', 'gone')) })
    await stack.apply()
    await cluster.patch(k8s.configMaps(namespace, 'updated'), { data: { doc: '["Zq-drifted"]' } })
    stack.write(files(2, manifest('created', 'created', 'Secret', 'stringData')))

    const result = await stack.action({ command: 'plan' })

    const { diff } = result.report.plan
    expect(diff).toMatch(/has changed[^]*be created[^]*be destroyed[^]*be replaced[^]*be updated/)
    expect(diff).toMatch(/object += \{[^#]*~ readable = "v1" -> "v2"/)
    expect(diff).not.toContain('may be sensitive')
    expect(everythingFrom(result)).not.toContain('Zq')
  },
)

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

test('cluster and cloud credentials that a server echoes are redacted', async () => {
  const namespace = await cluster.namespace()
  const env = { AWS_SECRET_ACCESS_KEY: 'wJalrXUtnFEMI/K7MDENG' }
  const proxy = await startProxy((request, response, forward) => {
    const message = `denied ${cluster.token} and ${env.AWS_SECRET_ACCESS_KEY} at https://u:p4ssw0rd@db.example.com`
    return request.method === 'POST'
      ? refuse(response, 403, { reason: 'Forbidden', message })
      : forward()
  })
  const stack = createStack({
    connection: proxy,
    env,
    files: { 'main.tf': k8s.configMap(namespace, 'it') },
  })

  const result = await stack.action({ command: 'apply' })

  expect(result.log).toContain('denied *** and *** at https://u:***@db.example.com')
  for (const leak of [cluster.token, 'K7MDENG', 'p4ssw0rd'])
    expect(everythingFrom(result)).not.toContain(leak)
})

test("the token in a provider's kubeconfig is redacted, though tf-recover never connects", async () => {
  const proxy = await startProxy((request, response, forward) =>
    request.method === 'POST'
      ? refuse(response, 403, { reason: 'Forbidden', message: `denied ${cluster.token}` })
      : forward(),
  )
  const main = `provider "kubernetes" { config_path = "${proxy.kubeconfig}" }${k8s.configMap('default', 'it')}`
  const stack = createStack({ connection: false, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expect(result.log).toContain('denied ***')
  expect(everythingFrom(result)).not.toContain(cluster.token)
  expect(proxy.requests.map(({ headers }) => headers['user-agent'])).not.toContain('tf-recover')
})

test('names and messages stay text, and a flood of them keeps to the limits', async () => {
  const attack =
    '\n::error::injected\r::set-output name=x::y ##[error]injected <img src=x> `a` | @octocat'
  const script = {
    create: ({ name }) => {
      throw new Error(`${name}${attack}${' padding'.repeat(4000)}`)
    },
  }
  const main = `resource "lab_thing" "it" {
    for_each = toset([for i in range(60) : "\${i} ##[warning]key <b>|\`"])
    name     = each.key
  }`
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'unknown')
  expect(result.report.failures).toHaveLength(60)
  expect(result.annotations).toHaveLength(10)
  expect(result.annotations.every(({ level, title }) => level === 'error' && title)).toBe(true)
  expect(result.outputs.x).toBeUndefined()
  expect(Buffer.byteLength(result.summary)).toBeLessThanOrEqual(1024 * 1024)
  expect(micromark(result.summary, { allowDangerousHtml: true })).not.toMatch(/<img|<b>\|/)
})
