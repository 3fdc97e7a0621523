import { Halt, type Run } from '../../runtime/runtime.js'

/** If there is a person to ask, halts with `ifDeclined` unless they answer yes. */
export async function requireApproval(
  { runtime: { confirm, log, cancel } }: Run,
  question: string,
  ifDeclined: string,
): Promise<void> {
  if (!confirm) return
  await log.flushed()
  if (await confirm(question, cancel)) return
  cancel.throwIfAborted()
  throw new Halt({ kind: 'cancelled', message: ifDeclined })
}
