import { z } from 'zod'
import {
  childrenOf,
  isList,
  isRecord,
  itemsAt,
  parseJson,
  recordOf,
  scalarsOf,
  tryParseJson,
  valueAt,
} from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { formatAddress, parseAddress, type KnownResource } from '../address.js'

export interface StateInstance extends KnownResource {
  mode: 'managed' | 'data'
  type: string
  /** The address of the provider block that manages it. */
  provider?: string
  deposed: boolean
  tainted: boolean
  /** The provider saved an identity of nulls, on which every later plan fails. */
  nullIdentity: boolean
  /** The blocks that it depended on when it was last applied. */
  dependencies: string[]
}

/** What `state pull` says. It holds secrets in clear, and is never printed. */
export interface State {
  lineage: string | undefined
  serial: number
  instances: StateInstance[]
  /** The values that Terraform marks as sensitive. */
  marked: string[]
  outputs: KnownResource[]
  /** What tf-recover has added to a file of unsaved state. */
  note: unknown
}

export type StateRecord = Pick<StateInstance, 'values' | 'tainted' | 'deposed'>

const instanceJson = z.looseObject({
  index_key: z.union([z.string(), z.number()]).optional(),
  status: z.string().optional(),
  deposed: z.string().optional(),
  dependencies: z.array(z.string()).nullish(),
  attributes: z.record(z.string(), z.unknown()).nullish(),
  sensitive_attributes: z.array(z.unknown()).nullish(),
})

const resourceJson = z.looseObject({
  module: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  provider: z.string().optional(),
  instances: z.array(instanceJson),
})

export const stateJson = z.looseObject({
  lineage: z.string().optional(),
  serial: z.number().default(0),
  resources: z.array(resourceJson).default([]),
  outputs: recordOf(z.looseObject({})).default({}),
})

export type InstanceJson = z.infer<typeof instanceJson>

/** Whether a text is a state in today's format, and not an older, a torn or an encrypted one. */
export function isPlainState(text: string): boolean {
  return valueAt(tryParseJson(text), 'version') === 4
}

type Version = Pick<State, 'serial'> & { lineage?: string }

export function isSameVersion(then: Version | undefined, now: Version): boolean {
  return then?.serial === now.serial && (then.lineage ?? '') === (now.lineage ?? '')
}

export function parseState(text: string): State {
  const json = stateJson.parse(text.trim() === '' ? {} : parseJson(text))
  const marked = Object.values(json.outputs).flatMap((output) =>
    output.sensitive === true ? scalarsOf(output.value) : [],
  )
  const instances = json.resources.flatMap((resource) =>
    resource.instances.map((instance): StateInstance => {
      const values = valuesOf(instance)
      marked.push(...markedValues(instance, values))
      return {
        address: addressOf(resource, instance),
        mode: resource.mode === 'managed' ? 'managed' : 'data',
        type: resource.type,
        provider: resource.provider,
        values,
        deposed: instance.deposed !== undefined,
        tainted: instance.status === 'tainted',
        nullIdentity: hasNullIdentity(instance),
        dependencies: instance.dependencies ?? [],
      }
    }),
  )
  const outputs = Object.entries(json.outputs).map(([name, { value }]) => ({
    address: `output.${name}`,
    values: value,
  }))
  const { lineage, serial, tf_recover: note } = json
  return { lineage, serial, instances, marked, outputs, note }
}

/** A state's managed objects by address, and its outputs as `output.NAME`. No data sources. */
export function recordsOf({ instances, outputs }: State): Map<string, StateRecord[]> {
  const records = new Map<string, StateRecord[]>()
  for (const { address, mode, values, tainted, deposed } of instances) {
    if (mode === 'managed') cached(records, address, () => []).push({ values, tainted, deposed })
  }
  for (const { address, values } of outputs) {
    records.set(address, [{ values, tainted: false, deposed: false }])
  }
  return records
}

export function isOutput(name: string): boolean {
  return name.startsWith('output.')
}

/** A change to one instance, as the state file has it. */
export type InstanceEdit = (instance: InstanceJson) => void

/** Removes an identity of nulls. The provider fills in a missing identity at the next refresh. */
export const dropNullIdentity: InstanceEdit = (instance) => {
  if (hasNullIdentity(instance)) delete instance.identity
}

/** Gives values to attributes of dynamic type. */
export function fillAttributes(values: Record<string, unknown>): InstanceEdit {
  return ({ attributes }) => {
    for (const [name, value] of Object.entries(values)) {
      if (attributes) attributes[name] = { value, type: typeOfLiteral(value) }
    }
  }
}

/** Sets attributes to planned values. For a null dynamic attribute, pass `{ value, type }`. */
export function setAttributes(values: Record<string, unknown>): InstanceEdit {
  return ({ attributes }) => {
    if (!attributes) return
    for (const [name, value] of Object.entries(values)) {
      const needsType = isDynamic(attributes[name]) && !isDynamic(value)
      attributes[name] = needsType ? { value, type: typeOfLiteral(value) } : value
    }
  }
}

/** The type that HCL gives a literal, as state spells it. */
function typeOfLiteral(value: unknown): unknown {
  const members = childrenOf(value).map(([key, member]) => [key, typeOfLiteral(member)] as const)
  if (isList(value)) return ['tuple', members.map(([, type]) => type)]
  if (isRecord(value)) return ['object', Object.fromEntries(members)]
  if (value === null) return 'dynamic'
  if (typeof value === 'boolean') return 'bool'
  return typeof value === 'string' ? 'string' : 'number'
}

export function addressOf(resource: z.infer<typeof resourceJson>, instance: InstanceJson): string {
  const { module, mode, type, name } = resource
  return formatAddress({
    modules: module ? parseAddress(module).modules : [],
    resource: { mode: mode === 'managed' ? mode : 'data', type, name, key: instance.index_key },
  })
}

function hasNullIdentity({ identity }: InstanceJson): boolean {
  const fields = itemsAt(identity)
  return fields.length > 0 && fields.every((value) => value === null)
}

/** The attributes in a plan's format, where dynamic values are not wrapped with their types. */
function valuesOf({ attributes }: InstanceJson): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(attributes ?? {}).map(([name, one]) => [name, isDynamic(one) ? one.value : one]),
  )
}

/** State wraps a value of dynamic type with that type. */
function isDynamic(value: unknown): value is { value: unknown } {
  if (!isRecord(value) || Object.keys(value).sort().join() !== 'type,value') return false
  // A plain map can have those two keys too.
  const { type } = value
  return isList(type) || ['string', 'number', 'bool', 'dynamic'].some((name) => name === type)
}

function markedValues(instance: InstanceJson, values: unknown): string[] {
  return (instance.sensitive_attributes ?? []).flatMap((steps) => {
    const path = itemsAt(steps).map((step) => {
      const key = valueAt(step, 'value', 'value') ?? valueAt(step, 'value')
      return typeof key === 'number' ? key : String(key)
    })
    return scalarsOf(valueAt(values, ...path))
  })
}
