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
async function retried(meanwhile = {}, { tool = 'terraform', more = '', ...rest } = {}) {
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
    ...rest,
  }
  const stack = await createScriptedStack({
    script,
    tool: tools[tool],
    files: { 'main.tf': main('v1') },
  })
  await stack.apply()
  stack.write({ 'main.tf': main('v2') + more })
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

test.concurrent('a value that no plan knows is made of what its source has now', async () => {
  const more = `
    resource "terraform_data" "late" { input = lab_thing.app.value }
    resource "lab_thing" "user" {
      name  = "user"
      value = "\${lab_thing.base.status}\${substr(terraform_data.late.id, 0, 0)}"
    }`
  const create = (values, { objects }) => {
    objects.set(values.name, { ...values, id: values.name, status: 'old' })
    return { reply: objects.get(values.name) }
  }
  const { stack, result } = await retried({ base: { status: 'new' } }, { more, create })

  expectRecovered(result)
  expect(stack.objects.get('user').value).toBe('new')
})

test.concurrent('a provisioner is given what its source has now', async () => {
  const more = `
    resource "terraform_data" "late" {
      depends_on = [lab_thing.app]
      provisioner "local-exec" { command = "echo 'is \${coalesce(lab_thing.base.status, "old")}'" }
    }`
  const { result } = await retried({ base: { status: 'new' } }, { more })

  expectRecovered(result)
  expect(result.log).toContain('is new')
})

test.concurrent('a deposed object that has gone meanwhile is not deleted again', async () => {
  const script = {
    delete({ name }, { attempt, objects }) {
      if (!objects.delete(name)) throw new Error('deleting thing: it has another owner now')
      if (attempt === 1) throw new Error('deleting thing: 429 Too Many Requests')
    },
  }
  const files = (name) => ({
    'main.tf': `${main('v1')}
      resource "lab_thing" "swapped" {
        name = "${name}"
        lifecycle { create_before_destroy = true }
      }`,
  })
  const stack = await createScriptedStack({ script, files: files('old') })
  await stack.apply()
  stack.write(files('new'))

  expectRecovered(await stack.action({ command: 'apply', 'recovery-timeout': '8s' }))
  expect(stack.calls().filter((call) => call === 'delete old')).toHaveLength(1)
})

test.concurrent('nothing is deleted after a hotfix has gone back to it', async () => {
  const script = {
    delete(_, { attempt, objects }) {
      if (attempt > 1) return
      objects.get('user').value = 'old'
      throw new Error('deleting thing: 429 Too Many Requests')
    },
  }
  const files = (name) => ({
    'main.tf': `${main('v1')}
      resource "lab_thing" "${name}" {
        name = "${name}"
        lifecycle { create_before_destroy = true }
      }
      resource "lab_thing" "user" {
        name  = "user"
        value = lab_thing.${name}.id
      }`,
  })
  const stack = await createScriptedStack({ script, files: files('old') })
  await stack.apply()
  stack.write(files('new'))

  expectFailed(await stack.action({ command: 'apply', 'recovery-timeout': '8s' }), 'stale-plan')
  expect(stack.objects.has('old')).toBe(true)
})
