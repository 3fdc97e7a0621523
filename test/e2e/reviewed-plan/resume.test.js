import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createScriptedStack, tools } from '../../lab/index.js'
import { expectClean, expectFailed, expectRecovered, expectStoppedBy } from '../support/results.js'
import { failureOf } from '../support/results.js'
import { after, expectInOrder, server, serverStack } from '../support/servers.js'

const file = (name = 'tfplan') => ({ 'plan-file': name })
const applying = (stack, name, more) =>
  stack.action({ command: 'apply', 'stale-plan': 'resume', ...file(name), ...more })

const NO_QUOTA = () => new Error('Quota exceeded for servers: limit is 2')
const sized = (name, size, more = '') => server(name, `size = "${size}"\n${more}`)
const doneIn = ({ report }) =>
  Object.fromEntries(report.plan.changes.map(({ address, done }) => [address, done]))

/** A stack that has applied `before`, and has a plan of `main` in its plan file. */
async function reviewed(before, main, { inputs, kind = 'http', ...options } = {}) {
  const stack = await serverStack(kind, before, { ...options, attached: true })
  if (before) await stack.apply()
  stack.write({ 'main.tf': main })
  expectClean(await stack.action({ ...file(), ...inputs }))
  stack.calls.length = 0
  return stack
}

async function expectStopped(stack, result, address, fact) {
  expectFailed(result, 'stale-plan')
  expect(failureOf(result, address).evidence.join('\n')).toContain(fact)
  expect(stack.calls).toEqual([])
}

/** Applies another configuration with plain Terraform, and checks the reviewed one out again. */
async function deployMeanwhile(stack, main, ...args) {
  const own = readFileSync(join(stack.dir, 'main.tf'), 'utf8')
  stack.write({ 'main.tf': main })
  expect((await stack.apply(...args)).code).toBe(0)
  stack.write({ 'main.tf': own })
  stack.calls.length = 0
}

test.each([
  ['kubernetes', tools.terraform],
  ['http', tools.tofu],
  ['http', tools.terraform15],
])('a re-run finishes what is left, and the next changes nothing (%s, %#)', async (kind, tool) => {
  const script = `resource "terraform_data" "script" {
    triggers_replace = timestamp()
    provisioner "local-exec" { command = "echo ran >> ../runs" }
  }\n`
  const before = server('early') + server('late') + sized('grown', 1) + server('doomed')
  const main =
    `variable "size" {}\noutput "size" { value = lab_server.last.size }\n${script}` +
    server('early') +
    server('grown', 'size = var.size') +
    server('broken', after('early', 'grown')) +
    server('late') +
    server('last', `size = var.size\n${after('broken')}`)
  const inputs = { replace: ['lab_server.early'], vars: 'size=2' }
  const stack = await reviewed(before, main, { inputs, kind, tool })
  stack.fail('create broken', NO_QUOTA())
  expect((await applying(stack)).outputs.outcome).toBe('failed')
  stack.calls.length = 0

  const stopped = await stack.action({ command: 'apply', ...file() })
  expectFailed(stopped, 'stale-plan')
  expect(stopped.summary).toMatch(/`stale-plan` to `resume`.*4 of 6 changes done/s)

  const resumed = await applying(stack)
  expectRecovered(resumed, 1)
  expect(resumed.recoveries).toMatchObject([{ class: 'stale-plan', recovery: 'replan' }])
  expect(stack.calls.splice(0)).toEqual(['create broken', 'create last'])

  const again = await applying(stack)
  expectClean(again)
  expect(again.summary).toContain('Already applied')
  expect(JSON.parse(again.outputs.outputs)).toEqual({ size: '2' })
  expect(stack.calls).toEqual([])
  expect(readFileSync(join(stack.workspace, 'runs'), 'utf8')).toBe('ran\n')
  await expectInOrder(stack)
})

test('a data source that is read during the apply is not counted as a change', async () => {
  const read = `data "terraform_remote_state" "other" {
    backend = "local"
    config  = { path = "terraform.other" }
    ${after('first')}
  }\n`
  const stack = await reviewed('', server('first') + read + server('broken', after('first')))
  stack.write({ 'terraform.other': '{"version":4,"serial":1,"lineage":"other"}' })
  stack.fail('create broken', NO_QUOTA())
  expect((await applying(stack)).summary).toContain('1 of 2 changes')

  const { recoveries, report } = await applying(stack)

  expect(recoveries).toMatchObject([{ class: 'stale-plan' }])
  expect(report.failures[0].actions[0].match(/\d+/g).sort()).toEqual(['1', '2'])
})

describe('a replacement', () => {
  const both = server('first') + server('second', after('first'))
  const inputs = { replace: ['lab_server.first', 'lab_server.second'] }

  test('that had not begun is asked for again, and one that was half done is finished', async () => {
    const stack = await reviewed(both + server('third'), both + server('third'), {
      inputs: { replace: [...inputs.replace, 'lab_server.third'] },
    })
    stack.fail('create first', NO_QUOTA())
    stack.fail('delete third', NO_QUOTA())
    await applying(stack)
    stack.calls.length = 0

    expectRecovered(await applying(stack), 1)

    expect(stack.calls.toSorted()).toEqual([
      'create first',
      'create second',
      'create third',
      'delete third',
    ])
  })

  test('is not repeated on an object that looks the same before and after', async () => {
    const files = { 'main.tf': 'resource "lab_thing" "it" { name = "it" }' }
    const stack = await createScriptedStack({ files })
    await stack.apply()
    await stack.action({ ...file(), replace: 'lab_thing.it' })
    await applying(stack)
    await stack.terraform('taint', 'lab_thing.it')
    await stack.terraform('untaint', 'lab_thing.it')

    const result = await applying(stack)

    expectFailed(result, 'stale-plan')
    expect(result.summary).toContain('whether it has already been replaced')
    expect(stack.calls()).toEqual(['create it', 'delete it', 'create it'])
  })
})

describe('an object that is tainted', () => {
  const main = server('half') + server('user', after('half'))

  test('by an earlier try is not destroyed, since it may be older than that try', async () => {
    const stack = await reviewed('', main)
    stack.fail('create half', Object.assign(NO_QUOTA(), { leavesObject: true }))
    await applying(stack)

    expect((await applying(stack)).outputs.outcome).toBe('failed')

    expect(stack.calls).toEqual(['create half'])
  })

  test('after the plan was applied is not destroyed', async () => {
    const stack = await reviewed('', main)
    await applying(stack)
    await stack.terraform('taint', 'lab_server.half')
    stack.calls.length = 0

    await expectStopped(stack, await applying(stack), 'lab_server.half', 'tainted since')
  })
})

test('an update that failed for good is not taken for done because state has its values', async () => {
  const script = {
    update(values, { attempt }) {
      if (attempt === 1) throw Object.assign(NO_QUOTA(), { state: values })
    },
    // It reads nothing back.
    read: (state, { objects }) => objects.set('it', state),
  }
  const thing = (value) => ({
    'main.tf': `resource "lab_thing" "it" {\n name = "it"\n value = "${value}"\n}`,
  })
  const stack = await createScriptedStack({ script, files: thing('old') })
  await stack.apply()
  stack.write(thing('new'))
  await stack.action(file())
  await applying(stack)

  expect((await applying(stack)).code).toBe(0)

  expect(stack.calls()).toEqual(['create it', 'update it', 'update it'])
})

describe('an old plan does not roll back', () => {
  const output = (value) => `output "it" { value = "${value}" }\n`
  const [v1, v2] = [sized('web', 1) + server('old'), sized('web', 2) + server('new') + output(2)]

  test.each([
    ['a newer value', v2.replace('"2"', '"3"'), 'lab_server.web', 'is now "3"'],
    [
      'a value on what it made',
      v2.replace('name = "new"', 'name = "newer"'),
      'lab_server.new',
      'from "newer" to "new"',
    ],
    ['a newer resource', v2 + server('newest'), 'lab_server.newest', 'would delete it'],
    ['a resource that is back', v2 + server('old'), 'lab_server.old', 'no longer the object'],
    ['a newer output', v2.replace(output(2), output(3)), 'output.it', 'would change it'],
  ])('%s', async (_, newer, address, fact) => {
    const stack = await reviewed(v1, v2)
    await applying(stack)
    await deployMeanwhile(stack, newer)

    await expectStopped(stack, await applying(stack), address, fact)
  })

  test('onto a state of another lineage', async () => {
    const stack = await reviewed(v1, v2)
    stack.backend.state = JSON.stringify({ ...JSON.parse(stack.backend.state), lineage: 'another' })

    const result = await applying(stack)

    expectFailed(result, 'stale-plan')
    expectStoppedBy(result, 'cannot-resume', 'lineage')
    expect(stack.calls).toEqual([])
  })
})

describe('a second merge', () => {
  const base = ({ mine = 1, theirs = 1, command = 'true', region = 'north', more = '' } = {}) => `
    variable "theirs" { default = "${theirs}" }
    variable "token" {}
    locals {
      command = "${command}"
      region  = "${region}"
      sizes   = { mine = "${mine}", theirs = var.theirs }
    }
    provider "lab" { region = local.region }
    resource "lab_server" "each" {
      for_each = local.sizes
      name     = each.key
      size     = each.value
    }
    resource "terraform_data" "hook" {
      triggers_replace = ["${mine}", var.token]
      provisioner "local-exec" { command = local.command }
    }
    ${more}`

  /** Another pull request is merged and applied between the review of this one and its apply. */
  async function mergedAfter(other) {
    const stack = await serverStack('http', base(), { attached: true })
    await stack.apply('-var=token=t')
    stack.write({ 'main.tf': base({ mine: 2 }) })
    await stack.action({ ...file(), vars: 'token=t' })
    await deployMeanwhile(stack, base({ more: server('added'), ...other }), '-var=token=t')
    stack.write({ 'main.tf': base({ more: server('added'), ...other, mine: 2 }) })
    return stack
  }

  test('goes through, though the first has added a resource and changed a variable', async () => {
    const stack = await mergedAfter({ theirs: 2 })

    const result = await applying(stack)

    expectRecovered(result, 1)
    expect(stack.calls).toEqual(['update mine'])
    expect(await stack.plan('-var=token=t')).toEqual({})
  })

  test.each([
    ['what its provisioner runs', { command: 'echo other' }, 'local.command differs'],
    ['its provider', { region: 'south' }, 'local.region differs'],
  ])('stops if the first has changed %s', async (_, other, fact) => {
    const stack = await mergedAfter(other)

    const result = await applying(stack)

    await expectStopped(stack, result, null, fact)
    expect(Object.values(doneIn(result))).toEqual([false, false])
  })

  test('applies nothing of a later merge that is not applied yet', async () => {
    const stack = await mergedAfter({})
    stack.write({ 'third.tf': server('unreviewed') })

    await expectStopped(stack, await applying(stack), 'lab_server.unreviewed', 'would create it')
  })
})

describe('two merges that meet in one place', () => {
  /** The second is reviewed first, and applied last. `declare` takes the version of each's part. */
  async function secondMerge(declare) {
    const stack = await reviewed(declare(1, 1), declare(1, 2))
    // So that timestamp() gives the other merge another value.
    await sleep(1000)
    await deployMeanwhile(stack, declare(2, 1))
    stack.write({ 'main.tf': declare(2, 2) })
    return [stack, await applying(stack)]
  }
  const pair = (x, y) => server('x', `zone = "${x}"`) + server('y', `zone = "${y}"`)

  test.each([
    [
      'an argument that refers to both',
      (x, y) => pair(x, y) + server('it', 'size = "${lab_server.x.id},${lab_server.y.id}"'),
    ],
    [
      'a trigger of both',
      (x, y) =>
        pair(x, y) +
        server('it', 'lifecycle { replace_triggered_by = [lab_server.x, lab_server.y] }'),
    ],
    [
      'an edit beside timestamp()',
      (x, y) => sized('x', x) + server('it', `size = "${y}-\${timestamp()}"`),
    ],
  ])("stop at %s, and do not take the first one's change for the second's", async (_, declare) => {
    const [stack, result] = await secondMerge(declare)

    await expectStopped(stack, result, 'lab_server.it', 'since the review')
    expect(doneIn(result)['lab_server.it']).toBe(false)
  })

  test('go through an output that has a part of each', async () => {
    const output = 'output "zones" { value = { x = lab_server.x.zone, y = lab_server.y.zone } }'
    const [, result] = await secondMerge((x, y) => pair(x, y) + output)

    expectRecovered(result, 1)
    expect(JSON.parse(result.outputs.outputs)).toEqual({ zones: { x: '2', y: '2' } })
  })
})

test('a plan that has been reverted is not applied, though it is not stale', async () => {
  const stack = await reviewed(server('db') + server('web'), server('web'))
  stack.write({ 'main.tf': server('db') + server('web') })

  const result = await applying(stack)

  expect(result.outputs['failure-class']).toBe('stale-plan')
  expectStoppedBy(result, 'configuration-reverted', '"db" is new')
  expect(stack.calls).toEqual([])
})

test('a finished plan is green and changes nothing, though another resource has drifted', async () => {
  const stack = await reviewed(sized('other', 1), sized('other', 1) + server('new'))
  await applying(stack)
  for (const one of stack.servers.values()) if (one.name === 'other') one.size = 'drifted'

  const result = await applying(stack)

  expectClean(result)
  expect(result.summary).toMatch(/changed outside Terraform.*lab_server.other/)
  expect(stack.calls).toEqual(['create new'])
})

test('a targeted plan and a destroy are resumed as what they are', async () => {
  const main = server('first') + server('second', after('first')) + server('untargeted')
  const stack = await reviewed('', main, { inputs: { targets: 'lab_server.second' } })
  stack.fail('create second', NO_QUOTA())
  await applying(stack)
  expectRecovered(await applying(stack), 1)
  expect(stack.names()).toEqual(['first', 'second'])

  await stack.action({ ...file(), 'plan-args': '-destroy' })
  stack.fail('delete first', NO_QUOTA())
  await applying(stack)
  const resumed = await applying(stack)

  expectRecovered(resumed, 1)
  expect(resumed.report.plan.changes).toMatchObject([{ done: true }, { earlier: true }])
  expect(stack.names()).toEqual([])
})
