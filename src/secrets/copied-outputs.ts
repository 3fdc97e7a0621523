import { MIRRORS } from '../platforms/traits.js'
import { valueAt } from '../support/json.js'
import { cached } from '../support/lazy.js'
import { tryParseAddress } from '../terraform/address.js'
import type { Configuration, Scope } from '../terraform/hcl/configuration.js'
import type { Block } from '../terraform/hcl/parser.js'
import { argumentOf, argumentsOf, walk, type Expression } from '../terraform/hcl/references.js'
import { masksAny, masksOverlap } from '../terraform/masks.js'
import type { Plan } from '../terraform/plan/plan.js'
import { copiedValues, hiddenAt, hiddenPlacesOf, type Sides } from './hidden-places.js'

// Terraform's sensitive mark is lost when a provider copies an argument to another attribute. This
// follows references from such copies, through locals, modules and resources, to outputs.

/** The sensitive values whose copies an output refers to. */
export interface Copy {
  values: string[]
  /** Whether one of the values is unknown until apply, and so cannot be searched for. */
  isUnknown: boolean
}

type Holder = Sides & { address: string; unknown?: unknown }

const REFERS_TO_MIRROR = new RegExp(`\\b(?:${[...MIRRORS.keys()].join('|')})\\.`)

/** Whether the source may use a provider's copy of an argument. */
export function mayUseCopies(configuration: Configuration): boolean {
  return configuration.mentions(REFERS_TO_MIRROR)
}

/** The root outputs that refer to a copy of a sensitive value, by name. */
export function copiedOutputs(
  configuration: Configuration,
  { changes, resources }: Pick<Plan, 'changes' | 'resources'>,
): Map<string, Copy> {
  // With targets, or in a refresh, a plan has no change for most of what is in state.
  const changed = new Set(changes.map(({ address }) => address))
  const untouched = resources
    .filter(({ address }) => !changed.has(address))
    .map(({ address, type, values, sensitive }): Holder => {
      const sides = { before: values, after: values }
      return { address, type, ...sides, beforeSensitive: sensitive, afterSensitive: sensitive }
    })
  const holders = new Map<string, Holder[]>()
  for (const change of [...changes, ...untouched].filter(holdsCopy)) {
    const { modules = [], resource } = tryParseAddress(change.address) ?? {}
    const key = [...modules.map(({ name }) => name), change.type, resource?.name].join('.')
    cached(holders, key, () => []).push(change)
  }
  const copies = new Map<string, Copy>()
  if (holders.size === 0) return copies
  for (const output of configuration.module([]).blocks('output', [])) {
    const copy = copyBehind(configuration, holders, argumentOf([], output, 'value'))
    if (copy.isUnknown || copy.values.length > 0) copies.set(output.labels.join(), copy)
  }
  return copies
}

function holdsCopy({ type, beforeSensitive, afterSensitive }: Holder): boolean {
  const source = MIRRORS.get(type)?.source
  if (source === undefined) return false
  return [beforeSensitive, afterSensitive].some((mask) => masksAny(valueAt(mask, source)))
}

function copyBehind(
  configuration: Configuration,
  holders: ReadonlyMap<string, Holder[]>,
  start: Expression[],
): Copy {
  const copy: Copy = { values: [], isUnknown: false }
  walk(configuration, start, (met) => {
    const target = met.pastIndexes()
    const { kind, scope, name } = target
    const [type = '', , ...path] = target.names
    if (kind === 'local' || kind === 'var' || kind === 'module') return target.value
    if (kind === 'data') return partOf(scope, target.blocks[0], path[1])
    if (kind !== 'resource') return []
    const mirror = MIRRORS.get(type)
    // As in `[for one in terraform_data.all : one.output]`.
    if (mirror && path.length === 0 && target.from.text.includes(`.${mirror.copy}`))
      path.push(mirror.copy)
    for (const holder of holders.get([...scope, type, name].join('.')) ?? []) {
      if (!hiddenAt(hiddenPlacesOf([holder]), path)) continue
      const inSource = (mask: unknown) => valueAt(mask, mirror?.source ?? '')
      const isComputed = masksOverlap(inSource(holder.unknown), inSource(holder.afterSensitive))
      copy.values.push(...copiedValues(holder))
      copy.isUnknown ||= path.length > 0 && isComputed
    }
    return partOf(scope, target.blocks[0], path[0] === mirror?.copy ? mirror?.source : path[0])
  })
  return copy
}

/** The expressions of one argument or one kind of nested block, or else of the whole block. */
function partOf(scope: Scope, block: Block | undefined, name: string | undefined): Expression[] {
  if (!block || name === undefined) return argumentsOf(scope, block)
  const nested = block.blocks.filter(({ type, labels }) => (labels[0] ?? type) === name)
  return [...argumentOf(scope, block, name), ...argumentsOf(scope, ...nested)]
}
