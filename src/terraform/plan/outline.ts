// Lists a plan's changes, without values, straight from the plan file. No process is needed.
import { sortBy } from 'es-toolkit/array'
import type { Drifted } from '../events/events.js'
import type { ListedChange } from './listing.js'
import type { Message } from './message.js'

const PLAN = { changes: 3, outputs: 4, drift: 18, errored: 20 }
/** The other `Plan` fields that describe no work, unlike actions and deferred changes. */
const INCIDENTAL = [1, 2, 5, 6, 13, 14, 15, 16, 17, 19, 21, 22, 25, 26, 28]
const RESOURCE = { deposed: 7, change: 9, reason: 12, address: 13, previousAddress: 14 }
const OUTPUT = { change: 2 }
const CHANGE = { action: 1, importing: 5 }

/** Terraform and OpenTofu number the actions after 8 differently. */
const ACTIONS: Partial<Record<number, ListedChange['action'] | 'no-op'>> = {
  ...{ 0: 'no-op', 1: 'create', 2: 'read', 3: 'update' },
  ...{ 5: 'delete', 6: 'replace', 7: 'replace', 8: 'forget' },
}

/** The reasons as `show -json` spells them. tf-recover does not use the others. */
const REASONS: Partial<Record<number, string>> = {
  1: 'replace_because_tainted',
  2: 'replace_by_request',
  3: 'replace_because_cannot_update',
  4: 'delete_because_no_resource_config',
  6: 'delete_because_count_index',
  7: 'delete_because_each_key',
  8: 'delete_because_no_module',
  9: 'replace_by_triggers',
}

/** Captures `data`, `ephemeral` or a managed resource's type from an address. */
const KIND = /^(?:module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)*([\w-]+)\./

export interface Outline {
  listing: ListedChange[]
  drifted: Drifted[]
  changesOutputs: boolean
}

/** Undefined if the plan has a field or an action not known here. `show -json` is then needed. */
export function outlineOf(plan: Message): Outline | undefined {
  const known = [...Object.values(PLAN), ...INCIDENTAL]
  if (plan.number(PLAN.errored) || plan.fields.some((one) => !known.includes(one))) return undefined
  const listing = plan.messages(PLAN.changes).flatMap(listed)
  const drift = plan.messages(PLAN.drift).flatMap(listed)
  if ([...listing, ...drift].some(({ action }) => action === 'unknown')) return undefined
  return {
    listing: sortBy(listing, [orderOf]),
    drifted: drift.flatMap(({ address, action }) =>
      action === 'update' || action === 'delete' ? { address, action } : [],
    ),
    changesOutputs: plan
      .messages(PLAN.outputs)
      .some((output) => actionOf(output.message(OUTPUT.change)) !== 'no-op'),
  }
}

function actionOf(change: Message) {
  return ACTIONS[change.number(CHANGE.action)] ?? 'unknown'
}

function listed(resource: Message): ListedChange[] {
  const [address] = resource.texts(RESOURCE.address)
  // Terraform 1.0 stores the address in several fields instead.
  if (address === undefined) return [{ address: '', action: 'unknown' }]
  const change = resource.message(RESOURCE.change)
  const action = actionOf(change)
  const kind = KIND.exec(address)?.[1]
  // OpenTofu lists the ephemeral resources that it will open, which changes nothing.
  if (kind === 'ephemeral' || (kind === 'data' && action === 'delete')) return []
  const isDeposed = resource.fields.includes(RESOURCE.deposed)
  const reason = isDeposed ? 'deposed' : REASONS[resource.number(RESOURCE.reason)]
  if (action !== 'no-op') return [{ address, action, reason }]
  if (change.fields.includes(CHANGE.importing)) return [{ address, action: 'import', reason }]
  const [previous = address] = resource.texts(RESOURCE.previousAddress)
  return previous === address ? [] : [{ address, action: 'move', reason }]
}

/** A sort key for the order of Terraform's diff: the root module first, and indexes by number. */
function orderOf({ address }: ListedChange): string {
  const padded = address.replace(/\[(\d+)\]/g, (_, index: string) => `[${index.padStart(9, '0')}]`)
  return `${address.startsWith('module.') ? 1 : 0}${padded}`
}
