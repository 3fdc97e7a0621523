import { hostname, userInfo } from 'node:os'
import { unlessThrown } from '../../support/errors.js'
import { graceAfter } from '../../support/signals.js'
import type { Cli } from '../cli/cli.js'

/** How long a command that takes the lock may run past its deadline before it is killed. */
export const HUNG_MS = 30_000

/** The lock on a stack's state. */
export class StateLock {
  constructor(
    private readonly cli: Cli,
    private readonly variablesFor: (command: string) => string[],
  ) {}

  /** Rejects if the lock is held. Untainting a missing resource only locks and unlocks. */
  async try(signal: AbortSignal): Promise<void> {
    await this.run(['untaint', '-allow-missing'], 'tf_recover_lock_probe.none', signal)
  }

  /** Some backends ignore the ID when unlocking, so the caller must just have seen this lock. */
  async release(id: string, signal: AbortSignal): Promise<void> {
    await this.run(['force-unlock', '-force'], id, signal)
  }

  /** The `Who` that Terraform writes into a lock when this user runs it on this machine. */
  ownHolder(): string {
    // A container's user may have no passwd entry. Go then falls back to $USER.
    const user = unlessThrown(() => userInfo().username) ?? this.cli.env.USER ?? ''
    return `${user}@${hostname()}`
  }

  private run([command = '', ...flags]: string[], operand: string, signal: AbortSignal) {
    const args = [command, '-no-color', ...flags, ...this.variablesFor(command), operand]
    return this.cli.capture(args, { abandon: graceAfter(signal, HUNG_MS) })
  }
}
