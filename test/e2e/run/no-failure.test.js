import { createStack } from '../../lab/index.js'
import { expectClean, expectFailed } from '../support/results.js'
import { dataStack } from '../support/reviewed-plan.js'

test('plans, applies and destroys a sound stack in one attempt each', async () => {
  const main = `variable "size" { type = number }
    variable "tags" { type = map(string) }
    resource "terraform_data" "it" { input = "\${terraform.workspace} \${var.size} \${var.tags.a}" }
    resource "terraform_data" "untargeted" {}
    output "shown" { value = terraform_data.it.output }
    output "hidden" {\n value = "s3cret"\n sensitive = true\n }`
  const stack = createStack({
    provider: null,
    files: { 'main.tf': main, 'prod.tfvars': 'size = 3' },
  })
  await stack.terraform('workspace', 'new', 'prod')
  await stack.terraform('workspace', 'select', 'default')
  const inputs = {
    workspace: 'prod',
    'var-files': 'prod.tfvars',
    vars: 'tags={ a = "b, c" }',
    targets: 'terraform_data.it',
  }

  const planned = await stack.action(inputs)
  const applied = await stack.action({ ...inputs, command: 'apply' })
  const settled = await stack.action({ ...inputs, 'fail-on-changes': true })
  const destroyed = await stack.action({ ...inputs, command: 'destroy' })

  for (const result of [planned, applied, settled, destroyed]) expectClean(result)
  expect(planned.outputs).toMatchObject({
    changes: 'true',
    'to-add': '1',
    attempts: '1',
    recoveries: '[]',
  })
  expect(applied.log).toContain('Apply complete! Resources: 1 added, 0 changed, 0 destroyed.')
  expect(JSON.parse(applied.outputs.outputs)).toEqual({ shown: 'prod 3 b, c' })
  expect(settled.outputs.changes).toBe('false')
  expect(destroyed.outputs['to-destroy']).toBe('1')
  expect((await stack.terraform('workspace', 'show')).stdout.trim()).toBe('default')
  expect(stack.leftovers()).toEqual([])
})

test('"fail-on-changes" fails a plan with changes, and "plan-detail" keeps its values out', async () => {
  const result = await dataStack('"telling value"').action({
    'fail-on-changes': true,
    'plan-detail': 'addresses',
  })

  expectFailed(result, '')
  expect(result.outputs.changes).toBe('true')
  expect(result.summary).toContain('terraform_data.it')
  expect(result.log + result.summary + JSON.stringify(result.report)).not.toContain('telling value')
})
