import type { Clock } from '../support/clock.js'
import { listProcesses, type Process } from '../support/process-table.js'
import { signalProcess } from '../support/processes.js'
import { ENGINE } from '../terraform/cli/launch.js'

export interface System {
  clock: Clock
  list(): Process[]
  /** A negative id is a process group. */
  signal(pid: number, signal: NodeJS.Signals): void
}

export const systemOf = (clock: Clock): System => ({
  clock,
  list: listProcesses,
  signal: signalProcess,
})

const POLL_MS = 100
const KILL_AFTER_MS = 1500

/** A suite's processes: those of its session, its shims, and all that any of them has started. */
export class ProcessTree {
  private members = new Set<number>()
  private readonly interrupted = new Set<number>()
  /** The shims that were at work when the suite was told to stop, or that clean up after it. */
  private readonly awaited = new Set<number>()

  constructor(
    /** The PID of the suite's shell, which leads its own session. */
    private readonly root: number,
    /** A string that every shim's command line contains. */
    private readonly shimMark: string,
    private readonly system: System,
    /** The server may still be working on a call whose launcher has ended. */
    private readonly server: { isBusy: boolean; interrupt(launcher: number): void },
  ) {}

  /**
   * Interrupts every process once, and resolves when all have ended. Terraform gets no other
   * signal, however long it takes. The rest are killed once it has finished and `graceMs` is over.
   * `wasInterrupted` means that another process has already sent the interrupts.
   */
  async end(graceMs: number, cutOff: AbortSignal, wasInterrupted = false): Promise<void> {
    const { clock } = this.system
    const started = clock.now()
    let terminated: number | undefined
    for (let isFirst = true; ; isFirst = false) {
      const all = this.survey()
      if (all.length === 0) return
      const shims = all.filter(({ command }) => command.includes(this.shimMark))
      const guarded = withDescendants(shims, all)
      const others = all.filter((one) => !guarded.has(one))
      const engines = others.filter(({ command }) => ENGINE.test(command))
      // Do not signal a shim's Terraform here: the server interrupts it.
      for (const one of guarded) {
        if (one.pid === one.group && !shims.includes(one)) this.interrupted.add(one.group)
      }
      if (isFirst && wasInterrupted) {
        for (const { group } of all) this.interrupted.add(group)
        for (const { pid } of shims) this.awaited.add(pid)
      }
      const isNews = isFirst && !wasInterrupted
      if (isNews) this.interruptGroups(others, engines)
      else this.interruptOrphans(engines)
      for (const shim of shims) this.tell(shim, isNews)

      const isBusy =
        !cutOff.aborted && (this.server.isBusy || shims.some(({ pid }) => this.awaited.has(pid)))
      const isDue = cutOff.aborted || clock.now() - started >= graceMs
      if (isDue && !isBusy && engines.length === 0) {
        const isOverdue = terminated !== undefined && clock.now() - terminated >= KILL_AFTER_MS
        if (terminated === undefined || isOverdue) {
          for (const { pid } of others) this.system.signal(pid, isOverdue ? 'SIGKILL' : 'SIGTERM')
        }
        // What outlives SIGKILL is another user's, or stuck in the kernel.
        if (isOverdue && shims.length === 0) return
        terminated ??= clock.now()
      }
      await clock.sleep(POLL_MS)
    }
  }

  private survey(): Process[] {
    const table = this.system.list()
    const seeds = table.filter(
      ({ pid, session, command }) =>
        session === this.root || this.members.has(pid) || command.includes(this.shimMark),
    )
    const all = [...withDescendants(seeds, table)]
    this.members = new Set(all.map(({ pid }) => pid))
    return all
  }

  private interruptGroups(others: readonly Process[], engines: readonly Process[]): void {
    // A parent that gives Terraform its own process group forwards signals to it itself.
    const managed = engines.filter(({ pid, group }) => pid === group && pid !== this.root)
    const below = withDescendants(engines, others)
    for (const one of others) {
      const isManaged = managed.some(({ group }) => group === one.group)
      if (!isManaged && (engines.includes(one) || !below.has(one))) this.interrupt(one.group)
    }
    this.interruptOrphans(managed)
  }

  private interruptOrphans(engines: readonly Process[]): void {
    for (const { parent, group } of engines) if (!this.members.has(parent)) this.interrupt(group)
  }

  private interrupt(group: number): void {
    if (!this.interrupted.has(group)) this.system.signal(-group, 'SIGINT')
    this.interrupted.add(group)
  }

  /** Interrupts a shim, which ignores repeats. A later `destroy` is cleanup, and is spared. */
  private tell({ pid, command }: Process, isFirst: boolean): void {
    const isCleanUp = !isFirst && !this.awaited.has(pid) && / -?destroy( |$)/.test(command)
    if (isFirst || isCleanUp) this.awaited.add(pid)
    if (!isFirst && this.awaited.has(pid)) return
    // Signal the shim as well as the server: the shim may not have handed over its call yet.
    this.system.signal(pid, 'SIGINT')
    this.server.interrupt(pid)
  }
}

function withDescendants(ancestors: readonly Process[], table: readonly Process[]): Set<Process> {
  const found = new Set(ancestors)
  for (const { pid } of found) {
    for (const one of table) if (one.parent === pid) found.add(one)
  }
  return found
}
