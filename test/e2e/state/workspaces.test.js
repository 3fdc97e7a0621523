import { createStack, tools } from '../../lab/index.js'
import { expectClean } from '../support/results.js'

const PREVIEW = { workspace: 'pr-7', 'manage-workspace': true }
const MAIN = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}'
const stackOn = (tool) => createStack({ provider: null, tool, files: { 'main.tf': MAIN } })
const listed = async (stack) =>
  (await stack.terraform('workspace', 'list')).stdout.trim().split(/\s+/)

test.concurrent.each(['terraform', 'tofu'])(
  'a workspace is created when it is missing, and deleted only by a whole destroy (%s)',
  async (tool) => {
    const stack = stackOn(tools[tool])

    expectClean(await stack.action({ ...PREVIEW, command: 'apply' }))
    expectClean(await stack.action({ ...PREVIEW, command: 'destroy', targets: 'terraform_data.a' }))
    expect(await listed(stack)).toEqual(['*', 'default', 'pr-7'])

    const destroyed = await stack.action({ ...PREVIEW, command: 'destroy' })
    expect([destroyed.outputs['to-destroy'], await listed(stack)]).toEqual(['1', ['*', 'default']])

    expectClean(await stack.action({ ...PREVIEW, command: 'destroy' }))
    expect(await listed(stack)).toEqual(['*', 'default'])
  },
)

test.concurrent('an old plan does not bring back a workspace that was deleted', async () => {
  const stack = stackOn()
  await stack.action({ ...PREVIEW, command: 'plan', 'plan-file': 'tfplan' })
  await stack.action({ ...PREVIEW, command: 'destroy' })

  const result = await stack.action({ ...PREVIEW, command: 'apply', 'plan-file': 'tfplan' })

  expect([result.report.stop.kind, await listed(stack)]).toEqual(['bad-input', ['*', 'default']])
})
