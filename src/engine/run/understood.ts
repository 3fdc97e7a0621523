// What is not understood, or was not seen, is neither recovered nor taken for a success.
import { refuse, type Refusal } from '../../policy/model.js'
import { listSome } from '../../support/text.js'
import { CommandError } from '../../terraform/cli/cli.js'
import type { ApplyResult } from '../../terraform/stack.js'
import type { StackRun } from '../stack-run.js'
import { showErrors } from '../observe/learn-secrets.js'
import { saveState, UNSAVED } from '../backend/unsaved.js'

/** Undefined if all of these are empty. Each says what a plan or its events had, in words. */
export function refuseUnknowns(...lists: (readonly string[] | undefined)[]): Refusal | undefined {
  const unknowns = [...new Set(lists.flatMap((list) => list ?? []))]
  if (unknowns.length === 0) return undefined
  return refuse(`Recovery is off, because tf-recover does not know ${listSome(unknowns, 3)}.`, {
    text: 'Plan again, and apply that plan. A later release of tf-recover may know it.',
  })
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
  // A remote run prints no events, and an interrupted one no end.
  if (!loss && (errors.length > 0 || cancel.aborted || stack.sources.usesHcp())) return
  try {
    if (stack.state.unsavedFile !== undefined) await saveState(run, [UNSAVED])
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
