// Each scenario is about one EKS cluster, with a name of its own. `prepare` gives that `name`, and
// the `stack`, `address`, `isReady` and `fix` that `../recovery/scenarios.js` describes.
import { fileURLToPath } from 'node:url'
import { AWS_PROVIDER, createEksCluster, eksCluster } from '../../test/lab/index.js'
import { APPLY } from '../recovery/scenarios.js'
import { withoutTuning } from '../support/stack.js'
import { isCreateOf } from './cluster.js'

/** It outlasts the create's timeout, and ends before the second attempt of a retry loop. */
const LENGTH = 8
const WAIT = `node '${fileURLToPath(new URL('wait.js', import.meta.url))}'`

/** `repair` gives what the knowing script does between its two applies. */
function sceneOf(aws, name, { more, repair }) {
  const address = `aws_eks_cluster.${name}`
  return {
    name,
    address,
    stack: withoutTuning(aws.createStack({ files: { 'main.tf': eksCluster(name, more) } })),
    isReady: ({ status }) => status === 'ACTIVE',
    fix: `${APPLY} || {
      ${repair(address)}
      ${APPLY}
    }`,
  }
}

const createTimeout = {
  title: 'Create times out',
  provider: AWS_PROVIDER,
  lengths: [LENGTH],
  fault: { status: 'CREATING', affects: (uid) => uid > 0 },
  prepare: (aws, name) =>
    sceneOf(aws, name, {
      more: 'timeouts { create = "3s" }',
      repair: (address) => `${WAIT} ${name} ACTIVE; terraform untaint ${address}`,
    }),
}

const lostReply = {
  title: 'Reply is lost',
  provider: AWS_PROVIDER,
  prepare(aws, name) {
    aws.dropReply(isCreateOf(name), { times: 1 })
    return sceneOf(aws, name, { repair: (address) => `terraform import ${address} ${name}` })
  },
}

const beingDeleted = {
  title: 'Name is being deleted',
  provider: AWS_PROVIDER,
  lengths: [LENGTH],
  fault: {
    status: 'DELETING',
    affects: (uid) => uid === 0,
    clear: (aws, name) => aws.call('eks', `DELETE /clusters/${name}`),
  },
  async prepare(aws, name) {
    await createEksCluster(aws, name)
    return sceneOf(aws, name, { repair: () => `${WAIT} ${name} gone` })
  },
}

export const SCENARIOS = [createTimeout, lostReply, beingDeleted]
