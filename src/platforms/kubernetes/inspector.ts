import { once } from '../../support/lazy.js'
import { unnamed, type Platform } from '../platform.js'
import type { Clusters } from './client/clusters.js'
import { createHandle } from './handle.js'
import { declarationOf, isKubernetesResource } from './objects/declaration.js'

/** The resources of hashicorp/kubernetes. */
export function createKubernetesPlatform(clusters: Clusters): Platform {
  return {
    handles: isKubernetesResource,
    locate: (subject) => {
      const declaration = declarationOf(subject)
      const connect = once(() =>
        clusters.of(
          () => subject.providerArguments(),
          subject.providerVersion,
          subject.type === 'kubernetes_manifest' ? 'manifest' : 'kubernetes',
        ),
      )
      return Promise.resolve(
        declaration ? createHandle(subject, declaration, connect) : unnamed(subject),
      )
    },
  }
}
