// Runs several stacks at once in this process. No entry point does, so the test builds its own.
import fs from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { hermeticEnvironment } from '../../lab/environment.js'
import { onCleanUp, ROOT, temporaryFolder, tools } from '../../lab/index.js'

const ENTRY = `
  export { runTerraform } from './src/engine/run/start.js'
  export { runRecorded } from './src/runtime/run.js'
  export { KnownSecrets } from './src/secrets/secrets.js'
  export { parseSettings } from './src/settings/settings.js'
  export { systemClock } from './src/support/clock.js'
`
const SECRET = 'correct-horse-battery'

let engine

beforeAll(async () => {
  // A bundle finds its packages from here.
  const cache = join(ROOT, 'node_modules/.cache')
  fs.mkdirSync(cache, { recursive: true })
  const folder = fs.mkdtempSync(join(cache, 'one-process-'))
  onCleanUp(() => fs.rmSync(folder, { recursive: true }))
  const outfile = join(folder, 'engine.mjs')
  await build({
    ...{ stdin: { contents: ENTRY, resolveDir: ROOT }, outfile, logLevel: 'error' },
    ...{ bundle: true, format: 'esm', platform: 'node', packages: 'external' },
  })
  engine = await import(pathToFileURL(outfile))
})

function processHost() {
  const stop = new AbortController()
  const forceStop = new AbortController().signal
  return { stop, cancel: stop.signal, forceStop, knownSecrets: new engine.KnownSecrets() }
}

function stackIn(shared, source, variables) {
  const directory = temporaryFolder()
  fs.writeFileSync(join(directory, 'main.tf'), source)
  const place = { home: temporaryFolder(), tmp: temporaryFolder(), tool: tools.terraform }
  const env = Object.freeze({ ...hermeticEnvironment(place), ...variables })
  const stack = {
    directory,
    log: '',
    read: (name) => fs.readFileSync(join(directory, name), 'utf8'),
  }
  const write = (text) => (stack.log += `${text}\n`)
  const log = { info: write, output: ({ raw }) => write(raw), progress: () => undefined }
  const host = { ...shared, env, log, begun: (scratch) => (stack.scratch = scratch.directory) }
  const settings = engine.parseSettings({ command: 'apply' }, directory)
  stack.run = async (work = engine.runTerraform) => {
    stack.record = await engine.runRecorded(settings, host, engine.systemClock, work)
  }
  return stack
}

test('two stacks share their secrets, and nothing else', async () => {
  const shared = processHost()
  const meeting = temporaryFolder()
  fs.writeFileSync(join(meeting, 'leak'), `It is ${SECRET}.\n`)
  // Neither gets past its provisioner until the other has reached its own.
  const source = (name, last) => `
    resource "terraform_data" "${name}" {
      provisioner "local-exec" {
        command = <<-END
          env > env.txt
          echo >> ${meeting}/arrived
          for _ in $(seq 600); do [ $(wc -l < ${meeting}/arrived) = 2 ] && break; sleep 0.1; done
          [ $(wc -l < ${meeting}/arrived) = 2 ] && echo "$GREETING" && ${last}
        END
      }
    }
  `
  const phrase = 'variable "phrase" { sensitive = true }'
  const ofAlpha = { GREETING: 'hello-from-alpha', TF_VAR_phrase: SECRET }
  const alpha = stackIn(shared, source('alpha', 'exit 3') + phrase, ofAlpha)
  const omega = stackIn(shared, source('omega', `cat ${meeting}/leak`), { GREETING: 'hi-omega' })
  const before = [process.cwd(), { ...process.env }]

  await Promise.all([alpha.run(), omega.run()])

  expect([alpha.record.outcome, omega.record.outcome]).toEqual(['failed', 'clean'])
  expect(alpha.record.failures).toMatchObject([{ address: 'terraform_data.alpha' }])
  expect(omega.record.failures).toEqual([])
  expect(alpha.log).toContain('hello-from-alpha')
  expect(omega.log).toContain('hi-omega')
  expect(omega.log).toContain('It is ***.')
  const allOf = ({ log, record, read }) =>
    [log, JSON.stringify(record), read('env.txt'), read('terraform.tfstate')].join('\n')
  for (const text of ['omega', omega.directory]) expect(allOf(alpha)).not.toContain(text)
  for (const text of ['alpha', alpha.directory, SECRET]) expect(allOf(omega)).not.toContain(text)
  expect(alpha.scratch).not.toBe(omega.scratch)
  expect([alpha.scratch, omega.scratch].filter((one) => fs.existsSync(one))).toEqual([])
  expect([process.cwd(), { ...process.env }]).toEqual(before)
})

test('a cancellation stops every run that is going on, and is not told to one that has ended', async () => {
  const shared = processHost()
  const [ended, ...running] = Array.from({ length: 4 }, () => stackIn(shared, ''))
  await ended.run(async () => undefined)
  let waiting = 0
  const untilCancelled = async ({ runtime: { clock, cancel } }) => {
    if (++waiting === running.length) shared.stop.abort()
    await clock.sleep(60_000, cancel)
    cancel.throwIfAborted()
  }

  await Promise.all(running.map((stack) => stack.run(untilCancelled)))

  expect(running.map(({ record }) => record.stop.kind)).toEqual(Array(3).fill('cancelled'))
  expect(ended.log).toBe('')
})
