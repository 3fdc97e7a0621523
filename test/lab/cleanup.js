// Everything that the lab starts is registered here. `cleanUp` ends it in good order; if this
// process dies first, the reaper does.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { familyOf, killSurvivors, killTrees } from './kill.js'

const tasks = []
let reaper

export function onCleanUp(task) {
  tasks.push(task)
}

/** Runs every registered task, the newest first, and then throws the first error of any. */
export async function cleanUp() {
  const errors = []
  while (tasks.length > 0) {
    try {
      await tasks.pop()()
    } catch (error) {
      errors.push(error)
    }
  }
  reaper?.stdin.end()
  reaper = undefined
  if (errors.length > 0) throw errors[0]
}

export function temporaryFolder() {
  // A short name: providers make Unix sockets in here, whose paths are limited to 104 bytes.
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'lab-')))
  tellReaper('add', 'folders', folder)
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }))
  return folder
}

/** Like `spawn`, in a process group of its own that cannot outlive this process. */
export function spawnOwned(command, args, options) {
  const child = spawn(command, args, { ...options, detached: true })
  if (child.pid === undefined) return child
  tellReaper('add', 'processes', child.pid)
  child.once('exit', () => tellReaper('delete', 'processes', child.pid))
  onCleanUp(async () => {
    await kill(child)
    // An orphan may hold the other ends, and open pipes would keep this process alive.
    for (const stream of child.stdio) stream?.destroy()
  })

  // A signal may orphan its descendants, and by then nothing would tie them to this process.
  const signal = child.kill.bind(child)
  child.kill = (name) => {
    if (isRunning(child)) {
      const family = familyOf([child.pid])
      onCleanUp(() => killSurvivors(family))
    }
    return signal(name)
  }
  return child
}

export const isRunning = (child) =>
  child.pid !== undefined && child.exitCode === null && child.signalCode === null

/** Kills a child of `spawnOwned` and its descendants. */
export async function kill(child) {
  if (!isRunning(child)) return
  killTrees([child.pid])
  await once(child, 'exit')
}

function tellReaper(...message) {
  if (!reaper) {
    const script = fileURLToPath(new URL('reaper.js', import.meta.url))
    const stdio = ['pipe', 'ignore', 'ignore']
    reaper = spawn(process.execPath, [script], {
      detached: true,
      stdio,
      env: { PATH: process.env.PATH },
    })
    reaper.unref()
    reaper.stdin.unref()
  }
  reaper.stdin.write(`${JSON.stringify(message)}\n`)
}
