import { randomBytes } from 'node:crypto'
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { constants, hostname, tmpdir } from 'node:os'
import path from 'node:path'
import { sha256 } from './digest.js'
import { codeOf, unlessThrown } from './errors.js'
import { isAlive } from './processes.js'

// Includes the host name, because containers may share a temporary directory but not their PIDs.
const PREFIX = `tf-recover-scratch-${sha256(hostname()).slice(0, 8)}-`

/** Large enough to need new blocks: it fits neither in an inode nor in a partly used block. */
const PROBE_BYTES = 1 << 16
/** Node 20 has no name for EDQUOT, and gives its number. */
const NO_ROOM = ['ENOSPC', 'EDQUOT', `Unknown system error -${constants.errno.EDQUOT}`]

const RESERVED = 'reserved'
/** The longest that a job on GitHub's own runners may take. */
const RESERVED_MS = 6 * 3_600_000

/** A private directory for plans and variables, which hold secrets. */
export class Scratch {
  private files = 0
  private isReserved = false
  private readonly companions: Scratch[] = []

  private constructor(
    readonly directory: string,
    /** Keeps the names of one process's files apart from another's. */
    private readonly prefix: string,
  ) {
    // Each run of a process has a directory, and there may be any number at once.
    process.setMaxListeners(0)
    process.once('exit', this.dispose)
  }

  /** Also clears the directories of runs that were killed. */
  static create(parent = tmpdir()): Scratch {
    clearAbandoned(parent)
    return new Scratch(mkdtempSync(path.join(parent, `${PREFIX}${process.pid}-`)), '')
  }

  /** Takes over the directory of a run whose process has ended. */
  static inherit(directory: string): Scratch {
    writeFileSync(path.join(directory, RESERVED), '')
    return new Scratch(directory, 'later-')
  }

  /** A path that is not in use yet. */
  file(name: string): string {
    return path.join(this.directory, `${this.prefix}${++this.files}-${name}`)
  }

  /** Keeps the directory for a later process, in case this one ends before calling `dispose`. */
  reserve(): void {
    this.isReserved = true
    for (const other of this.companions) other.reserve()
    process.off('exit', this.dispose)
    // The directory may have been removed, or the disk may be full.
    unlessThrown(() => writeFileSync(path.join(this.directory, RESERVED), ''))
  }

  /** Reserves `other`, the directory of a nested run, whenever this one is reserved. */
  keepWith(other: Scratch): void {
    this.companions.push(other)
    if (this.isReserved) other.reserve()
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
      const reserved = statSync(path.join(parent, name, RESERVED), { throwIfNoEntry: false })
      if (reserved && Date.now() - reserved.mtimeMs < RESERVED_MS) continue
      rmSync(path.join(parent, name), { recursive: true, force: true })
    } catch {
      // The directory belongs to another user.
    }
  }
}
