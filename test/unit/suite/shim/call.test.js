import { readCall } from '../../../../src/suite/shim/call.js'
import { spell, withoutCliArgs } from '../../../../src/terraform/arguments/flags.js'

function read(line, env = {}) {
  const call = readCall(line.split(' '), env)
  const forPlan = call.flags?.filter(({ name }) => !['input', 'auto-approve'].includes(name))
  return forPlan ? { ...call, planArgs: spell(forPlan) } : call
}

test.each([
  [
    'apply -input=false -auto-approve -var a=1 -var-file x.tfvars -target a.b -no-color -lock=false --parallelism=4',
    {
      command: 'apply',
      mayPrompt: false,
      planArgs: ['-var=a=1', '-var-file=x.tfvars', '-target=a.b', '-lock=false', '-parallelism=4'],
    },
  ],
  ['-chdir=a/b destroy --auto-approve=1 -json', { command: 'destroy', chdir: 'a/b', json: true }],
  ['apply -auto-approve -destroy', { planArgs: ['-destroy=true'], mayPrompt: true }],
  ['apply -lock saved.plan -no-color', { planFile: 'saved.plan', planArgs: ['-lock=true'] }],
  ['apply -auto-approve -var -state=x', { planArgs: ['-var=-state=x'] }],
])('recovers %s', (line, expected) => {
  expect(read(line)).toMatchObject({ kind: 'apply', ...expected })
})

test.each([
  'plan -out=x',
  'apply',
  'destroy -input=false',
  'apply -auto-approve -auto-approve=false',
  'apply -auto-approve=maybe',
  'apply -auto-approve -state=x',
  'apply -auto-approve -refresh-only',
  'apply -auto-approve -help',
  'apply -auto-approve -var',
  'apply -var a=1 saved.plan',
  'apply saved.plan -auto-approve',
  'destroy -auto-approve saved.plan',
  '-help apply -auto-approve',
  'init -from-module=x',
  'init -backend-config=/dev/null',
  'destroy -auto-approve -destroy',
  'apply -auto-approve -lock-timeout=5',
])('passes %s through', (line) => {
  expect(read(line).kind).toBe('other')
})

test("takes TF_CLI_ARGS in Terraform's order, and only for its own command", () => {
  const env = {
    TF_CLI_ARGS: '-var a=all',
    TF_CLI_ARGS_apply: '-auto-approve -var "a=own value"',
    TF_CLI_ARGS_plan: '-destroy',
    TF_LOG: 'debug',
  }
  expect(read('apply -var a=typed', env).planArgs).toEqual([
    '-var=a=own value',
    '-var=a=all',
    '-var=a=typed',
  ])
  expect(read('destroy', env).kind).toBe('other')
  expect(withoutCliArgs(env)).toEqual({ TF_LOG: 'debug' })
})

test('leaves TF_CLI_ARGS that cannot be split to Terraform', () => {
  expect(read('apply -auto-approve', { TF_CLI_ARGS: '"' }).kind).toBe('other')
})
