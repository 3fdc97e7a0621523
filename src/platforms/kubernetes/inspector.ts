import { once } from '../../support/lazy.js'
import type { Inspector } from '../platform.js'
import type { Ability, Subject } from '../target.js'
import type { Clusters } from './client/clusters.js'
import { labelOf, nameOf } from './client/object.js'
import { clusterInspector, surroundings, type ClusterTarget } from './cluster-inspector.js'
import { LiveResource } from './live-resource.js'
import { declarationOf, isWholeConfigMap, lacksValues } from './objects/declaration.js'
import { KUBECTL } from './objects/kinds.js'
import { kubectlDeclaration } from './objects/kubectl.js'
import { rewrittenByError } from './objects/rewritten.js'
import { probeFor } from './probes.js'
import { lastingFix, versionObstacle } from './provider-versions.js'
import { kubernetesTraits } from './traits.js'

type KubernetesTarget = ClusterTarget<LiveResource>

export function createKubernetesInspector(clusters: Clusters): Inspector<KubernetesTarget> {
  return {
    ...clusterInspector((subject) => locate(subject, clusters)),
    // Without permission to list, each object is read by itself.
    mayConflict: ({ live }, signal) =>
      live()
        .then((it) => it.mayConflict(signal))
        .catch(() => true),
  }
}

function locate(subject: Subject, clusters: Clusters): KubernetesTarget | undefined {
  const writesOver = subject.type === KUBECTL
  const declaration = writesOver ? kubectlDeclaration(subject) : declarationOf(subject)
  if (!declaration) return undefined
  const { ref, style, fieldManager, importId } = declaration
  const reader = style === 'manifest' || style === 'kubectl' ? style : 'kubernetes'
  const connect = once(() =>
    clusters.of(() => subject.providerArguments(), subject.providerVersion, reader),
  )
  const isWithheld: Partial<Record<Ability, boolean>> = {
    merge: !isWholeConfigMap(declaration),
    force: fieldManager === undefined,
  }
  const needs = { message: subject.message, ref, namespace: ref.namespace }
  return {
    name: nameOf(ref),
    label: labelOf(ref),
    abilities: kubernetesTraits.abilities(subject.type).filter((one) => !isWithheld[one]),
    ...surroundings(needs, probeFor(subject.message, ref, connect)),
    needsValues: lacksValues(subject),
    importId,
    lostOnImport: style === 'manifest' ? { manifest: subject.values.manifest } : undefined,
    writesOver,
    sparesOthersFields:
      subject.values.server_side_apply === true && subject.values.force_conflicts !== true,
    rewritten: rewrittenByError(subject, declaration),
    importObstacle: versionObstacle(subject),
    lastingFix: lastingFix(subject),
    connect,
    live: once(async () => new LiveResource(subject, declaration, await connect())),
  }
}
