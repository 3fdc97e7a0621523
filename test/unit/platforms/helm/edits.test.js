import { overwrittenIn, removedFrom } from '../../../../src/platforms/helm/edits.js'

const [BEFORE, START, LATER] = [1, 2, 3].map((minute) => `2030-01-01T00:0${minute}:00Z`)
const since = { creationTimestamp: START, managedFields: [{ manager: 'helm-controller' }] }
const APP = { name: 'app', image: 'app:1', cpu: 0.5 }

const workload = (containers, more) => ({
  apiVersion: 'apps/v1',
  spec: { replicas: 1, containers, ...more },
})
const owning = (...names) => ({
  'f:spec': {
    'f:containers': { 'k:{"name":"app"}': Object.fromEntries(names.map((it) => [`f:${it}`, {}])) },
  },
})
const entry = (manager, fieldsV1, time = LATER) => ({ manager, fieldsV1, time })
const HELM = entry('terraform-provider-helm_v3', owning('cpu'), START)
const SCALED = entry('autoscaler', { 'f:spec': { 'f:replicas': {} } })

/** A webhook has put a sidecar first and rewritten the image, and the server has respelt `cpu`. */
const live = (managedFields, generation = 2) => ({
  ...workload([{ name: 'proxy' }, { ...APP, image: 'mirror/app:1', cpu: '500m' }], { replicas: 3 }),
  metadata: { managedFields, generation },
})

test.each([
  ['a hotfix', entry('kubectl-set', owning('image')), ['spec.containers[0].image']],
  ['a webhook', entry('terraform-provider-helm_v3', owning('image')), []],
  ['whoever wrote the record', entry('helm-controller', owning('image')), []],
  ['an autoscaler', SCALED, []],
  ['the control plane', entry('kube-controller-manager', owning('image')), []],
  ['a change before the revision', entry('kubectl-set', owning('image'), BEFORE), []],
  ['a manager that agrees', entry('kubectl', owning('cpu')), []],
  ['an undeclared field', entry('kubectl-edit', owning('args')), []],
])('what an upgrade would undo of %s', (_, other, paths) => {
  const found = overwrittenIn(live([HELM, other]), workload([APP]), { since, isAwaited: true })
  expect(found).toEqual(paths)
})

test.each([
  ['v1', 'kubectl-edit', ['data.key']],
  ['v1', 'its-operator', []],
  ['example.com/v1', 'kubectl-edit', []],
])('of a %s object that is not awaited, as written by %s', (apiVersion, manager, paths) => {
  const managedFields = [entry(manager, { 'f:data': { 'f:key': {} } })]
  const object = { data: { key: 'new' }, metadata: { managedFields } }
  expect(overwrittenIn(object, { apiVersion, data: { key: 'old' } }, { since })).toEqual(paths)
})

test.each([
  ['someone has taken out', [HELM], 2, ['spec.probe']],
  ['the server has never stored', [HELM], 1, []],
  ['may never have been stored, on a scaled object', [HELM, SCALED], 2, []],
])('a declared field that %s', (_, managers, generation, paths) => {
  expect(removedFrom(live(managers, generation), workload([APP], { probe: 'on' }))).toEqual(paths)
})
