// Today's build opens what earlier releases wrote. See test/fixtures/released/README.md.
import fs from 'node:fs'
import { join } from 'node:path'
import { copyInto, EXPLAIN, fixture, REPLACED, RUNS } from '../fixtures/released/scenario.js'
import { stackWith, STAGED, UNITS, UNSAVED } from '../fixtures/released/scenario.js'
import { createStack } from '../lab/index.js'
import { startHttpBackend } from './support/backend.js'
import { expectClean, expectRecovered, nextStepsOf } from './support/results.js'

const RELEASES = ['66c3bca', 'e7eeae6']

const read = (path) => fs.readFileSync(path, 'utf8')
const released = (name) => JSON.parse(read(fixture(name)))

async function printed(stack, args) {
  const { code, stdout, stderr } = await stack.cli(args)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  return JSON.parse(stdout)
}

const TIMES = ['startedAt', 'at']
const DURATIONS = ['seconds', 'secondsLost']
const WORDING = ['message', 'reason', 'refusal', 'actions', 'diff']

/** A report, of which only what may differ between two runs is loosened, to its type. */
function loosened(value, key) {
  if (value === null) return null
  if (Array.isArray(value)) return value.map((item) => loosened(item, key))
  if (typeof value === 'object') {
    return Object.fromEntries(
      Object.entries(value).map(([name, one]) => [name, loosened(one, name)]),
    )
  }
  if (TIMES.includes(key)) return expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/)
  if (DURATIONS.includes(key)) return expect.any(Number)
  return WORDING.includes(key) ? expect.stringMatching(/\S/) : value
}

/** Flakes that are as frequent as each other are listed by the time that they took. */
function inFixedOrder(report) {
  const flakes = report.history.flakes.toSorted((a, b) =>
    a.fingerprint.localeCompare(b.fingerprint),
  )
  return { ...report, history: { ...report.history, flakes } }
}

describe('the same runs today', () => {
  const reports = {}
  let stack, elapsed

  beforeAll(async () => {
    stack = stackWith()
    const start = Date.now()
    for (const [name, inputs] of Object.entries(RUNS)) {
      reports[name] = (await stack.action(inputs)).report
    }
    elapsed = (Date.now() - start) / 1000
  })

  const cases = RELEASES.flatMap((release) => Object.keys(RUNS).map((name) => [release, name]))

  test.each(cases)('give every field of the report of %s: %s', (release, name) => {
    const before = inFixedOrder(released(`${release}/report-${name}.json`))

    expect(inFixedOrder(reports[name])).toMatchObject(loosened(before))
  })

  test.each(RELEASES)(
    "count time in seconds, and quote Terraform's own text, as %s did",
    (release) => {
      const { seconds, plan, failures } = reports.recovered
      const before = released(`${release}/report-recovered.json`)

      expect(failures[0].seconds).toBeGreaterThan(0)
      expect(failures[0].seconds).toBeLessThan(seconds)
      expect(seconds).toBeLessThan(elapsed)
      expect(failures[0].message).toBe(before.failures[0].message)
      expect(plan.diff).toBe(before.plan.diff)
    },
  )

  test.each(RELEASES)(
    'write a history that merges with that of %s, flake by flake',
    async (release) => {
      const files = [fixture(`${release}/history.jsonl`), join(stack.workspace, 'history.jsonl')]

      const { outcomes, flakes } = await printed(stack, ['history', '--json', ...files])

      const before = released(`${release}/trends.json`).flakes
      expect(outcomes).toEqual({ clean: 2, recovered: 2, failed: 2 })
      expect(flakes).toHaveLength(before.length)
      for (const { fingerprint } of before) {
        expect(flakes).toContainEqual(expect.objectContaining({ fingerprint, runs: 2 }))
      }
    },
  )
})

test.each(RELEASES)(
  'the plan of %s is decrypted and applied, through a failure',
  async (release) => {
    const stack = stackWith(`${release}/plan.encrypted`)

    const { code, outputs, report } = await stack.action(RUNS.recovered)

    expect({ code, outcome: outputs.outcome }).toEqual({ code: 0, outcome: 'recovered' })
    expect(report.plan.file).toBe('plan.encrypted')
    expect(await stack.state()).toEqual(['terraform_data.clay', 'terraform_data.kiln'])
    expect(await stack.plan()).toEqual({})
  },
)

test('the encrypted state of e7eeae6 opens whole, and is restored where its lineage is', async () => {
  const backend = await startHttpBackend()
  const stack = createStack({ provider: null, files: { 'main.tf': backend.block + UNSAVED.main } })
  const env = { TF_RECOVER_STATE_PASSPHRASE: UNSAVED.passphrase }
  const inputs = {
    'restore-state': fixture('e7eeae6/state.encrypted'),
    'state-passphrase': UNSAVED.passphrase,
  }

  const { stdout } = await stack.cli(['decrypt', fixture('e7eeae6/state.encrypted')], { env })
  expect(stdout).toBe(read(fixture('e7eeae6/state-unsaved.json')))

  const refused = await stack.action({ command: 'apply', ...inputs })
  expect([refused.code, backend.state]).toEqual([1, undefined])
  expect(nextStepsOf(refused)).toEqual(['compare-then-push'])
  expect(refused.summary).toContain('state push -')

  backend.state = read(fixture('e7eeae6/state-before.json'))
  const { outputs } = await stack.action({ command: 'apply', ...inputs })
  expect(outputs).toMatchObject({ outcome: 'recovered', changes: 'false' })
  expect(JSON.parse(backend.state).resources).toEqual(
    released('e7eeae6/state-unsaved.json').resources,
  )
})

test.each(RELEASES)('the history of %s is read whole', async (release) => {
  const trends = await printed(stackWith(), [
    'history',
    '--json',
    fixture(`${release}/history.jsonl`),
  ])

  expect(trends).toMatchObject(released(`${release}/trends.json`))
})

test.each(RELEASES)(
  'a run is appended to the history of %s, and counted with its runs',
  async (release) => {
    const stack = stackWith(`${release}/history.jsonl`)

    const { report } = await stack.action(RUNS.plan)

    const before = read(fixture(`${release}/history.jsonl`))
    const after = read(join(stack.workspace, 'history.jsonl'))
    expect(after.slice(0, before.length)).toBe(before)
    expect(JSON.parse(after.slice(before.length))).toMatchObject({ startedAt: report.startedAt })
    expect(report.history.outcomes).toEqual({ clean: 2, recovered: 1, failed: 1 })
  },
)

test.each(RELEASES)('the rules classify as they did in %s', async (release) => {
  const rules = read(fixture('rules.yml')).replace(/\s+/g, ' ')
  // Built-in wording may change; the user's own may not.
  const expected = released(`${release}/explained.json`).failures.map(
    ({ reason, advice, ...rest }) => ({
      ...rest,
      ...(rules.includes(reason) && { reason }),
      ...(rules.includes(advice) && { advice }),
    }),
  )

  expect((await printed(stackWith(), EXPLAIN)).failures).toMatchObject(expected)
})

test('the class that e7eeae6 added to the rules is read', async () => {
  const args = EXPLAIN.with(EXPLAIN.indexOf('--rules') + 1, fixture('rules-e7eeae6.yml'))

  const { failures } = await printed(stackWith(), args)

  expect(failures.at(-1)).toMatchObject({ rule: 'resketch', class: 'needs-replan' })
})

test("a first stage's plan of e7eeae6 is applied, and then its later stage", async () => {
  const stack = copyInto(STAGED.stack(), 'e7eeae6/first-stage.tfplan')

  const result = await stack.action({ ...STAGED.inputs, command: 'apply' })

  expectClean(result)
  expect(result.report.stages).toMatchObject([
    { deferred: [{ address: 'terraform_data.each' }] },
    { deferred: [] },
  ])
  const { id } = (await stack.instance('terraform_data.seed')).attributes
  expect(await stack.state()).toEqual([`terraform_data.each["${id}"]`, 'terraform_data.seed'])
})

test('the plans of units of e7eeae6 are applied', async () => {
  const stack = copyInto(UNITS.stack(), 'e7eeae6/units.zip')
  stack.write({ 'net/unit.tfstate': read(fixture('e7eeae6/units-net.tfstate')) })

  const result = await stack.action({ ...UNITS.inputs, command: 'apply' })

  expectClean(result)
  const { resources } = JSON.parse(read(join(stack.dir, 'app/unit.tfstate')))
  expect(resources).toMatchObject([{ instances: [{ attributes: { input: { value: 'one' } } }] }])
})

describe('a tainted object that `keep` lists, and that the rules of e7eeae6 call ready', () => {
  async function applied(inputs) {
    const stack = copyInto(REPLACED.stack(), 'e7eeae6/replace.tfplan')
    stack.write({ 'terraform.tfstate': read(fixture('e7eeae6/replace.tfstate')) })
    // Today `keep` also needs to be told that a create has nothing left to do.
    const whole = 'types: [{ type: terraform_data, whole: true }]\n'
    fs.appendFileSync(join(stack.workspace, REPLACED.inputs.rules), whole)
    const idOf = async () => (await stack.instance(REPLACED.address)).attributes.id
    const before = await idOf()
    const result = await stack.action({ ...REPLACED.inputs, command: 'apply', ...inputs })
    expect((await stack.instance(REPLACED.address)).status).toBeUndefined()
    return { result, isKept: (await idOf()) === before }
  }

  test('is kept', async () => {
    const { result, isKept } = await applied()

    expectRecovered(result, 1)
    expect(isKept).toBe(true)
  })

  test('is replaced by the plan that e7eeae6 saved with `replace`', async () => {
    const { result, isKept } = await applied({ 'plan-file': 'replace.tfplan' })

    expectClean(result)
    expect(isKept).toBe(false)
  })
})
