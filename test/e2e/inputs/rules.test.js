import { createScriptedStack } from '../../lab/index.js'
import { expectFailed, expectRecovered } from '../support/results.js'

describe("with an error of the user's own", () => {
  const script = {
    create: (_, { attempt }) => {
      if (attempt < 3) throw new Error('the flux capacitor is sulking')
    },
  }
  const files = { 'main.tf': 'resource "lab_thing" "it" { name = "it" }' }

  test('does not retry until the starter rule is pasted in, and then keeps to max-attempts', async () => {
    const stack = await createScriptedStack({ script, files })

    const unknown = await stack.action({ command: 'apply' })

    expectFailed(unknown, 'unknown')
    stack.write({ '../.github/tf-recover.yml': unknown.report.failures[0].nextStep.snippet.code })
    const known = await stack.action({ command: 'apply' })

    expectRecovered(known)
    expect(stack.calls()).toHaveLength(3)
  })

  test('gives up when the attempts are spent', async () => {
    const rules = 'version: 1\nrules:\n  - { id: sulk, class: not-ready, contains: sulking }'
    const stack = await createScriptedStack({ script, files: { ...files, '../rules.yml': rules } })

    const result = await stack.action({
      command: 'apply',
      rules: 'rules.yml',
      'max-attempts': 2,
      'recovery-timeout': '1s',
    })

    expectFailed(result, 'not-ready', 2)
    expect(result.report.failures).toMatchObject([
      { rule: 'sulk', occurrences: 2, status: 'stopped' },
    ])
  })
})
