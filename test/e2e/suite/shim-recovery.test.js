import fs from 'node:fs'
import { join } from 'node:path'
import { cluster, createStack, tools } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, recoveriesOf } from '../support/results.js'
import {
  createSuite,
  eventsIn,
  FLAKE,
  refusedOnce,
  plainSuite,
  thing,
  withSuite,
} from '../support/suites.js'

test("Terratest's apply and kitchen's destroy recover in place, and each reads as one", async () => {
  const stack = await createSuite({
    script: { create: refusedOnce('b'), delete: refusedOnce('a') },
    files: {
      'main.tf': `variable "size" {}\nvariable "zone" {}\n${thing('a')}${thing('b')}${thing('c')}
        output "both" { value = [var.size, var.zone] }`,
      'zone.tfvars': 'zone = "eu"',
    },
  })

  const result = await stack.suite(`
    terraform init -upgrade=false -no-color
    terraform apply -input=false -auto-approve -var 'size=very large' -var-file zone.tfvars \\
      -no-color -lock=false --parallelism=4 > apply.out 2> apply.err
    terraform destroy -auto-approve -lock=true -lock-timeout=0s -input=false -parallelism=10 \\
      -refresh=true -var="size=1" -var-file="zone.tfvars" > destroy.out`)

  expectRecovered(result, 1)
  expect(recoveriesOf(result)).toEqual({
    'lab_thing.b': 'transient: wait',
    'lab_thing.a': 'transient: wait',
  })
  expect(stack.read('apply.out').match(/^.* complete! .*$/gm)).toEqual([
    'Apply complete! Resources: 3 added, 0 changed, 0 destroyed.',
  ])
  expect(stack.read('apply.out')).toContain('Outputs:\n\nboth = [\n  "very large",\n  "eu",\n]')
  expect(stack.read('apply.out')).not.toContain('Error')
  expect(stack.read('apply.err')).toBe('')
  expect(stack.read('destroy.out').match(/^.* complete! .*$/gm)).toEqual([
    'Destroy complete! Resources: 3 destroyed.',
  ])
  expect(stack.objects.size).toBe(0)
  expect(stack.leftovers()).toEqual(['apply.err', 'apply.out', 'destroy.out'])
})

test('-json, -chdir and TF_CLI_ARGS give one well-formed stream', async () => {
  const stack = await createSuite({
    script: { create: refusedOnce('b') },
    files: {
      'main.tf': `variable "size" {}\n${thing('a')}${thing('b', 'value = var.size')}${thing('c')}
        output "cwd" { value = path.cwd }`,
    },
  })

  const result = await stack.suite(
    `cd .. && terraform -chdir=stack init
    export TF_CLI_ARGS=-no-color TF_CLI_ARGS_plan=-destroy
    export TF_CLI_ARGS_apply="-auto-approve -var 'size=2 3' -replace=lab_thing.a"
    terraform -chdir=stack apply -json > stack/events`,
    { 'max-attempts': 1 },
  )

  expectRecovered(result, 1)
  const events = eventsIn(stack.read('events'))
  const ofType = (wanted) => events.filter(({ type }) => type === wanted)
  expect(ofType('version')).toEqual([events[0]])
  expect(ofType('planned_change')).toHaveLength(3)
  expect([...ofType('diagnostic'), ...ofType('apply_errored')]).toEqual([])
  expect(ofType('change_summary').map(({ changes }) => changes)).toMatchObject([
    { operation: 'plan', add: 3 },
    { operation: 'apply', add: 3, change: 0, remove: 0 },
  ])
  expect(events.at(-1).outputs.cwd.value).toBe(fs.realpathSync(stack.workspace))
  expect(stack.objects.get('b').value).toBe('2 3')
})

test('OpenTofu: a saved plan and a saved destroy plan are each finished', async () => {
  const stack = await createSuite({
    tool: tools.tofu,
    script: { create: refusedOnce('b'), delete: refusedOnce('b') },
    files: { 'main.tf': `variable "size" {}\n${thing('a')}${thing('b', 'value = var.size')}` },
  })

  const result = await stack.suite(`
    if command -v terraform; then exit 1; fi
    tofu init
    tofu plan -out=up -var size=7 && tofu apply -input=false -auto-approve -lock=false up
    tofu plan -out=down -destroy -var size=7 && tofu apply down`)

  expectRecovered(result, 1)
  expect(result.log.match(/^Apply complete! .*$/gm)).toEqual([
    'Apply complete! Resources: 2 added, 0 changed, 0 destroyed.',
    'Apply complete! Resources: 0 added, 0 changed, 2 destroyed.',
  ])
  expect(result.report.engine.name).toBe('tofu')
  expect(stack.objects.size).toBe(0)
})

test('parallel Terragrunt units recover, each with an entry of its own', async () => {
  const stack = await createSuite({ script: { create: refusedOnce('east', 'west') } })
  const shared = fs.readdirSync(stack.dir).map((name) => [name, stack.read(name)])
  for (const unit of ['east', 'west']) {
    stack.write({
      ...Object.fromEntries(shared.map(([name, text]) => [`${unit}/${name}`, text])),
      [`${unit}/main.tf`]: 'variable "name" {}\nresource "lab_thing" "it" { name = var.name }',
      [`${unit}/terragrunt.hcl`]: `inputs = { name = "${unit}" }`,
    })
  }

  const result = await stack.suite(`${tools.terragrunt} run --all --non-interactive -- apply`)

  expectRecovered(result, 1)
  expect(result.recoveries.map(({ address }) => address)).toEqual(['lab_thing.it', 'lab_thing.it'])
  expect(result.summary).toMatch(/stack\/east/)
  expect(result.summary).toMatch(/stack\/west/)
  expect([...stack.objects.keys()].sort()).toEqual(['east', 'west'])
})

test('"adopt" reaches the shim, which looks at the cluster', async () => {
  const namespace = await cluster.namespace()
  await k8s.createSecret(namespace, 'tls')
  const stack = withSuite(createStack({ files: { 'main.tf': k8s.secret(namespace, 'tls') } }))

  const result = await stack.suite('terraform init && terraform apply -auto-approve', {
    adopt: 'kubernetes_secret*',
  })

  expectRecovered(result, 1)
  expect(Object.values(recoveriesOf(result))).toEqual(['already-exists: import'])
})

test('"rules" and "recover" reach the shim', async () => {
  const stack = await createSuite({
    script: {
      create() {
        throw new Error('the moon is full')
      },
    },
    files: {
      'main.tf': thing('a'),
      'rules.yml': 'version: 1\nrules:\n  - { id: moon, class: not-ready, contains: moon }',
    },
  })

  const result = await stack.suite('terraform init && terraform apply -auto-approve', {
    rules: 'stack/rules.yml',
    recover: 'none',
  })

  expectFailed(result, 'not-ready')
  expect(result.report.failures).toMatchObject([{ address: 'lab_thing.a', rule: 'moon' }])
  expect(stack.calls()).toEqual(['create a'])
})

test('an init that flakes is run again as it was typed', async () => {
  const stack = plainSuite({
    files: {
      'bin/terraform': `#!/bin/sh
        [ "$1" = init ] || exec ${tools.terraform} "$@"
        echo "$*" >> inits
        [ "$(wc -l < inits)" -gt 1 ] && exit
        printf '\\nError: Failed to install provider\\n\\n${FLAKE}\\n' >&2; exit 1`,
    },
  })

  const result = await stack.suite('terraform init -upgrade=false', {
    tool: join(stack.dir, 'bin/terraform'),
  })

  expectRecovered(result, 1)
  expect(stack.read('inits')).toBe('init -upgrade=false\n'.repeat(2))
  expect(result.log).not.toContain('Error: Failed')
})

test.each([
  ['an error that waiting does not cure', 'Error: Unsupported Terraform Core version'],
  ['no error that can be read', 'Out of luck.'],
])('an init that flakes and then ends with %s gives its last try', async (_, last) => {
  const stack = plainSuite({
    files: {
      'bin/terraform': `#!/bin/sh
        [ "$1" = init ] || exec ${tools.terraform} "$@"
        echo "$*" >> inits
        [ "$(wc -l < inits)" -gt 1 ] && printf '\\n${last}\\n' >&2 && exit 7
        printf '\\nError: Failed to install provider\\n\\n${FLAKE}\\n' >&2; exit 1`,
    },
  })

  const { report } = await stack.suite('terraform init 2> errors || echo $? > code', {
    tool: join(stack.dir, 'bin/terraform'),
  })

  expect(['inits', 'errors', 'code'].map((name) => stack.read(name))).toEqual([
    'init\ninit\n',
    `\n${last}\n`,
    '7\n',
  ])
  expect(report.failures).toEqual([])
})
