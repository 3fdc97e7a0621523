import { createCloudInspector } from './cloud/inspector.js'
import { createHelmInspector } from './helm/inspector.js'
import { createIbmInspector } from './ibm/inspector.js'
import { Clusters } from './kubernetes/client/clusters.js'
import { createKubernetesInspector } from './kubernetes/inspector.js'
import { readReplaceRequest } from './kubernetes/replace-request.js'
import type { Inspector, PlatformContext } from './platform.js'

/** All that is loaded at the first failure. Those that reach a cluster share their connections. */
export function createInspectors(context: PlatformContext) {
  const clusters = new Clusters(context)
  const byPlatform: Readonly<Record<string, Inspector>> = {
    kubernetes: createKubernetesInspector(clusters),
    helm: createHelmInspector(clusters, context),
    ibm: createIbmInspector(context),
    cloud: createCloudInspector(context),
  }
  return { byPlatform, readReplaceRequest: readReplaceRequest.bind(undefined, clusters) }
}

export type Inspectors = ReturnType<typeof createInspectors>
