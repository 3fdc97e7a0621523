// The repairs of one round go into state in one write, which is made once.
import { createServer, request as send } from 'node:http'
import { cluster, createScriptedStack, createStack, onCleanUp } from '../../lab/index.js'
import { startProxy, tools } from '../../lab/index.js'
import { createServerStack, killTerraform } from '../../lab/plugin/child.js'
import { listen, shut } from '../../lab/util.js'
import { leaving, thing } from '../retry/scripted.js'
import { startHttpBackend } from '../support/backend.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, failureOf, WAITING } from '../support/results.js'
import { after, server } from '../support/servers.js'

const APPLY = { command: 'apply', 'recovery-timeout': '20s' }
const RULES = `version: 1
readiness:
  - { type: lab_thing, attribute: heat, ready: [hot], failed: [cracked] }`

/**
 * An `http` backend behind a gateway. `pushes` counts its writes that are not an apply's. With
 * `losesReplies`, the backend takes each of those, and the gateway then answers 502.
 */
async function startGateway({ losesReplies = false } = {}) {
  const backend = await startHttpBackend({ locks: true })
  const [origin] = backend.block.match(/http:\/\/[^/]+/)
  const gateway = createServer((request, response) => {
    const { method, url, headers } = request
    const isPush = method === 'POST' && backend.lock?.Operation !== 'OperationTypeApply'
    if (isPush) backend.pushes++
    const relay = (reply) =>
      reply.pipe(response.writeHead(isPush && losesReplies ? 502 : reply.statusCode))
    request.pipe(send(origin + url, { method, headers, agent: false }, relay))
  })
  const block = backend.block.replaceAll(origin, `http://127.0.0.1:${await listen(gateway)}`)
  onCleanUp(() => shut(gateway))
  return Object.assign(backend, { block, pushes: 0 })
}

/** The status of each entry in state by its name, deposed entries too. */
const entriesIn = ({ state }) =>
  JSON.parse(state).resources.flatMap(({ name, instances }) =>
    instances.map(({ deposed, status = 'whole' }) => `${name}: ${deposed ? 'deposed' : status}`),
  )

/** Applies creates that time out and are tainted, and makes them ready after `meanwhile`. */
async function applySlowCreates(backend, names, { tool, meanwhile } = {}) {
  const script = {
    attributes: { heat: { computed: true } },
    create(values, { objects }) {
      const state = { ...values, id: values.name, heat: 'warming' }
      objects.set(values.name, state)
      throw leaving(state, "timeout while waiting for state to become 'hot' (timeout: 1s)")
    },
  }
  const main = backend.block + names.map((name) => thing(name)).join('')
  const files = { 'main.tf': main, '../rules.yml': RULES }
  const stack = await createScriptedStack({ script, files, tool })
  const running = stack.action({ ...APPLY, rules: 'rules.yml' })
  await running.waitFor(WAITING)
  meanwhile?.()
  for (const object of stack.objects.values()) object.heat = 'hot'
  const result = await running
  expect(stack.calls().toSorted()).toEqual(names.map((name) => `create ${name}`))
  return result
}

test.each([
  ['that is answered', 'terraform', false],
  ['whose reply is a 502', 'tofu', true],
])('slow creates are kept in one write %s (%s)', async (_, tool, losesReplies) => {
  const backend = await startGateway({ losesReplies })

  const result = await applySlowCreates(backend, ['a', 'b', 'c'], { tool: tools[tool] })

  expectRecovered(result)
  const kept = { status: 'recovered', actionCodes: expect.arrayContaining(['untainted']) }
  expect(result.report.failures).toMatchObject([kept, kept, kept])
  expect(entriesIn(backend)).toEqual(['a: whole', 'b: whole', 'c: whole'])
  expect(backend.pushes).toBe(1)
})

test('an address that another run changes during the wait is left out of the write', async () => {
  const backend = await startGateway()
  function meanwhile() {
    const state = JSON.parse(backend.state)
    state.resources[0].instances[0].attributes.value = 'theirs'
    backend.state = JSON.stringify({ ...state, serial: state.serial + 1 })
  }

  const result = await applySlowCreates(backend, ['a', 'b'], { meanwhile })

  expectFailed(result, 'wait-timeout')
  expect(failureOf(result, 'lab_thing.a').refusalCode).toBe('changed-by-another-run')
  expect(failureOf(result, 'lab_thing.b').actionCodes).toContain('untainted')
  expect(entriesIn(backend)).toEqual(['a: tainted', 'b: whole'])
  expect(backend.state).toContain('theirs')
  expect(backend.pushes).toBe(1)
})

test('a killed replacement leaves nothing parked, though each write is answered with a 502', async () => {
  const backend = await startGateway({ losesReplies: true })
  const main = (version) =>
    backend.block +
    server('swapped', `zone = "${version}"\nlifecycle { create_before_destroy = true }`) +
    server('gate', `size = "${version}"\n${after('swapped')}`)
  const stack = await createServerStack({ files: { 'main.tf': main(1) }, attached: true })
  await stack.apply()
  stack.calls.length = 0
  stack.write({ 'main.tf': main(2) })
  const gate = stack.hold('update gate')

  const running = stack.action(APPLY)
  await gate.reached
  killTerraform(running)
  gate.release()

  expectRecovered(await running)
  expect(stack.calls).toEqual(['create swapped', 'update gate', 'delete swapped'])
  expect(entriesIn(backend)).toEqual(['gate: whole', 'swapped: whole'])
  // One parks the old object. The other imports the new one, and deposes the old.
  expect(backend.pushes).toBe(2)
})

test('a run that stops records all its orphans in one write', async () => {
  const [namespace, backend] = await Promise.all([cluster.namespace(), startGateway()])
  const connection = await startProxy(({ method }, _, forward) =>
    forward({ dropReply: method === 'POST' }),
  )
  const main =
    k8s.configMap(namespace, 'a') + k8s.secret(namespace, 'b') + k8s.secret(namespace, 'c')
  const stack = createStack({ connection, files: { 'main.tf': backend.block + main } })

  const result = await stack.action({ ...APPLY, 'max-attempts': 1 })

  expectFailed(result, 'transient')
  const recorded = { actionCodes: ['imported-orphan'] }
  expect(result.report.failures).toMatchObject([recorded, recorded, recorded])
  expect(entriesIn(backend)).toEqual(['a: whole', 'b: whole', 'c: whole'])
  expect(backend.pushes).toBe(1)
})
