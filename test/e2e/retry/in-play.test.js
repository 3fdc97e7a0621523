// What a retry reads of a stack that is too large to refresh twice.
import { createScriptedStack, tools } from '../../lab/index.js'
import { expectFailed, expectRecovered, failureOf } from '../support/results.js'

const IDLE = 25
const THROTTLED = 'updating thing: 429 Too Many Requests'

const main = (version) => `
  resource "lab_thing" "idle" {
    count = ${IDLE}
    name  = "idle-\${count.index}"
    value = "kept"
  }
  resource "lab_thing" "base" {
    name  = "base"
    value = "kept"
  }
  resource "lab_thing" "app" {
    name  = "app"
    value = "\${lab_thing.base.id} ${version}"
  }
  output "both" { value = [lab_thing.app.value, lab_thing.idle[0].value] }`

/** The update of `app` is throttled once, and `meanwhile` changes objects before its retry. */
async function retried(meanwhile = {}, { tool = 'terraform' } = {}) {
  const reads = {}
  const script = {
    attributes: { status: { computed: true } },
    read: ({ name }) => void (reads[name] = (reads[name] ?? 0) + 1),
    update({ name }, { attempt, objects }) {
      if (name !== 'app' || attempt > 1) return
      for (const [other, values] of Object.entries(meanwhile))
        objects.set(other, { ...objects.get(other), ...values })
      throw new Error(THROTTLED)
    },
  }
  const stack = await createScriptedStack({
    script,
    tool: tools[tool],
    files: { 'main.tf': main('v1') },
  })
  await stack.apply()
  stack.write({ 'main.tf': main('v2') })
  const result = await stack.action({ command: 'apply', 'recovery-timeout': '8s' })
  return { stack, result, reads }
}

test.concurrent.each(['terraform', 'tofu'])(
  'on %s, it reads again only the failed resource and what that depends on',
  async (tool) => {
    const { stack, result, reads } = await retried({ 'idle-1': { value: 'hotfix' } }, { tool })

    expectRecovered(result)
    expect(reads).toMatchObject({ 'idle-0': 1, 'idle-1': 1, base: 2, app: 2 })
    expect(stack.objects.get('idle-1').value).toBe('hotfix')
    expect(JSON.parse(result.outputs.outputs)).toEqual({ both: ['base v2', 'kept'] })
  },
)

test.concurrent('a dependency that only reads back with more costs no full refresh', async () => {
  const { result, reads } = await retried({ base: { status: 'settled' } })

  expectRecovered(result)
  expect(reads['idle-0']).toBe(1)
})

test.concurrent.each(['app', 'base'])('a hotfix to %s is seen, and is not undone', async (name) => {
  const { stack, result, reads } = await retried({ [name]: { value: 'hotfix' } })

  expectFailed(result, 'stale-plan')
  expect(failureOf(result, `lab_thing.${name}`).status).toBe('stopped')
  expect(stack.objects.get(name).value).toBe('hotfix')
  expect(reads['idle-0']).toBe(2)
})
