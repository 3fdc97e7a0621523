// Serves the launchers' calls in the run's own process, any number at once.
import fs from 'node:fs'
import { Socket } from 'node:net'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { messageOf, UserError } from '../../support/errors.js'
import { onAbort, timeLimit } from '../../support/signals.js'
import type { Relay } from '../exchange/relay.js'
import { readCall } from './call.js'
import { Launcher } from './launcher.js'
import type { CallRequest, Serve } from './request.js'

const POLL_MS = 100
/** How long a provider may ignore the interrupt once the caller is gone. */
const PROVIDER_GRACE_MS = 10_000

export const callsIn = (exchange: string) => path.join(exchange, 'calls')
export const bellIn = (exchange: string) => path.join(exchange, 'bell')

interface Open {
  request: CallRequest
  /** Checks whether the call was interrupted, and wakes whatever waits for its launcher. */
  look(): void
  done: Promise<void>
}

export class Server {
  private readonly open = new Map<string, Open>()
  private readonly bell: Socket
  private readonly timer: NodeJS.Timeout
  private readonly errors: unknown[] = []

  /** Starts by taking over the calls that an earlier process of the run has left. */
  constructor(
    private readonly relay: Relay,
    private readonly serve: Serve,
  ) {
    const fd = fs.openSync(bellIn(relay.exchange), fs.constants.O_RDWR | fs.constants.O_NONBLOCK)
    this.bell = new Socket({ fd, writable: false })
    createInterface(this.bell).on('line', (pid) => this.answer(pid, false))
    for (const pid of fs.readdirSync(callsIn(relay.exchange))) this.answer(pid, true)
    // Poll too, because a killed launcher cannot ring the bell.
    this.timer = setInterval(() => this.open.forEach((call) => call.look()), POLL_MS)
  }

  get isBusy(): boolean {
    return this.open.size > 0
  }

  /** Interrupts a call directly, since its launcher may have been started with signals ignored. */
  interrupt(pid: number): void {
    const call = this.open.get(String(pid))
    call?.request.launcher.note('interrupt')
    call?.look()
  }

  /** Resolves once every call is over. Rejects if one hit an internal error. */
  async close(): Promise<void> {
    for (const { done } of this.open.values()) await done
    clearInterval(this.timer)
    this.bell.destroy()
    if (this.errors.length > 0) throw this.errors[0]
  }

  private answer(pid: string, isInherited: boolean): void {
    const folder = path.join(callsIn(this.relay.exchange), pid)
    try {
      if (this.open.has(pid)) this.open.get(pid)?.look()
      else if (fs.existsSync(path.join(folder, 'ready'))) {
        this.open.set(pid, this.begin(new Launcher(folder, isInherited)))
      }
    } catch (error) {
      this.errors.push(error)
    }
  }

  /**
   * An interrupt may come from the run, again from a wrapper that passes it on, as Terragrunt does,
   * and as the end of the launcher. However many arrive, they count as one.
   */
  private begin(launcher: Launcher): Open {
    const { relay } = this
    const { runtime } = relay.run
    const { file, args, cwd, env } = launcher
    const call = readCall(args, env, cwd)
    const [cancel, cutOff] = [new AbortController(), new AbortController()]
    // A destroy that starts once the run is stopping is the suite's own clean-up.
    const isSpared = runtime.cancel.aborted && call.subject === 'destroy'
    const listeners = [onAbort(runtime.cutOff, () => cutOff.abort())]
    listeners.push(onAbort(isSpared ? runtime.cutOff : runtime.cancel, () => cancel.abort()))
    const look = () => {
      if (launcher.has('interrupt')) cancel.abort()
      // A killed launcher is an interrupt. If the call is already cancelled, the run times it.
      if (!cancel.signal.aborted && launcher.isGone) {
        cancel.abort()
        onAbort(timeLimit(PROVIDER_GRACE_MS), () => cutOff.abort())
      }
      launcher.look()
    }
    const request = {
      ...{ exchange: relay.exchange, file, args, call, cwd, env, launcher, relay },
      directory: path.resolve(cwd, call.chdir ?? '.'),
      ...{ cancel: cancel.signal, cutOff: cutOff.signal },
    }
    const done = this.carryOut(request)
      .catch((error: unknown) => void this.errors.push(error))
      .finally(() => {
        for (const stopListening of listeners) stopListening()
        this.open.delete(String(launcher.pid))
        launcher.close()
      })
    return { request, look, done }
  }

  private async carryOut(request: CallRequest): Promise<void> {
    const { launcher, directory, cancel, cutOff } = request
    // Wait for killed calls in this directory to save state. The suite thinks that they are over,
    // and Terratest takes no lock, so its `destroy` could read state too early and miss objects.
    const killed = [...this.open].filter(
      ([, { request: other }]) => other.directory === directory && other.launcher.isGone,
    )
    await launcher.until(() => cancel.aborted || killed.every(([pid]) => !this.open.has(pid)))
    let code = 1
    try {
      if (!launcher.has('answered')) code = await this.serve(request)
    } catch (error) {
      if (!(error instanceof UserError)) this.errors.push(error)
      launcher.write('stderr', `tf-recover: ${messageOf(error)}\n`)
    }
    await launcher.end(code, cutOff)
  }
}
