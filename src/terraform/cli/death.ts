// Detects that Terraform was killed, crashed or failed to unlock, and may have left a lock.
import type { Diagnostic } from '../../diagnose/types.js'
import { textAt, tryParseJson } from '../../support/json.js'
import { isComplaint, type UiEvent } from '../events/events.js'
import type { Launch, LeftLock } from './launch.js'
import type { Ending, Exit } from './process.js'

/** How Terraform exits from a panic, and how Go does from any other fatal error. */
const [PANIC, FATAL] = [11, 2]
const HAS_CHANGES = 2
/** A shell adds this to the number of the signal that ended its child. */
const SIGNALLED = 128
const LAST_WORDS = /^(panic|fatal error|SIG[A-Z]+): /
const DEATH = /^The (init|plan|apply) command (was killed|crashed)\b/
const UNLOCK_FAILED = 'Error releasing the state lock'

/** The `Operation` that each command writes into the state lock. */
const OPERATIONS = new Map([
  ['apply', 'OperationTypeApply'],
  ['plan', 'OperationTypePlan'],
  ['import', 'OperationTypeInvalid'],
  ['console', 'OperationTypeInvalid'],
  ['taint', 'taint'],
  ['untaint', 'untaint'],
  ['state push', 'state-push'],
  ['state rm', 'state-rm'],
])

type Judgement = { exit: Exit; death?: Diagnostic; leftLock?: LeftLock }

export function isDeath({ summary }: Diagnostic): boolean {
  return DEATH.test(summary)
}

export function isFailedUnlock({ summary }: Diagnostic): boolean {
  return summary.startsWith(UNLOCK_FAILED)
}

/** Watches a command's output to learn how the command ended, and whether it held the lock. */
export class EndWatch {
  /** The exit code that the events so far imply, for when the real one is not available. */
  private due: number | undefined
  private lastWords = ''
  private heldAt: number | undefined
  private hasFailedToUnlock = false

  constructor(
    private readonly command: string | undefined,
    /** The latest time at which the lines so far were written. Text output has no timestamps. */
    private readonly writtenBy: () => number = Date.now,
  ) {}

  observe(event: UiEvent): void {
    const error = errorIn(event)
    if (error !== undefined) this.due = 1
    if (event.type === 'change_summary') {
      // An apply may print its plan's summary first, which does not mean that it has finished.
      if (event.counts.operation !== 'plan') this.due ??= 0
      else if (this.command === 'plan') this.due ??= HAS_CHANGES
    }
    if (isComplaint(event) && LAST_WORDS.test(event.raw)) this.lastWords ||= event.raw
    const isFailedUnlock = error?.startsWith(UNLOCK_FAILED) === true
    this.hasFailedToUnlock ||= isFailedUnlock
    if (this.heldAt !== undefined || !(isFailedUnlock || isWork(event))) return
    const at = Date.parse(textAt(tryParseJson(event.raw), '@timestamp') ?? '')
    this.heldAt = at || (isFailedUnlock ? Date.now() : this.writtenBy())
  }

  judge({ launch, exit = this.due }: Ending): Judgement {
    const how = this.howItDied(exit)
    const summary = `The ${launch.command} command ${how ?? ''}`
    return {
      exit: exit ?? 'SIGKILL',
      death: how ? { severity: 'error', summary, detail: this.lastWords } : undefined,
      leftLock: how || this.hasFailedToUnlock ? this.lockOf(launch) : undefined,
    }
  }

  private howItDied(exit: Exit | undefined): string | undefined {
    const isFatal = this.lastWords !== '' && this.due === undefined && (exit ?? FATAL) === FATAL
    if (exit === PANIC || isFatal) return 'crashed'
    if (typeof exit === 'string') return `was killed by ${exit}`
    return exit === undefined || exit > SIGNALLED ? 'was killed' : undefined
  }

  private lockOf({ command, at: from, isLockless }: Launch): LeftLock | undefined {
    const operation = OPERATIONS.get(command)
    if (!operation || isLockless) return undefined
    const until = this.heldAt ?? Date.now()
    return { operation, from, until, wasHeld: this.heldAt !== undefined }
  }
}

/** The summary of an error diagnostic, or of an `Error:` line on standard error. */
function errorIn(event: UiEvent): string | undefined {
  if (event.type === 'diagnostic') {
    return event.diagnostic.severity === 'error' ? event.diagnostic.summary : undefined
  }
  return isComplaint(event) ? /^Error: (.*)/.exec(event.raw)?.[1] : undefined
}

/** Whether the event proves that the command has acquired the state lock. */
function isWork(event: UiEvent): boolean {
  if (event.type === 'other') return /^(refresh|ephemeral)_/.test(event.kind)
  return event.type !== 'text' && event.type !== 'diagnostic'
}
