import fs from 'node:fs'
import { join } from 'node:path'
import { DIST, launch, tools, until } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { expectClean, expectGreen } from '../support/results.js'
import { createSuite, refusedOnce, thing } from '../support/suites.js'

const CLEANUP = { cleanup: true, 'max-attempts': 1 }
const PASSPHRASE = 'correct horse battery staple'
const APPLY = 'apply -auto-approve'
const NAMED = 'variable "name" {}\nresource "lab_thing" "it" { name = var.name }\n'

const script = (name, command, more = '') =>
  `resource "terraform_data" "${name}" {\n${more}\nprovisioner "local-exec" { command = "${command}" }\n}\n`

const deletes = (stack) => stack.calls().flatMap((call) => /^delete (.*)/.exec(call)?.[1] ?? [])
const statuses = ({ report }) => report.cleanup?.map((one) => [one.status, one.refusalCode])
const strays = (stack) => fs.readdirSync(stack.tmp).filter((name) => name.includes('scratch'))

/** A suite with the provider's files in each of `folders` too. */
async function suiteOf(folders, options = {}) {
  const stack = await createSuite(options)
  const shared = fs.readdirSync(stack.dir).filter((name) => name.endsWith('.tf'))
  for (const [folder, main] of Object.entries(folders)) {
    for (const name of shared) stack.write({ [`${folder}/${name}`]: stack.read(name) })
    stack.write({ [`${folder}/main.tf`]: main })
  }
  return stack
}

function failing(message = 'AccessDenied: not authorized') {
  throw new Error(message)
}

test('destroys removed copies in reverse order, as each was applied, and stays red', async () => {
  const root = `variable "name" {}
    variable "token" { sensitive = true }
    provider "lab" { token = "\${var.token}\${file(var.key)}\${file("../shared.txt")}" }
    variable "key" {}
    module "m" {
      source = "../module"
      name   = "\${var.name}-\${terraform.workspace}"
    }`
  const tokens = []
  const stack = await suiteOf(
    { 'src/root': root, 'src/module': NAMED },
    {
      script: {
        delete(values, session) {
          tokens.push(session.config.token)
          refusedOnce('one-default')(values, session)
        },
      },
    },
  )
  stack.write({ 'src/shared.txt': '-s' })

  const result = await stack.suite(
    `a=$(mktemp -d); b=$(mktemp -d); files=$(mktemp -d)
    cp -r src/* $a; cp -r src/* $b
    printf -- -k > $files/key; echo 'name = "one"' > $files/vars.tfvars
    export TF_VAR_token=only-the-test-has-it TF_VAR_key=$files/key
    (cd $a/root; terraform init; terraform ${APPLY} -var-file=$files/vars.tfvars -lock=false)
    export TF_DATA_DIR=$files/data
    terraform -chdir=$b/root init; terraform -chdir=$b/root workspace new blue
    terraform -chdir=$b/root plan -var name=two -out=plan; terraform -chdir=$b/root apply plan
    rm -rf $a $b $files; exit 2`,
    CLEANUP,
  )

  expect(result.code).toBe(1)
  expect(result.report.cleanup).toMatchObject([
    { status: 'destroyed', workspace: 'blue', destroyed: ['module.m.lab_thing.it'], left: [] },
    { status: 'destroyed', workspace: 'default' },
  ])
  expect(deletes(stack)).toEqual(['two-blue', 'one-default', 'one-default'])
  expect(new Set(tokens)).toEqual(new Set(['only-the-test-has-it-k-s']))
  expect(result.recoveries).toMatchObject([{ address: 'module.m.lab_thing.it' }])
  expect(result.log + result.summary + JSON.stringify(result.report)).not.toContain('only-the-test')
  expect(strays(stack)).toEqual([])
})

test('spares what was there before, imported or adopted, and leaves a green suite green', async () => {
  const imports = 'import {\n to = lab_thing.imported\n id = "imported"\n}\n'
  const mixed = thing('imported') + thing('adopted') + thing('ours') + imports
  const create = ({ name }, { objects }) => objects.has(name) && failing('409: it already exists')
  const stack = await suiteOf(
    { old: thing('old'), mixed, tidy: thing('tidy') },
    { script: { create } },
  )
  for (const name of ['imported', 'adopted']) stack.objects.set(name, { name })
  await stack.terraform('-chdir=old', 'apply', '-auto-approve')
  stack.write({ 'old/more.tf': thing('more') })

  const result = await stack.suite(
    `for one in old mixed tidy; do terraform -chdir=$one ${APPLY}; done
    terraform -chdir=tidy destroy -auto-approve`,
    { ...CLEANUP, adopt: 'mixed:lab_thing.adopted => adopted' },
  )

  expectGreen(result)
  expect(result.report.cleanup).toMatchObject([
    { status: 'destroyed', left: ['lab_thing.adopted', 'lab_thing.imported'] },
    { status: 'untouched', refusalCode: 'cleanup-had-objects', stateFile: null },
  ])
  expect(deletes(stack)).toEqual(['tidy', 'ours'])
})

test('touches no remote state that another has written, or that was not read first', async () => {
  const [shared, unread, raced] = await Promise.all([1, 2, 3].map(() => startHttpBackend()))
  // Only the cleanup's plan reads this object, so the write comes after its first look at state.
  const read = ({ name }) => {
    if (name === 'c') raced.state = raced.state.replace(/"serial": \d+/, '"serial": 99')
  }
  const stack = await suiteOf(
    { a: shared.block + thing('a'), b: unread.block + thing('b'), c: raced.block + thing('c') },
    { script: { read } },
  )
  for (const one of 'abc') await stack.terraform(`-chdir=${one}`, 'init')
  let reads = 0
  unread.refuses = (method) => method === 'GET' && ++reads === 1

  const result = await stack.suite(
    `for one in a b c; do terraform -chdir=$one ${APPLY}; done
    echo '${thing('theirs')}' > a/theirs.tf; ${tools.terraform} -chdir=a ${APPLY}`,
    CLEANUP,
  )

  expect(result).toMatchObject({ code: 1, report: { stop: { code: 'cleanup-incomplete' } } })
  expect(statuses(result)).toEqual([
    ['left', 'cleanup-written-by-another'],
    ['left', 'cleanup-start-unknown'],
    ['left', 'cleanup-written-by-another'],
  ])
  expect(deletes(stack)).toEqual([])
})

test('the CLI offers what it cannot destroy as encrypted state, with commands that work', async () => {
  let isDenied = true
  const stack = await suiteOf(
    { src: thing('free') + thing('stuck', 'secret = "hunter2-hunter2"') },
    {
      tool: tools.tofu,
      script: { delete: ({ name }) => name === 'stuck' && isDenied && failing() },
    },
  )
  const env = { TF_RECOVER_STATE_PASSPHRASE: PASSPHRASE }
  const run = `cd src; TF_RECOVER_SHIM=off tofu ${APPLY} -state=own.tfstate; rm own.tfstate`

  const args = ['run', '--cleanup', '--report-file=report.json', '--run', run]
  const result = await stack.cli(args, { env })

  expect(result.code).toBe(1)
  const report = JSON.parse(stack.read('report.json'))
  const [{ stateFile, nextStep, ...entry }] = report.cleanup
  expect(entry).toMatchObject({ destroyed: ['lab_thing.free'], left: ['lab_thing.stuck'] })
  expect(report.unsavedState).toBe(stateFile)
  expect(fs.readFileSync(stateFile, 'latin1') + result.log).not.toContain('hunter2')
  isDenied = false
  const pasted = `tf-recover() { ${process.execPath} ${join(DIST, 'cli.js')} "$@"; }\n${nextStep.snippet.code} -auto-approve`
  await launch('bash', ['-ec', pasted], { cwd: stack.dir, env: { ...stack.env, ...env } })
  expect([...stack.objects.keys()]).toEqual([])
})

test('frees the lock of an apply that was killed, and names the create that no state has', async () => {
  const backend = await startHttpBackend({ locks: true })
  const stack = await suiteOf({ a: backend.block + thing('saved') })
  stack.write({ killer: script('killed', 'sleep 0.3; kill -KILL $PPID') })

  const result = await stack.suite(
    `cd a; terraform init; terraform ${APPLY}
    cp ../killer more.tf; terraform ${APPLY} -backup=-`,
    CLEANUP,
  )

  expect(result.report.cleanup).toMatchObject([
    { refusalCode: 'cleanup-not-in-state', left: ['terraform_data.killed'] },
  ])
  expect(deletes(stack)).toEqual(['saved'])
  expect(backend.lock).toBeUndefined()
})

test('has the state of an apply whose directory was removed while it ran', async () => {
  const slow = script('slow', 'touch ../started; exec sleep 600', 'depends_on = [lab_thing.first]')
  const stack = await suiteOf({ a: thing('first') + slow })

  const result = await stack.suite(
    `terraform -chdir=a ${APPLY} &
    until [ -e started ]; do sleep 0.05; done; sleep 0.2; rm -r a; exit 2`,
    CLEANUP,
  )

  expect(statuses(result)).toEqual([['destroyed', null]])
  expect(deletes(stack)).toEqual(['first'])
})

describe('a step that is stopped', () => {
  const TWO = { a: thing('a'), b: thing('b') }
  const SCRIPT = `for one in a b; do terraform -chdir=$one ${APPLY}; done; rm -r $PWD; echo up; sleep 600`

  test('is cleaned up by its post step after SIGKILL', async () => {
    const stack = await suiteOf(TWO)
    const running = stack.suite(SCRIPT, CLEANUP)
    await running.waitFor(/^up$/m)
    running.child.kill('SIGKILL')

    const post = await (await running).post()

    expect(post.code).toBe(0)
    expect(deletes(stack)).toEqual(['b', 'a'])
    expect(post.summary).toContain('lab_thing.b')
    expect(post.orphans).toEqual([])
    expect(strays(stack)).toEqual([])
  })

  test('hands a destroy that is under way to its post step, which does the rest', async () => {
    let release
    const released = new Promise((resolve) => (release = resolve))
    const stack = await suiteOf(TWO, { script: { delete: () => released } })
    const running = stack.suite(SCRIPT, CLEANUP)
    await running.waitFor(/^up$/m)
    running.child.kill('SIGINT')
    await until(() => deletes(stack).length > 0)
    running.child.kill('SIGTERM')
    const result = await running
    expect(result.report.cleanup.map(({ status }) => status)).toEqual(['unfinished', 'unfinished'])

    const posting = result.post()
    await posting.waitFor(/Cleanup of/)
    release()
    const post = await posting

    expect(post.code).toBe(0)
    expect(deletes(stack)).toEqual(['b', 'a'])
    expect(post.report).toMatchObject({ stop: { kind: 'cancelled' } })
    expect(statuses(post)).toEqual(Array(2).fill(['destroyed', null]))
  })
})

describe.each(['terraform', 'tofu'])('%s test', (engine) => {
  test("destroys the state that a file has left, with its run's variables and providers", async () => {
    const tokens = []
    const file = (name) => `provider "lab" { token = "for-${name}" }
      run "it" {
        variables { name = upper("${name}") }
      }`
    const stack = await createSuite({
      tool: tools[engine],
      files: {
        'main.tf': NAMED,
        'tests/a.tftest.hcl': file('a'),
        'tests/b.tftest.hcl': file('b'),
      },
      script: {
        delete(values, session) {
          tokens.push(session.config.token)
          refusedOnce('A', 'B')(values, session)
        },
      },
    })

    const result = await stack.action({ command: 'test', ...CLEANUP })

    expect(statuses(result)).toEqual(Array(2).fill(['destroyed', null]))
    expect(result.code).toBe(engine === 'tofu' ? 0 : 1)
    expect(deletes(stack)).toEqual(['A', 'B', 'A', 'B'])
    expect(tokens).toEqual(['for-a', 'for-b', 'for-a', 'for-b'])
  })
})

test("a test file's mocked objects never reach the real provider", async () => {
  const kept = thing('real', 'lifecycle { prevent_destroy = true }')
  const files = { 'main.tf': kept, 'a.tftest.hcl': 'mock_provider "lab" {}\nrun "it" {}\n' }
  const stack = await createSuite({ tool: tools.tofu, files })
  stack.objects.set('real', { name: 'real' })

  const result = await stack.action({ command: 'test', ...CLEANUP })

  expectClean(result)
  expect(stack.read('errored_test.tfstate')).toContain('lab_thing')
  expect(result.report.cleanup).toBeUndefined()
  expect(stack.calls()).toEqual([])
})

test("cleanup's own process names flags, if the CLI has started it", async () => {
  const script = { delete: () => failing('429 Too Many Requests') }
  const stack = await suiteOf({ src: thing('stuck') }, { script })

  const run = `cd src; TF_RECOVER_SHIM=off terraform ${APPLY}`
  await stack.cli(['run', '--cleanup', '--recover=none', '--report-file=report.json', '--run', run])

  const { failures } = JSON.parse(stack.read('report.json'))
  expect(failures).toMatchObject([
    { nextStep: { code: 'allow-recovery', text: expect.stringContaining(' --recover') } },
  ])
})
