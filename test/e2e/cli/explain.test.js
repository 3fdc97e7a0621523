import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import { DIST, ROOT } from '../../lab/index.js'

const LOG = path.join(ROOT, 'test/fixtures/logs/terraform-1.15-colour.log')

let cwd
beforeEach(() => (cwd = fs.mkdtempSync(path.join(tmpdir(), 'tf-recover-explain-'))))
afterEach(() => fs.rmSync(cwd, { recursive: true }))

function explain(args, input = '', nodeFlags = []) {
  const argv = [...nodeFlags, path.join(DIST, 'cli.js'), 'explain', ...args]
  return spawnSync(process.execPath, argv, { cwd, input, encoding: 'utf8', maxBuffer: 2 ** 28 })
}
const failuresIn = (input, ...args) =>
  JSON.parse(explain(['--json', ...args], input).stdout).failures

test("it gives each failure's class, address, reason and advice, and exits 0", () => {
  const { status, stdout } = explain([LOG])

  expect(status).toBe(0)
  expect(stdout).toMatch(/permanent \(permission-denied\)\n +Address terraform_data\.seed\n/)
  expect(stdout).toMatch(/Reason +The connection .*\n +Advice +If it keeps failing/)
  expect(stdout).toMatch(/2 failures\.\n$/)
})

test('a file, standard input and UTF-16 with CRLF give the same JSON', () => {
  const text = fs.readFileSync(LOG, 'utf8')
  const fromFile = failuresIn('', LOG)

  expect(fromFile.map((failure) => failure.class).sort()).toEqual(['permanent', 'transient'])
  expect(failuresIn(text)).toEqual(fromFile)
  expect(failuresIn(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'), '-')).toEqual(
    fromFile,
  )
})

test('a log with no errors has no failures, and an error may have no address', () => {
  expect(failuresIn('Apply complete!')).toEqual([])
  expect(failuresIn('Error: Saved plan is stale')).toMatchObject([
    { class: 'stale-plan', address: null },
  ])
})

test('a create that conflicts just after its own destroy is a pending deletion', () => {
  const conflict = 'a_b.c: Creating...\n\nError: secrets "tls" already exists\n'

  expect(failuresIn(conflict)).toMatchObject([{ class: 'already-exists', address: 'a_b.c' }])
  expect(failuresIn(`a_b.c: Destruction complete after 1s\n${conflict}`)).toMatchObject([
    { class: 'pending-deletion' },
  ])
})

test("an unknown failure's starter rule, once saved, classifies it", () => {
  const log = 'Error: firing pot-42: the kiln is cold\n'
  const [starter] = /^ +version: 1\n(?: .*\n)+/m.exec(explain([], log).stdout)
  fs.mkdirSync(path.join(cwd, '.github'))
  fs.writeFileSync(path.join(cwd, '.github/tf-recover.yml'), starter)

  expect(failuresIn(log)).toMatchObject([{ class: 'transient', rule: 'my-the-kiln-is-cold' }])
})

test.each([[[]], [['--json']]])('text from the log stays text, with %j', (flags) => {
  const summary = 'boom\n::add-mask::x\r::error::y ##[error]z \x1b]0;title\x07\x9b2J\u202e'
  const diagnostic = { severity: 'error', summary, address: 'a.b["\n::stop-commands::t"]' }

  const { stdout } = explain(flags, JSON.stringify({ type: 'diagnostic', diagnostic }))

  expect(stdout).toContain('add-mask')
  expect(stdout).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n]|\u202e/mu)
})

test.each([
  [['missing.log'], '', 'Cannot read missing.log: there is no such file.'],
  [['.'], '', 'Cannot read .: it is a directory.'],
  [[], gzipSync('Error: boom'), 'Cannot read standard input: it is compressed'],
  [['--rules', 'mine.yml'], '', 'The rules file mine.yml does not exist.'],
])('%j fails with one clear message', (args, input, message) => {
  const { status, stdout, stderr } = explain(args, input)

  expect(status).not.toBe(0)
  expect(stdout).toBe('')
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)])
})

test('failures that together outweigh the heap are all reported', () => {
  const log = `Error: Failed to save state: ${'x'.repeat(3000)}\n\n`.repeat(20_000)

  const { stdout } = explain(['--json'], log, ['--max-old-space-size=48'])

  expect(JSON.parse(stdout).failures).toHaveLength(20_000)
})

test('behind an unknown prefix, a denial is awaited only if the log shows a fresh grant', () => {
  const grant = 'aws_iam_role_policy.ci: Creation complete after 1s [id=ci:write]'
  const denial = ['aws_s3_object.a: Creating...', '', 'Error: uploading: AccessDenied', '']
  const logOf = (lines) => lines.map((line, n) => `<job 7> +${n}s ${line}\n`).join('')

  expect(failuresIn(logOf([grant, ...denial]))).toMatchObject([
    {
      class: 'not-ready',
      address: 'aws_s3_object.a',
      reason: expect.stringContaining('aws_iam_role_policy.ci'),
    },
  ])
  expect(failuresIn(logOf(denial))).toMatchObject([{ class: 'permanent' }])
})
