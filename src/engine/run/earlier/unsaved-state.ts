// State that an earlier run could not save, and that the journal has carried to this machine.
import { rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { Halt } from '../../../runtime/runtime.js'
import { pushEarlierState } from '../../backend/earlier-state.js'
import { tellOf } from '../../journal/tell.js'
import type { StackRun } from '../../stack-run.js'

/**
 * Pushes any waiting state: `restored`, the directory's `errored.tfstate`, or else the journal's
 * copy. That copy is written to `errored.tfstate` first, so the same checks apply to it.
 */
export async function pushWaitingState(run: StackRun, restored?: string): Promise<void> {
  const { journal, ledger, settings, stack } = run
  const left = journal?.earlier.runs.findLast(({ unsaved }) => unsaved)
  if (!left) return pushEarlierState(run, restored)
  const { text } = left.unsaved ?? {}
  const isHere = restored !== undefined || stack.state.unsavedFile !== undefined
  const tell = (response: 'will-push' | 'not-carried' | 'stopped' | 'pushed' | 'outdated') =>
    tellOf(run, left, null, 'unsaved-state', response)
  if (settings.command === 'plan' && restored === undefined) {
    tell(isHere || text ? 'will-push' : 'not-carried')
    return pushEarlierState(run)
  }

  const close = () => ledger.append({ type: 'leftover-state-closed', run: left.id })
  if (!isHere && text === undefined) {
    tell('not-carried')
    close()
    return
  }
  const file = path.join(settings.directory, 'errored.tfstate')
  if (!isHere) writeFileSync(file, text ?? '', { mode: 0o600 })
  tell('stopped')
  try {
    await pushEarlierState(run, restored)
  } catch (error) {
    // The state can never be pushed, and is now in `unsaved-state`. The next run looks for
    // its objects.
    const stop = error instanceof Halt ? error.stop : undefined
    if (!isHere && stop?.kind === 'failure' && stop.code === 'state-not-pushed') close()
    throw error
  }
  if (!isHere) rmSync(file, { force: true })
  close()
  tell(ledger.has('state-pushed') ? 'pushed' : 'outdated')
  if (!ledger.has('state-pushed')) return
  const own = journal?.earlier.operations.filter((one) => one.run === left.id) ?? []
  ledger.append({ type: 'leftovers-covered', addresses: own.map(({ address }) => address) })
}
