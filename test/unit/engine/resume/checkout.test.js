import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { compareFiles, digestFiles } from '../../../../src/engine/run/plan/file-digests.js'
import { describeOrigins } from '../../../../src/engine/run/plan/origins.js'
import { otherValues } from '../../../../src/engine/run/resume/variables.js'
import { stackIdOf } from '../../../../src/engine/stack-id.js'
import { Configuration } from '../../../../src/terraform/hcl/configuration.js'
import { loadHcl } from '../../../../src/terraform/hcl/parser.js'
import { directoryWith } from '../../support/directory.js'

async function checkout({ files, env = {}, args = [], isUnit, fallback = 'default' }) {
  const directory = directoryWith({
    'main.tf': `variable "v" { default = "${fallback}" }`,
    ...files,
  })
  const source = { directory, env, args, engine: 'terraform' }
  const configuration = new Configuration(await loadHcl(), source)
  const modules = new Map([['', configuration.module([]).sources]])
  const sources = {
    configuration: async () => configuration,
    filesAtStart: async () => modules,
    constants: async (all) =>
      Object.fromEntries([...all].map(([name, text]) => [name, JSON.parse(text)])),
  }
  const settings = { directory, stack: isUnit && {} }
  return {
    directory,
    configuration,
    modules,
    run: { stack: { sources, args: { other: [] } }, settings, runtime: {} },
  }
}

describe("a variable's value", () => {
  const tfvars = (value, name = 'terraform.tfvars') => ({ files: { [name]: `v = "${value}"` } })
  const named = (value) => ({ ...tfvars(value, 'prod.tfvars'), args: ['-var-file=prod.tfvars'] })
  const flag = (value) => ({ args: [`-var=v=${value}`] })
  const env = (value) => ({ env: { TF_VAR_v: value } })

  async function otherValue(then, now, { hasOrigins = true, isStrict = true } = {}) {
    const [planning, applying] = [await checkout(then), await checkout(now)]
    const variables = new Map(then.fallback ? [] : [['v', 'new']])
    const archive = { modules: planning.modules, variables }
    const origins = await describeOrigins(planning.run, { archive: async () => archive })
    const first = { details: async () => ({ variables: { v: 'new' } }) }
    const saved = { ...archive, origins: hasOrigins ? origins : undefined }
    return (await otherValues({ ...applying.run, first }, saved, isStrict)).v
  }

  test.each([
    ['in terraform.tfvars', tfvars('new'), tfvars('old'), 'old'],
    ['by removing it from there', tfvars('new'), {}, 'default'],
    ['in a default', { fallback: 'new' }, { fallback: 'old' }, 'old'],
    [
      'by giving one where there was none',
      { fallback: 'new' },
      { fallback: 'new', ...env('old') },
      'old',
    ],
    ['in the environment', env('new'), env('old'), 'old'],
    ['in a flag', flag('new'), flag('old'), 'old'],
    ['in a named file', named('new'), named('old'), 'old'],
    [
      "in a file that only the plan's step names",
      named('new'),
      tfvars('old', 'prod.tfvars'),
      'old',
    ],
    ["by removing a unit's input", env('new'), { isUnit: true }, 'default'],
  ])('is reverted %s', async (_, then, now, value) => {
    expect(await otherValue(then, now)).toBe(value)
  })

  test.each([
    ['a flag', flag('new'), {}],
    ['the environment', env('new'), {}],
    ['a file that its job made', named('new'), {}],
    ['a flag that outranks a file', { ...tfvars('old'), ...flag('new') }, tfvars('old')],
  ])("stands if only the plan's step had it from %s", async (_, then, now) => {
    expect(await otherValue(then, now)).toBeUndefined()
  })

  test('of unknown origin yields to a default only once the plan is stale', async () => {
    const bare = { hasOrigins: false, isStrict: false }
    expect(await otherValue(flag('new'), {}, { hasOrigins: false })).toBe('default')
    expect(await otherValue(flag('new'), {}, bare)).toBeUndefined()
    expect(await otherValue(tfvars('new'), tfvars('old'), bare)).toBe('old')
  })
})

test.each([
  ['text = file("${path.module}/t/a.tpl")', 'changed'],
  ['text = local.text', 'changed'],
  ['text = templatefile(var.v, {})', 'changed'],
  ['text = templatefile("${path.module}/t/${each.key}.tpl", {})', 'changed'],
  ['text = [for f in fileset(path.module, "t/*.{tpl,txt}") : f]', 'changed'],
  ['text = [for f in fileset(path.module, "t/*.tpl") : f]', 'changed'],
  ['provisioner "local-exec" { command = file("t/a.tpl") }', 'changed'],
  ['text = file(thing.other.path)', 'unknown'],
  ['text = templatefile("nesting.txt", {})', 'unknown'],
  ['text = file("nesting.txt")', ''],
  ['text = file("made-later")', ''],
  ['shown = file("t/a.tpl")', ''],
  ['connection { private_key = file("t/a.tpl") }', ''],
])('after a file has changed, %s is %j', async (body, expected) => {
  const main = `locals { text = file(abspath("t/a.tpl")) }
    provider "thing" { credentials = file("t/a.tpl") }
    resource "thing" "it" {\n${body}\n}`
  const files = { 'main.tf': main, 't/a.tpl': 'one', 'nesting.txt': '${file("t/a.tpl")}' }
  const { configuration, directory } = await checkout({ files })
  const change = { address: 'thing.it', mode: 'managed', action: 'create', after: { shown: 'one' } }
  const plan = { changes: [{ ...change, unknown: { text: true } }], variables: { v: 't/a.tpl' } }
  const digests = digestFiles(configuration, directory, plan)
  const compare = () => compareFiles(configuration, directory, plan.changes, digests)
  expect(compare().changed).toEqual([])

  writeFileSync(path.join(directory, 't/a.tpl'), 'two')

  const found = compare()
  expect(
    Object.keys(found)
      .filter((kind) => found[kind].length > 0)
      .join(),
  ).toBe(expected)
})

describe('a checkout with another file', () => {
  const it = (body) => `resource "thing" "it" {\n${body}\n}`
  const call = (body) => `module "m" {\nsource = "./m"\n${body}\n}`
  const [ROOT, INNER] = ['thing.it["a"]', 'module.m["a"].thing.it']

  async function isChanged(main, address, edits, role) {
    const files = {
      '.terraform/modules/modules.json': { Modules: [{ Key: 'm', Dir: 'm' }] },
      'main.tf': main,
      'm/main.tf': it('text = file("${path.root}/${var.name}.json")'),
      ...{ 'a.json': '1', 'b.json': '1' },
    }
    const [then, now] = [
      await checkout({ files }),
      await checkout({ files: { ...files, ...edits } }),
    ]
    const after = role === 'instances' ? null : {}
    const changes = [{ address, mode: 'managed', action: after ? 'create' : 'delete', after }]
    const digests = digestFiles(then.configuration, then.directory, { changes, variables: {} })
    return compareFiles(now.configuration, now.directory, changes, digests, role).changed.length > 0
  }

  test.each([
    [it('for_each = jsondecode(file("a.json"))'), ROOT, 'a.json', true],
    [it('for_each = jsondecode(file("a.json"))'), ROOT, 'b.json', false],
    [call('count = length(file("a.json"))'), INNER, 'a.json', true],
    [it('for_each = try(jsondecode(file("new.json")), {})'), ROOT, 'new.json', true],
    [it('for_each = fileset(path.module, "dbs/*.{yml,yaml}")'), ROOT, 'dbs/b.yml', true],
    [it('for_each = fileset(path.module, "**/db.json")'), ROOT, 'x/y/db.json', true],
    [it('for_each = fileset(path.module, "db-*.json")'), ROOT, 'creds.json', false],
  ])('has other instances: %j, %s, %s', async (main, address, file, expected) => {
    expect(await isChanged(main, address, { [file]: '2' }, 'instances')).toBe(expected)
  })

  test.each([
    [it('text = file("./${each.key}.json")'), ROOT, 'a.json', true],
    [it('text = file("./${each.key}.json")'), ROOT, 'b.json', false],
    [call('name = each.key'), INNER, 'a.json', true],
    [call('name = each.key'), INNER, 'b.json', false],
    [it('text = file("./${each.value}.json")'), ROOT, 'b.json', true],
    [it('text = file("./${each.value}.json")'), ROOT, 'creds.json', false],
  ])('has other values: %j, %s, %s', async (main, address, file, expected) => {
    expect(await isChanged(main, address, { [file]: '2' }, 'values')).toBe(expected)
  })
})

test('a stack is known by where its state is, and not by who reads it', () => {
  const idOf = ({ type = 's3', config, workspace = 'default', directory = '/a', env = {} }) =>
    stackIdOf({ type, config, workspace }, { settings: { directory }, runtime: { env } })
  const distinct = [
    { config: { key: 'a' } },
    { config: { key: 'b' } },
    { config: { key: 'a' }, workspace: 'prod' },
    { type: 'local' },
    { type: 'local', directory: '/b' },
    { type: 'http', env: { TF_HTTP_ADDRESS: 'http://state/a' } },
    { type: 'http', env: { TF_HTTP_ADDRESS: 'http://state/b' } },
  ].map(idOf)
  expect(new Set(distinct).size).toBe(distinct.length)
  expect(idOf({ config: { key: 'a', token: 't' }, directory: '/b' })).toBe(distinct[0])
})
