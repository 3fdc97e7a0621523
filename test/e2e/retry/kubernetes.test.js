// Faults in the calls of the real Kubernetes and kubectl providers.
import { cluster, createStack, refuse, startProxy } from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectRecovered } from '../support/results.js'

const APPLY = { command: 'apply', 'recovery-timeout': '8s' }
const DOWN = {
  reason: 'ServiceUnavailable',
  message: 'the server is currently unable to handle the request',
}

test('a Namespace that kubectl_manifest wrote over is kept, when its read-back gets two 503s', async () => {
  const name = await cluster.namespace()
  const path = `/api/v1/namespaces/${name}`
  const uid = await k8s.uidOf(path)
  let faults
  const proxy = await startProxy((request, response, forward) => {
    if (request.path !== path) return forward()
    if (request.method === 'PATCH') faults ??= 2
    return request.method === 'GET' && faults && faults-- ? refuse(response, 503, DOWN) : forward()
  })
  const body = { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: { team: 'a' } } }
  const main = `provider "kubectl" {\n config_path = "${proxy.kubeconfig}"\n}
    resource "kubectl_manifest" "it" { yaml_body = yamlencode(${JSON.stringify(body)}) }`
  const stack = createStack({ provider: null, files: { 'main.tf': main } })

  expectRecovered(await stack.action(APPLY))

  expect(proxy.requests.filter(({ method }) => method === 'DELETE')).toEqual([])
  expect([faults, await k8s.uidOf(path), await stack.plan()]).toEqual([0, uid, {}])
})

test('under create_before_destroy, a refused delete of the old object is repeated', async () => {
  const namespace = await cluster.namespace()
  let faults = 1
  const proxy = await startProxy((request, response, forward) =>
    request.method === 'DELETE' && faults-- > 0 ? refuse(response, 503, DOWN) : forward(),
  )
  const main = (name) => `provider "kubernetes" {\n config_path = "${proxy.kubeconfig}"\n}
    resource "kubernetes_config_map_v1" "it" {
      metadata {\n name = "${name}"\n namespace = "${namespace}"\n}
      lifecycle { create_before_destroy = true }
    }`
  const stack = createStack({ provider: null, files: { 'main.tf': main('old') } })
  await stack.apply()
  stack.write({ 'main.tf': main('new') })

  expectRecovered(await stack.action(APPLY))

  expect(await stack.plan()).toEqual({})
})

test('under create_before_destroy, a create whose reply is lost is named for deletion', async () => {
  const namespace = await cluster.namespace()
  const proxy = await startProxy((request, _, forward) =>
    forward({ dropReply: request.method === 'POST' && request.body.includes('newer') }),
  )
  const main = (name) => `provider "kubernetes" {\n config_path = "${proxy.kubeconfig}"\n}
    resource "kubernetes_config_map_v1" "it" {
      metadata {\n name = "${name}"\n namespace = "${namespace}"\n}
      lifecycle { create_before_destroy = true }
    }`
  const stack = createStack({ provider: null, files: { 'main.tf': main('older') } })
  await stack.apply()
  stack.write({ 'main.tf': main('newer') })

  const result = await stack.action({ command: 'apply', 'recovery-timeout': '8s' })

  expect(result.code).toBe(1)
  expect(result.report.failures[0].nextStep).toMatchObject({
    code: 'delete-new-object',
    text: expect.stringContaining(`ConfigMap ${namespace}/newer`),
  })
})
