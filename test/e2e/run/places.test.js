// A failure says where it is, and its next step can be followed from where the user is.
import { createStack, tools } from '../../lab/index.js'
import { resource } from '../support/terraform-data.js'

const condition = (wanted) =>
  `precondition {\ncondition = terraform_data.a.output == "${wanted}"\nerror_message = "not ${wanted}"\n}`
const MODULE =
  resource('a', 'input = "x"') +
  resource('b', `lifecycle {\n${condition('y')}\n}`) +
  `output "o" {\nvalue = 1\n${condition('z')}\n}\n`
const call = (name) => `module "${name}" { source = "./m" }\n`
const stackOf = (files, tool) => createStack({ provider: null, files, tool })

test('each failed precondition in a module is put down to its own block and line', async () => {
  const stack = stackOf({ 'main.tf': call('m'), 'm/main.tf': MODULE })

  const { report, summary, log } = await stack.action({ command: 'apply' })

  const places = report.failures.map(({ location: { block, file, line } }) => [
    block,
    `${file}:${line}`,
  ])
  expect(places.sort()).toEqual([
    ['module.m.output.o', 'stack/m/main.tf:15'],
    ['module.m.terraform_data.b', 'stack/m/main.tf:7'],
  ])
  const closing = log.slice(log.lastIndexOf('tf-recover: Apply failed'))
  for (const part of places.flat()) {
    for (const text of [summary, closing]) expect(text).toContain(part)
  }
})

test('no one call is blamed where several share the module', async () => {
  const stack = stackOf({ 'main.tf': call('m') + call('n'), 'm/main.tf': MODULE }, tools.tofu)

  const { report } = await stack.action({ command: 'apply' })

  expect(report.failures.map(({ location }) => location.block)).toContain(
    'module.*.terraform_data.b',
  )
})

test('cleanup says to remove prevent_destroy before its commands are run', async () => {
  const stack = stackOf({ 'main.tf': resource('it', 'lifecycle { prevent_destroy = true }') })

  const run = 'terraform init && terraform apply -auto-approve'
  const { report } = await stack.action({ command: 'run', run, cleanup: true })

  expect(report.failures).toMatchObject([{ nextStep: { code: 'lift-prevent-destroy' } }])
  expect(report.cleanup).toMatchObject([
    { nextStep: { text: expect.stringContaining('prevent_destroy'), snippet: { language: 'sh' } } },
  ])
})

test("the CLI names flags, in a rule's advice and for bad input", async () => {
  const unknown = resource('a') + resource('b', 'count = length(terraform_data.a.id)')
  const stack = stackOf({ 'main.tf': unknown })

  const planned = await stack.cli(['plan'])
  const rejected = await stack.cli(['plan', '--max-attempts=0'])

  expect(planned.stderr).toContain(' --max-stages ')
  expect(rejected.stderr).toContain(' --max-attempts')
})
