// What a script that plans and applies is said to have done.
import { createStack } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { data, script } from '../support/terragrunt.js'

const stackOf = (files) => createStack({ provider: null, files })
const run = (stack, ...lines) => stack.action({ command: 'run', run: lines.join('\n') })
const rowsOf = ({ report }) =>
  report.stacks.map(({ state, outcome, plan }) => [state.workspace, outcome, plan.toAdd])

test.concurrent("one state's result never takes the place of another's", async () => {
  const stack = stackOf({
    'main.tf': `terraform {\nbackend "local" {}\n}\nvariable "n" {}\n${data('it', 'count = var.n')}`,
  })

  const result = await run(
    stack,
    'terraform init -backend-config=path=a.tfstate && terraform plan -var n=3',
    'terraform init -backend-config=path=b.tfstate -reconfigure && terraform plan -var n=2',
    'terraform workspace new dev && terraform plan -var n=0',
    // This one has all that the last had.
    'terraform plan -var n=1',
  )

  expect(rowsOf(result)).toEqual([
    ['default', 'clean', 3],
    ['default', 'clean', 2],
    ['dev', 'clean', 1],
  ])
  expect([result.outputs['to-add'], result.summary]).toEqual([
    '6',
    expect.stringContaining('`dev`'),
  ])
})

test.concurrent('a failed apply and the next are one row, with the work of both', async () => {
  const second = `depends_on = [terraform_data.first]\n${script('test -f ok || ! touch ok')}`
  const stack = stackOf({ 'main.tf': data('first') + data('second', second) })

  const apply = 'terraform apply -auto-approve'
  const result = await run(stack, 'terraform init', `${apply} || ${apply}`)

  expect(rowsOf(result)).toEqual([['default', 'clean', 2]])
})

test.concurrent.each(['', '-no-color', '-json'])(
  "a plan's failing check is told (%s)",
  async (flag) => {
    const stack = stackOf({
      'main.tf': `variable "days" { default = 1 }
      check "certificate" {
        assert {
          condition     = var.days > 7
          error_message = "It expires soon."
        }
      }`,
    })

    const result = await run(stack, 'terraform init', `terraform plan ${flag}`)

    expect(result.summary).toContain('1 check fails')
    expect(result.report.warnings).toMatchObject([
      { detail: 'It expires soon.', location: { file: 'stack/main.tf', line: 4 } },
    ])
  },
)

test.concurrent('a sensitive output that it hands on is hidden', async () => {
  const secret = 'handed-on-4821'
  const stack = stackOf({
    'a/main.tf': `output "key" {\nvalue = "${secret}"\nsensitive = true\n}`,
    'b/main.tf': `variable "key" {}\n${data('it', 'input = var.key')}`,
  })
  await stack.terraform('-chdir=a', 'apply', '-auto-approve')

  const result = await run(
    stack,
    'terraform -chdir=b plan -var key=$(terraform -chdir=a output -raw key)',
  )

  expect(result.outputs['to-add']).toBe('1')
  expect(result.log + result.summary + JSON.stringify(result.report)).not.toContain(secret)
})

test.concurrent(
  'the advice on a held lock is a command, since a script takes no unlock',
  async () => {
    const backend = await startHttpBackend({ locks: true })
    backend.lock = {
      ID: 'dead-run',
      Operation: 'OperationTypeApply',
      Who: 'a@b',
      Created: new Date(),
    }
    const stack = stackOf({ 'main.tf': backend.block + data('it') })

    const { summary } = await stack.action({
      ...{ command: 'run', run: 'terraform init && terraform apply -auto-approve' },
      ...{ 'recovery-timeout': '1s', 'max-attempts': 1 },
    })

    expect(summary).toContain('```sh\nterraform -chdir=stack force-unlock dead-run\n')
  },
)
