import { createStack } from '../../lab/index.js'
import { expectClean } from '../support/results.js'

test.each([
  'TF_CLI_ARGS=-var-file=/dev/fd/7',
  `TF_CLI_ARGS_plan="-var-file '/dev/fd/7'"`,
  // Engines differ on this escape, so tf-recover does not split the variable.
  String.raw`TF_CLI_ARGS_plan='-var "v=a\tb" -var-file=/dev/fd/7'`,
])('a call that is passed through gets the descriptor in %s', async (variable) => {
  const main = 'variable "v" { default = "default" }\noutput "v" { value = var.v }'
  const stack = createStack({ provider: null, files: { 'main.tf': main } })
  const run = `${variable} terraform plan -no-color 7< <(echo 'v = "PIPED"' | tr A-Z a-z)`

  const result = await stack.action({ command: 'run', run })

  expect(result.log).toContain('v = "piped"')
  expectClean(result)
})
