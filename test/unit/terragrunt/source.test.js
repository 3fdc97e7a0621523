import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { inputsFromDependencies } from '../../../src/terragrunt/inputs.js'
import { digestOfSource } from '../../../src/terragrunt/source.js'

const UNIT = 'live/app/terragrunt.hcl'
let root

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'source-'))
  mkdirSync(join(root, '.git'))
})
afterEach(() => rmSync(root, { recursive: true }))

function write(name, text) {
  const file = join(root, name)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
  return file
}

test.each([
  [
    'live/env.hcl',
    true,
    'locals { e = read_terragrunt_config(find_in_parent_folders("env.hcl")) }',
  ],
  ['live/a.yaml', true, 'inputs = yamldecode(file("${get_terragrunt_dir()}/../a.yaml"))'],
  ['envs/dev.yaml', true, 'inputs = yamldecode(file("${get_repo_root()}/envs/${local.e}.yaml"))'],
  ['live/app/key', true, 'locals { name = "key" }\ninputs = { a = sops_decrypt_file(local.name) }'],
  ['live/app/p.tpl', true, 'generate "p" { contents = templatefile("p.tpl", {}) }'],
  ['live/deep.json', true, 'locals { e = read_terragrunt_config("../reads.hcl") }'],
  ['live/app/terragrunt.values.hcl', true, 'inputs = values'],
  ['live/env.hcl', false, '# read_terragrunt_config("env.hcl")'],
  ['live/app/a-b', false, 'locals { name = "${local.a}-${local.b}" }'],
  ['live/app/terraform.tfstate', false, 'locals { state = "terraform.tfstate" }'],
  ['live/app/out.log', false, 'terraform {\nafter_hook "a" { execute = ["tee", "out.log"] }\n}'],
])('whether an edit of %s counts (%s) for: %s', (name, counts, configuration) => {
  const own = [write(UNIT, configuration)]
  write('live/reads.hcl', 'locals { a = file("deep.json") }')
  const [before, after] = ['one', 'two'].map((text) => write(name, text) && digestOfSource(own, []))
  expect(before !== after).toBe(counts)
})

test.each([
  ['inputs = { a = dependency.x.outputs.a, b = get_env("B") }', ['a']],
  ['inputs = merge(local.all, {\n"a" : { b = [dependency.x.outputs.a] }\nc = 1\n})', ['a']],
  ['inputs = { a = "${dependency.x.outputs.a}!", b = "dependency" }', ['a']],
  ['inputs = { a = include.root.inputs.a, b = include.root.locals.b }', ['a']],
  ['locals { a = local.c.dependency.x.outputs.a }\ninputs = { a = local.a, b = 1 }', ['a']],
  ['inputs = merge(dependency.x.outputs, { b = 1 })', undefined],
  ['inputs = { for k, v in dependency.x.outputs : k => v }', undefined],
  ['terraform {\nextra_arguments "a" { env_vars = dependency.x.outputs }\n}', undefined],
])('the inputs that can come from a dependency in: %s', (configuration, names) => {
  expect(inputsFromDependencies([write(UNIT, configuration)])).toEqual(names)
})
