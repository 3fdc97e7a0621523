import { cluster, createStack, tools } from '../../lab/index.js'
import { everythingFrom, stackOf } from '../support/leaks.js'
import * as k8s from '../support/objects.js'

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

describe.each(['terraform', 'tofu'])('on %s', (tool) => {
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
})
