// The test binaries are scripts under Go's name for one, which print as Go and Terratest do.
import { expectFailed, expectRecovered } from '../support/results.js'
import { expectSample } from '../support/samples.js'
import { FLAKE, FLAKY_ONCE, plainSuite } from '../support/suites.js'
import { resource, running } from '../support/terraform-data.js'

const GO = `
  binary() { (exec -a "/go-build/$1.test" bash -c "$2; exit"); }
  apply() { terraform -chdir="$1" apply -auto-approve -no-color; }
  logged() { apply "$2" 2>&1 | sed "s|^|$1 2026-01-02T03:04:05Z logger.go:66: |"; }
  export -f apply logged
`
const stacksOf = (main, ...names) =>
  Object.fromEntries(names.map((name) => [`${name}/main.tf`, main]))

test('recoveries and the history name the test: from its log, its directory or its word', async () => {
  const files = stacksOf(resource('a', FLAKY_ONCE), 'vpc', 'TestS32596996162/001', 'dns')
  const stack = plainSuite({ files: { ...files, 'a_test.go': 'func TestS3(t *testing.T) {}' } })

  const result = await stack.suite(
    `${GO}
    binary infra 'logged TestVpc/eu vpc & apply TestS3*/001 > /dev/null & wait'
    TF_RECOVER_TEST=dns.bats apply dns`,
    { 'history-file': 'history.jsonl', 'recovery-timeout': '2s' },
  )
  const { stdout } = await stack.cli(['history', '../history.jsonl'])

  expectRecovered(result, 1)
  const tests = ['TestS3', 'TestVpc/eu', 'dns.bats']
  expect(result.recoveries.map(({ test }) => test).sort()).toEqual(tests)
  expect(result.summary).toContain('It failed in TestVpc/eu.<br>Terraform ran in stack/vpc.')
  for (const name of tests) expect(stdout).toContain(`\`${name}\`<br>\`terraform_data.a\``)
})

test("an error that a silent package expected does not stop a flake's rerun", async () => {
  const refused = resource('a', running('exit 1'))
  const log = `--- FAIL: TestDns (1.00s)\n    a_test.go:9: terraform apply failed: Error: ${FLAKE}\n`
  const stack = plainSuite({ files: { ...stacksOf(refused, 'bad'), log } })

  const result = await stack.suite(
    `${GO}
    test -z "\${TF_RECOVER_FAILED_TESTS-}" || exit 0
    binary rules '! apply bad' > /dev/null 2>&1
    cat log; printf 'FAIL\\nFAIL\\texample.com/dns\\t1s\\nok  \\texample.com/rules\\t1s\\n'; exit 1`,
    { 'recovery-timeout': '0.2s' },
  )

  expectRecovered(result, 2)
  expect(result.report.failures).toMatchObject([{ test: 'TestDns', class: 'transient' }])
  expectSample('docs/nightly.md', result, 2)
})

test('two tests that fail with one error each have their own directory', async () => {
  const stack = plainSuite({ files: stacksOf(resource('a', running('exit 1')), 'a', 'b') })

  const result = await stack.suite(`${GO}
    binary infra 'logged TestA a & logged TestB b & wait'
    printf -- '--- FAIL: %s (1.00s)\\n' TestA TestB; exit 1`)

  expectFailed(result, 'permanent', 1)
  expect(result.report.failures.map(({ evidence }) => evidence.slice(0, 2)).sort()).toEqual([
    ['It failed in TestA.', 'Terraform ran in stack/a.'],
    ['It failed in TestB.', 'Terraform ran in stack/b.'],
  ])
})

test.each([
  [
    "go test's -timeout of 10m0s",
    `apply slow > /dev/null 2>&1 & started
    printf 'panic: test timed out after 10m0s\\n\\trunning tests:\\n\\t\\tTestSlow (10m0s)\\n'
    printf 'FAIL\\texample.com/infra\\t600s\\n'; exit 1`,
  ],
  [
    'the limit of a `timeout` command',
    // To `timeout`, SIGALRM means that the time is up.
    'timeout 1h terraform -chdir=slow apply -auto-approve & started; kill -ALRM $!; wait $!',
  ],
])('%s is blamed for the apply that it ends, and what is left is listed', async (limit, script) => {
  const slow = resource('slow', running('touch ../started; exec sleep 600'))
  const stack = plainSuite({ files: { ...stacksOf(resource('a'), 'up'), 'slow/main.tf': slow } })

  const result = await stack.suite(`${GO}
    started() { until [ -e started ]; do sleep 0.05; done; }
    TF_RECOVER_TEST=TestUp apply up
    ${script}`)

  expectFailed(result, 'permanent', 1)
  expect(result.report.failures).toMatchObject([
    { address: null, rule: 'test-timeout', reason: `The tests reached ${limit}.` },
  ])
  expect(result.report.notices.map(({ text }) => text)).toEqual([
    expect.stringContaining('1 object in the state of stack/up (TestUp): terraform_data.a.'),
    expect.stringContaining('1 object in the state of stack/slow: terraform_data.slow.'),
  ])
})
