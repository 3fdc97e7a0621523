// A script that runs Terragrunt may plan or apply a unit with mock outputs.
import path from 'node:path'
import { stacksOf } from '../record/stacks.js'
import type { Run } from '../runtime/runtime.js'
import { listSome } from '../support/text.js'
import { inRepository, nameAndHome } from './shim/place.js'

/** It has the paths of the dependency's configuration, and of the unit's. */
export const MOCK_WARNING =
  /Config (\/.+?) is a dependency of (.+?) that has no outputs, but mock outputs provided/

/** Warns of the stacks that these lines of the script's output name. */
export function warnOfMocks({ settings, ledger }: Run, lines: readonly string[]): void {
  const base = settings.directory
  const named = lines.flatMap((line) => MOCK_WARNING.exec(line)?.[2] ?? [])
  const names = new Set(
    named.map((file) => nameAndHome(inRepository(path.dirname(file), base), base).name),
  )
  const mocked = stacksOf(ledger.events).filter(
    ({ name, command }) => names.has(name) && command !== 'destroy',
  )
  if (mocked.length === 0) return
  const list = listSome([...new Set(mocked.map(({ name }) => name))])
  ledger.notice(
    'warning',
    `Terragrunt has given these units mock outputs, so their values may not be real: ${list}.`,
  )
}
