// With `max-stages`, a unit whose reviewed plan has values that are not real is planned again.
import { expectClean } from '../support/results.js'
import { createUnits, data, GIVES_ID, MOCKS, needs, TAKES_ID } from '../support/terragrunt.js'
import { outcomesOf } from '../support/terragrunt.js'

const STAGED = { 'plan-file': 'plans', 'max-stages': 2 }

test.concurrent('new units are applied in one merge, and a re-run has nothing to do', async () => {
  const stack = createUnits({
    net: [GIVES_ID],
    app: [`${TAKES_ID}output "id" { value = "\${var.id}!" }`, needs('net', MOCKS)],
    web: [TAKES_ID, needs('app', MOCKS)],
  })
  await stack.units('plan', STAGED)

  expectClean(await stack.units('apply', STAGED))

  const objects = stack.objectsOf('web')
  expect(objects).toMatchObject([{ input: { value: 'one!' } }])
  expect((await stack.units('apply', { ...STAGED, 'stale-plan': 'resume' })).code).toBe(0)
  expect(stack.objectsOf('web')).toEqual(objects)
})

test.concurrent('a later stage does nothing that was not reviewed', async () => {
  const mocked = needs('net', MOCKS)
  const sized = `${TAKES_ID}variable "size" { default = 1 }`
  const stack = createUnits({
    net: [GIVES_ID],
    grows: [TAKES_ID + data('more', 'count = var.id == "mock" ? 0 : 1'), mocked],
    edited: [TAKES_ID, mocked],
    resized: [sized, mocked],
    skipping: [TAKES_ID, needs('net', `${MOCKS}\nskip_outputs = true`)],
  })
  stack.env.TF_CLI_ARGS_plan = '-var-file=size.tfvars'
  for (const unit of ['net', 'grows', 'edited', 'resized', 'skipping']) {
    stack.write({ [`${unit}/size.tfvars`]: unit === 'resized' ? 'size = 2' : '' })
  }
  await stack.units('plan', STAGED)
  delete stack.env.TF_CLI_ARGS_plan
  stack.define('edited', TAKES_ID.replace('var.id', '"another"'), mocked)

  const { report } = await stack.units('apply', STAGED)

  expect(report.failures.map(({ stack: unit, rule }) => [unit, rule]).sort()).toEqual([
    ['edited', 'configuration-changed'],
    ['grows', 'outside-the-contract'],
    ['resized', 'configuration-changed'],
    ['skipping', 'mock-outputs'],
  ])
  expect(['grows', 'edited', 'resized', 'skipping'].flatMap(stack.objectsOf)).toEqual([])
})

test.concurrent('a later stage gets new values from its dependencies alone', async () => {
  const sized = `variable "id" {}\nvariable "size" {}\n${data('it', 'input = [var.id, var.size]')}`
  const giving = (inputs) => needs('net', MOCKS).replace(/inputs = .*/, `inputs = { ${inputs} }`)
  const id = 'id = upper(dependency.up.outputs.id)'
  const shared = 'locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }'
  const stack = createUnits({
    net: [GIVES_ID],
    read: [
      sized,
      `${shared}\n${giving(`${id}, size = [local.env.locals.size, dependency.up.outputs.id]`)}`,
    ],
    tfvars: [sized, giving(id)],
    env: [sized, giving(`${id}, size = get_env("SIZE")`)],
    same: [sized, giving(`${id}, size = get_env("SAME", "small")`)],
  })
  const setSize = (size) => {
    stack.env.SIZE = size
    stack.write({
      'env.hcl': `locals { size = "${size}" }`,
      'tfvars/terraform.tfvars': `size = "${size}"`,
    })
  }
  setSize('small')
  await stack.units('plan', STAGED)
  setSize('huge')

  const { report } = await stack.units('apply', STAGED)

  expect(report.failures.map(({ stack: unit, rule }) => [unit, rule]).sort()).toEqual(
    ['env', 'read', 'tfvars'].map((unit) => [unit, 'configuration-changed']),
  )
  expect(['env', 'read', 'tfvars'].flatMap(stack.objectsOf)).toEqual([])
  expect(stack.objectsOf('same')).toMatchObject([{ input: { value: ['ONE', 'small'] } }])
})

test.concurrent("a staged unit's dependent is not applied with its old output", async () => {
  const stack = createUnits({ net: [GIVES_ID], app: [TAKES_ID, needs('net')] })
  await stack.units('apply')
  stack.define('app', TAKES_ID + data('copy', 'input = var.id'), needs('net'))
  const late = data('late', 'count = length(terraform_data.first.id) > 0 ? 1 : 0\ninput = "two"')
  const gives = 'output "id" { value = terraform_data.late[0].output }'
  stack.define('net', data('it', 'input = "one"') + data('first') + late + gives)
  await stack.units('plan', STAGED)

  const result = await stack.units('apply', STAGED)

  // The review has no update of `it`, so the new output needs another.
  expect([outcomesOf(result), stack.objectsOf('app').length]).toEqual([
    { net: 'clean', app: 'failed' },
    1,
  ])
})

test.concurrent('two unrelated merges may be applied in either order', async () => {
  const stack = createUnits({ a: [data('it')], b: [data('it')] })
  await stack.units('apply')
  stack.define('a', data('it') + data('more'))
  await stack.units('plan', { 'plan-file': 'plans' })
  stack.define('b', data('it') + data('more'))
  await stack.units('apply', { 'terragrunt-args': '--filter ./b' })
  stack.define('b', data('it'))

  const result = await stack.units('apply', { 'plan-file': 'plans' })

  expect([result.code, outcomesOf(result)]).toEqual([0, { a: 'clean', b: 'clean' }])
  expect(['a', 'b'].map((unit) => stack.objectsOf(unit).length)).toEqual([2, 2])
})
