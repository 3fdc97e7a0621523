import { messageOf } from '../../support/errors.js'
import { textAt, valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { isMasked, masksAny } from '../../terraform/plan/plan.js'
import { scopeOf, type Cluster } from '../kubernetes/client/cluster.js'
import { unreadable, type Clusters } from '../kubernetes/client/clusters.js'
import { soleBlock } from '../kubernetes/client/connection.js'
import { lackOf } from '../kubernetes/lacking.js'
import { placeIn } from '../kubernetes/names.js'
import { probeFor, type BlockerWatch } from '../kubernetes/probes.js'
import type { Inspector, PlatformContext } from '../platform.js'
import type { Subject, Target } from '../target.js'
import { RAISE_TIMEOUT } from './attempt.js'
import { LiveRelease, type Place } from './live-release.js'
import { helmTraits, VALUE_ARGUMENTS } from './traits.js'

interface HelmTarget extends Target {
  connect: () => Promise<Cluster>
  live: LiveRelease
  needs: Parameters<typeof lackOf>[1]
  probe: BlockerWatch | undefined
}

const NAME_TAKEN = /cannot re-?use a name|release: already exists/
const ROLLED_BACK =
  /due to atomic being set|occurred while (uninstalling|rolling back) the release|when attempting to rollback/

export function createHelmInspector(
  clusters: Clusters,
  context: PlatformContext,
): Inspector<HelmTarget> {
  return {
    locate: (subject) => Promise.resolve(locate(subject, clusters, context)),
    observe: (targets, signal) =>
      Promise.all(targets.map(({ live }) => live.observe(signal).catch(unreadable))),
    scopeOf: ({ connect }, signal) => scopeOf(connect, signal),
    lacking: async ({ connect, needs }, signal) => lackOf(await connect(), needs, signal),
    watch({ probe, live }, goal, signal) {
      if (goal === 'unblocked' && probe) return probe.wait(signal)
      if (goal === 'idle') return live.waitUntilIdle(signal)
      return goal === 'gone' ? live.waitUntilGone(signal) : live.waitUntilReady(signal)
    },
    patch: ({ live }, mode, signal) =>
      (mode === 'finish' ? live.finish(signal) : live.markFailed(signal)).catch(
        (error: unknown) => ({
          kind: 'failed',
          reason: messageOf(error),
        }),
      ),
  }
}

function locate(
  subject: Subject,
  clusters: Clusters,
  { env, directory }: PlatformContext,
): HelmTarget | undefined {
  const { values, message } = subject
  const name = textAt(values, 'name')
  if (name === undefined || isMasked(subject.unknown, ['namespace'])) return undefined
  const namespace = textAt(values, 'namespace') ?? (env.HELM_NAMESPACE || 'default')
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
  const place = once(async (): Promise<Place> => {
    const args = await subject.providerArguments().catch(() => ({}))
    const driver = (textAt(args, 'helm_driver') ?? (env.HELM_DRIVER || 'secret')).toLowerCase()
    if (!/^(secret|configmap)s?$/.test(driver))
      throw new Error(`Helm's ${driver} driver cannot be read`)
    const storage = driver.startsWith('secret') ? 'Secret' : 'ConfigMap'
    return { cluster: await connect(), release: { name, namespace, storage } }
  })
  const live = new LiveRelease(subject, named, place, directory)
  const otherOperation = {
    waitingFor: `the other operation on ${named.label} to end`,
    wait: (signal: AbortSignal) => live.waitWhilePending(signal).catch(unreadable),
  }
  const probe = /another operation .* is in progress/.test(message)
    ? otherOperation
    : probeFor(message, undefined, connect)
  return {
    ...{ ...named, importId, connect, live, probe, needs: { message, namespace } },
    abilities: helmTraits.abilities(subject.type),
    ...placeIn(namespace, subject),
    // Whether a release that has the name is the configured one depends on them.
    needsValues:
      subject.class === 'already-exists' &&
      VALUE_ARGUMENTS.some((one) => masksAny(valueAt(subject.unknown, one))),
    blocker: probe?.waitingFor,
    aboutAnotherObject: subject.class === 'already-exists' && !NAME_TAKEN.test(message),
    ...(subject.class === 'wait-timeout' && afterTimeout(message)),
  }
}

function afterTimeout(message: string): Partial<Target> {
  const lastingFix = { text: "Raise the release's `timeout`, which is in seconds." }
  if (!ROLLED_BACK.test(message)) return { lastingFix }
  const reason = 'atomic has undone it, so a retry would start afresh and time out again'
  const text = `${RAISE_TIMEOUT} Or turn atomic off, so that it can be awaited.`
  return { lastingFix, undone: { reason, advice: { text } } }
}
