import { createCloudInspector } from './cloud/inspector.js'
import { createHelmInspector } from './helm/inspector.js'
import { createIbmInspector } from './ibm/inspector.js'
import { Clusters } from './kubernetes/client/clusters.js'
import { createKubernetesInspector } from './kubernetes/inspector.js'
import { readReplaceRequest } from './kubernetes/replace-request.js'
import type { Inspectors, PlatformContext } from './platform.js'

/** The inspector of every platform. Those that reach a cluster share their connections. */
export function createInspectors(context: PlatformContext): Inspectors {
  const clusters = new Clusters(context)
  return {
    byPlatform: {
      kubernetes: createKubernetesInspector(clusters),
      helm: createHelmInspector(clusters, context),
      ibm: createIbmInspector(context),
      cloud: createCloudInspector(context),
    },
    readReplaceRequest: (...args) => readReplaceRequest(clusters, ...args),
  }
}
