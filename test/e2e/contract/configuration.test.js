import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack } from '../../lab/index.js'
import { expectFailed, expectRecovered, expectStoppedBy } from '../support/results.js'
import { APPLY, FILE } from '../support/reviewed-plan.js'
import { refusedOnce, thing } from '../support/suites.js'

describe('the configuration that a recovery plans from', () => {
  const main = (word) => `provider "lab" { token = "token-${word}" }
    ${thing('a')}
    module "job" {\n source = "./job"\n depends_on = [lab_thing.a]\n }
    output "word" { value = "${word}" }\n`
  const job = (word) =>
    `resource "terraform_data" "it" {\n provisioner "local-exec" { command = "echo ${word} > ran" }\n}\n`
  const filesFor = (word) => ({ 'main.tf': main(word), 'job/main.tf': job(word) })

  test('must be the reviewed one, in all but comments and layout', async () => {
    const stack = await createScriptedStack({
      script: { create: refusedOnce('a', 'b') },
      files: filesFor('reviewed'),
    })
    await stack.action(FILE)
    stack.write(filesFor('unreviewed'))

    const result = await stack.action(APPLY)

    expectFailed(result, 'stale-plan')
    expect(result.report.failures.at(-1).evidence.sort()).toEqual([
      'output "word" differs in value.',
      'provider "lab" differs in token.',
      'resource "terraform_data" "it" in module.job differs in provisioner.',
    ])
    expect(stack.calls()).toEqual(['create a'])
    expect(existsSync(join(stack.dir, 'ran'))).toBe(false)

    stack.write({ 'b.tf': thing('b') })
    await stack.action(FILE)
    stack.write({
      'b.tf': '# It has moved.',
      'c.tf': 'resource "lab_thing" "b" { name="b" }',
      'tf-recover-imports-1.tf': 'import {\n to = lab_thing.b\n id = "left by a killed run"\n}',
    })
    expectRecovered(await stack.action(APPLY))
  })

  test('must keep its variables, with no plan file too', async () => {
    const stack = await createScriptedStack({
      script: {
        create(...call) {
          stack.write({ 'terraform.tfvars': 'word = "later"' })
          refusedOnce('a')(...call)
        },
      },
      files: {
        ...filesFor('first'),
        'main.tf': `variable "word" { default = "first" }\n${main('${var.word}')}`,
      },
    })

    const result = await stack.action({ command: 'apply', 'recovery-timeout': '5s' })

    expectFailed(result, 'stale-plan')
    expectStoppedBy(result, 'configuration-changed', 'var.word')
    expect(stack.calls()).toEqual(['create a'])
  })
})
