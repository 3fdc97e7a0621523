import { textAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { isMasked } from '../../terraform/plan/plan.js'
import { scopeOf } from '../kubernetes/client/cluster.js'
import { blind, type Clusters } from '../kubernetes/client/clusters.js'
import { soleBlock } from '../kubernetes/client/connection.js'
import { labelOf, namespaceRef } from '../kubernetes/client/object.js'
import { watchUntil } from '../kubernetes/client/watch.js'
import { deleting, terminatingNamespace, waitUntilGone, type Seen } from '../kubernetes/deletion.js'
import { probeFor } from '../kubernetes/probes.js'
import {
  unnamed,
  type Handle,
  type LiveObject,
  type Platform,
  type PlatformContext,
  type Sighting,
  type Subject,
  type WaitResult,
} from '../platform.js'
import {
  describeRevision,
  isPending,
  latestRevision,
  recordsOf,
  repairAdvice,
  type ReleaseRef,
  type Revision,
} from './release.js'

/** `helm_release`, seen through the records that Helm keeps in the cluster. */
export function createHelmPlatform(clusters: Clusters, { env }: PlatformContext): Platform {
  return {
    handles: (type) => type === 'helm_release',
    locate: (subject) => Promise.resolve(createHandle(subject, clusters, env)),
  }
}

function createHandle(subject: Subject, clusters: Clusters, env: NodeJS.ProcessEnv): Handle {
  const name = textAt(subject.values, 'name')
  if (name === undefined || isMasked(subject.unknown, ['namespace'])) return unnamed(subject)
  const namespace = textAt(subject.values, 'namespace') ?? (env.HELM_NAMESPACE || 'default')
  const label = `Helm release ${namespace}/${name}`
  const connect = once(() =>
    clusters.of(
      async () => soleBlock(await subject.providerArguments(), 'kubernetes'),
      subject.providerVersion,
      'helm',
    ),
  )
  const locateRecords = once(async (): Promise<ReleaseRef> => {
    const args = await subject.providerArguments().catch(() => ({}))
    const driver = (textAt(args, 'helm_driver') ?? (env.HELM_DRIVER || 'secret')).toLowerCase()
    if (!/^(secret|configmap)s?$/.test(driver))
      throw new Error(`Helm's ${driver} driver cannot be read`)
    return { name, namespace, storage: driver.startsWith('secret') ? 'Secret' : 'ConfigMap' }
  })
  let terminating: Seen | undefined

  async function look(signal: AbortSignal): Promise<Sighting> {
    const [cluster, release] = await Promise.all([connect(), locateRecords()])
    terminating = await terminatingNamespace(cluster, namespace, signal)
    if (terminating) return deleting(terminating)
    const revision = await latestRevision(cluster, release, signal)
    if (!revision) return { kind: 'absent' }
    if (revision.status !== 'uninstalling')
      return { kind: 'present', object: assess(release, revision) }
    return { kind: 'deleting', what: label, facts: [describeRevision(release, revision)] }
  }

  async function waitWhile(
    isBusy: (revision: Revision) => boolean,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const [cluster, release] = await Promise.all([connect(), locateRecords()])
    const check = async (): Promise<WaitResult> => {
      const revision = await latestRevision(cluster, release, signal)
      if (!revision || !isBusy(revision)) return { kind: 'done' }
      const facts = [describeRevision(release, revision)]
      return { kind: 'unfinished', facts, advice: repairAdvice(release, revision) }
    }
    return watchUntil(cluster, [recordsOf(release)], check, signal)
  }

  const otherOperation = {
    waitingFor: `the other operation on ${label} to end`,
    wait: (signal: AbortSignal) => waitWhile(isPending, signal).catch(blind),
  }
  return {
    label,
    within: labelOf(namespaceRef(namespace)),
    scope: (signal) => scopeOf(connect, signal),
    importId: `${namespace}/${name}`,
    aboutAnotherObject: subject.class === 'already-exists' && !NAME_TAKEN.test(subject.message),
    probe: /another operation .* is in progress/.test(subject.message)
      ? otherOperation
      : probeFor(subject.message, undefined, connect),
    look: (signal) => look(signal).catch(blind),
    waitUntilGone: async (signal) =>
      terminating
        ? waitUntilGone(await connect(), terminating, signal)
        : waitWhile(({ status }) => status === 'uninstalling', signal),
  }
}

const NAME_TAKEN = /cannot re-?use a name|release: already exists/

function assess(release: ReleaseRef, revision: Revision): LiveObject {
  const { born, writtenByTerraform, status } = revision
  const facts = [describeRevision(release, revision)]
  if (status === 'deployed') return { born, writtenByTerraform, readiness: 'ready', facts }
  // Its hooks may not have run, and nothing but Helm can finish it.
  const reason = `the release is ${status}, not deployed`
  const unusable = { reason, advice: repairAdvice(release, revision) }
  return { born, writtenByTerraform, readiness: 'failed', unusable, facts }
}
