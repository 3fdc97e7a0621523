import { probeFor } from '../../../../src/platforms/kubernetes/probes.js'

const ref = { apiVersion: 'x.io/v1', kind: 'Widget', namespace: 'web', name: 'a' }
const webhook = (host) => `failed calling webhook "v.x.io": Post "https://${host}:443/check": EOF`

test.each([
  [webhook('hook.system.svc'), "the webhook's Service system/hook to have a ready endpoint"],
  [webhook('hook.example'), undefined],
  ['no matches for kind "Gadget" in version "x.io/v1"', 'the CRD of Gadget to be established'],
  ['no matches for kind "Widget" in group "x.io"', 'the CRD of Widget to be established'],
  ['the server could not find the requested resource', 'the CRD of Widget to be established'],
  ['namespaces "web" not found', 'Namespace web to exist'],
  ['The resource "a" does not exist', 'Widget web/a to exist'],
  ['The resource "b" does not exist', undefined],
  ['connection reset by peer', undefined],
])('after %j it waits for %s', (message, waitingFor) => {
  expect(probeFor(message, ref)?.waitingFor).toBe(waitingFor)
})

test('a probe of a cluster that is out of reach answers unknown', async () => {
  const probe = probeFor('namespaces "web" not found', ref, () =>
    Promise.reject(new Error('no host')),
  )
  expect(await probe.wait(new AbortController().signal)).toEqual({
    kind: 'unknown',
    reason: 'no host',
  })
})
