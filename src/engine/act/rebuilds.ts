// The work after an apply for the `replace-from` and `taint` inputs.
import { REPLACE_ANNOTATION, type ReplaceRequest } from '../../platforms/platform.js'
import { INPUTS } from '../../settings/inputs.js'
import { messageOf } from '../../support/errors.js'
import type { StackRun } from '../stack-run.js'
import { writeState } from './state-writer.js'

export interface Rebuilds {
  /** Each address to replace, and where it was asked for. */
  sources: Map<string, string>
  annotation: ReplaceRequest | undefined
}

/** After a successful apply, clears the replace requests that were met, and applies `taint`. */
export async function finishRebuilds(
  run: StackRun,
  { sources, annotation }: Rebuilds,
): Promise<void> {
  const { settings, ledger } = run
  const { forceStop } = run.runtime
  const isHonoured = (line: string) => {
    const [address] = INPUTS.replace.schema.safeParse(line).data ?? []
    return address !== undefined && sources.has(address)
  }
  if (annotation && annotation.text.split('\n').some(isHonoured)) {
    await annotation.remove(isHonoured, forceStop).catch((error: unknown) => {
      ledger.notice(
        'warning',
        `The ${REPLACE_ANNOTATION} annotation of ${annotation.label} could not be cleared, ` +
          `so the next run will rebuild the same resources: ${messageOf(error)}.`,
      )
    })
  }
  await writeState(
    run,
    settings.taint.map((address) => ({ kind: 'taint', address })),
  )
  for (const address of settings.taint) {
    ledger.notice('info', `${address} is marked as tainted, so the next apply will rebuild it.`)
  }
}
