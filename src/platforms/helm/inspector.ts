import { advice } from '../../messages/advice.js'
import { textAt, valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { masksAny } from '../../terraform/masks.js'
import { isMasked } from '../../terraform/plan/plan.js'
import type { Clusters } from '../kubernetes/client/clusters.js'
import { soleBlock } from '../kubernetes/client/connection.js'
import { clusterInspector, surroundings } from '../kubernetes/cluster-inspector.js'
import { probeFor } from '../kubernetes/probes.js'
import { unreadable } from '../observation.js'
import type { PlatformContext } from '../platform.js'
import type { Subject, Target } from '../target.js'
import { repositoryCache } from './download.js'
import { LiveRelease } from './live-release.js'
import { Release } from './release.js'
import { helmTraits, VALUE_ARGUMENTS } from './traits.js'

const NAME_TAKEN = /cannot re-?use a name|release: already exists/
const ROLLED_BACK =
  /due to atomic being set|occurred while (uninstalling|rolling back) the release|when attempting to rollback/

export function createHelmInspector(clusters: Clusters, context: PlatformContext) {
  return clusterInspector((subject) => locate(subject, clusters, context))
}

function locate(subject: Subject, clusters: Clusters, { env, directory }: PlatformContext) {
  const { values, message } = subject
  const name = textAt(values, 'name')
  if (name === undefined || isMasked(subject.unknown, ['namespace'])) return undefined
  const namespace = textAt(values, 'namespace') ?? (env.HELM_NAMESPACE || 'default')
  const importId = `${namespace}/${name}`
  const named = {
    name: { platform: helmTraits.name, kind: 'release', name: importId },
    label: `Helm release ${importId}`,
  }
  const block = async () => soleBlock(await subject.providerArguments(), 'kubernetes')
  const connect = once(() => clusters.of(block, subject.providerVersion, 'helm'))
  const live = once(async () => {
    const args = await subject.providerArguments().catch(() => ({}))
    const driver = (textAt(args, 'helm_driver') ?? (env.HELM_DRIVER || 'secret')).toLowerCase()
    if (!/^(secret|configmap)s?$/.test(driver))
      throw new Error(`tf-recover cannot read releases from Helm's ${driver} storage driver`)
    const storage = driver.startsWith('secret') ? 'Secret' : 'ConfigMap'
    const release = new Release(await connect(), name, namespace, storage)
    const cache = repositoryCache(args, env, directory)
    return new LiveRelease(subject, named, release, { directory, cache })
  })
  const otherOperation = {
    waitingFor: `the other operation on ${named.label} to end`,
    wait: (signal: AbortSignal) =>
      live()
        .then((it) => it.watch('unblocked', signal))
        .catch(unreadable),
  }
  const probe = /another operation .* is in progress/.test(message)
    ? otherOperation
    : probeFor(message, undefined, connect)
  return {
    ...{ ...named, importId, connect, live },
    abilities: helmTraits.abilities(subject.type),
    ...surroundings({ message, namespace }, probe),
    // Whether a release that has the name is the configured one depends on them.
    needsValues:
      subject.class === 'already-exists' &&
      VALUE_ARGUMENTS.some((one) => masksAny(valueAt(subject.unknown, one))),
    aboutAnotherObject: subject.class === 'already-exists' && !NAME_TAKEN.test(message),
    ...(subject.class === 'wait-timeout' && afterTimeout(message, namespace)),
  }
}

function afterTimeout(message: string, namespace: string): Partial<Target> {
  const lastingFix = advice('helm-longer-timeout')
  if (!ROLLED_BACK.test(message)) return { lastingFix }
  const reason =
    'Helm has undone the operation because `atomic` is set, so nothing is left to wait for'
  return { lastingFix, undone: { reason, advice: advice('helm-without-atomic', namespace) } }
}
