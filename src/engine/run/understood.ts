// Stops the run if Terraform's output is unrecognised or incomplete, rather than guessing.
import { uniq } from 'es-toolkit/array'
import { advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { refuse, type Refusal } from '../../policy/model.js'
import { CommandError } from '../../terraform/cli/cli.js'
import type { ApplyResult } from '../../terraform/stack.js'
import { saveState, unsavedError } from '../backend/unsaved.js'
import { showErrors } from '../observe/learn-secrets.js'
import type { StackRun } from '../stack-run.js'

/** Refuses if any list has an entry. Each describes something unrecognised in a plan. */
export function refuseUnknowns(...lists: (readonly string[] | undefined)[]): Refusal | undefined {
  const unknowns = uniq(lists.flatMap((list) => list ?? []))
  if (unknowns.length === 0) return undefined
  return refuse(reason('not-understood', unknowns), advice('plan-without-recovery'))
}

/** Rejects if some of an apply's output is missing, unless its end shows that all went well. */
export async function requireWholeOutput(run: StackRun, result: ApplyResult): Promise<void> {
  const { stack, ledger } = run
  const { cancel } = run.runtime
  const { exit, errors, outputs, loss } = result
  if (errors.length === 0 && outputs) {
    if (loss) ledger.notice('warning', `${loss.errors[0]?.summary ?? ''}. It did complete.`)
    return
  }
  // A remote run prints no events, and an interrupted apply prints no summary.
  if (!loss && (errors.length > 0 || cancel.aborted || stack.sources.usesHcp())) return
  try {
    if (stack.state.unsavedFile !== undefined) await saveState(run, [unsavedError()])
  } finally {
    await showErrors(run, undefined, result)
  }
  const summary = loss?.errors[0]?.summary ?? "The apply's output ends before it says how it went"
  const detail = [
    ...(loss?.errors ?? []).map((error) => error.detail),
    `Terraform exited with ${exit}. Check that the disk has room, then plan again to see what is left.`,
  ]
  throw new CommandError([{ severity: 'error', summary, detail: detail.join(' ').trim() }])
}
