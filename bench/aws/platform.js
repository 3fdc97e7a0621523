import { unique } from '../../test/lab/index.js'
import { GROUPS } from '../../test/lab/tools.js'
import { describeCluster, uidOf } from './cluster.js'
import { startController } from './controller.js'

export const SERVER = `moto ${GROUPS.aws.find(({ name }) => name === 'moto').version}`

/** The emulated account's EKS, as a platform of `../recovery/trial.js`. */
export const eks = (aws) => ({
  title: 'AWS',
  prepare: (scenario) => scenario.prepare(aws, unique('app')),
  startController: (scene, fault, length) => startController(aws, scene, fault, length),
  async find({ name }) {
    const object = await describeCluster(aws.url, name)
    return { object, uid: object && uidOf(aws, name) }
  },
})
