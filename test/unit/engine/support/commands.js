import { CommandError } from '../../../../src/terraform/cli/cli.js'
import { NEVER } from './life.js'
import { error, result } from './results.js'
import { CREDENTIAL } from './world.js'

export const FAILURE = error(`dial tcp: ${CREDENTIAL}: i/o timeout`)
const HALTED = error('execution halted')
const LONGEST_READ_MS = 300_000
/** Above any id that a system gives out. */
const FIRST_PID = 2 ** 30

/** The command behind each call, where it has another name. */
const COMMANDS = {
  ...{ render: 'show', schemas: 'providers', pull: 'state pull', rm: 'state rm', lock: 'untaint' },
  ...{ push: 'state push', set: 'state push', release: 'force-unlock' },
}

/** What those that take the lock call themselves in it. */
const OPERATIONS = {
  ...{ apply: 'OperationTypeApply', plan: 'OperationTypePlan', import: 'OperationTypeInvalid' },
  ...{ taint: 'taint', untaint: 'untaint', 'state push': 'state-push', 'state rm': 'state-rm' },
}

/** Terraform's processes, which are entered in the ledger as the real `Cli` enters them. */
export class Commands {
  constructor(world, mishaps, { runtime, ledger }, life) {
    Object.assign(this, { world, mishaps, runtime, ledger, life })
  }

  /** A short command. One that hangs is given up on, and a write may fail after it is made. */
  short(name, work) {
    return async (...args) => {
      const mishap = await this.mishaps.meet(name, LONGEST_READ_MS)
      if (this.life.isOver) return NEVER
      const process = this.start(COMMANDS[name] ?? name)
      if (this.life.hasTakenTerraform) return this.#dieAtOnce(process)
      try {
        if (mishap === 'fail') throw new CommandError([FAILURE])
        const value = work(...args)
        if (mishap === 'fail-late') throw new CommandError([FAILURE])
        return value
      } finally {
        this.end(process)
      }
    }
  }

  /**
   * A long command, which hangs until it is interrupted. A repair outlasts an earlier interrupt. A
   * look takes no lock, and has a time limit.
   */
  async long(name, work, isRepair, look) {
    const { cancel } = this.runtime
    const isLate = isRepair && cancel.aborted
    const mishap = await this.mishaps.meet(name, look ? LONGEST_READ_MS : Infinity, cancel)
    if (this.life.isOver) return NEVER
    const process = this.start(name, true, look !== undefined)
    if (this.life.hasTakenTerraform) return this.#dieAtOnce(process)
    if (cancel.aborted && !isLate) process.result = this.interrupt(process) ?? result([HALTED])
    else if (!mishap) process.result = work()
    else process.result = result([mishap === 'fail' ? FAILURE : error('It sprang a leak')])
    return this.end(process)
  }

  /** The world keeps what it says, as its output file would. */
  start(command, isLong, isLockless = false) {
    const { world } = this
    const pid = FIRST_PID + world.processes.size
    const output = isLong ? `output-${pid}` : undefined
    const launch = {
      pid,
      command,
      mark: command,
      at: Math.floor(world.now),
      isLockless,
      output,
    }
    const process = { launch, operation: isLockless ? undefined : OPERATIONS[command], events: [] }
    world.processes.set(pid, process)
    this.ledger.append({ type: 'process-started', ...launch })
    return process
  }

  interrupt({ launch: { pid } }) {
    this.ledger.append({ type: 'process-interrupted', pid })
  }

  end({ launch, operation, result, heldAt, hasDied = false, hasFailedToUnlock }) {
    if (operation && (hasDied || hasFailedToUnlock)) {
      const span = { from: launch.at, until: heldAt ?? this.world.now }
      this.ledger.append({ type: 'lock-left', operation, ...span, wasHeld: heldAt !== undefined })
    }
    this.ledger.append({ type: 'process-ended', pid: launch.pid, hasDied })
    return result
  }

  /** It has taken the lock, if that was free, and has done nothing else. */
  #dieAtOnce(process) {
    const { world } = this
    process.hasDied = true
    process.result = result([error(`The ${process.launch.command} command was killed`)])
    if (process.operation && !world.lock) world.leaveLock(process, this.life.kill.lock)
    return NEVER
  }
}
