// A rerun is a fresh apply, so it needs proof that this can do no harm and hide nothing.
import { tools } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { expectFailed, expectRecovered, expectStoppedBy } from '../support/results.js'
import { createSuite, plainSuite, thing } from '../support/suites.js'
import { resource, running } from '../support/terraform-data.js'
import { withUnits } from '../support/terragrunt.js'

const QUICK = { 'recovery-timeout': '1s' }
const BUSY = '503 Service Unavailable'
const RECOVERED = 'terraform apply -auto-approve'
const PASSED_THROUGH = 'echo yes | terraform apply'
const AROUND = `${tools.terraform} apply -auto-approve`

/** Fails the first time. With `isSaved`, state has the values all the same. */
const once =
  (message, isSaved) =>
  (values, { attempt, objects }) => {
    if (attempt > 1) return
    const state = isSaved ? { ...values, id: values.name } : undefined
    if (state) objects.set(values.name, state)
    throw Object.assign(new Error(message), { state })
  }

const stackWith = (script) => createSuite({ script, files: { 'main.tf': thing('a') } })

test.each([
  ["an update's poll", RECOVERED, `waiting for Thing update: ${BUSY}`],
  ['an update that state has, though it was refused', PASSED_THROUGH, `updating Thing: ${BUSY}`],
])('%s is not hidden by an empty plan: %s', async (_, apply, message) => {
  const stack = await stackWith({ update: once(message, true) })
  await stack.apply()
  stack.write({ 'main.tf': thing('a', 'value = "new"') })

  const { code, report } = await stack.suite(apply, QUICK)

  expect([code, report.attempts]).toEqual([1, 1])
  expect(report.failures).toMatchObject([{ address: 'lab_thing.a', forbidsRerun: true }])
})

test.each([RECOVERED, PASSED_THROUGH, AROUND])(
  'a slow create is not destroyed: %s',
  async (apply) => {
    const stack = await stackWith({ create: once(BUSY, true) })

    const { code, report } = await stack.suite(`terraform init; ${apply}`, QUICK)

    expect([code, report.attempts, stack.calls()]).toEqual([1, 1, ['create a']])
  },
)

test.each([PASSED_THROUGH, AROUND])('a refused create is rerun: %s', async (apply) => {
  const stack = await stackWith({ create: once(`creating Thing: ${BUSY}`) })
  expectRecovered(await stack.suite(`terraform init; ${apply}`, QUICK), 2)
  expect(stack.calls()).toEqual(['create a', 'create a'])
})

describe.each([RECOVERED, PASSED_THROUGH])('a test that ends with a destroy: %s', (apply) => {
  const script = `terraform init; trap 'terraform destroy -auto-approve' EXIT; ${apply}`
  const POLL = `waiting for Thing create: ${BUSY}`

  test('is rerun after an accepted create that was in state', async () => {
    const stack = await stackWith({ create: once(POLL, true) })
    expectRecovered(await stack.suite(script, QUICK), 2)
    expect(stack.calls()).toEqual(['create a', 'delete a', 'create a', 'delete a'])
  })

  test('is not if the object is in no state', async () => {
    const stack = await stackWith({ create: once(POLL) })
    const { code } = await stack.suite(script, QUICK)
    expect([code, stack.calls()]).toEqual([1, ['create a']])
  })
})

test("a call whose error is thrown away still forbids another's rerun", async () => {
  const stack = await stackWith({ create: once(BUSY, true) })
  const flake = `printf '\\nError: Failed to install provider\\n\\n${BUSY}\\n'; exit 1`

  const result = await stack.suite(
    `terraform init; ! ${PASSED_THROUGH} &> /dev/null; ${flake}`,
    QUICK,
  )

  expectFailed(result, 'transient', 1)
  expectStoppedBy(result, 'rerun-hazard', 'lab_thing.a is tainted')
})

test("Terragrunt's own retry under a script destroys nothing", async () => {
  const retry = 'retryable_errors = [".*"]\nmax_attempts = 2\nsleep_interval_sec = 0'
  const stack = await createSuite({ script: { create: once(BUSY, true) } })
  withUnits(stack, { app: [thing('a'), `errors {\nretry "all" {\n${retry}\n}\n}`] })

  const { code, log } = await stack.suite('terragrunt run --all --non-interactive -- apply', QUICK)

  expect([code, stack.calls()]).toEqual([1, ['create a']])
  expect(log).toContain('The unit app was not applied again.')
})

test("Terragrunt's own retry of a unit destroys nothing", async () => {
  const retry = 'retryable_errors = [".*"]\nmax_attempts = 2\nsleep_interval_sec = 0'
  const stack = await createSuite({ script: { create: once(BUSY, true) } })
  withUnits(stack, { app: [thing('a'), `errors {\nretry "all" {\n${retry}\n}\n}`] })

  const { code, summary } = await stack.units('apply', { ...QUICK, recover: 'none' })

  expect([code, stack.calls()]).toEqual([1, ['create a']])
  expect(summary).toContain('retry was refused')
})

test('a provisioner that stands for no object is run once more, and no more', async () => {
  const script = running(`echo ran >> runs; echo '${BUSY}'; exit 1`)
  const stack = plainSuite({ files: { 'main.tf': resource('a', script) } })
  expectFailed(await stack.suite(PASSED_THROUGH, { ...QUICK, 'max-attempts': 4 }), 'transient', 2)
  expect(stack.read('runs')).toBe('ran\nran\n')
})

test('a script that ignores unsaved state is red', async () => {
  const backend = await startHttpBackend()
  backend.refuses = (method) => method === 'POST'
  const stack = plainSuite({ files: { 'main.tf': backend.block + resource('a') } })
  expectFailed(await stack.suite(`terraform init; ${RECOVERED} || true`, QUICK), 'state-unsaved', 1)
})

test('an apply that nobody approves is not rerun', async () => {
  const stack = plainSuite({ files: { 'main.tf': resource('a') } })
  const result = await stack.suite('terraform apply', QUICK)
  expectFailed(result, 'permanent', 1)
  expect(result.report.failures).toMatchObject([{ rule: 'terraform-unanswered-prompt' }])
})

const FLAKE = `test -f $once || { touch $once; printf '\\nError: Failed to install provider\\n\\n${BUSY}\\n'; exit 1; }`
const IN_COPY =
  'once=$PWD/once; d=$(mktemp -d); trap "rm -r $d" EXIT; cp *.tf $d; cd $d; terraform init'

test.each([
  [`${IN_COPY}; ${PASSED_THROUGH}`, 1],
  [`${IN_COPY.replace('-d', '-d -p $PWD')}; ${RECOVERED}`, 1],
  [`once=$PWD/once; terraform init; terraform workspace new w$$; ${RECOVERED}`, 1],
  [
    `once=$PWD/once; echo 'terraform {\n backend "local" {}\n}' > b.tf; terraform init -backend-config=path=$$.tfstate; ${RECOVERED}`,
    1,
  ],
  [`${IN_COPY}; ${RECOVERED}; terraform destroy -auto-approve`, 2],
])('a copy of a stack allows a rerun only once it is empty: %s', async (script, attempts) => {
  const stack = await stackWith({})

  const result = await stack.suite(`${script}; ${FLAKE}`, QUICK)

  expect(result.report.attempts).toBe(attempts)
  expect(result.code).toBe(attempts === 1 ? 1 : 0)
})

test.each([RECOVERED, PASSED_THROUGH])('a replacement is not made twice: %s', async (apply) => {
  const main =
    resource('clock', 'triggers_replace = timestamp()') +
    thing('a', 'lifecycle { replace_triggered_by = [terraform_data.clock] }')
  const stack = await createSuite({ script: {}, files: { 'main.tf': main } })
  await stack.apply()

  const result = await stack.suite(`once=once; ${apply}; ${FLAKE}`, QUICK)

  expect(result.report.attempts).toBe(1)
  expectStoppedBy(result, 'rerun-hazard', 'lab_thing.a was replaced')
})
