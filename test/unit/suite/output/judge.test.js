import fs from 'node:fs'
import { createClassifier } from '../../../../src/diagnose/classify.js'
import { judge } from '../../../../src/suite/output/judge.js'
import { SuiteReader } from '../../../../src/suite/output/reader.js'
import { interrupted, isCurable } from '../../../../src/suite/test-failure.js'
import { refused, times } from '../../report/records.js'

const RESET = 'read tcp 10.0.0.1:443: read: connection reset by peer'
const UNSENT = 'creating Thing: dial tcp 10.0.0.1:443: connect: connection refused'
const error = (summary) => ['', `Error: ${summary}`, '', '  with lab_thing.a,', '']
const FLAKE = error(UNSENT)
const UNKNOWN = error('the moon is full')

const logged = (test, lines) =>
  lines.map((line) => `${test} 2026-01-02T03:04:05Z logger.go:66: ${line}`)
const testify = (test, [first, ...rest]) => [
  `=== NAME  ${test}`,
  '    apply.go:15: ',
  '        \tError Trace:\t/src/a_test.go:20',
  `        \tError:      \t${first}`,
  ...rest.map((line) => `        \t            \t${line}`),
  `        \tTest:       \t${test}`,
]
const WRAP_UP = 'FatalError{Underlying: error while running command: exit status 1; '
/** What Terratest prints when an apply fails. */
const terratest = (test, lines) => [
  `=== RUN   ${test}`,
  ...logged(test, [...lines, `Returning due to fatal error: ${WRAP_UP}`]),
  ...lines,
  ...testify(test, ['Received unexpected error:', WRAP_UP, ...lines]),
]
const fail = (test) => `--- FAIL: ${test} (1.00s)`
const FLAKY_TEST = [...terratest('TestA', FLAKE), fail('TestA')]
const END = ['FAIL', 'FAIL\texample.com/test\t1.0s']

function verdictOn(lines, unrecovered = [], exit = 1, captured = []) {
  const reader = new SuiteReader(createClassifier())
  for (const line of lines) reader.push(line)
  const { failures, ...rest } = judge(reader.end(), unrecovered, exit, captured)
  return { rerun: failures.every(isCurable), failures, ...rest, callers: reader.callers }
}

const linesOf = (name) =>
  fs
    .readFileSync(new URL(`../../../fixtures/go-test/${name}.log`, import.meta.url), 'utf8')
    .split('\n')

test.each([
  ["a script's flake", [...FLAKE, 'FAIL: terraform apply'], []],
  [
    "a script's word that Terraform failed",
    [...FLAKE, 'ERROR: terraform apply failed in infra'],
    [],
  ],
  ['a package with no closing word', [...FLAKY_TEST, END[1]], ['TestA']],
  ['the same without -v, as a whole', [...FLAKY_TEST.slice(1), END[1]], []],
  [
    'a note that repeats the error',
    [
      ...logged('TestA', FLAKE),
      ...testify('TestA', ['Received unexpected error:', WRAP_UP + UNSENT]),
      fail('TestA'),
      'FAIL',
    ],
    ['TestA'],
  ],
  [
    "a note that passes on Terraform's error",
    [fail('TestA'), `    a_test.go:9: terraform apply failed: Error: ${RESET}`, 'FAIL'],
    ['TestA'],
  ],
  ['a bare test binary that exits early, as a whole', FLAKY_TEST.slice(1), []],
  ['a flake that ended the test binary', ['=== RUN   TestA', ...FLAKE], []],
  ...['', 'terraform apply failed: '].map((lead) => [
    `a race in a note, after "${lead}"`,
    [
      fail('TestA'),
      `    a_test.go:9: ${lead}Error: object is being deleted: pods "a" already exists`,
      ...END,
    ],
    ['TestA'],
  ]),
  ["Terratest's wrap-up of a flake", [...FLAKY_TEST, ...END], ['TestA']],
  [
    "a flake after Terratest's own retries",
    [
      ...logged('TestA', FLAKE),
      ...testify('TestA', [
        'Received unexpected error:',
        "'terraform [apply -auto-approve]' unsuccessful after 3 retries",
      ]),
      fail('TestA'),
      'FAIL',
    ],
    ['TestA'],
  ],
  [
    'a flake beside a passing test that expected an error',
    ['=== RUN   TestB', ...UNKNOWN, '--- PASS: TestB (1.00s)', ...FLAKY_TEST],
    ['TestA'],
  ],
  ['the same without -v', [...logged('TestB', UNKNOWN), ...FLAKY_TEST], ['TestA']],
  [
    't.Fatal with the error',
    [
      '=== RUN   TestA',
      `    a_test.go:9: could not deploy: ${WRAP_UP}`,
      ...FLAKE.map((line) => `        ${line}`),
      fail('TestA'),
      ...END,
    ],
    ['TestA'],
  ],
  [
    'a flaky subtest',
    [...terratest('TestA/x', FLAKE), fail('TestA'), `    ${fail('TestA/x')}`],
    ['TestA'],
  ],
  [
    'go test -json',
    FLAKY_TEST.map((line) =>
      JSON.stringify({ Action: 'output', Test: 'TestA', Output: `${line}\n` }),
    ),
    ['TestA'],
  ],
  [
    "kitchen's converge",
    [...FLAKE.map((line) => `       ${line}`), '>>>>>>     Converge failed on instance <a-b>.  '],
    ['a-b'],
  ],
  [
    "a cloud's exception",
    error('creating Role:\nThrottlingException: Rate exceeded').flatMap((line) => line.split('\n')),
    [],
  ],
])('reruns %s', (_, lines, failedTests) => {
  expect(verdictOn(lines)).toMatchObject({ rerun: true, failedTests })
})

test.each([
  ['an assertion in another test', [...testify('TestB', ['Not equal:']), fail('TestB')]],
  ['an assertion in the same test', testify('TestA', ['Should be true'])],
  ['an unexpected error of its own', testify('TestA', ['Received unexpected error:', RESET])],
  ['t.Errorf in the same test', ['=== NAME  TestA', '    a_test.go:9: got 2 zones, want 3']],
  [
    't.Errorf that quotes the flake',
    ['=== NAME  TestA', '    a_test.go:9: want 3 zones in:', ...FLAKE.map((l) => `        ${l}`)],
  ],
  ['a test that never gives a result', ['=== RUN   TestB']],
  ['a result after output with no line end', [`10.0.0.1${fail('TestB')}`]],
  ['a test that fails without a word', [fail('TestB')]],
  ['the same, after the flake was quoted', [...FLAKE, fail('TestB')]],
  ['a subtest that fails without a word', [`    ${fail('TestA/x')}`, `    ${fail('TestA/y')}`]],
  ['a package that fails without a test', [...END, 'FAIL\texample.com/other\t1.0s']],
  ['a package that does not build', ['FAIL\texample.com/other [build failed]']],
  ['a panic', ['panic: runtime error: index out of range']],
  ['an unknown error', [...terratest('TestB', UNKNOWN), fail('TestB')]],
  ['an unknown error of no test', UNKNOWN],
  ["Python's assertion", ['AssertionError: 2 != 3']],
  ["InSpec's", ['  ×  port 443 is listening']],
  ["a script's", ['FAIL: the bucket is public']],
  ["a script's that names a plan", ['FAIL: expected an empty plan, got 2 changes']],
  ["a script's that names Terraform", ['FAIL: terraform output replicas is 2']],
  ["a script's that names a destroy", ['FAIL: bucket still exists after destroy']],
  ["TAP's", ['not ok 2 - second plan is empty']],
  ["a script's error", ['ERROR: the database is empty']],
  ["terraform test's", ['╷', '│ Error: Test assertion failed', '│ ', `│ ${RESET}`, '╵']],
  ['more errors than it can keep', times(600, (n) => error(`${RESET} ${n}`)).flat()],
])('does not rerun a flake beside %s', (_, lines) => {
  expect(verdictOn([...FLAKY_TEST, ...lines]).rerun).toBe(false)
})

describe('an error of a call that went around the shim', () => {
  const [CREATE, UPDATE, DELETE] = ['Creating', 'Modifying', 'Destroying'].map((verb) => [
    `lab_thing.a: ${verb}...`,
  ])
  const BUSY = '503 Service Unavailable'

  test.each([
    ['a refused create', CREATE, `creating Thing: ${BUSY}`, true],
    ['a throttled create', CREATE, 'creating Thing: ThrottlingException: Rate exceeded', true],
    [
      'a name that is being deleted',
      CREATE,
      'object is being deleted: pods "a" already exists',
      true,
    ],
    ['a refused delete', DELETE, `deleting Thing: ${BUSY}`, true],
    ['a plan', ['Planning failed. Terraform encountered an error.'], RESET, true],
    ['a create with no answer', CREATE, `creating Thing: ${RESET}`, false],
    ["a create's poll", CREATE, `waiting for Thing create: ${BUSY}`, false],
    ['a refusal that may be of a later call', CREATE, BUSY, false],
    ["an update's poll", UPDATE, `waiting for Thing update: ${BUSY}`, false],
    ['an update, which state may have all the same', UPDATE, `updating Thing: ${BUSY}`, false],
    ['a resource whose operation is not shown', [], RESET, false],
  ])('of %s', (_, progress, summary, rerun) => {
    const { failures, ...verdict } = verdictOn([...progress, ...error(summary)])
    expect(failures.map((one) => one.forbidsRerun)).toEqual([rerun ? undefined : true])
    expect(verdict.rerun).toBe(rerun)
  })

  test.each([
    ['a data source', [...CREATE, '', `Error: ${RESET}`, '', '  with data.lab_thing.b,', ''], true],
    ['init', ['Error: Failed to install provider', '', RESET], true],
    ['a create, with the address cut off', [`Error: creating Thing: ${RESET}`], false],
    ['a prompt', ['  Enter a value: ', 'Error: error asking for approval: EOF'], false],
  ])('of %s', (_, lines, rerun) => {
    expect(verdictOn(lines).rerun).toBe(rerun)
  })

  test('is told from that of a call that passed through, whose trace decides', () => {
    expect(verdictOn(error(RESET), [], 1, [{ address: null, message: RESET }]).rerun).toBe(true)
  })
})

test('a failure with no error in the output is unknown', () => {
  expect(verdictOn(['done']).failures).toMatchObject([
    { class: 'unknown', message: 'The command exited with code 1.' },
  ])
})

test("a call's evidence overrules the text of its error", () => {
  const message = 'configmaps "a" already exists'
  const call = refused('lab_thing.a', { class: 'pending-deletion', message })
  expect(verdictOn(error(message)).rerun).toBe(false)
  expect(verdictOn(error(message), [call])).toMatchObject({ rerun: true, failures: [{}] })
})

test("a call's error counts though the suite did not print it", () => {
  expect(verdictOn(FLAKY_TEST, [refused()]).rerun).toBe(false)
})

describe.each(['plain', 'verbose', 'json'])('output captured from go test, %s', (mode) => {
  const captured = (name, calls) => verdictOn(linesOf(`${name}.${mode}`), calls)

  test('-timeout is blamed, and not the call that it interrupted', () => {
    expect(captured('timeout', [{ ...interrupted(), directory: 'a' }])).toMatchObject({
      isCutShort: true,
      failures: [
        { rule: 'test-timeout', test: 'TestSlow', reason: expect.stringContaining('of 3s') },
      ],
    })
  })

  test.each([
    ['a flake beside a test that got over one', 'flake', 'TestFlake'],
    ['a flaky subtest among harmless notes', 'chatty', 'TestChatty'],
    ["a flake in a test that logs Terraform's output itself", 'own-log', 'TestOwnLog'],
  ])('reruns %s', (_, name, test) => {
    expect(captured(name)).toMatchObject({ rerun: true, failedTests: [test] })
  })

  test.each([
    ['log.Fatal after a flake', 'exit', /gave no result|exited before/],
    ["a failure under a flaky test's name in another package", 'same-name', /is public/],
    ['a parent that fails beside its flaky subtest', 'parent', /^TestParent: bucket is public/],
    ['a subtest that fails in a flaky parent', 'child', /^TestChild\/s: bucket is public/],
    ['a helper that gives up after a retried flake', 'retried', /unsuccessful after 30/],
    ['t.Error after a retried flake', 'retried-free-form', /is public/],
    ['another command that fails before a flake', 'other-command', /other than Terraform/],
    ["a test's own error that reads like a flake", 'own-error', /connection reset/],
  ])('does not rerun %s', (_, name, message) => {
    const blocking = captured(name).failures.filter((finding) => !isCurable(finding))
    expect(blocking).toMatchObject([{ message: expect.stringMatching(message) }])
  })
})

test.each([
  ['Creating the missing namespace', true],
  ['Waiting for the expected replicas', true],
  ['attempt 1 failed, retrying', true],
  ['the namespace is missing', false],
  ['Checking zones: got 2, want 3', false],
  ['Running pods do not match the expected count', false],
  ['Creating the namespace failed', false],
])('a flaky test that also says %j: rerun is %s', (note, rerun) => {
  const lines = [...terratest('TestA', FLAKE), `    a_test.go:9: ${note}`, fail('TestA'), ...END]
  expect(verdictOn(lines).rerun).toBe(rerun)
})

test("a note is the announced test's, though another has logged since", () => {
  const lines = ['=== RUN   TestA', ...terratest('TestA/x', FLAKE), '=== NAME  TestA']
  lines.push(...logged('TestA/x', ['done']), '    a_test.go:9: bucket is public')
  expect(verdictOn([...lines, fail('TestA'), `    ${fail('TestA/x')}`, ...END]).rerun).toBe(false)
})

test.each([
  ['Destroy complete! Resources: 1 destroyed.', true],
  ['Apply complete! Resources: 1 added, 0 changed, 0 destroyed.', false],
])('a test that fails without a word after a flake and %j: rerun is %s', (line, rerun) => {
  expect(verdictOn([...logged('TestA', [...FLAKE, line]), fail('TestA'), ...END]).rerun).toBe(rerun)
})

test("a flake in TestMain's cleanup reruns the whole suite", () => {
  expect(verdictOn(['PASS', ...FLAKE, END[1]])).toMatchObject({ rerun: true, failedTests: [] })
})

describe('output captured from gotestsum', () => {
  const captured = (name) => verdictOn(linesOf(`gotestsum/${name}`))
  const FORMATS = ['pkgname', 'testname', 'standard-quiet', 'standard-verbose']

  test.each(FORMATS)("%s: reruns a flake that has a passing test's lines under it", (format) => {
    const { failures, ...verdict } = captured(`mixed.${format}`)
    expect(verdict).toMatchObject({ rerun: true, failedTests: ['TestMixed'] })
    expect([...new Set(failures.map(({ test }) => test))]).toEqual(['TestMixed/flakes'])
  })

  test.each([
    ...FORMATS.map((format) => [`same-name.${format}`, /is public/]),
    ['exit.pkgname', /TestExitB started, but gave no result/],
    ['timeout.pkgname', /TestSlow was still running/],
  ])('does not rerun %s', (name, message) => {
    const blocking = captured(name).failures.filter((failure) => !isCurable(failure))
    expect([...new Set(blocking.map((one) => one.message))]).toEqual([
      expect.stringMatching(message),
    ])
  })
})

describe("gotestsum's other lines", () => {
  const REPORT = testify('TestA', ['Received unexpected error:', WRAP_UP, ...FLAKE]).slice(1)
  const SUMMARY = ['=== Failed', '=== \x1b[31mFAIL\x1b[0m: a/b TestA (re-run 1) (1.00s)', ...REPORT]
  const DONE = 'DONE 2 tests, 1 failure in 1.000s'
  const group = (title, lines) => [`::group::${title} (1.00s)`, ...lines, '', '::endgroup::']
  const GROUPS = [...group('PASS a/b.TestB', UNKNOWN), ...group('FAIL a/b.TestA', REPORT)]

  test("github-actions: a passing test's error does not count", () => {
    expect(verdictOn([...GROUPS, ...SUMMARY, DONE])).toMatchObject({
      rerun: true,
      failedTests: ['TestA'],
    })
  })

  test.each([
    ['groups with no summary', [...GROUPS, DONE, ...FLAKE]],
    ['a package that fails as a whole', [...SUMMARY, '=== FAIL: c  (0.00s)', DONE]],
    ['a package that does not build', [...SUMMARY, '=== Errors', 'c.go:1:1: undefined: x', DONE]],
    ["a script's failure before it", ['FAIL: the bucket is public', ...SUMMARY, DONE]],
    ["a script's failure after it", [...SUMMARY, DONE, 'FAIL: the bucket is public']],
    [
      'a package that an earlier go test failed',
      ['FAIL', 'FAIL\texample.com/c\t1s', ...SUMMARY, DONE],
    ],
  ])('does not rerun %s', (_, lines) => {
    expect(verdictOn(lines).rerun).toBe(false)
  })
})

describe("a Go test's call whose error is not printed", () => {
  const OTHER_PASSED = 'ok  \texample.com/other\t1.0s'
  const call = (more) => ({ ...refused(), directory: 'a', goPackage: 'test', ...more })

  test.each([
    ['of a package that passed', { goPackage: 'other' }, true],
    ['of a test that passed', { test: 'TestB' }, true],
    ['of no known test, when each failed test has its cause', {}, true],
    ['of the failed test', { test: 'TestA' }, false],
    ['of a package that the output does not mention', { goPackage: 'hidden' }, false],
    ['with unsaved state', { goPackage: 'other', class: 'state-unsaved' }, false],
  ])('%s (%j): rerun is %s', (_, more, rerun) => {
    expect(verdictOn([...FLAKY_TEST, ...END, OTHER_PASSED], [call(more)]).rerun).toBe(rerun)
  })

  test.each([
    [{ test: 'TestA' }, true],
    [{}, true],
    [{ test: 'TestB' }, false],
    [{ goPackage: 'other' }, false],
  ])('a flake of %j explains a silent TestA: %s', (more, rerun) => {
    const flake = call({ class: 'transient', ...more })
    expect(verdictOn([fail('TestA'), ...END, OTHER_PASSED], [flake]).rerun).toBe(rerun)
  })
})

describe('two tests that fail with one error', () => {
  const lines = [...FLAKY_TEST, ...terratest('TestB', FLAKE), fail('TestB'), ...END]
  const call = (directory, test) => ({
    ...refused('lab_thing.a', { message: UNSENT, evidence: [directory] }),
    ...{ directory, test },
  })
  const placesOf = (calls) =>
    Object.fromEntries(verdictOn(lines, calls).failures.map((one) => [one.test, one.evidence[0]]))

  test('each get their own directory', () => {
    expect(placesOf([call('b', 'TestB'), call('a')])).toEqual({ TestA: 'a', TestB: 'b' })
  })

  test('get both if the calls cannot be told apart', () => {
    expect(placesOf([call('b'), call('a')]).TestA).toMatch(/several directories: b, a/)
  })
})

test("a call's label names its test, unless it is bare and several tests are running", () => {
  const label = (n) => `tf-recover: Reported as call 0000000${n}.`
  const lines = [
    '=== RUN   TestA',
    label(1),
    '=== RUN   TestB',
    label(2),
    ...logged('TestA', [label(3)]),
  ]
  expect(Object.fromEntries(verdictOn(lines).callers)).toEqual({
    '00000001': 'TestA',
    '00000003': 'TestA',
  })
})
