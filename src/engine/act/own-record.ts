// An import records only what the provider can read. If this stack created the object, its other
// arguments are known too. They are added to state where the next update could not supply them:
// under `ignore_changes`, and where the provider needs them to hide a secret.
import { union } from 'es-toolkit/array'
import { traitsOf } from '../../platforms/traits.js'
import { isRecord, valueAt, type Path } from '../../support/json.js'
import { writtenIn } from '../../terraform/hcl/parser.js'
import { masksAny, pathsIn } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { fillAttributes, setAttributes, type InstanceEdit } from '../../terraform/state/state.js'
import { after, at, differences } from '../contract/compare.js'
import { changeAt } from '../contract/contract.js'
import { droppedArguments, ignoredBy, isEmpty } from '../observe/ignored.js'
import { planQuietly } from '../observe/plans.js'
import { hidesSecrets } from '../observe/takeover.js'
import type { StackRun } from '../stack-run.js'
import type { DirectImport } from './state-writer.js'

interface Completion {
  /** Ignored arguments whose values no plan knows, so an update would remove them. */
  dropped: string[]
}

/** Whether a plain import of this create's object would lose an argument or expose a secret. */
export async function needsOwnRecord({ stack }: StackRun, create: ResourceChange) {
  const block = (await stack.sources.configuration()).resource(create.address)
  return traitsOf(create.type).sentByUpdate !== undefined || writtenIn(block).some(ignoredBy(block))
}

/** Builds the import of the object that `create` made. `lost` are extra dynamic values to add. */
export async function ownImport(
  run: StackRun,
  create: ResourceChange,
  id: string,
  lost?: Record<string, unknown>,
): Promise<DirectImport & Completion> {
  const { address, type, provider } = create
  const bare = { address, id, edits: lost ? [fillAttributes(lost)] : [], dropped: [] }
  if (!(await needsOwnRecord(run, create))) return bare

  const traits = traitsOf(type)
  const { sentByUpdate } = traits
  const block = (await run.stack.sources.configuration()).resource(address)
  const schema = valueAt((await run.stack.schemas()).get(provider), type, 'block')
  const isIgnored = ignoredBy(block)
  // The object surely has the non-ignored arguments too only if a single request creates all of it.
  const names = writtenIn(block).filter((name) => sentByUpdate !== undefined || isIgnored(name))
  const sourceOf = await sourcesOf(run, create, names)
  const known = names.filter((name) => !isOpen(sourceOf(name), name))
  const values = Object.fromEntries(
    known.map((name) => [name, valueAt(sourceOf(name).after, name)]),
  )

  const edit: InstanceEdit = (instance) => {
    const leftOut = traits.isUnfinished?.(instance.attributes) ? traits.leftForUpdate : undefined
    for (const [name, value] of Object.entries(values)) {
      if (leftOut?.includes(name) && !isIgnored(name)) continue
      const declared = valueAt(schema, 'attributes', name) ?? valueAt(schema, 'block_types', name)
      const isDynamic = valueAt(declared, 'type') === 'dynamic'
      // State stores a nested dynamic value with its type, which the plan does not give, so
      // skip it.
      if (!declared || (!isDynamic && JSON.stringify(declared).includes('"dynamic"'))) continue
      const isRead = !sentByUpdate && !isEmpty(instance.attributes?.[name])
      if (isRead || value == null) continue
      const write = isDynamic ? fillAttributes : setAttributes
      write({ [name]: value })(instance)
      if (masksAny(valueAt(sourceOf(name).afterSensitive, name)))
        (instance.sensitive_attributes ??= []).push([stepOf(name)])
    }
    const cloak = traits.cloak?.(Object.assign({}, create.after, values), create.unknown)
    setAttributes(cloak?.(instance.attributes) ?? {})(instance)
  }
  const dropped = droppedArguments(block, create, values)
  return { ...bare, edits: [edit, ...bare.edits], dropped, hidesSecrets: hidesSecrets(create) }
}

/**
 * The state entry that a successful create or update would have written. The next refresh fills in
 * the computed attributes.
 */
export async function plannedRecord(
  run: StackRun,
  change: ResourceChange,
): Promise<{ edit: InstanceEdit } & Completion> {
  const block = (await run.stack.sources.configuration()).resource(change.address)
  const open = writtenIn(block).filter((name) => isOpen(change, name))
  const sourceOf = await sourcesOf(run, change, open)
  const names = union(Object.keys(isRecord(change.after) ? change.after : {}), open)
  const known = names.filter((name) => open.includes(name) || !isOpen(change, name))
  const values = Object.fromEntries(
    known.map((name) => [name, valueAt(sourceOf(name).after, name) ?? null]),
  )
  const marks = names.flatMap((name) =>
    pathsIn(valueAt(sourceOf(name).afterSensitive, name), [name]),
  )
  const cloak = traitsOf(change.type).cloak?.(values, change.unknown)

  const edit: InstanceEdit = (instance) => {
    setAttributes(values)(instance)
    setAttributes(cloak?.(instance.attributes) ?? {})(instance)
    // Copy the sensitive marks too, or the next plan has an update for each one that differs.
    instance.sensitive_attributes = marks.map((path) => path.map(stepOf))
    delete instance.status
  }
  return {
    edit,
    dropped: open.filter(ignoredBy(block)).filter((name) => isOpen(sourceOf(name), name)),
  }
}

/**
 * An edit for an object that is taken over. State gets the names of its secrets, so that the
 * provider hides them, but not their values, so that the next update sends them.
 */
export function secretsHidden({ type, after, unknown }: ResourceChange): InstanceEdit | undefined {
  const cloak = traitsOf(type).cloak?.(after, unknown)
  return cloak && ((instance) => setAttributes(cloak(instance.attributes, true))(instance))
}

/**
 * Returns, for an argument, the change that knows its value best. A new plan may know the `names`
 * that were unknown at first, since their dependencies now exist.
 */
async function sourcesOf(run: StackRun, change: ResourceChange, names: string[]) {
  const open = names.filter((name) => isOpen(change, name))
  const newer = open[0] && changeAt(await planQuietly(run, [change.address]), change.address)
  return (name: string) =>
    newer &&
    open.includes(name) &&
    differences(at(after(change), name), at(after(newer), name)).length === 0
      ? newer
      : change
}

function isOpen({ unknown }: ResourceChange, name: string): boolean {
  return masksAny(valueAt(unknown, name))
}

function stepOf(key: Path[number]) {
  return typeof key === 'string'
    ? { type: 'get_attr', value: key }
    : { type: 'index', value: { value: key, type: 'number' } }
}
