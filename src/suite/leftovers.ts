import type { Ledger } from '../record/ledger.js'
import { listSome, plural } from '../support/text.js'

const MOST_LISTED = 50

/**
 * Warns of each state that still has objects after its last call was interrupted or, if the suite was
 * cut short, after any call: a test that is ended does not run its deferred `destroy`.
 */
export function warnOfLeftovers(ledger: Ledger, isCutShort: boolean): void {
  const latest = new Map(
    ledger.all('stack-left').map((stack) => [`${stack.directory}\0${stack.lineage ?? ''}`, stack]),
  )
  for (const { directory, test, addresses, wasInterrupted } of latest.values()) {
    if (addresses.length === 0 || !(isCutShort || wasInterrupted)) continue
    const text =
      `The command was cut short, with ${plural(addresses.length, 'object')} ` +
      `in the state of ${directory}${test ? ` (${test})` : ''}: ${listSome(addresses, MOST_LISTED)}. ` +
      'To remove a test\'s objects, run "destroy" there, with the same variables, before that state is lost.'
    if (ledger.all('notice').every((one) => one.text !== text)) ledger.notice('warning', text)
  }
}
