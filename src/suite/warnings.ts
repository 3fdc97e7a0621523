// What a run warns of once its command has ended.
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { stacksOf } from '../record/stacks.js'
import type { Run } from '../runtime/runtime.js'
import { listSome, plural } from '../support/text.js'
import { inRepository, stackName } from './exchange/place.js'
import { noticeOnce } from './exchange/relay.js'
import type { CallFailure } from './test-failure.js'

const MOST_LISTED = 50

/**
 * Warns of each state that still has objects after its last call was interrupted or, if the suite was
 * cut short, after any call: a test that is ended does not run its deferred `destroy`.
 */
export function warnOfLeftovers({ settings, ledger }: Run, isCutShort: boolean): void {
  // With cleanup, its report covers each leftover stack.
  if (settings.cleanup) return
  const latest = new Map(
    ledger.all('stack-left').map((stack) => [`${stack.directory}\0${stack.lineage ?? ''}`, stack]),
  )
  for (const { directory, test, addresses, wasInterrupted } of latest.values()) {
    if (addresses.length === 0 || !(isCutShort || wasInterrupted)) continue
    const text =
      `The command was cut short, with ${plural(addresses.length, 'object')} ` +
      `in the state of ${directory}${test ? ` (${test})` : ''}: ${listSome(addresses, MOST_LISTED)}. ` +
      "To remove a test's objects, run `terraform destroy` there, with the same variables, before that state is lost."
    noticeOnce(ledger, 'warning', text)
  }
}

export function warnOfUnsavedState({ ledger }: Run, unrecovered: readonly CallFailure[]): void {
  for (const { class: kind, reason, evidence, nextStep } of unrecovered) {
    if (kind !== 'state-unsaved') continue
    ledger.notice('warning', [reason, ...evidence, nextStep?.text].filter(Boolean).join(' '))
  }
}

/** Terragrunt's warning, with the paths of the dependency's configuration, and of the unit's. */
export const MOCK_WARNING =
  /Config (\/.+?) is a dependency of (.+?) that has no outputs, but mock outputs provided/

/** Warns of the stacks that these lines of the script's output name. */
export function warnOfMocks({ settings, ledger }: Run, lines: readonly string[]): void {
  const base = settings.directory
  const named = lines
    .flatMap((line) => MOCK_WARNING.exec(line)?.[2] ?? [])
    .map((file) => stackName(inRepository(path.dirname(file), base), base))
  const ran = stacksOf(ledger.events).filter(({ command }) => command !== 'destroy')
  const mocked = listSome(uniq(ran.map(({ name }) => name).filter((name) => named.includes(name))))
  if (!mocked) return
  const text = `Terragrunt has given these units mock outputs, so their values may not be real: ${mocked}.`
  ledger.notice('warning', text)
}
