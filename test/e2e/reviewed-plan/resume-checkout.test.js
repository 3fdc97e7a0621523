// What a plan file does not hold, and a later checkout may have changed.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createScriptedStack, createStack } from '../../lab/index.js'
import { createServerStack } from '../../lab/plugin/child.js'
import { expectClean, expectFailed, expectRecovered, failureOf } from '../support/results.js'
import { server } from '../support/servers.js'
import { resource } from '../support/terraform-data.js'

const FILE = { 'plan-file': 'tfplan', init: false }
const RESUME = { ...FILE, command: 'apply', 'stale-plan': 'resume' }
const NO_QUOTA = () => new Error('Quota exceeded for servers: limit is 2')

async function appliedStack(files) {
  const stack = await createServerStack({ files, attached: true })
  await stack.apply()
  return stack
}

test('a revert of a variable stops the plan, stale or not, and to give none does not', async () => {
  const main =
    'variable "size" {}\nvariable "zone" { default = "a" }\nvariable "tags" {}\n' +
    server('web', 'size = "${var.size}-${var.zone}-${var.tags.n}"')
  const sized = (size) => ({ 'terraform.tfvars': `size = ${size}\ntags = { n = 1 }` })
  const stack = await appliedStack({ 'main.tf': main, ...sized(1) })
  const live = () => [...stack.servers.values()].map(({ size }) => size)
  stack.write(sized(2))
  await stack.action({ ...FILE, vars: 'zone=b' })

  stack.write(sized(1))
  const early = await stack.action(RESUME)
  expect(early.outputs['failure-class']).toBe('stale-plan')
  expect(failureOf(early, null).evidence).toEqual([expect.stringContaining('var.size')])

  stack.write(sized(2))
  expectClean(await stack.action(RESUME))
  expect(live()).toEqual(['2-b-1'])

  stack.write(sized(1))
  await stack.apply()
  expectFailed(await stack.action(RESUME), 'stale-plan')
  expect(live()).toEqual(['1-a-1'])
})

test('a template behind an unknown value must be the one that was reviewed', async () => {
  const main =
    server('first') +
    server('db') +
    server('web', 'size = templatefile("${path.module}/size.tpl", { id = lab_server.db.id })')
  const reviewed = { 'size.tpl': 'reviewed ${id}' }
  const stack = await appliedStack({ 'main.tf': '', ...reviewed })
  stack.write({ 'main.tf': main })
  await stack.action(FILE)
  await stack.terraform('plan', '-out=../plain')
  stack.fail('create db', NO_QUOTA())
  await stack.action(RESUME)

  // Nothing in a plan of Terraform's own, or of the first release, says what the file was.
  expectFailed(await stack.action({ ...RESUME, 'plan-file': 'plain' }), 'stale-plan')
  stack.write({ 'size.tpl': 'unreviewed ${id}' })
  expectFailed(await stack.action(RESUME), 'stale-plan')
  expect(stack.names()).toEqual(['first'])

  stack.write(reviewed)
  expectRecovered(await stack.action(RESUME), 1)
  expect(stack.names()).toEqual(['db', 'first', 'web'])
})

test("a revert of a module's call or of a file of instances stops the plan, and a job's own file does not", async () => {
  const call = 'module "db" { source = "./db" }\n'
  const main = resource('db', 'for_each = toset(yamldecode(file("dbs.yaml")))')
  const files = { 'main.tf': main + call, 'db/main.tf': resource('db'), 'dbs.yaml': '[a, b]' }
  const stack = createStack({ provider: null, files })
  await stack.apply()
  const web = resource(
    'web',
    'for_each = toset(["web"])\ninput = templatefile("${path.module}/${each.key}.json", { id = uuid() })',
  )
  const reviewed = { 'main.tf': main + web, 'dbs.yaml': '[a]', 'web.json': '${id}' }
  stack.write({ ...reviewed, 'creds-1.json': '1' })
  await stack.action(FILE)
  rmSync(join(stack.dir, 'creds-1.json'))

  stack.write({ 'main.tf': main + web + call, 'dbs.yaml': '[a, b]', 'creds-2.json': '2' })
  expect(failureOf(await stack.action(RESUME), null).evidence).toEqual([
    expect.stringContaining('module "db"'),
    expect.stringContaining('dbs.yaml'),
  ])
  expect(await stack.state()).toHaveLength(3)

  stack.write(reviewed)
  expectClean(await stack.action(RESUME))
  expect(await stack.state()).toEqual(['terraform_data.db["a"]', 'terraform_data.web["web"]'])
})

test('a file of instances with no digest is judged by a new plan', async () => {
  const main = resource('db', 'for_each = toset(yamldecode(file(format("%s.yaml", "dbs"))))')
  const stack = createStack({ provider: null, files: { 'main.tf': main, 'dbs.yaml': '[a, b]' } })
  await stack.apply()
  stack.write({ 'dbs.yaml': '[a]' })
  await stack.action(FILE)

  stack.write({ 'dbs.yaml': '[a, b]' })
  expectFailed(await stack.action(RESUME), 'stale-plan')
  expect(await stack.state()).toHaveLength(2)

  stack.write({ 'dbs.yaml': '[a]' })
  expectClean(await stack.action(RESUME))
  expect(await stack.state()).toEqual(['terraform_data.db["a"]'])
})

test('a job that every plan runs is not taken for done because another apply has run it', async () => {
  const main = `resource "terraform_data" "deploy" {
    triggers_replace = timestamp()
    provisioner "local-exec" { command = "cat version > ../deployed" }
  }`
  const stack = await appliedStack({ 'main.tf': main, version: '1' })
  // An earlier merge, which the plan has too.
  stack.write({ 'earlier.tf': resource('earlier') })
  await stack.action(FILE)
  await sleep(1000)
  await stack.apply()
  stack.write({ version: '2' })

  expectFailed(await stack.action(RESUME), 'stale-plan')
  expect(readFileSync(join(stack.workspace, 'deployed'), 'utf8')).toBe('1')
})

test('an update that may have failed late is not green on an empty plan', async () => {
  const script = {
    attributes: { provisioning_state: { computed: true } },
    update(values, { objects }) {
      objects.set('it', values)
      throw Object.assign(NO_QUOTA(), { state: values })
    },
  }
  const thing = (value) => ({
    'main.tf': `resource "lab_thing" "it" {\n name = "it"\n value = "${value}"\n}`,
  })
  const stack = await createScriptedStack({ script, files: thing('old') })
  await stack.apply()
  stack.write(thing('new'))
  await stack.action(FILE)
  await stack.terraform('apply', '../tfplan')

  const result = await stack.action(RESUME)

  expectFailed(result, 'stale-plan')
  expect(failureOf(result, 'lab_thing.it')).toMatchObject({
    rule: 'left-by-earlier-try',
    refusalCode: 'update-has-no-status',
  })
})
