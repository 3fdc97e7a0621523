// The advice that several refusals give.
import { advice, type Advice, type AdviceCode } from '../messages/advice.js'
import { UNKNOWN_ID, type Importable } from '../messages/resource-advice.js'
import type { Target } from '../platforms/target.js'
import type { Settings } from '../settings/settings.js'
import { importBlock } from '../terraform/plan/import-file.js'
import type { ResourceStatus } from './status.js'

type Named = { address: string; target: Pick<Target, 'importId' | 'idPlaceholder'> } & Partial<
  Pick<ResourceStatus, 'observation'>
>

export function importable(named: Named): Importable {
  const wanted = { address: named.address, id: idOf(named) ?? placeholderOf(named) }
  return { ...wanted, block: importBlock(wanted) }
}

/** Advises an import block before `adopt`, since a block's changes show in a reviewed plan. */
export function adoptIt(status: ResourceStatus): Advice {
  const lacksId = idOf(status) === undefined
  const alternative = advice('adopt', status.address, lacksId ? placeholderOf(status) : undefined)
  return { ...advice('import-if-yours', importable(status)), alternative }
}

/** Advises looking for an object that a failed create may have made, even if no read saw it. */
export function lookForIt({ address, target }: Named): Advice {
  return advice('import-if-there', importable({ address, target }))
}

/** Whether the advice is to add a type record, which ranks below advice on this object. */
export function isRecordAdvice(given: Advice | undefined): boolean {
  const codes: AdviceCode[] = ['record-naming', 'record-whole', 'record-ready-at-once']
  return given !== undefined && codes.includes(given.code)
}

export function unlockIt(
  id: string,
  { isOfScript, stack }: Pick<Settings, 'isOfScript' | 'stack'>,
): Advice {
  const byHand = advice('unlock-by-hand', id)
  if (isOfScript) return byHand
  // Several Terragrunt units may each be locked, but a workflow can set `unlock` only once.
  const isAlone = (stack?.name ?? '.') === '.'
  return isAlone ? advice('unlock', id) : { ...advice('unlock-units', id), alternative: byHand }
}

export function placeholderOf({ target }: Named): string {
  return target.idPlaceholder ?? UNKNOWN_ID
}

/** The import ID, unless a read by that ID found nothing, or found a different object. */
function idOf({ target, observation }: Named): string | undefined {
  const isWrong =
    observation?.kind === 'absent' || (observation?.kind === 'unknown' && observation.isOfAnother)
  return isWrong ? undefined : target.importId
}
