// tf-recover beside the alternatives, on real failures of Kubernetes.
import { runContest } from './contest.js'
import { kubernetes } from './platform.js'
import { tablesOf, targetsOf } from './results.js'
import { SCENARIOS } from './scenarios.js'

export async function recovery(options) {
  const results = await runContest(kubernetes, SCENARIOS, options)
  return { tables: tablesOf(results), targets: targetsOf(results) }
}
