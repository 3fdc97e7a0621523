import { hostname, userInfo } from 'node:os'
import { unlessThrown } from '../../support/errors.js'
import { graceAfter } from '../../support/signals.js'
import type { Cli } from '../cli/cli.js'

/** How long after its wait is over a command that takes the lock counts as hung. */
export const HUNG_MS = 30_000

/** The lock on a stack's state. */
export class StateLock {
  constructor(
    private readonly cli: Cli,
    private readonly variablesFor: (command: string) => string[],
  ) {}

  /** Rejects while someone holds it. Untainting what does not exist only takes and frees it. */
  async try(signal: AbortSignal): Promise<void> {
    await this.run(['untaint', '-allow-missing'], 'tf_recover_lock_probe.none', signal)
  }

  /** Some backends release whatever lock they have, so the caller must just have seen this one. */
  async release(id: string, signal: AbortSignal): Promise<void> {
    await this.run(['force-unlock', '-force'], id, signal)
  }

  /** The holder that a Terraform of this user on this machine names in its lock. */
  ownHolder(): string {
    // A container's user may have no entry. Go then goes by the environment.
    const user = unlessThrown(() => userInfo().username) ?? this.cli.env.USER ?? ''
    return `${user}@${hostname()}`
  }

  private run([command = '', ...flags]: string[], operand: string, signal: AbortSignal) {
    const args = [command, '-no-color', ...flags, ...this.variablesFor(command), operand]
    return this.cli.capture(args, { abandon: graceAfter(signal, HUNG_MS) })
  }
}
