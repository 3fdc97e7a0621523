import { Configuration } from '../../../../src/terraform/hcl/configuration.js'
import { blockDifferences } from '../../../../src/terraform/hcl/differences.js'
import { loadHcl } from '../../../../src/terraform/hcl/parser.js'
import { Reach } from '../../../../src/terraform/hcl/reach.js'
import { directoryWith } from '../../support/directory.js'

const MODULES = { '.terraform/modules/modules.json': { Modules: [{ Key: 'm', Dir: 'm' }] } }
const PLANNED = { after: { size: 'm', disk: [{ size: 1 }] }, unknown: { late: true } }
const [ROOT, INNER] = ['thing_x.a', 'module.m.thing_x.a']

const block = (head, ...lines) => `${head} {\n${lines.join('\n')}\n}\n`
const thing = (...lines) => block('resource "thing_x" "a"', ...lines)
const script = (text) => block('provisioner "local-exec"', `command = ${text}`)
const LOCAL = block('locals', 'v = "EDIT"')
const JSON_LOCAL = '{"locals":{"v":"EDIT"}}'

async function read(files, word) {
  const texts = Object.entries(typeof files === 'string' ? { 'main.tf': files } : files)
  const edited = texts.map(([name, text]) => [name, text.replace('EDIT', word)])
  const directory = directoryWith({ ...MODULES, ...Object.fromEntries(edited) })
  return new Configuration(await loadHcl(), { directory, engine: 'terraform', env: {}, args: [] })
}

/** Whether a merge that changes the word EDIT touches what a resource's planned change rests on. */
async function isReached(files, address = ROOT) {
  const [then, now] = [await read(files, 'old'), await read(files, 'new')]
  const filesOf = (one) => new Map(one.scopes.map((at) => [at.join('.'), one.module(at).sources]))
  const differences = blockDifferences(filesOf(then), filesOf(now))
  expect(differences).toHaveLength(1)
  const reach = new Reach(now)
  reach.addResource(address, PLANNED)
  return reach.includes(differences[0])
}

const called = (call, inner) => ({
  'main.tf': block('module "m"', 'source = "./m"', ...call),
  'm/main.tf': block('variable "v"') + inner,
})

test.each([
  ['its own block', thing(script('"EDIT"'))],
  ["its provider's block", thing() + block('provider "thing"', 'region = "EDIT"')],
  ["a local in its provider's block", thing() + block('provider "thing"', 'r = local.v') + LOCAL],
  ['a local in its provisioner', thing(script('"echo ${local.v}"')) + LOCAL],
  ['a local behind another', thing(script('local.w')) + block('locals', 'w = local.v') + LOCAL],
  ['a local in an argument that is not known yet', thing('late = local.v') + LOCAL],
  ['a local in a write-only argument', thing('password_wo = local.v') + LOCAL],
  ['a local behind each.value', thing('for_each = local.v', script('each.value')) + LOCAL],
  ['a data source', thing(script('data.d.e.text')) + block('data "d" "e"', 'name = "EDIT"')],
  ["its module's version", called(['version = "EDIT"'], thing()), INNER],
  ["its module's instances", called(['for_each = ["EDIT"]'], thing()), INNER],
  ["a module's argument", called(['v = "EDIT"'], thing(script('var.v'))), INNER],
  [
    "a module's output",
    { 'main.tf': thing(script('module.m.o')), 'm/main.tf': block('output "o"', 'value = "EDIT"') },
  ],
  [
    'the provider that a module inherits',
    { 'main.tf': block('provider "thing"', 'region = "EDIT"'), 'm/main.tf': thing() },
    INNER,
  ],
  [
    'the provider that a module is given under another name',
    {
      'main.tf':
        block('module "m"', 'providers = { thing = other }') +
        block('provider "other"', 'r = "EDIT"'),
      'm/main.tf': thing(),
    },
    INNER,
  ],
  ['an override of its block', { 'main.tf': thing(), 'a_override.tf': thing(script('"EDIT"')) }],
  ['an override of a local', { 'main.tf': thing(script('local.v')), 'override.tf': LOCAL }],
  [
    "a local in an override of a module's output",
    {
      'main.tf': thing(script('module.m.o')),
      'm/main.tf': block('output "o"', 'value = 1') + LOCAL,
      'm/override.tf': block('output "o"', 'value = local.v'),
    },
  ],
  [
    'a local behind a data source in JSON',
    {
      'main.tf': thing(script('data.d.e.text')) + LOCAL,
      'more.tf.json': '{"data":{"d":{"e":{"name":"${local.v}"}}}}',
    },
  ],
  ['a JSON file', { 'main.tf': thing(script('local.v')), 'more.tf.json': JSON_LOCAL }],
  [
    'a JSON file with a space in its name',
    { 'main.tf': thing(script('local.v')), 'my locals.tf.json': JSON_LOCAL },
  ],
])('a change rests on %s', async (_, files, address = ROOT) => {
  expect(await isReached(files, address)).toBe(true)
})

test.each([
  [
    'another resource',
    thing(script('thing_x.b.id')) + block('resource "thing_x" "b"', 'v = "EDIT"'),
  ],
  ['another provider', thing() + block('provider "other"', 'region = "EDIT"')],
  ['a local whose value the plan shows', thing('size = local.v') + LOCAL],
  ['a local in a nested block that the plan shows', thing(block('disk', 'size = local.v')) + LOCAL],
  [
    'a local that it does not use, even one called json',
    thing() + block('locals', 'json = "EDIT"'),
  ],
  ["a module's other argument", called(['v = 1', 'w = "EDIT"'], thing(script('var.v'))), INNER],
  ['its namesake in a module', { 'main.tf': thing(), 'm/main.tf': thing('v = "EDIT"') }],
  ["another module's JSON file", { 'main.tf': thing(), 'm/more.tf.json': JSON_LOCAL }],
])('a change does not rest on %s', async (_, files, address = ROOT) => {
  expect(await isReached(files, address)).toBe(false)
})

test.each([
  ['put back', '', block('module "m"', 'source = "./m"')],
  ['taken out', block('module "m"', 'source = "./m"'), ''],
])("a change rests on its module's call, which is %s", async (_, then, now) => {
  const filesOf = (text) => new Map([['', [{ file: 'main.tf', text }]]])
  const [difference] = blockDifferences(filesOf(then), filesOf(now))
  for (const address of [INNER, 'module.m["k"].module.deep.thing_x.a', ROOT]) {
    const reach = new Reach(await read(now))
    reach.addResource(address)
    expect(reach.includes(difference)).toBe(address !== ROOT)
  }
})

test.each([
  ['all that it uses', undefined, ['shown', 'hidden']],
  ['those that a plan does not show', PLANNED, ['hidden']],
])('the root variables of a resource in a module are %s', async (_, planned, names) => {
  const call = ['v = var.shown', 'w = var.hidden', 'x = var.unused']
  const reach = new Reach(await read(called(call, thing('size = var.v', script('var.w')))))
  reach.addResource(INNER, planned)
  expect([...reach.variables]).toEqual(names)
})
