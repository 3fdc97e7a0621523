// A create that may have made an object which state lacks.
import { cluster, createStack, startProxy } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, failureOf } from '../support/results.js'
import { APPLY, stackOf, thing } from './scripted.js'

const ERRORS = {
  reset: 'Post "https://api.example/things": read: connection reset by peer',
  slow: 'Post "https://api.example/things": context deadline exceeded (Client.Timeout exceeded while awaiting headers)',
  gateway: 'creating thing: 504 Gateway Timeout',
  poll: 'waiting for thing: 429 Too Many Requests',
}
const REFUSALS = {
  busy: 'creating thing: 503 Service Unavailable',
  throttled: 'creating thing: 429 Too Many Requests',
  unsent: 'Post "https://api.example/things": dial tcp 192.0.2.1:443: connect: connection refused',
}

function create({ name }, { attempt }) {
  if (attempt === 1) throw new Error({ ...ERRORS, ...REFUSALS }[name])
}

const things = (errors) =>
  Object.keys(errors)
    .map((name) => thing(name))
    .join('')

test('is made once, and the stop says that it may exist', async () => {
  const stack = await stackOf(things(ERRORS), { create })

  const result = await stack.action(APPLY)

  expect(result.code).toBe(1)
  expect(stack.calls()).toHaveLength(4)
  for (const name of Object.keys(ERRORS)) {
    expect(failureOf(result, `lab_thing.${name}`)).toMatchObject({
      effect: name === 'poll' ? 'accepted' : 'unknown',
      status: 'stopped',
      forbidsRerun: true,
      refusalCode: 'may-duplicate',
    })
  }

  const { code } = failureOf(result, 'lab_thing.reset').nextStep.alternative.snippet
  const named = await stackOf(things(ERRORS), { create })
  named.write({ '../rules.yml': code })
  expectRecovered(await named.action(APPLY))
})

test('is made again with no record, if it was refused', async () => {
  const stack = await stackOf(things(REFUSALS), { create })

  const result = await stack.action(APPLY)

  expectRecovered(result)
  expect(result.report.failures.map(({ effect }) => effect)).toEqual(Array(3).fill('refused'))
  expect([...stack.objects.keys()].sort()).toEqual(Object.keys(REFUSALS))
})

test('on Kubernetes, a generated name is not doubled, and a write-only value stays out of state', async () => {
  const namespace = await cluster.namespace()
  const proxy = await startProxy((request, _, forward) =>
    forward({ dropReply: request.method === 'POST' }),
  )
  const main = `
    resource "kubernetes_job_v1" "it" {
      metadata {
        generate_name = "it-"
        namespace     = "${namespace}"
      }
      spec { 
        ${k8s.podTemplate('it', { more: 'restart_policy = "Never"' })}
      }
      wait_for_completion = false
    }
    ${k8s.typedResource('kubernetes_secret_v1', 'hidden', namespace, {}, 'data_wo = { key = "write-only-value" }\n data_wo_revision = 1')}`
  const stack = createStack({ connection: proxy, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'transient')
  expect((await cluster.get(k8s.jobs(namespace))).items).toHaveLength(1)
  expect(result.report.failures.map(({ status }) => status)).toEqual(['stopped', 'stopped'])
  expectRefusal(result, 'kubernetes_secret_v1.hidden', 'write-only-value', 'data_wo')
  expect(await stack.state()).toEqual([])
})
