import { spawnSync } from 'node:child_process'

/** The processes `roots` and their descendants. `identity` tells one from a later one of its PID. */
export function familyOf(roots) {
  const columns = ['-o', 'pid=', '-o', 'ppid=', '-o', 'state=', '-o', 'lstart=', '-o', 'command=']
  const { stdout } = spawnSync('ps', ['-Aww', ...columns], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  const table = [...(stdout ?? '').matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.{24}) +(.*)/gm)].map(
    ([, pid, parent, start, command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command,
      identity: `${pid} ${start}`,
    }),
  )
  const family = new Set(table.filter(({ pid }) => roots.includes(pid)))
  for (const { pid } of family) {
    for (const each of table) if (each.parent === pid) family.add(each)
  }
  return [...family]
}

/** Kills the process groups that `leaders` lead, and descendants that have left those groups. */
export function killTrees(leaders) {
  if (leaders.length === 0) return
  const family = familyOf(leaders).map(({ pid }) => pid)
  for (const target of [...leaders.map((pid) => -pid), ...family]) {
    try {
      process.kill(target, 'SIGKILL')
    } catch {
      // It has already ended.
    }
  }
}

/** Kills those of an earlier `familyOf` that are still running, and returns them. */
export function killSurvivors(earlier) {
  const identities = new Set(earlier.map(({ identity }) => identity))
  const now = familyOf(earlier.map(({ pid }) => pid))
  const survivors = now.filter(({ identity }) => identities.has(identity))
  killTrees(survivors.map(({ pid }) => pid))
  return survivors
}
