import { createHash, randomBytes } from 'node:crypto'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { constants, hostname, tmpdir } from 'node:os'
import path from 'node:path'
import { codeOf } from './errors.js'
import { isAlive } from './processes.js'

// Containers may share a temporary directory but not their process ids.
const PREFIX = `tf-recover-scratch-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}-`

/** More than a file system keeps in an inode, or has left in a block that is partly used. */
const PROBE_BYTES = 1 << 16
/** Node 20 has no name for EDQUOT, and gives its number. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', `Unknown system error -${constants.errno.EDQUOT}`]

/** A private directory for plans and variables, which hold secrets. */
export class Scratch {
  readonly directory: string
  private files = 0

  /** Also clears the directories of runs that were killed. */
  constructor(parent = tmpdir()) {
    clearAbandoned(parent)
    this.directory = mkdtempSync(path.join(parent, `${PREFIX}${process.pid}-`))
    process.once('exit', this.dispose)
  }

  /** A path that is not in use yet. */
  file(name: string): string {
    return path.join(this.directory, `${++this.files}-${name}`)
  }

  /** Whether a write here fails for lack of space or quota. Only trying it shows a quota. */
  isFull(): boolean {
    const probe = this.file('probe')
    try {
      // Random, since a file system may compress.
      writeFileSync(probe, randomBytes(PROBE_BYTES))
      return false
    } catch (error) {
      return NO_ROOM.includes(codeOf(error) ?? '')
    } finally {
      rmSync(probe, { force: true })
    }
  }

  readonly dispose = (): void => {
    process.off('exit', this.dispose)
    rmSync(this.directory, { recursive: true, force: true })
  }
}

function clearAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    if (!name.startsWith(PREFIX) || isAlive(parseInt(name.slice(PREFIX.length)))) continue
    try {
      rmSync(path.join(parent, name), { recursive: true, force: true })
    } catch {
      // It is another user's.
    }
  }
}
