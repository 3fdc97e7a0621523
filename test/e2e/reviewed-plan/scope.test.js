import fs from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack, createStack } from '../../lab/index.js'
import { expectClean, expectRecovered, WAITING } from '../support/results.js'
import { APPLY, dataStack, FILE } from '../support/reviewed-plan.js'
import { FLAKY_ONCE, refusedOnce, thing } from '../support/suites.js'

test('a reviewed plan brings the const variables that its modules need', async () => {
  const main =
    'variable "m" {\n type = string\n const = true\n}\nmodule "m" { source = "./${var.m}" }'
  const child = `resource "terraform_data" "a" {\n${FLAKY_ONCE}\n}`
  const stack = createStack({ provider: null, files: { 'main.tf': main, 'child/main.tf': child } })
  expectClean(await stack.action({ vars: 'm=child', 'plan-file': 'reviewed' }))
  fs.rmSync(join(stack.dir, '.terraform'), { recursive: true })
  const inputs = { command: 'apply', 'plan-file': 'reviewed', 'recovery-timeout': '2s' }
  expectRecovered(await stack.action(inputs))
})

test('a reviewed destroy plan is still a destroy when it is planned again', async () => {
  const stack = await createScriptedStack({
    script: { delete: refusedOnce('last') },
    files: { 'main.tf': thing('first') + thing('last', 'depends_on = [lab_thing.first]') },
  })
  await stack.apply()
  expect((await stack.action({ ...FILE, 'plan-args': '-destroy' })).outputs['to-destroy']).toBe('2')

  const running = stack.action(APPLY)
  await running.waitFor(WAITING)

  expectRecovered(await running)
  expect(await stack.state()).toEqual([])
})

test('"destroy" takes a destroy plan of an empty state, but not a plan that only refreshes', async () => {
  const stack = dataStack()
  await stack.action({ ...FILE, 'plan-args': '-destroy' })
  expectClean(await stack.action({ ...FILE, command: 'destroy' }))
  await stack.apply()
  await stack.action({ ...FILE, 'plan-args': '-refresh-only' })

  const { report } = await stack.action({ ...FILE, command: 'destroy' })

  expect(report.stop.message).toContain('is not a destroy plan')
})

test("inputs that shape a plan may be the reviewed plan's own, and no others", async () => {
  const stack = dataStack()
  stack.write({ 'word.tf': 'variable "word" { default = "reviewed" }' })
  await stack.apply()
  const own = { targets: 'terraform_data.it', 'plan-args': '-replace=terraform_data.it' }
  await stack.action({ ...FILE, ...own })
  const messageFor = async (inputs) =>
    (await stack.action({ ...APPLY, ...inputs })).report.stop.message

  expect(await messageFor({ targets: 'a.b', 'plan-args': '-replace=c.d -refresh-only' })).toMatch(
    /the targets a.b, and the plan was made with terraform_data.it.* c.d.* -refresh-only/,
  )
  expect(await messageFor({ 'plan-args': '-destroy' })).toContain('is not a destroy plan')
  const result = await stack.action({ ...APPLY, ...own, vars: 'word=other' })
  expectClean(result)
  expect(result.report.notices).toEqual([
    {
      level: 'warning',
      text: expect.stringContaining('ignores: the value for var.word.'),
    },
  ])
})
