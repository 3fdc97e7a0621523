import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sumBy } from 'es-toolkit/math'
import { temporaryFolder } from '../../test/lab/index.js'

const STAT = '/proc/self/stat'
const TICKS_PER_SECOND = 100

/** In seconds, with that of all the processes that they have waited for. NaN except on Linux. */
export function cpuOfEndedChildren() {
  if (!existsSync(STAT)) return NaN
  const [user, system] = readFileSync(STAT, 'utf8').split(') ').at(-1).split(' ').slice(13, 15)
  return (Number(user) + Number(system)) / TICKS_PER_SECOND
}

/**
 * Start a Node process with `env`. Once it has ended, `read` gives `{megabytes, cpuSeconds}`: the
 * highest peak and the total time of it and the Node processes that it started, as cleanup does.
 */
export function usageMeter() {
  const file = join(temporaryFolder(), 'usage.jsonl')
  const preload = new URL('report-usage.js', import.meta.url)
  return {
    env: { NODE_OPTIONS: `--import=${preload}`, BENCH_USAGE_FILE: file },
    read() {
      const processes = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse)
      return {
        megabytes: Math.max(...processes.map(({ megabytes }) => megabytes)),
        cpuSeconds: sumBy(processes, ({ cpuSeconds }) => cpuSeconds),
      }
    },
  }
}
