// Today's build opens what an earlier release wrote. See test/fixtures/released/README.md.
import fs from 'node:fs'
import { join } from 'node:path'
import { EXPLAIN, fixture, RUNS, stackWith, UNSAVED } from '../fixtures/released/scenario.js'
import { createStack } from '../lab/index.js'
import { startHttpBackend } from './support/backend.js'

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

  test.each(Object.keys(RUNS))('give every field of the released report: %s', (name) => {
    const before = inFixedOrder(released(`report-${name}.json`))

    expect(inFixedOrder(reports[name])).toMatchObject(loosened(before))
  })

  test("count time in seconds, and quote Terraform's own text", () => {
    const { seconds, plan, failures } = reports.recovered
    const before = released('report-recovered.json')

    expect(failures[0].seconds).toBeGreaterThan(0)
    expect(failures[0].seconds).toBeLessThan(seconds)
    expect(seconds).toBeLessThan(elapsed)
    expect(failures[0].message).toBe(before.failures[0].message)
    expect(plan.diff).toBe(before.plan.diff)
  })

  test('write a history that merges with the released one, flake by flake', async () => {
    const files = [fixture('history.jsonl'), join(stack.workspace, 'history.jsonl')]

    const { outcomes, flakes } = await printed(stack, ['history', '--json', ...files])

    const before = released('trends.json').flakes
    expect(outcomes).toEqual({ clean: 2, recovered: 2, failed: 2 })
    expect(flakes).toHaveLength(before.length)
    for (const { fingerprint } of before) {
      expect(flakes).toContainEqual(expect.objectContaining({ fingerprint, runs: 2 }))
    }
  })
})

test('the released plan is decrypted and applied, through a failure', async () => {
  const stack = stackWith('plan.encrypted')

  const { code, outputs, report } = await stack.action(RUNS.recovered)

  expect({ code, outcome: outputs.outcome }).toEqual({ code: 0, outcome: 'recovered' })
  expect(report.plan.file).toBe('plan.encrypted')
  expect(await stack.state()).toEqual(['terraform_data.clay', 'terraform_data.kiln'])
  expect(await stack.plan()).toEqual({})
})

test('the released encrypted state opens whole, and is restored where its lineage is', async () => {
  const backend = await startHttpBackend()
  const stack = createStack({ provider: null, files: { 'main.tf': backend.block + UNSAVED.main } })
  const env = { TF_RECOVER_STATE_PASSPHRASE: UNSAVED.passphrase }
  const inputs = {
    'restore-state': fixture('state.encrypted'),
    'state-passphrase': UNSAVED.passphrase,
  }

  const { stdout } = await stack.cli(['decrypt', fixture('state.encrypted')], { env })
  expect(stdout).toBe(read(fixture('state-unsaved.json')))

  const refused = await stack.action({ command: 'apply', ...inputs })
  expect([refused.code, backend.state]).toEqual([1, undefined])
  expect(refused.summary).toContain('state push -')

  backend.state = read(fixture('state-before.json'))
  const { outputs } = await stack.action({ command: 'apply', ...inputs })
  expect(outputs).toMatchObject({ outcome: 'recovered', changes: 'false' })
  expect(JSON.parse(backend.state).resources).toEqual(released('state-unsaved.json').resources)
})

test('the released history is read whole', async () => {
  const trends = await printed(stackWith(), ['history', '--json', fixture('history.jsonl')])

  expect(trends).toMatchObject(released('trends.json'))
})

test('a run is appended to the released history, and counted with its runs', async () => {
  const stack = stackWith('history.jsonl')

  const { report } = await stack.action(RUNS.plan)

  const before = read(fixture('history.jsonl'))
  const after = read(join(stack.workspace, 'history.jsonl'))
  expect(after.slice(0, before.length)).toBe(before)
  expect(JSON.parse(after.slice(before.length))).toMatchObject({ startedAt: report.startedAt })
  expect(report.history.outcomes).toEqual({ clean: 2, recovered: 1, failed: 1 })
})

test('the released rules classify as they did', async () => {
  const rules = read(fixture('rules.yml')).replace(/\s+/g, ' ')
  // Built-in wording may change; the user's own may not.
  const expected = released('explained.json').failures.map(({ reason, advice, ...rest }) => ({
    ...rest,
    ...(rules.includes(reason) && { reason }),
    ...(rules.includes(advice) && { advice }),
  }))

  expect((await printed(stackWith(), EXPLAIN)).failures).toMatchObject(expected)
})
