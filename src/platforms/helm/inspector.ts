import { textAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { isMasked } from '../../terraform/plan/plan.js'
import { scopeOf, type Cluster } from '../kubernetes/client/cluster.js'
import { blind, type Clusters } from '../kubernetes/client/clusters.js'
import { soleBlock } from '../kubernetes/client/connection.js'
import { watchUntil } from '../kubernetes/client/watch.js'
import { deleting, terminatingNamespace, waitUntilGone, type Seen } from '../kubernetes/deletion.js'
import { placeIn } from '../kubernetes/names.js'
import { probeFor, type BlockerWatch } from '../kubernetes/probes.js'
import type { Inspector, PlatformContext } from '../platform.js'
import { originOf, type LiveObject, type Sighting, type WaitResult } from '../sighting.js'
import type { Subject, Target } from '../target.js'
import {
  describeRevision,
  isPending,
  latestRevision,
  recordsOf,
  repairAdvice,
  type ReleaseRef,
  type Revision,
} from './release.js'
import { helmTraits } from './traits.js'

interface HelmTarget extends Target {
  connect: () => Promise<Cluster>
  look: (signal: AbortSignal) => Promise<Sighting>
  waitUntilGone: (signal: AbortSignal) => Promise<WaitResult>
  probe: BlockerWatch | undefined
}

export function createHelmInspector(
  clusters: Clusters,
  { env }: PlatformContext,
): Inspector<HelmTarget> {
  return {
    locate: (subject) => Promise.resolve(locate(subject, clusters, env)),
    look: (targets, signal) => Promise.all(targets.map(({ look }) => look(signal).catch(blind))),
    scopeOf: ({ connect }, signal) => scopeOf(connect, signal),
    watch: ({ probe, waitUntilGone }, goal, signal) =>
      goal === 'unblocked' && probe ? probe.wait(signal) : waitUntilGone(signal),
  }
}

function locate(
  subject: Subject,
  clusters: Clusters,
  env: NodeJS.ProcessEnv,
): HelmTarget | undefined {
  const name = textAt(subject.values, 'name')
  if (name === undefined || isMasked(subject.unknown, ['namespace'])) return undefined
  const namespace = textAt(subject.values, 'namespace') ?? (env.HELM_NAMESPACE || 'default')
  const importId = `${namespace}/${name}`
  const named = {
    name: { platform: helmTraits.name, kind: 'release', name: importId },
    label: `Helm release ${importId}`,
  }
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
      return { kind: 'present', object: assess(release, revision, subject) }
    return { kind: 'deleting', ...named, facts: [describeRevision(release, revision)] }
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
    waitingFor: `the other operation on ${named.label} to end`,
    wait: (signal: AbortSignal) => waitWhile(isPending, signal).catch(blind),
  }
  const probe = /another operation .* is in progress/.test(subject.message)
    ? otherOperation
    : probeFor(subject.message, undefined, connect)
  return {
    ...named,
    abilities: helmTraits.abilities(subject.type),
    ...placeIn(namespace, subject),
    blocker: probe?.waitingFor,
    importId,
    aboutAnotherObject: subject.class === 'already-exists' && !NAME_TAKEN.test(subject.message),
    connect,
    look,
    probe,
    waitUntilGone: async (signal) =>
      terminating
        ? waitUntilGone(await connect(), terminating, signal)
        : waitWhile(({ status }) => status === 'uninstalling', signal),
  }
}

const NAME_TAKEN = /cannot re-?use a name|release: already exists/

function assess(release: ReleaseRef, revision: Revision, { unanswered }: Subject): LiveObject {
  const { born, writtenByTerraform, status } = revision
  const facts = [describeRevision(release, revision)]
  const seen = { origin: originOf(revision, unanswered), born, writtenByTerraform, facts }
  if (status === 'deployed') return { ...seen, readiness: 'ready' }
  // Its hooks may not have run, and nothing but Helm can finish it.
  const reason = `the release is ${status}, not deployed`
  const unusable = { reason, advice: repairAdvice(release, revision) }
  return { ...seen, readiness: 'failed', unusable }
}
