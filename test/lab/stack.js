import fs from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { temporaryFolder } from './cleanup.js'
import { versionsFile } from './configuration.js'
import { hermeticEnvironment } from './environment.js'
import { isTerraformsOwn, listFiles } from './leftovers.js'
import { offerTypesIn, relayEnvironment } from './plugin/on-demand.js'
import { launch } from './process.js'
import { runAction, runCli } from './runner.js'
import { MIRROR, PLATFORM, PROVIDER, tools } from './tools.js'

/** How each engine says that `init` has not been run, or is out of date. */
const NEEDS_INIT = /(terraform|tofu) init\b|initialization required/i

/**
 * A Terraform directory in a workspace of its own.
 *
 * - `files`: text by relative path. A file whose text starts with `#!` is made executable.
 * - `provider`: the Kubernetes provider's version, or `null` for no `versions.tf`.
 * - `connection`: `{host, token, ca}` in place of the shared cluster's, or `false` for no
 *   provider block.
 */
export function createStack({
  files = {},
  provider = PROVIDER.latest,
  tool = tools.terraform,
  connection,
  env: extraEnv,
  directory = 'stack',
} = {}) {
  const root = temporaryFolder()
  const [workspace, home, tmp] = ['workspace', 'home', 'tmp'].map((name) => join(root, name))
  const dir = join(workspace, directory)
  for (const folder of [dir, home, tmp]) fs.mkdirSync(folder, { recursive: true })
  const env = { ...hermeticEnvironment({ home, tmp, tool }), ...relayEnvironment(), ...extraEnv }
  if (tool === tools.terraform012 && provider) offerLegacyPlugin(home, provider)

  /** Files that the test, or plain Terraform on its behalf, has made. */
  const expected = new Set()
  const present = () => [dir, tmp].flatMap(listFiles)
  let initialized = false

  function write(texts) {
    for (const [name, text] of Object.entries(texts)) {
      const path = resolve(dir, name)
      fs.mkdirSync(dirname(path), { recursive: true })
      fs.writeFileSync(path, text, { mode: String(text).startsWith('#!') ? 0o755 : 0o644 })
      offerTypesIn(String(text))
      expected.add(path)
    }
  }

  async function run(args) {
    const before = new Set(present())
    const options = { cwd: dir, env: { TF_INPUT: '0', ...env } }
    const { code, stdout, stderr, log } = await launch(tool, withoutColour(args), options)
    for (const path of present()) if (!before.has(path)) expected.add(path)
    return { code, stdout, stderr, output: log }
  }

  async function terraform(...args) {
    initialized ||= args[0] === 'init' || fs.existsSync(join(dir, '.terraform'))
    if (initialized) {
      const result = await run(args)
      if (result.code === 0 || args[0] === 'init' || !NEEDS_INIT.test(result.output)) return result
    }
    succeeded(await run(['init']))
    initialized = true
    return run(args)
  }

  /** The raw instances in state, by address, leaving out deposed ones. */
  async function instances() {
    const file = join(dir, 'terraform.tfstate')
    const elsewhere = ['terraform.tfstate', 'environment'].some((name) =>
      fs.existsSync(join(dir, '.terraform', name)),
    )
    const json =
      !elsewhere && fs.existsSync(file)
        ? fs.readFileSync(file, 'utf8')
        : succeeded(await terraform('state', 'pull')).stdout
    const { resources = [] } = JSON.parse(json.trim() || '{}')
    return new Map(
      resources.flatMap((resource) =>
        resource.instances
          .filter((instance) => !instance.deposed)
          .map((instance) => [addressOf(resource, instance), instance]),
      ),
    )
  }

  /** What a plan would do, such as `{'a.b': 'delete,create'}`. */
  async function plan(...args) {
    const file = join(root, 'tfplan')
    const result = await terraform('plan', '-detailed-exitcode', `-out=${file}`, ...args)
    if (result.code === 0) return {}
    if (result.code !== 2) succeeded(result)
    const shown = JSON.parse(succeeded(await terraform('show', '-json', file)).stdout)
    const changes = (shown.resource_changes ?? []).map(({ address, deposed, change }) => [
      deposed ? `${address} (deposed)` : address,
      change.actions.join(','),
    ])
    return Object.fromEntries(changes.filter(([, actions]) => actions !== 'no-op'))
  }

  const action = (inputs = {}, options = undefined) =>
    runAction(stack, { 'working-directory': directory, ...inputs }, options)

  const stack = {
    workspace,
    dir,
    tmp,
    env,
    write,
    terraform,
    apply: (...args) => terraform('apply', '-auto-approve', ...args),
    state: async () => [...(await instances()).keys()],
    instance: async (address) => (await instances()).get(address),
    plan,
    action,
    expectFile: (path) => expected.add(path),
    cli: (args, options) => runCli(stack, args, options),
    /** Paths, relative to the stack, of what only tf-recover can have left. */
    leftovers: () =>
      present()
        .filter((path) => !expected.has(path) && !isTerraformsOwn(path))
        .map((path) => relative(dir, path)),
  }
  if (provider) write({ 'versions.tf': versionsFile(provider, connection) })
  write(files)
  return stack
}

/** Flags go after the subcommand, which may be two words, and before its operands. */
function withoutColour(args) {
  const words = ['state', 'workspace', 'providers'].includes(args[0]) ? 2 : 1
  return args[0].startsWith('-') ? args : args.toSpliced(words, 0, '-no-color')
}

function succeeded(result) {
  if (result.code === 0) return result
  throw new Error(`Terraform exited with ${result.code}:\n${result.output}`)
}

function addressOf({ module, mode, type, name }, { index_key: key }) {
  const resource = [module, mode === 'data' && 'data', type, name].filter(Boolean).join('.')
  return key === undefined ? resource : `${resource}[${JSON.stringify(key)}]`
}

/** Terraform 0.12 knows no mirrors, and looks in the home folder. */
function offerLegacyPlugin(home, version) {
  const source = join(MIRROR, 'registry.terraform.io/hashicorp/kubernetes', version, PLATFORM)
  fs.cpSync(source, join(home, '.terraform.d/plugins', PLATFORM), { recursive: true })
}
