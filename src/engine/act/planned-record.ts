// What state would have of a resource if its create or update had ended well. The next refresh reads
// what the provider computes.
import { traitsOf } from '../../platforms/traits.js'
import { childrenOf, isRecord, valueAt, type Path } from '../../support/json.js'
import { masksAny, type ResourceChange } from '../../terraform/plan/plan.js'
import { setAttributes, type InstanceEdit } from '../../terraform/state/state.js'
import { after, at, differences } from '../contract/compare.js'
import type { StackRun } from '../stack-run.js'
import { ignoredBy, writtenIn } from '../observe/ignored.js'
import { planAgain, type OwnRecord } from './own-record.js'

export async function plannedRecord(run: StackRun, change: ResourceChange): Promise<OwnRecord> {
  const block = (await run.stack.sources.configuration()).resource(change.address)
  const isOpen = ({ unknown }: ResourceChange, name: string) => masksAny(valueAt(unknown, name))
  const open = writtenIn(block).filter((name) => isOpen(change, name))
  // What the plan did not know, a new one may: what it refers to has been made since.
  const newer = open.length > 0 ? await planAgain(run, change) : undefined
  const sourceOf = (name: string) =>
    newer &&
    open.includes(name) &&
    differences(at(after(change), name), at(after(newer), name)).length === 0
      ? newer
      : change
  const names = [...new Set([...Object.keys(isRecord(change.after) ? change.after : {}), ...open])]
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
    // A plan has an update for any argument whose mark differs.
    instance.sensitive_attributes = marks.map((path) => path.map(stepOf))
    delete instance.status
  }
  const dropped = open.filter(ignoredBy(block)).filter((name) => isOpen(sourceOf(name), name))
  return { edit, dropped, hidesSecrets: cloak !== undefined }
}

function pathsIn(mask: unknown, path: Path): Path[] {
  if (mask === true) return [path]
  return childrenOf(mask).flatMap(([step, inner]) => pathsIn(inner, [...path, step]))
}

function stepOf(step: Path[number]) {
  return typeof step === 'string'
    ? { type: 'get_attr', value: step }
    : { type: 'index', value: { value: step, type: 'number' } }
}
