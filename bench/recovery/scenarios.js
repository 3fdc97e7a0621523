// Each scenario is about one object, named `app`, in a namespace of its own. `prepare` gives:
//
// - `stack`, and the object's `address` and `collection`;
// - `replace`, if the run is asked to rebuild it;
// - `isReady(object)`: whether the live object is what the configuration asks for;
// - `fix`: what a script that knows the fix does after `init`.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as helm from '../../test/e2e/support/helm.js'
import * as k8s from '../../test/e2e/support/objects.js'
import { cluster, HELM_PROVIDER, PROVIDER } from '../../test/lab/index.js'
import { createPlainStack } from '../support/stack.js'

export const NAME = 'app'
export const APPLY = 'terraform apply -auto-approve'
/** How long a contender that watches may wait. Longer than any fault. */
export const PATIENCE = '1m'

const stackOf = (provider, main) => createPlainStack({ provider, files: { 'main.tf': main } })

const beingDeleted = {
  title: 'Being deleted',
  provider: PROVIDER.legacy,
  // They end before the second, before the third and after the last attempt of a retry loop.
  lengths: [4, 12, 30],
  fault: { begins: ({ metadata }) => metadata.deletionTimestamp, clear: k8s.release },
  async prepare(namespace) {
    const type = 'kubernetes_deployment'
    const address = `${type}.${NAME}`
    const stack = stackOf(this.provider, k8s.deployment(namespace, NAME, { type }))
    const { code, output } = await stack.apply()
    if (code !== 0) throw new Error(`Could not create the Deployment to replace:\n${output}`)
    rmSync(join(stack.dir, '.terraform'), { recursive: true })
    await k8s.hold(k8s.deployments(namespace, NAME))
    return {
      stack,
      address,
      collection: k8s.deployments(namespace),
      replace: address,
      isReady: ({ metadata }) => !metadata.finalizers?.includes(k8s.HOLD),
      fix: `${APPLY} -replace=${address} || {
        kubectl wait -n ${namespace} deployment/${NAME} --for=delete --timeout=${PATIENCE}
        ${APPLY}
      }`,
    }
  },
}

const kubeDns = {
  title: 'kube-dns conflict',
  provider: PROVIDER.latest,
  async prepare(namespace) {
    const address = `kubernetes_config_map_v1.${NAME}`
    const labels = { 'addonmanager.kubernetes.io/mode': 'EnsureExists' }
    await k8s.createConfigMap(namespace, NAME, { labels })
    return {
      stack: stackOf(this.provider, k8s.configMap(namespace, NAME, { data: '{ key = "ours" }' })),
      address,
      collection: k8s.configMaps(namespace),
      isReady: ({ data }) => data?.key === 'ours',
      fix: `kubectl patch -n ${namespace} configmap/${NAME} --type=merge -p '{"data":{"key":"ours"}}'
        terraform import ${address} ${namespace}/${NAME}
        ${APPLY}`,
    }
  },
}

let databases

function manifestTimeout(title, provider, repair) {
  return {
    title,
    provider,
    // Every one outlasts the manifest's timeout of a second.
    lengths: [4, 8, 12],
    fault: { begins: () => true, clear: (path) => k8s.setStatus(path, { phase: 'Ready' }) },
    async prepare(namespace) {
      databases ??= cluster.defineKind({ kind: 'Database', spec: { size: { type: 'integer' } } })
      const kind = await databases
      const address = `kubernetes_manifest.${NAME}`
      const id = `apiVersion=${kind.apiVersion},kind=${kind.kind},namespace=${namespace},name=${NAME}`
      const object = `${kind.plural}.${kind.group}/${NAME}`
      return {
        stack: stackOf(provider, k8s.widget(namespace, NAME, { kind })),
        address,
        collection: kind.path(namespace),
        isReady: ({ status }) => status?.phase === 'Ready',
        fix: `${APPLY} || {
          kubectl wait -n ${namespace} ${object} --for='jsonpath={.status.phase}=Ready' --timeout=${PATIENCE}
          ${repair(address, id)}
          ${APPLY}
        }`,
      }
    },
  }
}

const helmTimeout = {
  title: 'Helm timeout',
  provider: HELM_PROVIDER.latest,
  // Every one outlasts the release's timeout of a second.
  lengths: [4, 8, 12],
  fault: { begins: () => true, clear: (path) => helm.giveAddress(path) },
  prepare(namespace) {
    const files = helm.helmFiles(namespace, { templates: [helm.LOAD_BALANCER], timeout: 1 })
    return {
      stack: createPlainStack({ name: 'helm', provider: this.provider, files }),
      address: helm.RELEASE,
      collection: k8s.services(namespace),
      isReady: ({ status }) => status.loadBalancer.ingress !== undefined,
      fix: `${APPLY} || {
        kubectl wait -n ${namespace} service/${NAME} --for='jsonpath={.status.loadBalancer.ingress}' --timeout=${PATIENCE}
        terraform import ${helm.RELEASE} ${namespace}/${NAME}
        ${APPLY}
      }`,
    }
  },
}

export const permanent = {
  title: 'Permanent error',
  isHopeless: true,
  provider: PROVIDER.latest,
  prepare(namespace) {
    const main = k8s.configMap(namespace, NAME, { data: '{ "not a key" = "x" }' })
    return {
      stack: stackOf(this.provider, main),
      address: `kubernetes_config_map_v1.${NAME}`,
      collection: k8s.configMaps(namespace),
      isReady: () => false,
      // There is none, and the script knows it.
      fix: APPLY,
    }
  },
}

export const SCENARIOS = [
  beingDeleted,
  kubeDns,
  manifestTimeout(
    'Manifest timeout, forgotten',
    PROVIDER.forgetful,
    (address, id) => `terraform import ${address} ${id}`,
  ),
  manifestTimeout(
    'Manifest timeout, tainted',
    PROVIDER.latest,
    (address) => `terraform untaint ${address}`,
  ),
  helmTimeout,
  permanent,
]
