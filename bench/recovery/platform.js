import { cluster } from '../../test/lab/index.js'
import { startController } from './controller.js'
import { NAME } from './scenarios.js'

/** The cluster, as a platform of `trial.js`. */
export const kubernetes = {
  title: 'Kubernetes',
  prepare: async (scenario) => scenario.prepare(await cluster.namespace()),
  startController: ({ collection }, fault, length) => startController(collection, fault, length),
  async find({ collection }) {
    const object = await cluster.get(`${collection}/${NAME}`)
    return { object, uid: object?.metadata.uid }
  },
}
