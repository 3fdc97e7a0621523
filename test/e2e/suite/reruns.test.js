import { expectFailed, expectRecovered } from '../support/results.js'
import { FLAKE, plainSuite } from '../support/suites.js'

const QUICK = { 'recovery-timeout': '0.2s' }
const flakyTest = (name) => `=== RUN   ${name}\nError: ${FLAKE}\n\n--- FAIL: ${name} (1.00s)\n`

test('a flake is rerun with the names of the failed tests, and the history follows it', async () => {
  const stack = plainSuite({ files: { log: flakyTest('TestDns') + flakyTest('TestVpc/private') } })
  const script = 'test -n "${TF_RECOVER_FAILED_TESTS-}" || { cat log; exit 1; }; env | grep FAILED'
  const inputs = { ...QUICK, 'history-file': 'history/a.jsonl' }

  const first = await stack.suite(script, inputs)
  await stack.suite('true', inputs)
  const third = await stack.suite(script, inputs)
  const merged = await stack.cli(['history', '../history/a.jsonl', '../history/a.jsonl'])

  expectRecovered(first, 2)
  expect(first.log).toContain('TF_RECOVER_FAILED_TESTS=TestDns|TestVpc\n')
  expect(first.summary).not.toContain('Recurring flakes')
  expect(third.summary).toContain('2 of the last 3 runs<br>`▄▁▄`')
  expect(merged).toMatchObject({ code: 0, stdout: expect.stringContaining('2 of the last 3 runs') })
  expect(stack.leftovers()).toEqual([])
})

test('a flake that stays ends the run with its class', async () => {
  const stack = plainSuite({ files: { log: flakyTest('TestDns') } })
  expectFailed(await stack.suite('cat log; exit 1', QUICK), 'transient', 2)
})

test('a failed assertion beside a flake is not rerun', async () => {
  const assertion = '=== RUN   TestSize\n    \tError:      \tNot equal:\n--- FAIL: TestSize (0s)\n'
  const stack = plainSuite({ files: { log: flakyTest('TestDns') + assertion } })

  const result = await stack.suite('cat log; exit 1', QUICK)

  expectFailed(result, 'permanent', 1)
  expect(result.summary).toContain('TestSize: Not equal')
})

test.each([
  ['a later command', ''],
  ['-failfast', '# -failfast'],
])('the tests of %s that a flake has kept from running are run', async (_, remark) => {
  const log = `${flakyTest('TestDns')}FAIL\nFAIL\texample.com/dns\t1s\n`
  const stack = plainSuite({ files: { log } })

  const result = await stack.suite(
    `test -f once || { touch once; cat log; exit 1; } ${remark}
    printf 'ok  \\texample.com/${remark ? 'dns' : 'vpc'}\\t1s\\n'
    test -n "\${TF_RECOVER_FAILED_TESTS-}" || touch whole`,
    QUICK,
  )

  expectRecovered(result, remark ? 2 : 3)
  expect(stack.leftovers()).toContain('whole')
})
