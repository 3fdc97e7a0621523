import { createStack } from '../../lab/index.js'
import { expectRecovered } from '../support/results.js'
import { FLAKY_ONCE } from '../support/suites.js'
import { inputsIn } from '../support/terraform-data.js'

describe('a variable file that can be read only once', () => {
  const files = {
    'main.tf': `variable "v" { default = "default" }
      variable "password" {
        default   = "unused"
        sensitive = true
      }
      resource "terraform_data" "a" {
        input = var.v
        ${FLAKY_ONCE}
      }`,
  }
  const PIPED = `<(echo 'v = "piped"')`

  test.each([
    `terraform apply -auto-approve -var-file=${PIPED}`,
    `echo 'v = "piped"' | terraform apply -auto-approve -var-file /dev/stdin`,
    `echo 'v = "piped"' > file; TF_CLI_ARGS=-var-file=/dev/fd/3 terraform apply -auto-approve 3< file`,
    `mkfifo p.json; echo '{"v": "piped"}' > p.json & terraform apply -auto-approve -var-file=p.json`,
  ])('reaches every plan of: %s', async (run) => {
    const stack = createStack({ provider: null, files })
    expectRecovered(await stack.action({ command: 'run', run, 'recovery-timeout': '2s' }), 1)
    expect(inputsIn(stack)).toEqual({ a: 'piped' })
  })

  test('reaches a call that is passed through', async () => {
    const stack = createStack({ provider: null, files })
    const run = `echo 'v = "piped"' > file; terraform plan -var-file=/dev/fd/3 3< file`
    expect((await stack.action({ command: 'run', run })).log).toContain('"piped"')
  })

  test('reaches every plan of the CLI', async () => {
    const stack = createStack({ provider: null, files })
    const args = ['apply', '--var-files', '/dev/stdin', '--recovery-timeout', '2s']
    const { code, log } = await stack.cli(args, { input: 'v = "piped"\n' })
    expect([code, inputsIn(stack)]).toEqual([0, { a: 'piped' }])
    expect(log).toContain('recovered from 1 failure')
  })
})
