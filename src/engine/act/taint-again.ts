import { compact, intersection, uniq } from 'es-toolkit/array'
import { step } from '../../messages/steps.js'
import { messageOf } from '../../support/errors.js'
import { listSome } from '../../support/text.js'
import { latestFailures, type StackRun } from '../stack-run.js'
import { writeState } from './state-writer.js'

/** Takes back the untaints that this run has made among these addresses. */
export async function taintAgain(run: StackRun, addresses: readonly string[]): Promise<void> {
  const { ledger } = run
  const untainted = intersection(
    uniq(addresses),
    ledger.all('untainted').map(({ address }) => address),
  )
  try {
    await writeState(
      run,
      untainted.map((address) => ({ kind: 'taint', address })),
    )
    for (const failure of compact(untainted.map((address) => latestFailures(run).get(address)))) {
      ledger.did(failure, step('tainted-again'))
    }
  } catch (error) {
    ledger.notice(
      'warning',
      `${listSome(untainted)} is half made, and could not be tainted again: ${messageOf(error)}`,
    )
  }
}
