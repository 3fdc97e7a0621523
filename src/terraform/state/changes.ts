// Changes to the entries of resources, made on the text of a state.
import { randomUUID } from 'node:crypto'
import { groupBy, sortBy } from 'es-toolkit/array'
import { memoize } from 'es-toolkit/function'
import { messageOf } from '../../support/errors.js'
import { parseJson, stringifyJson } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import {
  addressOf,
  dropNullIdentity,
  setAttributes,
  stateJson,
  type InstanceEdit,
  type InstanceJson,
} from './state.js'

type StateJson = ReturnType<typeof stateJson.parse>

interface Entry {
  resource: StateJson['resources'][number]
  instance: InstanceJson
}

/** A change applies to the current (not deposed) object at its address, unless noted. */
export type StateChange = { address: string } &
  /** Copies the object from `source`, which is the text of another state. */
  (
    | { kind: 'copy'; source: string }
    /** Runs the `import` command. Used when the preview plan is encrypted, so `copy` cannot be. */
    | { kind: 'import'; id: string }
    | { kind: 'edit'; edit: InstanceEdit }
    /** Sets some attributes, and leaves the rest. */
    | { kind: 'set'; values: Record<string, unknown> }
    | { kind: 'taint' | 'untaint' | 'drop-identity' | 'drop' | 'drop-deposed' }
    /**
     * Terraform cannot import to an address that has an object, even a deposed one. `park` renames
     * objects that await destruction to a name with no block, so any apply would destroy them.
     * `unpark` renames them back, as deposed if the address has a new object by then.
     */
    | { kind: 'park' | 'unpark' }
  )

const PARKED = '_replaced_by_tf_recover'

/**
 * The state with the changes made and its serial raised. If a change does not apply, its address is
 * listed in `leftOut` with the reason.
 */
export function withChanges(text: string, changes: readonly StateChange[]) {
  const read = memoize((source: string) => stateJson.parse(parseJson(source)))
  const offered = memoize((source: string) => entriesIn(read(source)))
  const copied = changes.find((one) => one.kind === 'copy')
  // A first apply that was killed has saved no state at all.
  const json =
    text.trim() === '' && copied
      ? { ...read(copied.source), serial: 0, resources: [], outputs: {}, check_results: null }
      : stateJson.parse(parseJson(text))

  const present = entriesIn(json)
  const leftOut = new Map<string, string>()
  for (const [address, own] of Object.entries(groupBy(changes, (one) => one.address))) {
    const next = (entries: Entry[], change: StateChange) =>
      changed(
        entries,
        change,
        change.kind === 'copy' ? offered(change.source).get(address) : undefined,
      )
    try {
      present.set(address, own.reduce(next, present.get(address) ?? []))
    } catch (error) {
      leftOut.set(address, messageOf(error))
    }
  }

  const blocks = new Map<string, Entry['resource']>()
  // Sort instances as Terraform saves them, so that the next read shows no change.
  const inOrder = (entries: Entry[]) => sortBy(entries, [({ instance }) => instance.deposed ?? ''])
  for (const { resource, instance } of [...present.values()].flatMap(inOrder)) {
    cached(blocks, addressOf(resource, {}), () => ({ ...resource, instances: [] })).instances.push(
      instance,
    )
  }
  const next = { lineage: json.lineage || randomUUID(), serial: json.serial + 1 }
  return { text: stringifyJson({ ...json, ...next, resources: [...blocks.values()] }), leftOut }
}

function changed(entries: Entry[], change: StateChange, source: Entry[] = []): Entry[] {
  const current = entries.find(isCurrent)
  const edited = (edit: InstanceEdit) => {
    if (!current) throw new Error(`${change.address} is not in state.`)
    edit(current.instance)
    return entries
  }
  switch (change.kind) {
    case 'import':
      return entries
    case 'copy': {
      const found = source.find(isCurrent)
      if (!found || current) throw new Error(`${change.address} cannot be copied into state.`)
      return [...entries, found]
    }
    case 'edit':
      return edited(change.edit)
    case 'set':
      return edited(setAttributes(change.values))
    case 'drop-identity':
      return edited(dropNullIdentity)
    case 'taint':
      return edited((instance) => (instance.status = 'tainted'))
    case 'untaint':
      if (current?.instance.status !== 'tainted')
        throw new Error(`${change.address} is not tainted in state.`)
      return edited((instance) => delete instance.status)
    case 'drop':
      return entries.filter((one) => one !== current)
    case 'drop-deposed':
      return entries.filter(({ instance }) => !instance.deposed)
    case 'park':
      return entries.map(({ resource, instance }) => ({
        resource: { ...resource, name: unparked(resource).name + PARKED },
        instance,
      }))
    case 'unpark':
      return entries.map((entry) => {
        if (!isParked(entry)) return entry
        const deposed = entry.instance.deposed ?? (current && randomUUID().slice(0, 8))
        return { resource: unparked(entry.resource), instance: { ...entry.instance, deposed } }
      })
  }
}

/** A state's entries by address. A parked entry is listed under its original address. */
function entriesIn({ resources }: StateJson): Map<string, Entry[]> {
  const entries = resources.flatMap((resource) =>
    resource.instances.map((instance) => ({ resource, instance })),
  )
  return new Map(
    Object.entries(groupBy(entries, (one) => addressOf(unparked(one.resource), one.instance))),
  )
}

const isParked = ({ resource }: Entry) => resource.name.endsWith(PARKED)
const isCurrent = (entry: Entry) => !entry.instance.deposed && !isParked(entry)

function unparked(resource: Entry['resource']): Entry['resource'] {
  const { name } = resource
  return name.endsWith(PARKED) ? { ...resource, name: name.slice(0, -PARKED.length) } : resource
}
