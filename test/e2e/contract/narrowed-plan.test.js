// What rests on `timestamp()` is done only by an apply, and a narrowed one may leave it out.
import { createStack, tools } from '../../lab/index.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { resource, running } from '../support/terraform-data.js'

const FLAKY = resource(
  'flaky',
  running("test -f once || { touch once; echo 'read: connection reset by peer'; exit 1; }"),
)
const BOTH = '[terraform_data.always.id, terraform_data.flaky.id]'

function apply(tool, rest, lifecycle = '') {
  const always = resource('always', `triggers_replace = timestamp()\n${lifecycle}`)
  const files = { 'main.tf': always + FLAKY + rest }
  const stack = createStack({ tool: tools[tool], provider: null, files })
  return stack.action({ command: 'apply', 'recovery-timeout': '3s' })
}

describe.each(['terraform', 'tofu'])('%s', (tool) => {
  test('a read that only a full apply could make fails the run', async () => {
    const result = await apply(
      tool,
      `data "terraform_remote_state" "late" {
        backend    = "local"
        config     = { path = "missing-\${timestamp()}" }
        depends_on = [terraform_data.always, terraform_data.flaky]
      }`,
    )

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, 'data.terraform_remote_state.late').evidence.join()).toContain(
      'read it',
    )
    expect(failureOf(result, 'terraform_data.flaky').status).toBe('recovered')
  })

  test('an output is never left without its new value in a run that succeeds', async () => {
    const result = await apply(tool, `output "late" { value = [timestamp(), ${BOTH}] }`)

    expectFailed(result, 'stale-plan')
    expect(failureOf(result, 'output.late').evidence.join()).toContain('its new value')
  })

  test('it gets one if another output makes the refresh worth applying', async () => {
    const outputs = `output "late" { value = [timestamp(), ${BOTH}] }\noutput "ids" { value = ${BOTH} }`
    const result = await apply(tool, outputs)

    expectRecovered(result)
    const { late, ids } = JSON.parse(result.outputs.outputs)
    expect(late).toEqual([expect.stringMatching(/^\d{4}-/), ids])
  })

  test('a condition that an apply has checked is not asked for again', async () => {
    const result = await apply(
      tool,
      'variable "until" { default = "2999-01-01T00:00:00Z" }',
      `lifecycle {
        precondition {
          condition     = timecmp(timestamp(), var.until) < 0
          error_message = "Expired."
        }
      }`,
    )

    expectRecovered(result)
  })
})
