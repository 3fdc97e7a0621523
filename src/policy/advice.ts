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

/** An import block comes first, since its plan shows what it changes, and is reviewed. */
export function adoptIt(status: ResourceStatus): Advice {
  const lacksId = idOf(status) === undefined
  const alternative = advice('adopt', status.address, lacksId ? placeholderOf(status) : undefined)
  return { ...advice('import-if-yours', importable(status)), alternative }
}

/** For a create that may have made its object, whatever a read has found. */
export function lookForIt({ address, target }: Named): Advice {
  return advice('import-if-there', importable({ address, target }))
}

/** A type's record helps the next time, so it is only second best to what helps this object. */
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
  // Several units may each have a lock, and a workflow can have the input only once.
  const isAlone = (stack?.name ?? '.') === '.'
  return isAlone ? advice('unlock', id) : { ...advice('unlock-units', id), alternative: byHand }
}

export function placeholderOf({ target }: Named): string {
  return target.idPlaceholder ?? UNKNOWN_ID
}

/** None that has been seen to find nothing, or another object. */
function idOf({ target, observation }: Named): string | undefined {
  const isWrong =
    observation?.kind === 'absent' || (observation?.kind === 'unknown' && observation.isOfAnother)
  return isWrong ? undefined : target.importId
}
