import { createStack, tools } from '../../lab/index.js'
import { expectClean, expectFailed, expectRecovered } from '../support/results.js'
import { createSuite, FLAKE, refusedOnce } from '../support/suites.js'

const MAIN = 'variable "name" {}\nresource "lab_thing" "it" { name = var.name }'
const INPUTS = { command: 'test', 'recovery-timeout': '0.2s' }

const testFile = (name, more = '') => ({
  [`tests/${name}.tftest.hcl`]: `run "${name}" {\n  variables { name = "${name}" }\n${more}\n}\n`,
})
const creates = (stack) => stack.calls().filter((call) => call.startsWith('create'))

describe.each(['terraform', 'tofu'])('%s test', (engine) => {
  const tool = tools[engine]

  test('reruns only the file that flaked', async () => {
    const files = { 'main.tf': MAIN, ...testFile('flaky'), ...testFile('sound') }
    const stack = await createSuite({ tool, files, script: { create: refusedOnce('flaky') } })

    const result = await stack.action(INPUTS)

    expectRecovered(result, 2)
    expect(creates(stack)).toEqual(['create flaky', 'create sound', 'create flaky'])
    expect(result.summary).toContain('tests/flaky.tftest.hcl')
    expect(stack.leftovers()).toEqual([])
  })

  test('initializes another test directory, and takes "parallelism" where it can', async () => {
    const files = {
      'main.tf': '',
      'setup/main.tf': 'resource "terraform_data" "it" {}',
      'checks/a.tftest.hcl': 'run "a" {\n  module { source = "./setup" }\n}\n',
    }
    const inputs = { ...INPUTS, 'plan-args': '-test-directory checks', parallelism: 2 }

    const result = await createStack({ tool, provider: null, files }).action(inputs)

    expectClean(result)
    expect(result.log).toContain('checks/a.tftest.hcl')
    expect(result.log.includes('"parallelism" is left out')).toBe(engine === 'tofu')
  })

  test('never reruns a failed assertion, and lists what cleanup left', async () => {
    const assertion = `assert {\n condition = var.name == ""\n error_message = "${FLAKE}"\n}`
    const stack = await createSuite({
      tool,
      files: { 'main.tf': MAIN, ...testFile('a', assertion), ...testFile('b'), ...testFile('c') },
      script: { create: refusedOnce('b'), delete: refusedOnce('c') },
    })

    const result = await stack.action(INPUTS)

    expectFailed(result, 'permanent', 2)
    expect(creates(stack)).toEqual(['create a', 'create b', 'create c', 'create b'])
    expect(result.recoveries).toMatchObject([{ address: 'lab_thing.it', class: 'transient' }])
    expect(result.summary).toMatch(/cleanup of tests\/c.tftest.hcl left behind `lab_thing.it`/)
  })
})

test('a file whose create may have made an object that is in no state is not rerun', async () => {
  const create = () => Promise.reject(new Error(FLAKE))
  const stack = await createSuite({
    files: { 'main.tf': MAIN, ...testFile('lost') },
    script: { create },
  })

  expectFailed(await stack.action(INPUTS), 'transient', 1)

  expect(creates(stack)).toEqual(['create lost'])
})

test('the JUnit report has the latest result of every file', async () => {
  const files = { 'main.tf': MAIN, ...testFile('flaky'), ...testFile('sound') }
  const stack = await createSuite({ files, script: { create: refusedOnce('flaky') } })

  expectRecovered(await stack.action({ ...INPUTS, 'plan-args': '-junit-xml=junit.xml' }))

  expect(stack.read('junit.xml').match(/(?<=<testsuite ).*(?=>)/g)).toEqual([
    expect.stringMatching(/flaky.* failures="0" errors="0"/),
    expect.stringMatching(/sound.* failures="0" errors="0"/),
  ])
})

test("hides a test file's value for a sensitive variable", async () => {
  const stack = await createSuite({
    files: {
      'main.tf': MAIN.replace('{}', '{ sensitive = true }'),
      'a.tftest.hcl': 'variables { name = "correct-horse" }\nrun "a" {}\n',
    },
    script: {
      create({ name }) {
        throw new Error(`${name} is too weak`)
      },
    },
  })

  const result = await stack.action(INPUTS)

  expectFailed(result, 'unknown', 1)
  expect(result.log + result.summary).not.toContain('correct-horse')
})

test('says that Terraform 1.5 has no such command', async () => {
  const stack = createStack({ provider: null, tool: tools.terraform15, files: { 'main.tf': '' } })
  const { report } = await stack.action(INPUTS)
  expect(report.stop).toEqual({ kind: 'bad-input', message: expect.stringContaining('1.6') })
})
