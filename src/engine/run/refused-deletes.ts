// Warns, before anything is destroyed, of planned deletes that deletion protection will block.
import { protection, wordProtection } from '../../messages/protections.js'
import { isLock, protectionsOf, type Protection } from '../../platforms/records/protection.js'
import { messageOf } from '../../support/errors.js'
import { destroysObject } from '../../terraform/plan/listing.js'
import { locate } from '../failures/enter.js'
import type { PlannedRun } from '../stack-run.js'

export async function warnOfRefusedDeletes(run: PlannedRun): Promise<void> {
  const { ledger, runtime, settings } = run
  try {
    if (!(await mayDeleteProtected(run))) return
    const { plan } = await run.contract()
    const deletes = plan.changes.filter(destroysObject)
    const going = new Set(deletes.map(({ address }) => address))
    const locks = plan.resources.filter((one) => isLock(one) && !going.has(one.address))
    const known = new Set(ledger.all('delete-protected').map(({ entry }) => entry.address))
    for (const { address, type, before } of deletes.filter((one) => !known.has(one.address))) {
      for (const found of protectionsOf({ address, type, values: before }, locks)) {
        const message = messageFor(found)
        const explanation = wordProtection(message)
        const location = await locate(run, address)
        const isCertain = found.kind !== 'contents'
        const entry = { address, isCertain, explanation, explanationCode: message.code, location }
        ledger.append({ type: 'delete-protected', entry })
        if (settings.command !== 'plan') runtime.log.info(`Warning: ${address}: ${explanation}`)
      }
    }
    if (ledger.has('delete-protected')) await runtime.log.flushed()
  } catch (error) {
    ledger.notice('info', `The plan's deletes could not be checked: ${messageOf(error)}`)
  }
}

/** A quick check from the plan's listing and the state in its file, which needs no process. */
async function mayDeleteProtected({ first }: PlannedRun): Promise<boolean> {
  if (first.hasChanges === false) return false
  if (!first.listing) return true
  const going = new Set(first.listing.filter(destroysObject).map(({ address }) => address))
  if (going.size === 0) return false
  // An encrypted plan's state cannot be read, so assume that it may.
  if (!(await first.archive())) return true
  const { instances } = await first.priorState()
  const locks = instances.filter(isLock)
  return instances.some((one) => going.has(one.address) && protectionsOf(one, locks).length > 0)
}

function messageFor(found: Protection) {
  switch (found.kind) {
    case 'switch':
      return protection('deletion-protected', found.argument, found.off)
    case 'snapshot':
      return protection('final-snapshot-unnamed', found.argument)
    case 'contents':
      return protection('refused-unless-empty', found.argument)
    case 'lock':
      return protection('under-lock', found.lock)
  }
}
