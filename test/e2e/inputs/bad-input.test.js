import { createStack } from '../../lab/index.js'
import { expectFailed, STACK_TRACE } from '../support/results.js'

test.each([
  [{ command: 'aply' }, '"command": "aply" is not one of plan, apply, destroy, test, run'],
  [{ 'recovery-timeout': 'soon' }, '"recovery-timeout": "soon" is not a duration'],
  [{ 'working-directory': 'nowhere' }, '"working-directory" is nowhere, but there is no directory'],
  [{ 'working-directory': '.' }, 'has no Terraform files'],
  [{ tool: 'terraformm' }, 'There is no terraformm on PATH'],
  [{ tool: './bin/terraform' }, 'there is no executable file there'],
  [{ tool: 'true' }, 'is not Terraform or OpenTofu'],
  [{ 'var-files': 'missing.tfvars' }, '"var-files" names missing.tfvars'],
  [{ kubeconfig: 'missing' }, '"kubeconfig" names missing'],
  [{ rules: 'missing.yml' }, 'missing.yml'],
  [
    { workspace: 'prod' },
    '"workspace" is prod, which does not exist. The workspaces are: default.',
  ],
  [{ 'plan-args': '-destroy=' }, '"plan-args": "" is not true or false, in -destroy'],
  [{ 'plan-args': '-replace=nonsense' }, '"plan-args": "nonsense" is not an address'],
  [{ 'plan-file': 'missing.tfplan' }, '"plan-file" is missing.tfplan, but there is no such file'],
])('%j gives one clear message, and applies nothing', async (inputs, message) => {
  const stack = createStack({
    provider: null,
    files: { 'main.tf': 'resource "terraform_data" "it" {}' },
  })

  const result = await stack.action({ command: 'apply', ...inputs })

  expect(result).toMatchObject({
    code: 1,
    outputs: { outcome: 'failed' },
    report: { stop: { kind: 'bad-input' } },
  })
  expect(result.annotations).toMatchObject([
    { level: 'error', message: expect.stringContaining(message) },
  ])
  expect(result.log).not.toMatch(STACK_TRACE)
  expect(result.log).not.toContain('Creating...')
  expect(stack.leftovers()).toEqual([])
})

test('a mistake in the configuration is annotated on its line', async () => {
  const stack = createStack({
    provider: null,
    files: { 'main.tf': '\nresource "terraform_data" "it" {\n  input = var.missing\n}' },
  })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'permanent')
  expect(result.annotations).toMatchObject([{ level: 'error', file: 'stack/main.tf', line: 3 }])
})

test('a variable file that cannot be read fails the run, whatever the plan exits with', async () => {
  const main = 'variable "n" { default = 0 }\nresource "terraform_data" "db" { count = var.n }'
  const stack = createStack({
    provider: null,
    files: { 'main.tf': main, 'broken.tfvars': 'n = = 1' },
  })
  await stack.apply('-var=n=1')
  const run = 'terraform apply -auto-approve -var-file=missing.tfvars || echo "exited with $?."'

  const applied = await stack.action({ command: 'apply', 'var-files': 'broken.tfvars' })
  const planned = await stack.action({ 'var-files': 'broken.tfvars', vars: 'n=1' })
  const shimmed = await stack.action({ command: 'run', run })

  expectFailed(applied, 'permanent')
  expectFailed(planned, 'permanent')
  expect(shimmed.log).toMatch(/Failed to read variables file[^]*exited with 1\./)
  expect(await stack.state()).toEqual(['terraform_data.db[0]'])
})
