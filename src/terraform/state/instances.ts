// Adds objects to the text of a state, and takes them out. Each gives the next serial of that state.
import { randomUUID } from 'node:crypto'
import { parseJson, stringifyJson } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { addressOf, stateJson, type InstanceJson } from './state.js'

type StateJson = ReturnType<typeof stateJson.parse>

interface Entry {
  resource: StateJson['resources'][number]
  instance: InstanceJson
}

/** What becomes of the objects that state has at one address. */
export interface Retirement {
  /**
   * Nothing can be imported to an address that has an object, even a deposed one. So one that is
   * still to be destroyed is parked under a name that no block has, where any apply would destroy it.
   */
  current?: 'drop' | 'park'
  dropsDeposed?: boolean
}

const PARKED = '_replaced_by_tf_recover'

/** With objects that it lacks and `source` has. */
export function copyInstances(source: string, text: string, addresses: readonly string[]): string {
  const from = stateJson.parse(parseJson(source))
  // A first apply that was killed has saved no state at all.
  const blank = { ...from, serial: 0, resources: [], outputs: {}, check_results: null }
  const json = stateJson.parse(text.trim() === '' ? blank : parseJson(text))
  const [offered, present] = [currentIn(from), currentIn(json)]
  const added = addresses.map((address) => {
    const found = offered.get(address)
    if (!found || present.has(address)) throw new Error(`${address} cannot be copied into state.`)
    return found
  })
  return next({ ...json, lineage: json.lineage || randomUUID() }, [...entriesOf(json), ...added])
}

/** Without what has been destroyed or replaced. */
export function retireInstances(text: string, fates: ReadonlyMap<string, Retirement>): string {
  const json = stateJson.parse(parseJson(text))
  const entries = entriesOf(json).flatMap(({ resource, instance }) => {
    const { current, dropsDeposed } = fates.get(addressOf(resource, instance)) ?? {}
    if (instance.deposed ? dropsDeposed : current === 'drop') return []
    const name = current === 'park' ? resource.name + PARKED : resource.name
    return { resource: { ...resource, name }, instance }
  })
  return next(json, entries)
}

/** With the current object of each address untainted. Each must be tainted. */
export function untaintInstances(text: string, addresses: readonly string[]): string {
  const json = stateJson.parse(parseJson(text))
  const present = currentIn(json)
  for (const address of addresses) {
    const { instance } = present.get(address) ?? {}
    if (instance?.status !== 'tainted') throw new Error(`${address} is not tainted in state.`)
    delete instance.status
  }
  return next(json, entriesOf(json))
}

/** With each parked object at its address again: deposed, if its successor is there by now. */
export function unparkInstances(text: string): string {
  const json = stateJson.parse(parseJson(text))
  const present = currentIn(json)
  const entries = entriesOf(json).map((entry) => {
    if (!entry.resource.name.endsWith(PARKED)) return entry
    const resource = { ...entry.resource, name: entry.resource.name.slice(0, -PARKED.length) }
    const isReplaced = present.has(addressOf(resource, entry.instance))
    const deposed = entry.instance.deposed ?? (isReplaced ? randomUUID().slice(0, 8) : undefined)
    return { resource, instance: { ...entry.instance, deposed } }
  })
  return next(json, entries)
}

function entriesOf({ resources }: StateJson): Entry[] {
  return resources.flatMap((resource) =>
    resource.instances.map((instance) => ({ resource, instance })),
  )
}

function currentIn(json: StateJson): Map<string, Entry> {
  const current = entriesOf(json).filter(({ instance }) => !instance.deposed)
  return new Map(current.map((entry) => [addressOf(entry.resource, entry.instance), entry]))
}

function next(json: StateJson, entries: readonly Entry[]): string {
  const blocks = new Map<string, Entry['resource']>()
  for (const { resource, instance } of entries) {
    const block = cached(blocks, addressOf(resource, {}), () => ({ ...resource, instances: [] }))
    block.instances.push(instance)
  }
  return stringifyJson({ ...json, resources: [...blocks.values()], serial: json.serial + 1 })
}
