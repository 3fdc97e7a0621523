import { expectClean, expectRecovered } from '../support/results.js'
import { everythingFrom, stackOf } from '../support/leaks.js'
import { APPLY, FILE } from '../support/reviewed-plan.js'
import { resource, running } from '../support/terraform-data.js'

const FLAKY = resource(
  'flaky',
  running("test -f once || { touch once; echo 'read: connection reset by peer'; exit 1; }"),
)
const RETRYING = { command: 'apply', 'recovery-timeout': '3s' }

const check = (name, condition, message = name) => `check "${name}" {
  assert {
    condition     = ${condition}
    error_message = "${message}"
  }
}
`
const summaries = ({ report }) => report.warnings.map(({ summary }) => summary)
const failedChecks = ({ report }) =>
  report.warnings.flatMap(({ isFailedCheck, detail }) => (isFailedCheck ? detail : [])).sort()

describe.each(['terraform', 'tofu'])('%s', (tool) => {
  test('each failing check is reported once, as it stands when the run ends', async () => {
    const main = [
      check('always', 'terraform_data.it.input == "y"', 'not ${nonsensitive(var.word)}'),
      check('late', 'terraform_data.it.output == "y"'),
      'variable "word" { sensitive = true }\n',
      resource('it', 'input = "x"'),
    ]
    const stack = stackOf(tool, { 'main.tf': main.join('') })
    const vars = 'word=correct-horse-battery'

    const planned = await stack.action({ ...FILE, vars })
    const applied = await stack.action(APPLY)
    const again = await stack.action({ command: 'apply', vars })

    expect(failedChecks(planned)).toEqual(['not ***'])
    expect(planned.report.warnings).toHaveLength(1)
    for (const result of [applied, again]) {
      expectClean(result)
      expect(failedChecks(result)).toEqual(['late', 'not ***'])
      expect(result.report.warnings).toContainEqual({
        summary: 'Check block assertion failed',
        detail: 'not ***',
        location: { file: 'stack/main.tf', line: 3, endLine: 3 },
        addresses: [],
        count: 1,
        isFailedCheck: true,
      })
      expect(everythingFrom(result)).not.toContain('correct-horse')
    }
  })

  test('a check that the apply puts right is dropped', async () => {
    const main = `${resource('it', running('cp healthy probe'))}
      check "cured" {
        data "terraform_remote_state" "probe" {
          backend = "local"
          config  = { path = "probe" }
        }
        assert {
          condition     = data.terraform_remote_state.probe.outputs.ok
          error_message = "It is down."
        }
      }`
    const saying = (value) =>
      JSON.stringify({ version: 4, outputs: { ok: { value, type: 'bool' } } })
    const stack = stackOf(tool, { 'main.tf': main, probe: saying(false), healthy: saying(true) })

    const result = await stack.action({ command: 'apply' })

    expect(result.log).toContain('Check block assertion failed')
    expect(result.report.warnings).toEqual([])
  })

  test('a targeted run says so once, also from a reviewed plan and in a destroy', async () => {
    const stack = stackOf(tool, { 'main.tf': resource('it') + resource('other') })
    const targets = 'terraform_data.it'

    const planned = await stack.action({ ...FILE, targets })
    const applied = await stack.action(APPLY)
    const destroyed = await stack.action({ command: 'destroy', targets })

    expect(summaries(planned)).toEqual(['Resource targeting is in effect'])
    expect(summaries(applied)).toEqual(['Applied changes may be incomplete'])
    expect(destroyed.report.warnings).toMatchObject([{ location: null, count: 1 }])
  })

  test('the targets of a narrowed plan or of a stage give no warning', async () => {
    const main = [
      FLAKY,
      resource('always', 'triggers_replace = timestamp()'),
      resource('each', 'for_each = toset([terraform_data.flaky.id])'),
      check('fails', 'terraform_data.flaky.id == ""'),
    ]
    const stack = stackOf(tool, { 'main.tf': main.join('') })

    const result = await stack.action({ ...RETRYING, 'max-stages': 2 })

    expectRecovered(result)
    expect(result.log).toContain('Resource targeting is in effect')
    expect(summaries(result)).toEqual(['Check block assertion failed'])
  })
})

test.each(['terraform15', 'tofu'])(
  'a deprecation that init, a plan and two applies repeat is one warning (%s)',
  async (tool) => {
    const quoted = (name) => resource(name, 'lifecycle { ignore_changes = ["input"] }')
    const stack = stackOf(tool, { 'main.tf': quoted('a') + quoted('b') + quoted('c') + FLAKY })

    const result = await stack.action(RETRYING)

    expectRecovered(result)
    expect(result.report.warnings).toMatchObject([
      {
        summary: 'Quoted references are deprecated',
        detail: expect.stringMatching(/^In this context[^]*silence this warning\.$/),
        location: { file: 'stack/main.tf', line: 2 },
        count: 3,
        isFailedCheck: false,
      },
    ])
  },
)
