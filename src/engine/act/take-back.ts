import { step } from '../../messages/steps.js'
import { latestFailures, type StackRun } from '../stack-run.js'
import { pendingImports } from './imports.js'
import { tryToWrite } from './state-writer.js'

/**
 * Undoes recoveries at addresses that a plan shows to be incomplete, or would replace. Taints again
 * what this run untainted, and removes from state the adopted objects that it imported.
 */
export async function takeBack(run: StackRun, addresses: readonly string[]): Promise<void> {
  const { ledger } = run
  const taken = pendingImports(run).filter(({ isInState, status }) => isInState && !status.isOurs)
  const changes = [
    ...ledger.all('untainted').map(({ address }) => ({ kind: 'taint', address }) as const),
    ...taken.map(({ address }) => ({ kind: 'drop', address }) as const),
  ].filter(({ address }) => addresses.includes(address))
  const leftOut = await tryToWrite(run, changes)
  for (const { kind, address } of changes) {
    const [problem, failure] = [leftOut.get(address), latestFailures(run).get(address)]
    const risk =
      kind === 'taint'
        ? 'is only partly created, and could not be marked as tainted again'
        : 'would be replaced, and could not be removed from state again'
    if (problem) ledger.notice('warning', `${address} ${risk}: ${problem}`)
    else if (failure)
      ledger.did(failure, step(kind === 'taint' ? 'tainted-again' : 'removed-again'))
  }
}
