import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createScriptedStack, createStack, onCleanUp, tools } from '../../lab/index.js'
import { listen, shut } from '../../lab/util.js'
import { expectClean, expectFailed, expectRecovered, expectStoppedBy } from '../support/results.js'
import { APPLY, FILE } from '../support/reviewed-plan.js'
import { refusedOnce, thing } from '../support/suites.js'

/** As a later job has it. */
const checkOutAgain = (stack) => rmSync(join(stack.dir, '.terraform'), { recursive: true })

describe('the state that a plan is for', () => {
  const BACKEND = 'terraform {\n backend "local" {}\n}\n'
  const PROD = { 'backend-config': 'path=prod.tfstate' }

  test('another backend is turned away, even before there is any state', async () => {
    const stack = await createScriptedStack({
      script: { create: refusedOnce('a') },
      files: { 'main.tf': BACKEND + thing('a') },
    })
    await stack.action({ ...FILE, ...PROD })
    checkOutAgain(stack)

    const { report } = await stack.action(APPLY)

    expect(report.stop.message).toContain('the local backend differs in path')
    expect(stack.calls()).toEqual([])
    checkOutAgain(stack)
    expectRecovered(await stack.action({ ...APPLY, ...PROD }))
  })

  test.each(['terraform', 'tofu', 'terraform13'])(
    "%s recovers in the workspace of plain Terraform's plan, and in no other",
    async (engine) => {
      const stack = await createScriptedStack({
        tool: tools[engine],
        script: { create: refusedOnce('a') },
        files: { 'main.tf': thing('a') },
      })
      await stack.terraform('workspace', 'new', 'prod')
      await stack.terraform('plan', '-out=../plain.tfplan')
      await stack.terraform('workspace', 'select', 'default')
      const inputs = { ...APPLY, 'plan-file': 'plain.tfplan' }

      const { report } = await stack.action({ ...inputs, workspace: 'default' })
      expect(report.stop.message).toContain('in the workspace prod, and this run is in default')
      expectRecovered(await stack.action(inputs))

      expect(await stack.state()).toEqual([])
      await stack.terraform('workspace', 'select', 'prod')
      expect(await stack.state()).toEqual(['lab_thing.a'])
    },
  )

  describe('if OpenTofu has encrypted the plan', () => {
    const ENCRYPTION = `terraform {
      encryption {
        key_provider "pbkdf2" "it" {\n passphrase = "a passphrase of some length"\n iterations = 200000\n hash_function = "sha256"\n }
        method "aes_gcm" "it" { keys = key_provider.pbkdf2.it }
        plan { method = method.aes_gcm.it }
      }
    }\n`
    const encryptedStack = (script) =>
      createScriptedStack({
        tool: tools.tofu,
        script,
        files: { 'main.tf': BACKEND + ENCRYPTION + thing('a') },
      })

    test('nothing is recovered in another state', async () => {
      const stack = await encryptedStack({ create: refusedOnce('a') })
      await stack.action({ ...FILE, ...PROD })
      checkOutAgain(stack)

      const result = await stack.action(APPLY)

      expectFailed(result, 'transient')
      expectStoppedBy(result, 'state-may-be-another')
      expect(stack.calls()).toEqual(['create a'])
    })

    test('its own state is recovered in, whether or not the failed apply wrote to it', async () => {
      const stack = await encryptedStack({ create: refusedOnce('a'), delete: refusedOnce('a') })

      await stack.action({ ...FILE, ...PROD })
      expectRecovered(await stack.action({ ...APPLY, ...PROD }))
      await stack.action({ ...FILE, ...PROD, 'plan-args': '-destroy' })
      expectRecovered(await stack.action({ ...APPLY, ...PROD, command: 'destroy' }))
    })
  })
})

test.each([
  ['backend-config', 'planner', (name) => [{ 'backend-config': `username=${name}` }]],
  ['the environment', 'applier', (name) => [{}, { env: { TF_HTTP_USERNAME: name } }]],
])(
  'with credentials from %s, a reviewed plan writes state as the %s',
  async (_, writer, signIn) => {
    const writers = new Set()
    let state
    const server = createServer(async (request, response) => {
      const body = await text(request)
      if (request.method === 'POST') {
        writers.add(atob(request.headers.authorization.replace('Basic ', '')).split(':')[0])
        state = body
      }
      response.writeHead(state ? 200 : 404).end(state)
    })
    const address = `http://127.0.0.1:${await listen(server)}/state`
    onCleanUp(() => shut(server))
    const main = `terraform {\n backend "http" { address = "${address}" }\n}\nresource "terraform_data" "it" {}`
    const [planning, applying] = [0, 1].map(() =>
      createStack({ provider: null, files: { 'main.tf': main } }),
    )
    const run = (stack, command, name) => {
      const [inputs, options] = signIn(name)
      return stack.action(
        { command, 'plan-file': `${planning.workspace}/tfplan`, ...inputs },
        options,
      )
    }

    expectClean(await run(planning, 'plan', 'planner'))
    expectClean(await run(applying, 'apply', 'applier'))

    expect([...writers]).toEqual([writer])
  },
)
