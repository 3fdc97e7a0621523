// Each unit checks its own plan against `protect`. These checks stop a run earlier, before any unit starts.
import { protectionBy } from '../engine/run/plan/protect.js'
import { input } from '../messages/inputs.js'
import { reason } from '../messages/reasons.js'
import { failureStop } from '../record/ledger.js'
import { Halt } from '../runtime/runtime.js'
import { entriesFor } from '../settings/adopt.js'
import type { Settings } from '../settings/settings.js'
import { UserError } from '../support/errors.js'
import { destroysObject } from '../terraform/plan/listing.js'
import type { Plans } from './plans.js'

export function requireUnprotectedUnits({ protect }: Settings, reviewed: Plans): void {
  const listed = reviewed.units.flatMap(({ name, listing }) => {
    const entriesOver = protectionBy(entriesFor(name, protect))
    return listing.changes
      .filter((one) => destroysObject(one) && entriesOver(one.address).length > 0)
      .map(({ address }) => (name === '.' ? address : `${name}:${address}`))
  })
  if (listed.length > 0) throw new Halt(failureStop('permanent', reason('protected', listed)))
}

/** A destroy with no plan would remove a protected unit's dependents before it reached that unit. */
export function refuseBlindDestroy({ protect }: Settings, selected: readonly string[]): void {
  if (selected.length < 2 || selected.every((name) => entriesFor(name, protect).length === 0))
    return
  throw new UserError(
    `${input('protect')} cannot be checked before a destroy of several units begins, so nothing was destroyed. ` +
      `Plan with ${input('plan-args', '-destroy')} and a ${input('plan-file')}, and apply that.`,
  )
}
