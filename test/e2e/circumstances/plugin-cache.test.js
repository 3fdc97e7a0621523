import fs from 'node:fs'
import { join } from 'node:path'
import { createStack, temporaryFolder, tools } from '../../lab/index.js'
import { listFiles } from '../../lab/leftovers.js'
import { expectFailed, expectGreen, expectRecovered } from '../support/results.js'

const MAIN = 'resource "local_file" "it" {\n filename = "it"\n content = "x"\n}'

/** Initialized once, with a cache whose copy of the provider `damage` then gets. */
async function cachedStack(damage, tool = tools.terraform) {
  const cache = temporaryFolder()
  const env = { TF_PLUGIN_CACHE_DIR: cache }
  const stack = createStack({ provider: null, tool, env, files: { 'main.tf': MAIN } })
  await stack.terraform('init')
  const copy = fs.readdirSync(cache, { recursive: true }).find((one) => /_(amd|arm)64$/.test(one))
  const original = fs.realpathSync(join(cache, copy))
  fs.rmSync(join(cache, copy))
  fs.cpSync(original, join(cache, copy), { recursive: true })
  damage(join(cache, copy))
  const lockFile = join(stack.dir, '.terraform.lock.hcl')
  return Object.assign(stack, { lockFile, lock: fs.readFileSync(lockFile, 'utf8') })
}

const cutShort = (copy) => listFiles(copy).forEach((file) => fs.truncateSync(file, 5))
const notExecutable = (copy) => listFiles(copy).forEach((file) => fs.chmodSync(file, 0o644))
function blocked(copy) {
  fs.rmSync(join(copy, '..'), { recursive: true })
  fs.writeFileSync(join(copy, '..'), '')
}

test.concurrent.each([
  ['has lost its permissions', notExecutable, {}, tools.terraform],
  ['has lost its permissions, on OpenTofu', notExecutable, {}, tools.tofu],
  ['cannot be written', blocked, {}, tools.terraform],
  ['is cut short after init', cutShort, { init: false }, tools.terraform],
])('a cached provider that %s is installed again, privately', async (_, damage, inputs, tool) => {
  const stack = await cachedStack(damage, tool)

  const result = await stack.action({ command: 'apply', ...inputs })

  expectRecovered(result, 1)
  expect(result.report.failures).toMatchObject([{ rule: 'damaged-plugin-cache' }])
  expect(fs.readFileSync(stack.lockFile, 'utf8')).toBe(stack.lock)
  // A later step of the job still finds the providers.
  expect(await stack.plan()).toEqual({})
})

test.concurrent("a suite's init is served too", async () => {
  const stack = await cachedStack(blocked)

  const run = 'terraform init && terraform apply -auto-approve'
  expectGreen(await stack.action({ command: 'run', run, 'max-attempts': 1 }))

  expect(await stack.state()).toEqual(['local_file.it'])
})

test.concurrent(
  'a provider that does not match the lock file is refused from any cache',
  async () => {
    const stack = await cachedStack(() => {})
    const forged = stack.lock.replace(/h1:.{8}/, 'h1:AAAAAAAA')
    fs.writeFileSync(stack.lockFile, forged)

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'permanent', 2)
    expect([fs.readFileSync(stack.lockFile, 'utf8'), fs.existsSync(join(stack.dir, 'it'))]).toEqual(
      [forged, false],
    )
  },
)
