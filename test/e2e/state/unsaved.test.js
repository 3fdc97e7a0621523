import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { cluster, createScriptedStack, refuse, startProxy, tools } from '../../lab/index.js'
import { kubernetesBackend, startHttpBackend } from '../support/backend.js'
import { expectFailed, expectRecovered, WAITING } from '../support/results.js'

describe('a backend that goes away during an apply', () => {
  /** The backend goes down while `lab_thing.second` is being created. */
  async function stackThatLosesItsBackend(backend, goDown, tool) {
    const thing = (name) => `resource "lab_thing" "${name}" { name = "${name}" }\n`
    const script = {
      create: ({ name }, { attempt }) => name === 'second' && attempt === 1 && goDown(),
    }
    const stack = await createScriptedStack({
      script,
      tool,
      files: { 'main.tf': backend.block + thing('first') },
    })
    await stack.apply()
    stack.write({ 'second.tf': thing('second') })
    return Object.assign(stack, { errored: join(stack.dir, 'errored.tfstate') })
  }

  test('gets the state once it is back, and nothing is created twice', async () => {
    const backend = await startHttpBackend()
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true))

    const running = stack.action({ command: 'apply' })
    await running.waitFor(WAITING)
    backend.down = false
    const result = await running

    expectRecovered(result)
    expect(result.recoveries).toMatchObject([{ class: 'state-unsaved', recovery: 'push-state' }])
    expect(stack.calls()).toEqual(['create first', 'create second'])
    expect(await stack.plan()).toEqual({})
    expect(existsSync(stack.errored)).toBe(false)
  })

  test('keeps state that OpenTofu has encrypted, with advice that works', async () => {
    const backend = await startHttpBackend()
    backend.block += `terraform {
      encryption {
        key_provider "pbkdf2" "key" {
          passphrase = "a passphrase for a test"
          iterations = 200000
        }
        method "aes_gcm" "aes" { keys = key_provider.pbkdf2.key }
        state { method = method.aes_gcm.aes }
      }
    }\n`
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true), tools.tofu)

    const result = await stack.action({ command: 'apply' })

    expectFailed(result, 'state-unsaved')
    expect(result.summary).toContain('in place of the backend')
    Object.assign(backend, { down: false, state: readFileSync(stack.errored, 'utf8') })
    rmSync(stack.errored)
    expect(await stack.plan()).toEqual({})
  })

  test('leaves errored.tfstate if it stays away, and the next run pushes it before it plans', async () => {
    const backend = await startHttpBackend()
    const stack = await stackThatLosesItsBackend(backend, () => (backend.down = true))

    const failed = await stack.action({ command: 'apply', 'recovery-timeout': '1s' })

    expectFailed(failed, 'state-unsaved')
    expect(failed.summary).toContain('terraform state push')
    expect(existsSync(stack.errored)).toBe(true)

    backend.down = false
    expectRecovered(await stack.action({ command: 'apply' }), 1)
    expect(stack.calls()).toEqual(['create first', 'create second'])
    expect(await stack.plan()).toEqual({})
  })

  test('does not force the lock that Terraform could not free', async () => {
    let isDown = false
    const proxy = await startProxy((request, response, forward) =>
      isDown ? refuse(response, 503) : forward(),
    )
    const backend = kubernetesBackend(await cluster.namespace(), proxy)
    const stack = await stackThatLosesItsBackend(backend, () => (isDown = true))

    const running = stack.action({ command: 'apply', 'recovery-timeout': '4s' })
    await running.waitFor(WAITING)
    isDown = false
    const result = await running

    expectFailed(result, 'state-unsaved')
    expect(result.summary).toContain(`terraform force-unlock ${await backend.holder()}`)
    expect(existsSync(stack.errored)).toBe(true)
  })
})
