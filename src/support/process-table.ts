import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'

export interface Process {
  pid: number
  parent: number
  group: number
  /** The same as `group` on systems without `/proc`. */
  session: number
  /** The program and its arguments, with spaces between. */
  command: string
}

/** The processes that are running. Slim containers have no `ps`, and macOS has no `/proc`. */
export function listProcesses(): Process[] {
  return existsSync('/proc/self/stat') ? fromProc() : fromPs()
}

/** Whether a process is running. In a container, one that has ended may never be reaped. */
export function isWorking(pid: number): boolean {
  try {
    const stat = existsSync('/proc/self/stat') ? readFileSync(`/proc/${pid}/stat`, 'utf8') : ''
    process.kill(pid, 0)
    return !/\) Z [^)]*$/.test(stat)
  } catch {
    return false
  }
}

function fromProc(): Process[] {
  const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name))
  return ids.flatMap((id) => {
    try {
      const stat = readFileSync(`/proc/${id}/stat`, 'utf8')
      const [state, ...numbers] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
      const [parent = 0, group = 0, session = 0] = numbers.map(Number)
      const command = readFileSync(`/proc/${id}/cmdline`, 'utf8').replaceAll('\0', ' ')
      return state === 'Z' ? [] : { pid: Number(id), parent, group, session, command }
    } catch {
      // The process has ended since the directory was listed.
      return []
    }
  })
}

function fromPs(): Process[] {
  const columns = ['pid', 'ppid', 'pgid', 'state', 'command'].flatMap((name) => ['-o', `${name}=`])
  const listing = execFileSync('ps', ['-Aww', ...columns], { encoding: 'utf8', maxBuffer: 1 << 28 })
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)].map((row) => {
    const [pid = 0, parent = 0, group = 0] = row.slice(1, 4).map(Number)
    return { pid, parent, group, session: group, command: row[4] ?? '' }
  })
}
