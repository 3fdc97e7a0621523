import { once } from '../../support/lazy.js'
import type { Inspector } from '../platform.js'
import type { Ability, Subject, Target } from '../target.js'
import { scopeOf, type Cluster } from './client/cluster.js'
import { unreadable, type Clusters } from './client/clusters.js'
import { labelOf } from './client/object.js'
import { lackOf } from './lacking.js'
import { LiveResource } from './live-resource.js'
import { nameOf, placeIn } from './names.js'
import { declarationOf, isWholeConfigMap, KUBECTL, lacksValues } from './objects/declaration.js'
import { kubectlDeclaration } from './objects/kubectl.js'
import { rewrittenByError } from './objects/rewritten.js'
import { probeFor, type BlockerWatch } from './probes.js'
import { importObstacle, lastingFix } from './provider-versions.js'
import { kubernetesTraits } from './traits.js'

interface KubernetesTarget extends Target {
  connect: () => Promise<Cluster>
  live: LiveResource
  needs: Parameters<typeof lackOf>[1]
  probe: BlockerWatch | undefined
}

export function createKubernetesInspector(clusters: Clusters): Inspector<KubernetesTarget> {
  return {
    locate: (subject) => Promise.resolve(locate(subject, clusters)),
    observe: (targets, signal) =>
      Promise.all(targets.map(({ live }) => live.observe(signal).catch(unreadable))),
    scopeOf: ({ connect }, signal) => scopeOf(connect, signal),
    // Without leave to list, each object is looked at by itself.
    mayConflict: ({ live }, signal) => live.mayConflict(signal).catch(() => true),
    lacking: async ({ connect, needs }, signal) => lackOf(await connect(), needs, signal),
    watch({ live, probe }, goal, signal) {
      if (goal === 'unblocked' && probe) return probe.wait(signal)
      return goal === 'gone' ? live.waitUntilGone(signal) : live.waitUntilReady(signal)
    },
    patch: ({ live }, mode, signal) => live.patch(mode, signal),
  }
}

function locate(subject: Subject, clusters: Clusters): KubernetesTarget | undefined {
  const writesOver = subject.type === KUBECTL
  const declaration = writesOver ? kubectlDeclaration(subject) : declarationOf(subject)
  if (!declaration) return undefined
  const { ref, style, fieldManager, importId } = declaration
  const connect = once(() =>
    clusters.of(
      () => subject.providerArguments(),
      subject.providerVersion,
      style === 'manifest' || style === 'kubectl' ? style : 'kubernetes',
    ),
  )
  const isWithheld: Partial<Record<Ability, boolean>> = {
    merge: !isWholeConfigMap(declaration),
    force: fieldManager === undefined,
  }
  const probe = probeFor(subject.message, ref, connect)
  return {
    name: nameOf(ref),
    label: labelOf(ref),
    abilities: kubernetesTraits.abilities(subject.type).filter((one) => !isWithheld[one]),
    ...placeIn(ref.namespace, subject),
    blocker: probe?.waitingFor,
    needsValues: lacksValues(subject),
    importId,
    lostOnImport: style === 'manifest' ? { manifest: subject.values.manifest } : undefined,
    writesOver,
    sparesOthersFields:
      subject.values.server_side_apply === true && subject.values.force_conflicts !== true,
    rewritten: rewrittenByError(subject, declaration),
    importObstacle: importObstacle(subject),
    lastingFix: lastingFix(subject),
    connect,
    needs: { message: subject.message, ref, namespace: ref.namespace },
    live: new LiveResource(subject, declaration, connect),
    probe,
  }
}
