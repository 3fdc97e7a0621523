// Handles state that an earlier run could not save. Applying without it would fork the state, and
// pushing it over later work would lose that work.
import path from 'node:path'
import { input } from '../../messages/inputs.js'
import { reason } from '../../messages/reasons.js'
import { refuse } from '../../policy/model.js'
import type { PushVerdict } from '../../policy/unsaved.js'
import { UserError } from '../../support/errors.js'
import { haltOnAll } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'
import { adviceOn } from './export-unsaved.js'
import { judgeUnsaved } from './unsaved-verdict.js'
import { enterUnsaved, saveState, unsavedError } from './unsaved.js'

/** `restored` is the decrypted `restore-state` file. It is pushed before `errored.tfstate`. */
export async function pushEarlierState(run: StackRun, restored?: string): Promise<void> {
  const { stack, ledger, settings } = run
  if (restored !== undefined)
    await pushOrHalt(run, restored, settings.restored?.name ?? settings.restoreState ?? '')
  const file = stack.state.unsavedFile
  if (file === undefined) return
  if (settings.command !== 'plan') return pushOrHalt(run, file, file)
  const text = `${file} holds state that an earlier apply could not save, so this plan may be wrong.`
  ledger.notice('warning', text)
}

async function pushOrHalt(run: StackRun, file: string, name: string): Promise<void> {
  const { state } = run.stack
  const unsaved = state.readUnsaved(file)
  const detail = `An earlier apply left the state that it could not save in ${path.basename(name)}.`
  const errors = [unsavedError(detail)]
  if (state.isEncrypted(file)) return saveState(run, errors, file)
  if (file !== state.unsavedFile && !unsaved?.lineage && !unsaved?.instances[0]) {
    throw new UserError(
      `${input('restore-state')} is ${name}, which is not a state file. Nothing was applied.`,
    )
  }
  const verdict: PushVerdict = unsaved
    ? await judgeUnsaved(run, unsaved, run.runtime.cancel)
    : { kind: 'foreign', reason: 'it cannot be read as a state' }
  if (verdict.kind === 'push') return saveState(run, errors, file)
  if (verdict.kind === 'overtaken' && verdict.lacks.length === 0) {
    const text = `${name} is older than the state in the backend. Delete it if it has been dealt with.`
    run.ledger.notice('warning', text)
    return
  }
  const failure = await enterUnsaved(run, errors, file)
  const why = reason('state-not-pushed', verdict.reason)
  haltOnAll(run, [failure], refuse(why, adviceOn(run, verdict, file)))
}
