import { z } from 'zod'
import { UserError } from '../../../support/errors.js'
import { tryParseJson } from '../../../support/json.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'

/** What the plan file of a first stage says of the rest. */
const stagedPlan = z.object({
  version: z.literal(1),
  deferred: z.array(z.object({ address: z.string(), reason: z.string() })),
  /** The user's own targets, which the plan's have taken the place of. */
  scope: z.array(z.object({ name: z.string(), value: z.string() })),
})

export function stagesOf(archive: PlanArchive | undefined, name: string | undefined) {
  if (archive?.note === undefined) return undefined
  const { data } = stagedPlan.safeParse(tryParseJson(archive.note))
  if (data) return data
  throw new UserError(
    `${name ?? ''} was made by a later tf-recover, or is damaged. Nothing was applied.`,
  )
}
