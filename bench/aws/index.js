// The contenders of the recovery benchmark, with the real AWS provider on an emulator.
import { startAws } from '../../test/lab/index.js'
import { tfRecover } from '../recovery/contenders.js'
import { runContest } from '../recovery/contest.js'
import { tablesOf, where } from '../recovery/results.js'
import { eks, SERVER } from './platform.js'
import { SCENARIOS } from './scenarios.js'

export async function aws(options) {
  const results = await runContest(eks(await startAws()), SCENARIOS, options)
  return {
    tables: tablesOf(results),
    targets: [harmless(where(results, { contender: tfRecover }))],
    server: SERVER,
  }
}

function harmless(runs) {
  const good = runs.filter(({ recovered, harms }) => recovered && harms.length === 0)
  return {
    measure: 'Runs of tf-recover that recover and do no harm',
    target: 'all',
    result: `${good.length} of ${runs.length}`,
    met: good.length === runs.length,
  }
}
