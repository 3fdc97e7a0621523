import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { createStack } from '../../lab/index.js'
import { expectClean } from '../support/results.js'

const MAIN = 'variable "v" { default = "default" }\noutput "v" { value = var.v }'
const createPlain = () => createStack({ provider: null, files: { 'main.tf': MAIN } })

test.each([
  ['apply', 'terraform.tfvars'],
  ['plan', 'a.auto.tfvars.json'],
  ['test', 'a.auto.tfvars'],
  ['destroy', 'more.tf'],
])('%s refuses a pipe as %s before anything runs', async (command, name) => {
  const stack = createPlain()
  execFileSync('mkfifo', [join(stack.dir, name)])

  const { code, report } = await stack.action({ command })

  expect([code, report.attempts, report.stop.kind]).toEqual([1, 0, 'bad-input'])
  expect(report.stop.message).toContain(`${name} is a pipe`)
})

test('a variable file that links to /dev/null is an empty one', async () => {
  const stack = createPlain()
  fs.symlinkSync('/dev/null', join(stack.dir, 'terraform.tfvars'))
  expectClean(await stack.action({ command: 'apply' }))
})

test('the shim leaves a pipe as terraform.tfvars for Terraform to read', async () => {
  const run = `mkfifo terraform.tfvars; echo 'v = "PIPED"' | tr A-Z a-z > terraform.tfvars &
    terraform apply -auto-approve -no-color`

  const result = await createPlain().action({ command: 'run', run })

  expect(result.log).toContain('v = "piped"')
  expectClean(result)
})
