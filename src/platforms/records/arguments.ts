// Reads an argument, or a path into blocks, from planned values.
import { childrenOf, isList, isRecord, textAt, valueAt } from '../../support/json.js'

export function stepsOf(path: string): string[] {
  return path.match(/[\w-]+/g) ?? []
}

/** All that is at the path. A step with no index goes into each block of a list. */
export function valuesAt(values: unknown, path: string): unknown[] {
  return stepsOf(path).reduce((found, step) => found.flatMap(into(step)), [values])
}

/** As text, unless it is empty. A block is a list, so the index of the only one may be left out. */
export function scalarAt(values: unknown, path: string): string | undefined {
  const found = stepsOf(path).reduce((parent, step) => {
    const [only, ...others] = into(step)(parent)
    return others.length === 0 ? only : undefined
  }, values)
  if (typeof found === 'number' || typeof found === 'boolean') return String(found)
  return textAt(found)
}

/** Whether the plan's `unknown` mask covers the path, or a block on the way to it. */
export function isUnknownAt(unknown: unknown, path: string): boolean {
  const further = (step: string) => (mask: unknown) => (mask === true ? [true] : into(step)(mask))
  return stepsOf(path)
    .reduce((masks, step) => masks.flatMap(further(step)), [unknown])
    .includes(true)
}

/** Providers take false, zero and what is empty for an argument that was left out. */
export function isSet(value: unknown): boolean {
  return isList(value) || isRecord(value) ? childrenOf(value).length > 0 : Boolean(value)
}

const into =
  (step: string) =>
  (parent: unknown): unknown[] => {
    if (!isList(parent)) return [valueAt(parent, step)]
    return /^\d+$/.test(step) ? [parent[Number(step)]] : parent.flatMap(into(step))
  }
