import { wordAdvice } from '../../../../src/messages/advice.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'
import { hasDeclared } from '../../../../src/platforms/kubernetes/objects/comparison.js'
import {
  compareConfigMap,
  configMapPatch,
} from '../../../../src/platforms/kubernetes/objects/config-map.js'
import {
  declarationOf,
  lacksValues,
} from '../../../../src/platforms/kubernetes/objects/declaration.js'
import {
  creationTimeOf,
  ownerOf,
  writtenByTerraform,
} from '../../../../src/platforms/kubernetes/objects/ownership.js'
import {
  fieldsInConflict,
  managersInConflict,
} from '../../../../src/platforms/kubernetes/objects/rewritten.js'

const live = (metadata, rest) => kubeObject.parse({ metadata: { name: 'a', ...metadata }, ...rest })
const typed = (metadata, rest) => ({ metadata: [{ name: 'a', ...metadata }], ...rest })
const manifest = (metadata) => ({ manifest: { apiVersion: 'x.io/v1', kind: 'X', metadata } })

describe('declarations', () => {
  test.each([
    ['kubernetes_deployment_v1', typed({ namespace: 'web' }), 'Deployment', 'web/a'],
    [
      'kubernetes_horizontal_pod_autoscaler_v2beta2',
      typed(),
      'HorizontalPodAutoscaler',
      'default/a',
    ],
    ['kubernetes_cluster_role', typed(), 'ClusterRole', 'a'],
    ['kubernetes_job_v1', typed({ name: '' }, { id: 'default/a-x7' }), 'Job', 'default/a-x7'],
    ['kubernetes_endpoint_slice_v1', typed(), 'EndpointSlice', undefined],
    ['kubernetes_config_map_v1_data', typed(), 'ConfigMap', undefined],
    ['kubernetes_manifest', manifest({ name: 'a' }), 'X', 'apiVersion=x.io/v1,kind=X,name=a'],
    [
      'kubernetes_manifest',
      manifest({ name: 'a', namespace: 'web' }),
      'X',
      'apiVersion=x.io/v1,kind=X,namespace=web,name=a',
    ],
  ])('%s names its object: %#', (type, values, kind, importId) => {
    expect(declarationOf({ type, values })).toMatchObject({ ref: { kind }, importId })
  })

  test.each([
    ['kubernetes_secret', typed({ name: undefined }), { metadata: [{ name: true }] }],
    ['kubernetes_secret', typed(), { metadata: [{ namespace: true }] }],
    [
      'kubernetes_manifest',
      manifest({ name: 'a' }),
      { manifest: { metadata: { namespace: true } } },
    ],
  ])('%s names none while its name or namespace is unknown: %#', (type, values, unknown) => {
    expect(declarationOf({ type, values, unknown })).toBeUndefined()
  })

  test.each([
    ['kubernetes_config_map', { data: { a: true } }, true],
    ['kubernetes_config_map', { id: true, metadata: [{ uid: true }] }, false],
  ])('%s with unknown %j needs a newer plan: %s', (type, unknown, expected) => {
    expect(lacksValues({ type, unknown })).toBe(expected)
  })

  test.each([
    [{ a: { b: 1, extra: 2 } }, { a: { b: 1 } }, true],
    [{}, { a: { zero: 0, no: false } }, true],
    [{ a: 1 }, { a: 2 }, false],
    [{ a: [1, 2] }, { a: [1] }, false],
    [{}, { a: { b: 'x' } }, false],
  ])('%j has all of %j: %s', (object, declared, expected) => {
    expect(hasDeclared(object, declared)).toBe(expected)
  })
})

describe('ownership', () => {
  const MODE = 'addonmanager.kubernetes.io/mode'
  const SERVICE = { 'kubernetes.io/cluster-service': 'true' }

  test.each([
    [{ ownerReferences: [{ kind: 'X', name: 'x', controller: true }] }, 'its controller, X x'],
    [{ ownerReferences: [{ kind: 'X', name: 'x' }] }, undefined],
    [{ annotations: { 'meta.helm.sh/release-name': 'x' } }, 'Helm release x'],
    [{ labels: { 'app.kubernetes.io/managed-by': 'Helm' } }, 'Helm'],
    [
      { annotations: { 'argocd.argoproj.io/tracking-id': 'x:/ConfigMap:a' } },
      'Argo CD application x',
    ],
    [{ labels: { 'app.kubernetes.io/instance': 'x' } }, undefined],
    [{ labels: { 'kustomize.toolkit.fluxcd.io/name': 'x' } }, 'Flux Kustomization x'],
    [{ labels: { 'helm.toolkit.fluxcd.io/name': 'x' } }, 'Flux HelmRelease x'],
    [{ labels: { [MODE]: 'Reconcile' } }, 'the addon manager'],
    [{ labels: SERVICE }, 'the addon manager'],
    [{ labels: { ...SERVICE, [MODE]: 'EnsureExists' } }, undefined],
  ])('%j is the mark of %s', (metadata, owner) => {
    expect(ownerOf(live(metadata))).toBe(owner)
  })

  test.each([
    [{ manager: 'HashiCorp' }, true],
    [{ manager: 'Terraform' }, true],
    [{ manager: 'configured' }, true],
    [{ manager: 'Terraform', subresource: 'status' }, false],
    [{ manager: 'tf-recover' }, false],
  ])('%j is Terraform writing: %s', (entry, expected) => {
    expect(writtenByTerraform(live({ managedFields: [entry] }), 'configured')).toBe(expected)
  })

  test("a creation time is told by this machine's clock, and not at all without the server's", () => {
    const object = live({ creationTimestamp: '1970-01-01T00:01:40Z' })
    expect(creationTimeOf(object, { least: 60_000, most: 61_000 })).toEqual({
      earliest: 39_000,
      latest: 41_000,
    })
    expect(creationTimeOf(object, undefined)).toBeUndefined()
  })

  test.each([
    ['1 conflict: conflict with "kubectl" using v1: .data.a', ['kubectl'], ['.data.a']],
    [
      '2 conflicts: conflicts with "hpa":\n- .spec.replicas\nconflicts with "ops":\n- .spec.containers[name="a b"].image',
      ['hpa', 'ops'],
      ['.spec.replicas', '.spec.containers[name="a b"].image'],
    ],
  ])('reads the conflict %j', (message, managers, fields) => {
    expect([managersInConflict(message), fieldsInConflict(message)]).toEqual([managers, fields])
  })
})

describe('ConfigMaps', () => {
  const declaration = declarationOf({
    type: 'kubernetes_config_map',
    values: typed({}, { data: { k: '${v}' } }),
  })
  const [OURS, THEIRS] = ['tf-recover-stack-a1', 'tf-recover-stack-b2']
  const compare = (object) =>
    compareConfigMap(
      object,
      declaration,
      'kubernetes_config_map.a',
      (_, key) => key === 'ignored',
      [OURS],
    )
  const wroteK = (...managers) => ({
    managedFields: managers.map((manager) => ({ manager, fieldsV1: { 'f:data': { 'f:k': {} } } })),
  })
  const labels = {
    'addonmanager.kubernetes.io/mode': 'EnsureExists',
    'app.kubernetes.io/name': 'x',
    ignored: 'x',
  }

  test("offers a data resource with the instance's own label and provider", () => {
    const address = 'kubernetes_config_map.a["x y"]'
    const { dataResource } = compareConfigMap(
      live({}),
      declaration,
      address,
      () => false,
      [],
      'kubernetes.b',
    )

    expect(dataResource.code).toBe('manage-keys-only')
    expect(wordAdvice(dataResource).snippet.code).toMatch(
      /^resource "\w+" "a_x_y" {\n {2}provider = kubernetes.b\n/,
    )
  })

  test.each([
    ['the same value', live({}, { data: { k: '${v}' }, immutable: true }), { frozen: false }],
    ['another value', live({}, { data: { k: 'x' } }), { clashing: ['key "k"'] }],
    ['our earlier patch', live(wroteK(OURS), { data: { k: 'x' } }), {}],
    [
      "another stack's patch",
      live(wroteK(THEIRS), { data: { k: 'x' } }),
      { contested: ['key "k"'] },
    ],
    ["another stack's patch of the same value", live(wroteK(THEIRS), { data: { k: '${v}' } }), {}],
    [
      "an earlier release's patch",
      live(wroteK('tf-recover'), { data: { k: 'x' } }),
      { contested: ['key "k"'] },
    ],
    [
      "an earlier release's patch of the same value",
      live(wroteK('tf-recover'), { data: { k: '${v}' } }),
      {},
    ],
    ['a shared value', live(wroteK(OURS, 'ops'), { data: { k: 'x' } }), { clashing: ['key "k"'] }],
    [
      'a key of another patch',
      live(
        { managedFields: [{ manager: 'tf-recover', fieldsV1: { 'f:data': { 'f:j': {} } } }] },
        { data: { j: 'x' } },
      ),
      { foreign: ['key "j"'] },
    ],
    ['another key', live({}, { binaryData: { j: 'eA==' } }), { foreign: ['key "j"'] }],
    [
      'labels',
      live({ labels }),
      { foreign: ['label "app.kubernetes.io/name"'], holdsDefaults: true },
    ],
    ['no room for our key', live({}, { immutable: true }), { frozen: true }],
  ])('compares one with %s', (_, object, found) => {
    expect(compare(object)).toMatchObject({ clashing: [], contested: [], foreign: [], ...found })
  })

  test('the patch has only what is declared, and the version last seen', () => {
    expect(
      configMapPatch(live({ resourceVersion: '7' }, { data: { j: 'x' } }), declaration),
    ).toEqual({
      metadata: { resourceVersion: '7' },
      data: { k: '${v}' },
    })
  })

  test('the lasting fix quotes its values', () => {
    expect(wordAdvice(compare(live()).dataResource).snippet.code).toContain('"k" = "$${v}"')
  })
})
