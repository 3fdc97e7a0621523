// What rests on `timestamp()` is done only by an apply, and a narrowed one may leave it out.
import { createStack, tools } from '../../lab/index.js'
import { expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { resource, running } from '../support/terraform-data.js'

const FLAKY = resource(
  'flaky',
  running("test -f once || { touch once; echo 'read: connection reset by peer'; exit 1; }"),
)
const BOTH = '[terraform_data.always.id, terraform_data.flaky.id]'

function stackOf(tool, rest, lifecycle = '') {
  const always = resource('always', `triggers_replace = timestamp()\n${lifecycle}`)
  const files = { 'main.tf': always + FLAKY + rest }
  return createStack({ tool: tools[tool], provider: null, files })
}

const LEFT_UNDONE = { code: 1, outputs: { 'failure-class': 'stale-plan', attempts: '2' } }
const INPUTS = { command: 'apply', 'recovery-timeout': '3s' }
const apply = (...args) => stackOf(...args).action(INPUTS)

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

    expect(result).toMatchObject(LEFT_UNDONE)
    expectRefusal(result, 'data.terraform_remote_state.late', 'repeats-finished-work', 'read it')
    expect(failureOf(result, 'terraform_data.flaky').status).toBe('recovered')
  })

  test('an output gets its new value if another makes the refresh worth applying', async () => {
    const outputs = `output "late" { value = [timestamp(), ${BOTH}] }\noutput "ids" { value = ${BOTH} }`
    const result = await apply(tool, outputs)

    expectRecovered(result)
    const { late, ids } = JSON.parse(result.outputs.outputs)
    expect(late).toEqual([expect.stringMatching(/^\d{4}-/), ids])
  })

  test.each([
    ['nothing else is owed', '', 'recovered'],
    ['an output is', `output "ids" { value = ${BOTH} }`, tool === 'tofu' ? 'recovered' : 'failed'],
  ])('what the first apply has read is kept, if %s', async (_, more, outcome) => {
    const stack = stackOf(
      tool,
      `data "terraform_remote_state" "early" {
        backend = "local"
        config  = { path = substr("other \${timestamp()}", 0, 5) }
      }
      output "early" { value = data.terraform_remote_state.early.outputs.word }
      ${more}`,
    )
    const outputs = { word: { value: 'kept', type: 'string' } }
    stack.write({ other: JSON.stringify({ version: 4, outputs }) })

    const result = await stack.action(INPUTS)

    expect(result.outputs.outcome).toBe(outcome)
    expect((await stack.terraform('output', '-raw', 'early')).stdout).toBe('kept')
  })

  test('an output that rests on no resource may keep its value', async () => {
    const stack = stackOf(
      tool,
      'locals { same = substr("a${timestamp()}", 0, 1) }\noutput "same" { value = local.same }',
    )
    const outputs = { same: { value: 'a', type: 'string' } }
    stack.write({ 'terraform.tfstate': JSON.stringify({ version: 4, lineage: 'one', outputs }) })

    expectRecovered(await stack.action(INPUTS))
  })

  test('a condition that an apply has checked is not asked for again', async () => {
    const result = await apply(
      tool,
      `variable "until" {
        default = "2999-01-01T00:00:00Z"
        validation {
          condition     = timecmp(timestamp(), var.until) < 0
          error_message = "Expired."
        }
      }`,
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

// OpenTofu works out such an output in the narrowed apply itself.
test('an output that Terraform leaves without its new value fails the run', async () => {
  const result = await apply('terraform', `output "late" { value = [timestamp(), ${BOTH}] }`)

  expect(result).toMatchObject(LEFT_UNDONE)
  expectRefusal(result, 'output.late', 'repeats-finished-work', 'its new value')
})

test('so does one that only its precondition ties to the resources', async () => {
  const stack = stackOf(
    'terraform',
    `output "late" {
      value = timestamp()
      precondition {
        condition     = !contains(${BOTH}, "")
        error_message = "No ID."
      }
    }`,
  )
  const outputs = { late: { value: 'old', type: 'string' } }
  stack.write({ 'terraform.tfstate': JSON.stringify({ version: 4, lineage: 'one', outputs }) })

  expect(await stack.action(INPUTS)).toMatchObject(LEFT_UNDONE)
})
