import type { Clock } from '../support/clock.js'
import { cloudPlatform } from './cloud/inspector.js'
import { createHelmPlatform } from './helm/inspector.js'
import { createIbmPlatform } from './ibm/inspector.js'
import { Clusters } from './kubernetes/client/clusters.js'
import { createKubernetesPlatform } from './kubernetes/inspector.js'
import { readReplaceRequest } from './kubernetes/replace-request.js'
import type { PlatformContext, Platforms } from './platform.js'

/** Every platform. The first that handles a resource's type locates it. */
export function createRegistry(context: PlatformContext, clock: Clock): Platforms {
  const clusters = new Clusters(context, clock)
  const platforms = [
    createKubernetesPlatform(clusters),
    createHelmPlatform(clusters, context),
    createIbmPlatform(context, clock),
  ]
  return {
    readReplaceRequest: async (wanted, provider, signal) =>
      readReplaceRequest(await clusters.of(provider.arguments, provider.version), wanted, signal),
    locate: (subject) =>
      (platforms.find((platform) => platform.handles(subject.type)) ?? cloudPlatform).locate(
        subject,
      ),
  }
}
