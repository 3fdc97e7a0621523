import type { PlannedWrite } from '../../record/events.js'
import { textAt } from '../../support/json.js'
import { currentByAddress, tryParseAddress } from '../../terraform/address.js'
import { listingOfPlan } from '../../terraform/plan/listing.js'
import type { SavedPlan } from '../../terraform/stack.js'

const WRITES: Partial<Record<string, PlannedWrite['action'][]>> = {
  create: ['create'],
  update: ['update'],
  delete: ['delete'],
  replace: ['delete', 'create'],
}

/** A shorter secret would match IDs by chance. */
const SHORTEST_SECRET = 8

/** The writes that a plan will make, and its state serial. Avoids `show` where it can. */
export async function writesOf(
  saved: SavedPlan,
): Promise<{ writes: PlannedWrite[]; serial?: number }> {
  if (saved.hasChanges === false) return { writes: [] }
  const listing = saved.listing ?? listingOfPlan(await saved.details())
  const prior = (await saved.archive()) && (await saved.priorState())
  const objects = prior
    ? currentByAddress(prior.instances)
    : new Map((await saved.details()).resources.map((one) => [one.address, one]))
  // An object that the refresh found gone stays in the backend's state until the apply first saves.
  const hasCreates = prior && listing.some(({ action }) => action === 'create')
  const unrefreshed = currentByAddress(hasCreates ? (await saved.previousState()).instances : [])

  const writes = listing.flatMap(({ address, action: planned, reason }) => {
    const isManaged = tryParseAddress(address)?.resource?.mode === 'managed'
    if (!isManaged || reason === 'deposed' || !WRITES[planned]) return []
    const entry = (planned === 'create' ? unrefreshed : objects).get(address)
    const takesAway = planned === 'create' ? entry !== undefined : planned !== 'update'
    const saved = textAt(entry?.values, 'id')
    // The run may not have learnt this state's secrets yet.
    const isSecret = prior?.marked.some((it) => it.length >= SHORTEST_SECRET && saved?.includes(it))
    const id = isSecret ? undefined : saved
    const known = takesAway ? { old: { id } } : { id }
    return WRITES[planned].map((action) => ({ address, action, ...known }))
  })
  return { writes, serial: prior?.serial }
}
