// Preloaded into tf-recover. On exit it writes what that process alone used, without its children.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'

const STATUS = '/proc/self/status'

process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage()
  // On Linux, maxRSS starts at the size of the parent that forked this process.
  const kibibytes = existsSync(STATUS)
    ? Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(STATUS, 'utf8'))[1])
    : maxRSS
  const usage = {
    megabytes: (kibibytes * 1024) / 1e6,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
  }
  appendFileSync(process.env.BENCH_USAGE_FILE, `${JSON.stringify(usage)}\n`)
})
