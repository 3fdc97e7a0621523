// For each platform: its real inspector, on a stand-in API that has an object named `there`.
import { createCloudInspector } from '../../../../src/platforms/cloud/inspector.js'
import { createHelmInspector } from '../../../../src/platforms/helm/inspector.js'
import { createIbmInspector } from '../../../../src/platforms/ibm/inspector.js'
import { ApiError } from '../../../../src/platforms/kubernetes/client/api.js'
import { kubeObject } from '../../../../src/platforms/kubernetes/client/object.js'
import { createKubernetesInspector } from '../../../../src/platforms/kubernetes/inspector.js'
import { Records } from '../../../../src/platforms/records/records.js'
import { startIbmApi } from '../../../lab/ibm/api.js'
import { createCloud, secretKey } from '../../../lab/ibm/cloud.js'
import { standInReader } from './reader.js'

/** A cluster with one object, which may not be watched. */
function inCluster(clock, metadata, markDeleted) {
  let object = { metadata: { name: 'there', uid: 'one', ...metadata } }
  let [requests, isReachable] = [0, true]
  const answer = (reply) => async (ref) => {
    requests++
    if (!isReachable) throw new Error('connect ECONNREFUSED')
    const isMeant = ref.name === 'there' || ref.labels?.endsWith('name=there')
    return reply(isMeant && object ? kubeObject.parse(object) : undefined)
  }
  const cluster = {
    api: { clock, server: async () => 'https://127.0.0.1' },
    get: answer((found) => ({ object: found })),
    list: answer((found) => ({ items: found ? [found] : [] })),
    listed: answer((found) => found),
    patch: answer((found) => found),
    watch: () => Promise.reject(new ApiError('forbidden', 403)),
  }
  return {
    clusters: { of: async () => cluster },
    requests: () => requests,
    beginDeletion: () => markDeleted(object.metadata),
    endDeletion: () => (object = undefined),
    cutOff: () => (isReachable = false),
  }
}

export const WORLDS = {
  kubernetes({ clock }) {
    const world = inCluster(clock, {}, (metadata) => (metadata.deletionTimestamp = 'now'))
    return {
      ...world,
      inspector: createKubernetesInspector(world.clusters),
      type: 'kubernetes_config_map_v1',
      valuesOf: (name) => ({ metadata: [{ name, namespace: 'web' }] }),
    }
  },

  helm({ clock }) {
    const labels = { status: 'deployed', version: '1' }
    const world = inCluster(clock, { labels }, () => (labels.status = 'uninstalling'))
    return {
      ...world,
      inspector: createHelmInspector(world.clusters, { env: {} }),
      type: 'helm_release',
      valuesOf: (name) => ({ name, namespace: 'web' }),
    }
  },

  async ibm(context) {
    const cloud = createCloud()
    const secret = { cluster: 'prod', name: 'there', namespace: 'web', status: 'created' }
    cloud.create(secretKey(secret), secret)
    const api = await startIbmApi(cloud)
    return {
      inspector: createIbmInspector({ ...context, env: { ...api.env, IC_API_KEY: api.apiKey } }),
      type: 'ibm_container_alb_cert',
      valuesOf: (name) => ({ cluster_id: 'prod', secret_name: name, namespace: 'web' }),
      requests: () => api.requests.length,
      beginDeletion: () => cloud.delete(secretKey(secret)),
      endDeletion: cloud.finishDeletions,
      cutOff: () => api.close(),
    }
  },

  cloud() {
    const objects = new Map([['there', { id: 'there', name: 'there', status: 'ACTIVE' }]])
    const reader = standInReader(objects)
    return {
      inspector: createCloudInspector({ reader, records: new Records() }),
      type: 'aws_eks_cluster',
      valuesOf: (name) => ({ name }),
      requests: () => reader.reads.length,
      beginDeletion: () => objects.set('there', { ...objects.get('there'), status: 'DELETING' }),
      endDeletion: () => objects.clear(),
      cutOff: () => (reader.isReachable = false),
    }
  },
}
