// Terragrunt answers a failed apply with a fresh one, if the unit has a `retry` for its error. The
// shim has retried what was safe by then, so that apply is bound as a rerun of the script is.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { StackPlace } from '../../settings/settings.js'
import { UserError } from '../../support/errors.js'
import type { Left } from './trace.js'

function fileOf(exchange: string, stack: StackPlace): string {
  return path.join(exchange, `barred-${createHash('sha256').update(stack.name).digest('hex')}`)
}

export function noteFailedUnit(exchange: string, stack: StackPlace, left: Left): void {
  if (!stack.isUnit || !existsSync(exchange)) return
  const file = fileOf(exchange, stack)
  const hazard = left.hazards.find(({ isRepeat }) => !isRepeat)
  if (left.hasEmptied) rmSync(file, { force: true })
  else if (hazard) writeFileSync(file, hazard.fact)
}

export function refuseUnitRetry(exchange: string, stack: StackPlace): void {
  const file = fileOf(exchange, stack)
  if (!existsSync(file)) return
  throw new UserError(
    `The unit ${stack.name} was not applied again. ${readFileSync(file, 'utf8')} ` +
      'Deal with its first error, then run the job again.',
  )
}
