// Runs one invocation under plain Terraform and under tf-recover, and says what came of each.
import fs from 'node:fs'
import { join } from 'node:path'
import { parse } from 'lossless-json'
import { createStack, launch } from '../../lab/index.js'
import { FLAKE } from './suites.js'

/** A provisioner that leaves a line in the file `effects`. */
export const effect = (text, when = 'create') => `provisioner "local-exec" {
  when    = ${when}
  command = "echo ${text} >> effects"
}`

/** Fails, before it has done anything, if the file `flake` is there, which it takes away. */
export const flake = (when = 'create') => `provisioner "local-exec" {
  when    = ${when}
  command = "if rm flake 2> /dev/null; then echo '${FLAKE}'; exit 1; fi"
}`

const quoted = (words) => words.map((word) => `'${word}'`).join(' ')

/** Each runs a case's `command` with its `args` and `env`, from `directory`. */
const WAYS = {
  async plain(stack, { command, args, env, directory }, engine) {
    const script = `cd ${directory} && ${engine} ${command} -auto-approve ${quoted(args)}`
    const options = { cwd: stack.workspace, env: { ...stack.env, ...env } }
    return launch('bash', ['-c', script], options)
  },
  action(stack, { command, args, env, directory }) {
    const inputs = { command, 'plan-args': quoted(args), 'working-directory': directory }
    return stack.action({ ...inputs, 'recovery-timeout': '2s' }, { env })
  },
  shim(stack, { command, args, env, directory }, engine) {
    const run = `cd ${directory} && ${engine} ${command} -auto-approve ${quoted(args)}`
    const inputs = { command: 'run', run, 'working-directory': '.', 'max-attempts': 1 }
    return stack.action({ ...inputs, 'recovery-timeout': '2s' }, { env })
  },
}

/**
 * A case has `files`, and may have `before`, the files of an earlier apply. Resolves to a function
 * that runs it one way, from that same start.
 */
export async function prepare({ before, files, initArgs = [], ...call }, engine, tool) {
  const stack = createStack({ provider: null, tool, files: before ?? files })
  const invocation = { command: 'apply', args: [], directory: 'stack', ...call }
  fs.symlinkSync('stack', join(stack.workspace, 'link'))
  const path = (name) => join(stack.dir, name)
  const read = (name) => (fs.existsSync(path(name)) ? fs.readFileSync(path(name), 'utf8') : '')
  await stack.terraform('init', ...initArgs)
  if (before) {
    const earlier = { command: 'apply', args: initArgs, directory: invocation.directory }
    expect((await WAYS.plain(stack, earlier, engine)).code).toBe(0)
  }
  const start = read('terraform.tfstate')

  return async (way, isFlaky) => {
    for (const name of ['effects', 'flake', 'terraform.tfstate'])
      fs.rmSync(path(name), { force: true })
    stack.write({
      ...files,
      ...(start && { 'terraform.tfstate': start }),
      ...(isFlaky && { flake: '' }),
    })
    const result = await WAYS[way](stack, invocation, engine)
    const { resources = [], outputs = {} } = parse(read('terraform.tfstate') || '{}')
    const ending = {
      code: result.code,
      state: resources.flatMap(describe),
      outputs: Object.entries(outputs).map(([name, { value }]) => [name, value]),
      effects: read('effects').split('\n').sort(),
    }
    return { ending, result, hasFlaked: isFlaky && !fs.existsSync(path('flake')) }
  }
}

function describe({ module = '', mode, type, name, instances }) {
  return instances.map(({ index_key: key = '', status, deposed, attributes }) => ({
    address: [module, mode, type, name, key].join(' '),
    input: attributes.input,
    status,
    isDeposed: deposed !== undefined,
  }))
}
