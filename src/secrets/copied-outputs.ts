import { MIRRORS } from '../platforms/traits.js'
import { valueAt } from '../support/json.js'
import { cached } from '../support/lazy.js'
import { tryParseAddress } from '../terraform/address.js'
import { copiedValues, hiddenAt, hiddenPlacesOf, type Sides } from './hidden-places.js'
import { masksAny, type Plan } from '../terraform/plan/plan.js'
import { masksOverlap } from '../terraform/plan/masks.js'
import type { Configuration, Scope } from '../terraform/hcl/configuration.js'
import { attributesOf } from '../terraform/hcl/declared-secrets.js'
import type { Block, Reference } from '../terraform/hcl/parser.js'

// Terraform's marks end at a provider's copy of an argument. This follows references from there on,
// as the marks would have gone: through locals, modules and the arguments of other resources.

/** The sensitive values whose copies an output refers to. */
export interface Copy {
  values: string[]
  /** Whether one is only computed during the apply, and so cannot be looked for. */
  isUnknown: boolean
}

type Holder = Sides & { address: string; unknown?: unknown }

const REFERS_TO_MIRROR = new RegExp(`\\b(?:${[...MIRRORS.keys()].join('|')})\\.`)
const INDEX_AND_NAMES = /^(?:\[[^\]]*\]|\.[\w*-]+)*/

/** Whether the source may use a provider's copy of an argument. */
export function mayUseCopies(configuration: Configuration): boolean {
  return configuration.scopes.some((scope) =>
    configuration.module(scope).sources.some(({ text }) => REFERS_TO_MIRROR.test(text)),
  )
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
  if (holders.size === 0) return new Map()
  const outputs = configuration.module([]).blocks('output', [])
  return new Map(
    outputs.flatMap(({ labels: [name = ''], attributes }) => {
      const trace = new Trace(configuration, holders)
      trace.follow([], attributes.get('value'))
      return trace.copy.isUnknown || trace.copy.values.length > 0 ? [[name, trace.copy]] : []
    }),
  )
}

function holdsCopy({ type, beforeSensitive, afterSensitive }: Holder): boolean {
  const source = MIRRORS.get(type)?.source
  if (source === undefined) return false
  return [beforeSensitive, afterSensitive].some((mask) => masksAny(valueAt(mask, source)))
}

/** Collects the copies that an expression leads to. */
class Trace {
  readonly copy: Copy = { values: [], isUnknown: false }
  private readonly seen = new Set<string>()

  constructor(
    private readonly configuration: Configuration,
    private readonly holders: ReadonlyMap<string, Holder[]>,
  ) {}

  follow(scope: Scope, expression: string | undefined): void {
    const key = `${scope.join('.')} ${expression ?? ''}`
    if (expression === undefined || this.seen.has(key)) return
    this.seen.add(key)
    const { configuration } = this
    const module = configuration.module(scope)
    for (const reference of configuration.hcl.inspect(expression).references) {
      const [root = '', name = '', ...path] = namesOf(reference, expression)
      if (root === 'local') this.follow(scope, module.local(name))
      else if (root === 'var') {
        this.follow(scope.slice(0, -1), configuration.callOf(scope)?.attributes.get(name))
      } else if (root === 'module') {
        const inner = [...scope, name]
        for (const output of configuration.module(inner).blocks('output', path.slice(0, 1))) {
          this.follow(inner, output.attributes.get('value'))
        }
      } else if (root === 'data') {
        this.followArgument(scope, module.block('data', name, path[0] ?? ''), path[1])
      } else {
        const mirror = MIRRORS.get(root)
        // As in `[for one in terraform_data.all : one.output]`.
        if (mirror && path.length === 0 && expression.includes(`.${mirror.copy}`)) {
          path.push(mirror.copy)
        }
        const holders = this.holders.get([...scope, root, name].join('.')) ?? []
        for (const change of holders) this.take(change, path)
        const argument = path[0] === mirror?.copy ? mirror?.source : path[0]
        this.followArgument(scope, module.block('resource', root, name), argument)
      }
    }
  }

  private followArgument(scope: Scope, block: Block | undefined, wanted: string | undefined): void {
    if (!block) return
    const isWanted = (name: string | undefined) => wanted === undefined || name === wanted
    const nested = block.blocks.filter(({ type, labels }) => isWanted(labels[0] ?? type))
    const own = [...block.attributes].filter(([name]) => isWanted(name))
    for (const [, expression] of [...own, ...nested.flatMap(attributesOf)]) {
      this.follow(scope, expression)
    }
  }

  private take(change: Holder, path: string[]): void {
    if (!hiddenAt(hiddenPlacesOf([change]), path)) return
    const source = MIRRORS.get(change.type)?.source ?? ''
    this.copy.values.push(...copiedValues(change))
    this.copy.isUnknown ||=
      path.length > 0 &&
      masksOverlap(valueAt(change.unknown, source), valueAt(change.afterSensitive, source))
  }
}

/** The names in a reference, those after an index too. */
function namesOf({ steps }: Reference, expression: string): string[] {
  const rest = INDEX_AND_NAMES.exec(expression.slice(steps.at(-1)?.end))?.[0] ?? ''
  const later = rest.replace(/\[[^\]]*\]/g, '').match(/[a-z_][\w-]*/gi) ?? []
  return [...steps.map(({ name }) => name), ...later]
}
