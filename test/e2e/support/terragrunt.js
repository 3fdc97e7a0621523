// Repositories of Terragrunt units, under `live/`, with their modules and states beside that.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { createStack, tools } from '../../lab/index.js'

export const data = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`
export const script = (command) => `provisioner "local-exec" {\ncommand = "${command}"\n}`

/** Gives the input `id` from a dependency's output of that name. */
export const needs = (unit, more = '') => `
  dependency "up" {
    config_path = "../${unit}"
    ${more}
  }
  inputs = { id = dependency.up.outputs.id }`

export const MOCKS = 'mock_outputs = { id = "mock" }'
export const GIVES_ID = `${data('it', 'input = "one"')}output "id" { value = terraform_data.it.output }`
export const TAKES_ID = `variable "id" {}\n${data('it', 'input = var.id')}`

/** Each of `units` is `[module's text, more configuration]`. */
export function createUnits(units, options = {}) {
  return withUnits(createStack({ provider: null, ...options, directory: 'live' }), units)
}

/** Each module gets the files that `stack` has, such as its providers. */
export function withUnits(stack, units) {
  const { workspace, dir } = stack
  const shared = fs.readdirSync(dir).map((name) => [name, fs.readFileSync(join(dir, name), 'utf8')])
  for (const [name] of shared) fs.rmSync(join(dir, name))
  stack.env.PATH = [dirname(tools.terragrunt), stack.env.PATH].join(delimiter)
  const stateOf = (unit) => join(workspace, 'state', `${unit}.tfstate`)
  stack.write({
    '../.gitignore': '.terragrunt-cache\nstate\n',
    'root.hcl': `remote_state {
      backend  = "local"
      generate = { path = "backend.tf", if_exists = "overwrite" }
      config   = { path = "${workspace}/state/\${path_relative_to_include()}.tfstate" }
    }`,
  })
  function define(unit, main, more = '') {
    const up = '../'.repeat(unit.split('/').length + 1)
    stack.write({
      ...Object.fromEntries(shared.map(([name, text]) => [`../modules/${unit}/${name}`, text])),
      [`../modules/${unit}/main.tf`]: main,
      [`${unit}/terragrunt.hcl`]: `
        include "root" { path = find_in_parent_folders("root.hcl") }
        terraform { source = "${up}modules/${unit}" }
        ${more}`,
    })
  }
  for (const [unit, parts] of Object.entries(units)) define(unit, ...parts)
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=lab', '-c', 'user.email=lab@example.com', ...args], {
      cwd: workspace,
      env: stack.env,
    })
  return Object.assign(stack, {
    define,
    git,
    units: (command, inputs) => stack.action({ tool: 'terragrunt', command, ...inputs }),
    /** The attributes of each object in a unit's state. */
    objectsOf(unit) {
      const text = fs.existsSync(stateOf(unit)) ? fs.readFileSync(stateOf(unit), 'utf8') : ''
      const { resources = [] } = JSON.parse(text || '{}')
      return resources.flatMap(({ instances }) => instances.map((one) => one.attributes))
    },
    /** As on another runner. */
    clearCaches() {
      for (const unit of Object.keys(units)) {
        fs.rmSync(join(dir, unit, '.terragrunt-cache'), { recursive: true, force: true })
      }
    },
  })
}

/** Such as `{ app: 'clean' }`. */
export const outcomesOf = ({ report }) =>
  Object.fromEntries(report.stacks.map(({ name, outcome }) => [name, outcome]))

export const rowOf = ({ report }, unit) => report.stacks.findLast(({ name }) => name === unit)
