import {
  byTfRecover,
  cluster,
  createStack,
  kubeconfigFor,
  refuse,
  startCluster,
  startProxy,
  until,
  widgets,
} from '../../lab/index.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, stepsOf } from '../support/results.js'
import { WAITING } from '../support/results.js'

const isWatch = ({ query }) => query.watch === 'true'

/** Applies a ConfigMap whose name is freed once `isTime` says so, with `fault` in tf-recover's way. */
async function waitThrough(fault, isTime, inputs = {}) {
  const namespace = await cluster.namespace()
  const letGo = await k8s.terminatingConfigMap(namespace, 'old')
  const proxy = await startProxy((request, response, forward) =>
    byTfRecover(request) ? fault(request, response, forward) : forward(),
  )
  const stack = createStack({
    connection: proxy,
    files: { 'main.tf': k8s.configMap(namespace, 'old') },
  })
  const running = stack.action({ command: 'apply', ...inputs })
  await running.waitFor(WAITING)
  await until(() => isTime(proxy.requests.filter(byTfRecover)))
  await letGo()
  return running
}

test('a watch outlasts a restart of the API server', async () => {
  const own = await startCluster()
  const namespace = await own.namespace()
  const path = k8s.configMaps(namespace, 'old')
  await own.create(k8s.configMaps(namespace), { metadata: { name: 'old', finalizers: [k8s.HOLD] } })
  await own.delete(path)
  const stack = createStack({
    connection: own,
    files: { 'main.tf': k8s.configMap(namespace, 'old') },
  })

  const running = stack.action({ command: 'apply' })
  await running.waitFor(WAITING)
  await own.restartApiServer()
  await own.patch(path, { metadata: { finalizers: null } })

  expectRecovered(await running)
  expect((await own.get(path)).data).toEqual({ key: 'declared' })
  await own.stop()
})

test('a watch that expires with 410 is opened again', async () => {
  const gone = { type: 'ERROR', object: { kind: 'Status', code: 410, reason: 'Expired' } }
  let watches = 0
  const expireFirst = (request, response, forward) =>
    isWatch(request) && watches++ === 0 ? response.end(`${JSON.stringify(gone)}\n`) : forward()

  expectRecovered(await waitThrough(expireFirst, () => watches > 1))
})

test('a 429 is tried again', async () => {
  let requests = 0
  const throttle = (request, response, forward) =>
    requests++ % 3 === 0 ? refuse(response, 429, { headers: { 'retry-after': '1' } }) : forward()

  const result = await waitThrough(throttle, (seen) => seen.some(isWatch))

  expectRecovered(result)
  expect(result.report.failures).toMatchObject([
    { class: 'pending-deletion', actionCodes: ['waited'] },
  ])
})

test('a token that expires during a watch leaves backoff', async () => {
  let isExpired = false
  const expire = (request, response, forward) => {
    isExpired ||= isWatch(request)
    return isExpired ? refuse(response, 401, { message: 'Unauthorized' }) : forward()
  }

  const result = await waitThrough(expire, () => isExpired)

  expectRecovered(result)
  expect(stepsOf(result)).toContain('paused')
})

describe('RBAC', () => {
  async function restrictedTo(verbs) {
    const token = await cluster.tokenFor([{ apiGroups: ['*'], resources: ['*'], verbs }])
    const file = 'restricted.json'
    return { files: { [`../${file}`]: kubeconfigFor({ ...cluster, token }) }, kubeconfig: file }
  }

  test('that forbids watch leaves polling', async () => {
    const namespace = await cluster.namespace()
    const letGo = await k8s.terminatingConfigMap(namespace, 'old')
    const { files, kubeconfig } = await restrictedTo(['get'])
    const stack = createStack({ files: { ...files, 'main.tf': k8s.configMap(namespace, 'old') } })

    const running = stack.action({ command: 'apply', kubeconfig })
    await running.waitFor('to be deleted')
    await letGo()

    expectRecovered(await running)
  })

  test('that forbids get leaves a refusal: nothing is imported, untainted or retried unseen', async () => {
    const namespace = await cluster.namespace()
    await k8s.createSecret(namespace, 'older')
    const { files, kubeconfig } = await restrictedTo(['create'])
    const main = k8s.secret(namespace, 'older') + k8s.widget(namespace, 'slow')
    const stack = createStack({ files: { ...files, 'main.tf': main } })

    const result = await stack.action({ command: 'apply', kubeconfig, adopt: '*' })

    // Either may have failed first.
    expectFailed(result, expect.stringMatching(/^(already-exists|wait-timeout)$/))
    expectRefusal(result, 'kubernetes_secret_v1.older', 'exists-unreadable', 'forbidden')
    expectRefusal(result, 'kubernetes_manifest.slow', 'cannot-be-watched', 'forbidden')
    expect(await stack.state()).toEqual(['kubernetes_manifest.slow'])
    expect((await stack.instance('kubernetes_manifest.slow')).status).toBe('tainted')
    expect(await cluster.get(widgets.path(namespace, 'slow'))).toBeDefined()
  })
})
