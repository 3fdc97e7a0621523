import { stripVTControlCharacters } from 'node:util'
import { cluster, createStack } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectClean, expectRecovered } from '../support/results.js'
import { plainSuite, withSuite } from '../support/suites.js'

const LONG = [
  'The size of this rather ordinary resource is not what anybody would have wanted it to be.',
  `${'ab '.repeat(25)}cd e  f ${'x'.repeat(80)} é ${'é'.repeat(73)} z ${'y'.repeat(76)} z`,
  `  ${'indented '.repeat(12)}stays`,
].join('\\n')

const check = (name, condition) => `check "${name}" {
  assert {
    condition     = ${condition}
    error_message = "${LONG}"
  }
}\n`

/** What follows the plan, without what differs from run to run and what only frames the text. */
const wordsOf = (text) =>
  stripVTControlCharacters(text)
    .replace(/^[^]*^Plan: .*/m, '')
    .replace(/ after \d+s \[id=.*|^[╷│╵] ?/gm, '')
    .split('\n')
    .filter(Boolean)

test("checks, a provisioner's lines and long details read as Terraform's own", async () => {
  const stack = plainSuite({
    files: {
      'main.tf': `variable "size" {
          validation {
            condition     = var.size == "1"
            error_message = "${LONG}"
          }
        }
        resource "terraform_data" "a" {
          for_each = toset(["k: v"])
          input    = var.size
          provisioner "local-exec" { command = "echo 'up: (really): yes'" }
        }
        ${check('passes', 'terraform_data.a["k: v"].output == "1"')}
        ${check('fails', 'var.size == "2"')}`,
    },
  })

  const result = await stack.suite(`
    for way in on off; do
      export TF_RECOVER_SHIM=$way
      terraform apply -auto-approve -no-color -var size=1 > applied.$way
      terraform apply -auto-approve -no-color -var size=1 > unchanged.$way
      terraform apply -auto-approve -var size=2 2> refused.$way || rm terraform.tfstate
    done`)

  expectClean(result)
  expect(stack.read('applied.on')).toContain('"] (local-exec): up: (really): yes')
  for (const name of ['applied', 'refused']) {
    expect(wordsOf(stack.read(`${name}.on`))).toEqual(wordsOf(stack.read(`${name}.off`)))
  }
  expect(stack.read('unchanged.on').match(/^Warning: .*/gm)).toEqual([
    'Warning: Check block assertion failed',
  ])
})

test('a ConfigMap that is left out of state is a warning, and does not count as added', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })
  const stack = withSuite(createStack({ files: { 'main.tf': k8s.configMap(namespace, 'shared') } }))

  const result = await stack.suite('terraform init && terraform apply -auto-approve > out')

  expectRecovered(result, 1)
  const printed = stack.read('out').replace(/\s+/g, ' ')
  expect(printed).toMatch(/Warning: tf-recover left an object out of state with \S+\.shared,/)
  expect(printed).toContain('A destroy will not remove the keys')
  expect(printed).toContain('Apply complete! Resources: 0 added, 0 changed, 0 destroyed.')
})
