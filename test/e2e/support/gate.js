// A wait that lasts for as long as a test wants, with no provider to start: the stand-in IBM Cloud
// is still deleting a certificate of the name that the stack is about to create.
import { secretKey } from '../../lab/ibm/cloud.js'
import { createStack, startIbm } from '../../lab/index.js'
import { WAITING } from './results.js'

export const GATE = 'ibm_container_alb_cert.gate'
export const AFTER_GATE = `depends_on = [${GATE}]`

const OLD = { cluster: 'lab', name: 'declared', namespace: 'ibm-cert-store', crn: 'crn:v1:old' }

/**
 * A stack that has had `before` applied, and is about to apply `after` and create the gate, to whose
 * block `more` is added. `applyThroughGate` runs the action, and calls `meanwhile` while it waits.
 */
export async function createGatedStack({ before, after, more = '', provider = null }) {
  const { cloud, api, files, env } = await startIbm()
  const stack = createStack({
    provider,
    files: { ...files, 'main.tf': before ?? '' },
    env: { ...env, IC_API_KEY: api.apiKey },
  })
  if (before) expect(await stack.apply()).toMatchObject({ code: 0 })
  cloud.create(secretKey(OLD), OLD)
  cloud.delete(secretKey(OLD))
  stack.write({
    'main.tf': after,
    'gate.tf': `resource "ibm_container_alb_cert" "gate" {
      cluster_id  = "${OLD.cluster}"
      secret_name = "${OLD.name}"
      cert_crn    = "crn:v1:new"
      ${more}
    }`,
  })

  return Object.assign(stack, {
    hasGate: () => cloud.records.get(secretKey(OLD))?.crn === 'crn:v1:new',
    async applyThroughGate(inputs = {}, meanwhile = () => {}) {
      const running = stack.action({ command: 'apply', ...inputs })
      await running.waitFor(WAITING)
      await meanwhile()
      cloud.finishDeletions()
      return running
    },
  })
}
