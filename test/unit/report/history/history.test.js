import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { history } from '../../../../src/cli/history.js'
import { RULE_SETS } from '../../../../src/diagnose/rules/index.js'
import { advice, wordAdvice } from '../../../../src/messages/advice.js'
import { lineOf } from '../../../../src/report/history/format.js'
import { keepHistory } from '../../../../src/report/history/keep.js'
import { LatestRuns } from '../../../../src/report/history/latest-runs.js'
import { parseHistory, parsePieces } from '../../../../src/report/history/parse.js'
import { renderHistory } from '../../../../src/report/summary/history.js'
import { trendsOf } from '../../../../src/report/history/trends.js'
import { renderSummary } from '../../../../src/report/summary/summary.js'
import { failedRun, record, recovered, refused, times } from '../records.js'

const ENV = { GITHUB_REPOSITORY: 'a/b', GITHUB_SHA: '0123456789abcdef', GITHUB_RUN_ID: '7' }

let root
beforeEach(() => (root = fs.mkdtempSync(join(tmpdir(), 'history-'))))
afterEach(() => fs.rmSync(root, { recursive: true }))

const path = (file = 'h.jsonl') => join(root, file)
const text = () => fs.readFileSync(path(), 'utf8')
const keep = (run, file = 'h.jsonl') => keepHistory(run, { root, file }, ENV)
const day = (n) => new Date(Date.UTC(2026, 0, 1 + n)).toISOString()
const flaky = (more, failure) =>
  record({ outcome: 'recovered', failures: [recovered(failure)], ...more })
const linesOf = (runs) => runs.map((run) => lineOf(run, { commit: null, runUrl: null }))

test('a clean run adds one versioned line, without its outputs', async () => {
  await keep(record({ providers: { 'hashicorp/helm': '3.1.2' }, outputs: { a: 'private' } }))
  expect(JSON.parse(text())).toMatchObject({
    version: 1,
    label: 'stack',
    commit: ENV.GITHUB_SHA,
    runUrl: 'https://github.com/a/b/actions/runs/7',
    engine: { name: 'terraform', version: '1.15.5' },
    providers: { 'hashicorp/helm': '3.1.2' },
    failures: [],
  })
  expect(text()).not.toContain('private')
})

test('concurrent writers and a torn line lose no other line', async () => {
  await keep(record())
  fs.appendFileSync(path(), '{"version":1,"id":"to')
  await Promise.all(times(20, () => keep(flaky())))
  expect(parseHistory(text())).toMatchObject({ runs: times(21, () => ({})), unreadable: 1 })
})

test('a line that directly follows a torn one is read', () => {
  const [line] = linesOf([record()])
  expect(parseHistory(`{"version":1,"id":"to${JSON.stringify(line)}\n`).runs).toEqual([line])
})

test.each(['\r\n', '\r', ''])('lines that are joined by %j are all read', (ending) => {
  const lines = linesOf([record(), flaky()])
  const text = `\uFEFF${lines.map((line) => JSON.stringify(line)).join(ending)}`
  expect(parseHistory(text)).toEqual({ runs: lines, newer: 0, unreadable: 0 })
})

test('a file of a newer version is left intact', async () => {
  fs.writeFileSync(path(), '{"version":2}')
  const { notices, outcome } = await keep(record())
  expect(text()).toBe('{"version":2}')
  expect({ notices, outcome }).toMatchObject({ notices: [{ level: 'warning' }], outcome: 'clean' })
})

test('a history that cannot be written is only a warning', async () => {
  expect(await keep(record(), '.')).toMatchObject({
    outcome: 'clean',
    notices: [{ level: 'warning' }],
  })
})

test("the summary counts its own label's last 30 runs, across random names", async () => {
  const named = (n) => ({ message: `deployments.apps "api-x7k${n}q" already exists` })
  const runs = times(34, (n) => (n % 11 ? record : flaky)({ startedAt: day(n) }, named(n)))
  for (const run of [...runs.slice(0, -1), flaky({ label: 'other' }, named(1))]) await keep(run)

  const summary = renderSummary(await keep(runs.at(-1)))

  expect(summary).toContain('3 of the last 30 runs<br>`▁▁▁▁▁▁▁▄▁▁▁▁▁▁▁▁▁▁▄▁▁▁▁▁▁▁▁▁▁▄`')
  expect(summary).toContain('[2026-01-01](https://github.com/a/b/actions/runs/7)<br>`0123456`')
  expect(summary).toContain('| 36s | Upgrade the provider. |')
})

test('a failed run is lost whole, to the failures that remained', () => {
  const run = failedRun([refused('a.a'), refused('a.b'), recovered()], { seconds: 100 })
  const { flakes } = trendsOf(linesOf([run]))
  expect(flakes.map(({ secondsLost }) => secondsLost)).toEqual([50, 50, 12])
})

test('what an interrupt broke is no flake', () => {
  const [line] = linesOf([failedRun([refused(), recovered()], { stop: { kind: 'cancelled' } })])
  expect(line.failures).toMatchObject([{ class: 'pending-deletion' }])
})

test('text in a history stays text', () => {
  const evil = '<img src=x> @team | [a](b)'
  const failure = { address: evil, class: evil, message: evil, lastingFix: { text: evil } }
  const lines = times(2, () => lineOf(flaky({}, failure), { commit: evil, runUrl: 'javascript:a' }))
  expect(renderHistory(trendsOf(lines), 1e6)).not.toMatch(/<img|javascript|[^`]@team/)
})

describe('a long history', () => {
  const json = (runs) => linesOf(runs).map((line) => JSON.stringify(line))

  async function inPieces(whole) {
    const found = { ids: [], newer: 0, unreadable: 0 }
    const chunks = times(Math.ceil(whole.length / 65_536), (n) => whole.substr(n * 65_536, 65_536))
    for await (const { runs, newer, unreadable } of parsePieces(chunks)) {
      found.ids.push(...runs.map(({ id }) => id))
      found.newer += newer
      found.unreadable += unreadable
    }
    return found
  }

  test.each(['\n', ''])('has all its runs read when they are joined by %j', async (ending) => {
    const lines = json(times(9000, () => flaky()))
    const ids = lines.map((line) => JSON.parse(line).id)
    expect(await inPieces(lines.join(ending))).toEqual({ ids, newer: 0, unreadable: 0 })
  })

  test.each([
    ['{"version":1,"id":"', '\n', { newer: 0, unreadable: 1 }],
    ['{"version":1,"id":"', '', { newer: 0, unreadable: 1 }],
    ['{"version":2,"id":"', '\n', { newer: 1, unreadable: 0 }],
  ])('loses only a giant line that starts with %s', async (start, ending, skipped) => {
    const [before, after] = json([record(), flaky()])
    const ids = [before, after].map((line) => JSON.parse(line).id)
    const whole = [before, `${start}${'x'.repeat(9e6)}"}`, after].join(ending)
    expect(await inPieces(whole)).toEqual({ ids, ...skipped })
  })

  test('counts the latest runs by their time, and a copy of an old one not at all', async () => {
    const runs = times(40, (n) => flaky({ startedAt: day(n < 20 ? 1 : 0), seconds: n }))
    const lines = linesOf(runs).map((line, n) => ({
      ...line,
      outcome: n < 30 ? 'failed' : 'clean',
    }))
    const all = [...lines, ...lines.slice(20, 30)]
    const latest = new LatestRuns(1)
    for (const line of all) latest.add(line)
    const { outcomes } = await latest.trends(async (visit) => all.forEach(visit))
    expect(outcomes).toEqual({ clean: 10, recovered: 0, failed: 20 })
  })

  test('whose latest runs are too large still gains the run, and keeps its report', async () => {
    const [line] = linesOf([flaky()])
    const failures = [{ ...line.failures[0], message: 'x'.repeat(3e6) }]
    const lines = times(20, (n) => JSON.stringify({ ...line, id: String(n), failures }))
    fs.writeFileSync(path(), lines.join('\n'))

    const { outcome, notices, history: trends } = await keep(record())

    expect({ outcome, trends }).toEqual({ outcome: 'clean', trends: undefined })
    expect(notices).toMatchObject([{ text: expect.stringContaining('more than 50 MB') }])
    expect(text().trim().split('\n')).toHaveLength(21)
  })

  test('that is a pipe is not waited for', async () => {
    execFileSync('mkfifo', [path()])
    const { notices } = await keep(record())
    expect(notices).toMatchObject([{ text: expect.stringContaining('not a regular file') }])
  })
})

describe('tf-recover history', () => {
  async function run(files, json) {
    const printed = { stdout: '', stderr: '' }
    const stream = (name) => ({ write: (chunk) => (printed[name] += chunk) })
    const streams = { stdout: stream('stdout'), stderr: stream('stderr') }
    await history({ files: files.map((file) => path(file)), json }, streams)
    return printed
  }

  test('ranks the flakes of a matrix together, unknown errors included', async () => {
    const unknown = refused('a.moon', { class: 'unknown', rule: 'unknown', message: 'full' })
    for (let n = 0; n < 3; n++) await keep(failedRun([unknown], { label: 'a' }), 'a')
    for (const label of 'aabb') await keep(flaky({ label }), label)
    fs.appendFileSync(path('b'), '{"version":2}\n')

    const { stdout, stderr } = await run(['a', 'b', 'a'])

    expect(stdout).toMatch(
      /deployment\.api.*4 of the last 7 runs.*\n.*a\.moon.*3 of the last 5 runs/,
    )
    expect(stderr).toContain('skipped 1 line of a newer version')
    expect(JSON.parse((await run(['a', 'b'], true)).stdout).labels).toEqual(['a', 'b'])
  })

  test('finds the first observation in a pipe, before the runs that count', async () => {
    execFileSync('mkfifo', [path('pipe')])
    const lines = linesOf(times(40, (n) => flaky({ startedAt: day(n) })))
    const [{ stdout }] = await Promise.all([
      run(['pipe'], true),
      fs.promises.writeFile(path('pipe'), lines.map((line) => JSON.stringify(line)).join('\n')),
    ])
    expect(JSON.parse(stdout).flakes).toMatchObject([{ runs: 30, firstSeen: { at: day(0) } }])
  })

  describe.each([
    ['UTF-16LE', (whole) => Buffer.from(`\uFEFF${whole}`, 'utf16le')],
    ['UTF-16BE', (whole) => Buffer.from(`\uFEFF${whole}`, 'utf16le').swap16()],
  ])('with a file in %s', (_, saved) => {
    const runOn = (n) => flaky({ startedAt: day(n), label: 'café 😀' })

    beforeEach(async () => {
      for (const n of [0, 1]) await keep(runOn(n))
      fs.writeFileSync(path('wide'), saved(text()))
    })

    test('gives the same report', async () => {
      expect(await run(['wide'], true)).toEqual(await run(['h.jsonl'], true))
    })

    test('a run is added in that encoding, and counts the earlier ones', async () => {
      const before = fs.readFileSync(path('wide'))
      const kept = await keep(runOn(2), 'wide')

      expect(kept).toMatchObject({ notices: [], history: { flakes: [{ runs: 3 }] } })
      expect(fs.readFileSync(path('wide')).subarray(0, before.length)).toEqual(before)
      const { stdout, stderr } = await run(['wide'], true)
      expect([JSON.parse(stdout).flakes, stderr]).toMatchObject([[{ runs: 3 }], ''])
    })

    test('a line that is torn inside a character costs no other', async () => {
      fs.appendFileSync(path('wide'), '{')
      await keep(runOn(2), 'wide')
      expect(JSON.parse((await run(['wide'], true)).stdout).flakes).toMatchObject([{ runs: 3 }])
    })
  })

  test('a file in UTF-16 with no mark is refused by name, and left as it is', async () => {
    await keep(record())
    const bytes = Buffer.from(text(), 'utf16le')
    fs.writeFileSync(path(), bytes)

    await expect(run(['h.jsonl'])).rejects.toThrow('no byte order mark')
    const { notices } = await keep(record())
    expect(notices).toMatchObject([{ text: expect.stringContaining('no byte order mark') }])
    expect(fs.readFileSync(path())).toEqual(bytes)
  })

  test('names a file that is missing', async () => {
    await expect(run(['none'])).rejects.toThrow('none: there is no such file')
  })
})

describe('tests that share an address', () => {
  const runsOf = (...runs) =>
    trendsOf(
      linesOf(runs.map((tests) => record({ failures: tests.map((test) => recovered({ test })) }))),
    ).flakes.map(({ test, runs }) => [test, runs])

  test('are flakes of their own', () => {
    expect(runsOf(['TestA1', 'TestA2'], ['TestA2'], [undefined])).toEqual([
      ['TestA2', 2],
      ['TestA1', 1],
      [undefined, 1],
    ])
  })

  test('keep the runs that named no test, if those can only be theirs', () => {
    expect(runsOf([undefined], ['TestA'], [undefined])).toEqual([['TestA', 3]])
    expect(runsOf([undefined, 'TestA'])).toHaveLength(2)
  })

  test("are known again though a subtest's name is random", () => {
    expect(runsOf(['TestA/ns-x7k2q9'], ['TestA/ns-b4m8z1'])).toEqual([['TestA/ns-b4m8z1', 2]])
  })
})

describe("a flake's fix", () => {
  const general = wordAdvice(advice('by-rule', RULE_SETS[0].rules[0].advice)).text
  const fixed = (text) => flaky({}, { lastingFix: { text } })
  const gaveUp = failedRun([
    recovered({ status: 'stopped', lastingFix: null, nextStep: { text: 'Wait longer.' } }),
  ])

  test.each([
    ["outlasts a failed run's next step", [fixed(general), gaveUp], general],
    ["outlasts a rule's general advice", [fixed('Upgrade.'), fixed(general)], 'Upgrade.'],
    ['gives way to a later one as good', [fixed('Upgrade.'), fixed('Pin it.')], 'Pin it.'],
    ['is a next step if nothing better is known', [gaveUp], 'Wait longer.'],
  ])('%s, also in lines of an earlier release', (_, runs, fix) => {
    const lines = linesOf(runs)
    const older = JSON.parse(
      JSON.stringify(lines, (key, value) => (key === 'isLasting' ? undefined : value)),
    )
    for (const history of [lines, older]) expect(trendsOf(history).flakes).toMatchObject([{ fix }])
  })
})
