import { z } from 'zod'
import { driftedIn, unknownIn, type Drifted, type UiEvent } from '../events/events.js'
import { occasionOf } from '../invocation.js'
import { isChange, type Plan, type ResourceChange } from './plan.js'

const announced = z.enum(['create', 'read', 'update', 'replace', 'delete', 'import', 'move'])

export const listedAction = z.enum([...announced.options, 'forget', 'invoke', 'unknown'])

/** A change without its values. A plan's events give this without the cost of `show -json`. */
export interface ListedChange {
  address: string
  action: z.infer<typeof listedAction>
  /** The reason as events or plan JSON spell it. For an `action` block, its trigger in words. */
  reason?: string
  /** The replacement forgets the old object instead of destroying it. */
  forgetsOld?: boolean
}

export function listingOf(change: ResourceChange): ListedChange {
  const { address, action, importId, reason, deposed, forgetsOld } = change
  const instead = importId === undefined ? 'move' : 'import'
  return {
    address,
    action: action === 'no-op' ? instead : action,
    reason: deposed ? 'deposed' : reason,
    forgetsOld,
  }
}

/** The changes of a plan, then the actions that it invokes. */
export function listingOfPlan({ changes, invocations }: Plan): ListedChange[] {
  const invoked = invocations.map((one): ListedChange => {
    return { address: one.address, action: 'invoke', reason: occasionOf(one) }
  })
  return [...changes.filter(isChange).map(listingOf), ...invoked]
}

/** Whether a `ListedChange` or a `ResourceChange` destroys the existing object. */
export function destroysObject(change: { action: string; forgetsOld?: boolean }): boolean {
  return change.action === 'delete' || (change.action === 'replace' && !change.forgetsOld)
}

export function countsOf(listing: readonly ListedChange[]) {
  const named = (wanted: ListedChange['action']) =>
    listing.filter(({ action }) => action === wanted)
  const replaced = named('replace')
  return {
    add: named('create').length + replaced.length,
    change: named('update').length,
    remove: listing.filter(destroysObject).length,
  }
}

/** Collects a plan's changes and drift from its events. */
export class Announcements {
  readonly drifted: Drifted[] = []
  readonly unknowns: string[] = []
  private readonly changes: ListedChange[] = []
  private isPlain = true
  private addsUp = false

  observe(event: UiEvent): void {
    const [drifted, unknown] = [driftedIn(event), unknownIn(event)]
    if (drifted) this.drifted.push(drifted)
    if (unknown) this.unknowns.push(unknown)
    if (event.type === 'change_summary') {
      const { add, change, remove } = countsOf(this.changes)
      const { counts } = event
      this.addsUp = counts.add === add && counts.change === change && counts.remove === remove
      this.isPlain &&= counts.action_invocation === 0
    }
    // OpenTofu announces that it will open each ephemeral resource, which changes nothing.
    if (event.type !== 'planned_change' || event.action === 'open') return
    const { address, reason, imports } = event
    const spelt = event.action === 'noop' && imports ? 'import' : event.action
    const action = spelt === 'remove' ? 'forget' : announced.safeParse(spelt).data
    if (action) this.changes.push({ address, action, reason })
    else this.isPlain = false
  }

  /** The planned changes. Undefined if the events may be incomplete, and the plan must be read. */
  get listing(): ListedChange[] | undefined {
    return this.isPlain && this.addsUp ? this.changes : undefined
  }
}
