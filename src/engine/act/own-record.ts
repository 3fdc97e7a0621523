// An import records only what the provider can read. Of an object that this stack's create made, the
// other arguments are known too. They go into state with it where the next update could not make up
// for them: under `ignore_changes`, and where the provider needs them to hide a secret.
import { traitsOf } from '../../platforms/traits.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { valueAt } from '../../support/json.js'
import { masksAny, type ResourceChange } from '../../terraform/plan/plan.js'
import { fillAttributes, setAttributes, type InstanceEdit } from '../../terraform/state/state.js'
import { after, at, differences } from '../contract/compare.js'
import type { StackRun } from '../stack-run.js'
import { droppedArguments, ignoredBy, isEmpty, writtenIn } from '../observe/ignored.js'

export interface OwnRecord {
  /** Completes the imported instance. */
  edit: InstanceEdit
  /** The arguments that no plan knows, and that an update would take away from the object. */
  dropped: string[]
  hidesSecrets: boolean
}

/** Whether a bare import of what this create made would lose an argument, or show a secret. */
export async function needsOwnRecord({ stack }: StackRun, create: ResourceChange) {
  const block = (await stack.sources.configuration()).resource(create.address)
  return traitsOf(create.type).sentByUpdate !== undefined || writtenIn(block).some(ignoredBy(block))
}

/** Undefined if a bare import will do. State must not have the object yet. */
export async function ownRecord(
  run: StackRun,
  create: ResourceChange | undefined,
): Promise<OwnRecord | undefined> {
  if (!create || !(await needsOwnRecord(run, create))) return undefined
  const { address, type, provider } = create
  const traits = traitsOf(type)
  const { sentByUpdate } = traits
  const block = (await run.stack.sources.configuration()).resource(address)
  const schema = valueAt((await run.stack.schemas()).get(provider), type, 'block')
  const isIgnored = ignoredBy(block)
  // Only where one request makes the whole object is it certain to have the others too.
  const names = writtenIn(block).filter((name) => sentByUpdate !== undefined || isIgnored(name))
  const known = await knownArguments(run, create, names)
  const edit: InstanceEdit = (instance) => {
    const leftOut = traits.isUnfinished?.(instance.attributes) ? traits.leftForUpdate : undefined
    for (const [name, { value, isSensitive }] of known) {
      if (leftOut?.includes(name) && !isIgnored(name)) continue
      const declared = valueAt(schema, 'attributes', name) ?? valueAt(schema, 'block_types', name)
      const isDynamic = valueAt(declared, 'type') === 'dynamic'
      // State keeps such a value with its type, which a plan does not give for a part of one.
      if (!declared || (!isDynamic && JSON.stringify(declared).includes('"dynamic"'))) continue
      const isRead = !sentByUpdate && !isEmpty(instance.attributes?.[name])
      if (isRead || value == null) continue
      const write = isDynamic ? fillAttributes : setAttributes
      write({ [name]: value })(instance)
      if (isSensitive)
        (instance.sensitive_attributes ??= []).push([{ type: 'get_attr', value: name }])
    }
    const values = Object.assign({}, create.after, valuesOf(known))
    setAttributes(traits.cloak?.(values, create.unknown)?.(instance.attributes) ?? {})(instance)
  }
  const dropped = droppedArguments(block, create, valuesOf(known))
  return { edit, dropped, hidesSecrets: traits.cloak?.(create.after, create.unknown) !== undefined }
}

/**
 * For an object that is taken over: state gets the names of its secrets, so that its provider hides
 * them, and not their values, so that the update sends those.
 */
export function secretsHidden({ type, after, unknown }: ResourceChange): InstanceEdit | undefined {
  const cloak = traitsOf(type).cloak?.(after, unknown)
  return cloak && ((instance) => setAttributes(cloak(instance.attributes, true))(instance))
}

type Arguments = Map<string, { value: unknown; isSensitive: boolean }>

/** What the create's plan did not know, a new one may: what it refers to has been made since. */
async function knownArguments(run: StackRun, create: ResourceChange, names: string[]) {
  const isOpen = (change: ResourceChange, name: string) => masksAny(valueAt(change.unknown, name))
  const newer = names.some((name) => isOpen(create, name)) && (await planAgain(run, create))
  const known: Arguments = new Map()
  for (const name of names) {
    const source = isOpen(create, name) ? newer : create
    if (!source || isOpen(source, name)) continue
    if (differences(at(after(create), name), at(after(source), name)).length > 0) continue
    const isSensitive = masksAny(valueAt(source.afterSensitive, name))
    known.set(name, { value: valueAt(source.after, name), isSensitive })
  }
  return known
}

export async function planAgain({ stack, runtime }: StackRun, { address }: ResourceChange) {
  const { errors, plan } = await stack.plan({ targets: [address], quiet: true })
  if (errors.length > 0) return undefined
  const details = await plan.details()
  runtime.secrets.add(secretsOfPlan(details))
  return details.changes.find((one) => one.address === address && !one.deposed)
}

function valuesOf(known: Arguments): Record<string, unknown> {
  return Object.fromEntries([...known].map(([name, { value }]) => [name, value]))
}
