import type { Classifier } from '../../diagnose/types.js'
import type { WaitResult } from '../../platforms/sighting.js'
import type { Clock } from '../../support/clock.js'
import { messageOf } from '../../support/errors.js'
import { formatDuration, shellWord } from '../../support/text.js'
import { CommandError } from '../../terraform/cli/cli.js'
import type { StackState } from '../../terraform/stack.js'
import { command } from '../../policy/advice.js'

export interface StateTools {
  state: StackState
  classify: Classifier
  clock: Clock
}

/** Polls quickly at first, then gently: each try is a request to the backend. */
export function pollPauseMs(tries: number): number {
  return Math.min(500 * 1.3 ** tries, 10_000)
}

/** Waits until the lock can be taken. `message` is the error that said it was held. */
export async function waitForLock(
  { state, classify, clock }: StateTools,
  message: string,
  signal: AbortSignal,
): Promise<WaitResult> {
  let latest = message
  for (let tries = 0; !signal.aborted; tries++) {
    try {
      await state.tryLock(signal)
      return { kind: 'done' }
    } catch (error) {
      const errors = error instanceof CommandError ? error.errors : []
      if (!errors.some((diagnostic) => classify(diagnostic).class === 'state-lock')) {
        return { kind: 'blind', reason: messageOf(error).split('\n')[0] ?? '' }
      }
      latest = messageOf(error)
    }
    await clock.sleep(pollPauseMs(tries), signal)
  }
  const { facts, id } = describeLock(latest, clock.now())
  const text = 'Wait for that run to end. Only if you are sure that it is dead, free the lock:'
  return { kind: 'unfinished', facts, advice: id ? command(text, unlockCommand(id)) : undefined }
}

export function unlockCommand(id: string): string {
  return `terraform force-unlock ${shellWord(id)}`
}

/** Reads the `Lock Info` of an error. */
export function describeLock(message: string, now: number): { id?: string; facts: string[] } {
  const field = (name: string) => new RegExp(`\\b${name}: +(\\S+(?: [\\d:.]+)?)`).exec(message)?.[1]
  const [id, who, operation] = [field('ID'), field('Who'), field('Operation')]
  if (!id) return { facts: [] }
  const created = Date.parse(`${field('Created')?.replace(' ', 'T') ?? ''}Z`)
  const age = Number.isNaN(created)
    ? ''
    : ` for ${formatDuration(Math.max(0, now - created) / 1000)}`
  const doing = operation ? ` (${operation.replace('OperationType', '').toLowerCase()})` : ''
  return { id, facts: [`Lock ${id} has been held by ${who ?? 'someone'}${doing}${age}.`] }
}
