// The API server, or a provisioner, fails in the middle of a release's operation.
import { byTfRecover, cluster, HELM_PROVIDER, refuse, startProxy } from '../../lab/index.js'
import { helmStack, historyOf, release, RELEASE, SETTINGS } from '../support/helm.js'
import * as k8s from '../support/objects.js'
import { expectClean, expectFailed, expectRecovered } from '../support/results.js'

const APPLY = { command: 'apply' }
const BRIEFLY = { 'recovery-timeout': '4s' }

/** An installed release, behind a proxy that answers 503 to what `fault.refuses`. */
async function installed(options) {
  const namespace = await cluster.namespace()
  const fault = { refuses: () => false }
  const proxy = await startProxy((request, response, forward) =>
    fault.refuses(request)
      ? refuse(response, 503, {
          reason: 'ServiceUnavailable',
          message: 'the server is currently unable to handle the request',
        })
      : forward(),
  )
  const connection = { ...cluster, host: proxy.host }
  const stack = helmStack(namespace, { connection, ...options })
  await stack.apply()
  const size = async () => (await cluster.get(k8s.configMaps(namespace, 'settings'))).data.size
  return { namespace, stack, fault, size }
}

/**
 * Counts the provider's calls to Helm, each of which begins by asking for the version. A refresh
 * makes two. A delete makes one to see whether the release exists, and one to uninstall it.
 */
function calls() {
  let count = 0
  return (request) => (count += Number(request.path === '/version' && !byTfRecover(request)))
}

test.concurrent('a release that the provider drops on an error stays in state', async () => {
  const { namespace, stack, fault } = await installed()
  const callOf = calls()
  fault.refuses = (request) => callOf(request) >= 4

  expectFailed(await stack.action({ command: 'destroy', ...BRIEFLY }), 'transient')
  fault.refuses = (request) => !byTfRecover(request)
  const first = await stack.action({ command: 'destroy', 'max-attempts': '1' })

  expect([first.code, first.report.failures[0].rule]).toEqual([1, 'dropped-unread'])
  expect([await stack.state(), await historyOf(namespace)]).toEqual([[RELEASE], ['deployed']])
})

test.concurrent('a plan that has dropped one is not applied, unless it is gone', async () => {
  const { namespace, stack, fault } = await installed()
  fault.refuses = () => true
  await stack.terraform('plan', '-out=tfplan')
  fault.refuses = () => false

  expectFailed(await stack.action({ ...APPLY, 'plan-file': 'stack/tfplan' }), 'permanent')
  expect(await stack.state()).toEqual([RELEASE])

  await cluster.delete(k8s.secrets(namespace, 'sh.helm.release.v1.app.v1'))
  expectClean(await stack.action(APPLY))
})

test.concurrent("a retry's delete that has only failed to find it is no success", async () => {
  const { namespace, stack, fault } = await installed()
  const callOf = calls()
  // The first uninstall, and the second delete's check.
  fault.refuses = (request) => [4, 7].includes(callOf(request)) && !byTfRecover(request)

  expectFailed(await stack.action({ command: 'destroy' }), 'permanent', 2)

  expect([await stack.state(), await historyOf(namespace)]).toEqual([[RELEASE], ['deployed']])
})

test.concurrent.each(Object.values(HELM_PROVIDER))(
  'provider %s: an upgrade that has not written its objects is made again',
  async (version) => {
    const { namespace, stack, fault, size } = await installed({ version })
    let left = 1
    fault.refuses = ({ method }) => method === 'PATCH' && left-- > 0
    stack.write({ 'main.tf': release(namespace, { size: 2 }) })

    expectRecovered(await stack.action(APPLY))

    expect(await size()).toBe('2')
    expect(await historyOf(namespace)).toEqual(['superseded', 'failed', 'deployed'])
  },
)

test.concurrent('under upgrade_install, an older release is never reinstalled', async () => {
  const { namespace, stack, fault, size } = await installed({ templates: [SETTINGS] })
  const uid = () => k8s.uidOf(k8s.configMaps(namespace, 'settings'))
  const before = await uid()
  const flake = `provisioner "local-exec" { command = "echo 'connection reset by peer'; exit 1" }`
  await stack.terraform('state', 'rm', RELEASE)
  const more = `upgrade_install = true\n${flake}`
  stack.write({ 'main.tf': release(namespace, { size: 2, more }) })
  let left = 1
  fault.refuses = ({ method }) => method === 'PATCH' && left-- > 0

  expectFailed(await stack.action(APPLY), 'transient', 2)

  expect([await uid(), await size()]).toEqual([before, '2'])
  expect(await historyOf(namespace)).toEqual(['superseded', 'failed', 'deployed'])
})
