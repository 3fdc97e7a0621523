import { startCluster } from '../cluster.js'
import { install } from '../install.js'
import { cluster } from '../shared.js'
import { warmUp } from './warm-up.js'

export default async function start() {
  await install()
  await provideCluster()
  await warmUp()
}

/** Gives the end-to-end tests one cluster: the one in `TF_RECOVER_CLUSTER`, or a new one. */
async function provideCluster() {
  const named = process.env.TF_RECOVER_CLUSTER
  if (!named) {
    process.env.TF_RECOVER_CLUSTER = (await startCluster()).describeIn()
    globalThis.labStartedCluster = true
    return
  }
  await cluster.get('/readyz').catch((cause) => {
    const advice = 'Unset the variable, or start one with: node test/lab/up.js'
    throw new Error(`TF_RECOVER_CLUSTER=${named} names no running cluster. ${advice}`, { cause })
  })
}
