import { isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json'
import { z } from 'zod'

/** The way to a value inside JSON: keys and indexes. */
export type Path = readonly (string | number)[]

/** Like `JSON.parse`, but a number too long for a double keeps every digit for `stringifyJson`. */
export function parseJson(text: string): unknown {
  // The exact parser is many times slower, and few plans need it.
  if (!/[:,[]\s*-?\d[\d.]{15}/.test(text)) return JSON.parse(text)
  return parse(text, null, (digits) =>
    isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits),
  )
}

/** Undefined for a text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null'
}

/** A schema for an object whose keys the user chose. `z.record` would drop one named `__proto__`. */
export function recordOf<T>(member: z.ZodType<T>): z.ZodType<Record<string, T>> {
  return z
    .custom<Record<string, unknown>>(isRecord)
    .transform((record) => Object.entries(record))
    .pipe(z.array(z.tuple([z.string(), member])))
    .transform((entries) => Object.fromEntries(entries))
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  return !Array.isArray(value) && !(value instanceof LosslessNumber)
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value)
}

/** The value at `path`, or undefined if any step of it is missing. */
export function valueAt(value: unknown, ...path: Path): unknown {
  return path.reduce<unknown>((parent, step) => {
    if (isList(parent)) return typeof step === 'number' ? parent[step] : undefined
    return isRecord(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined
  }, value)
}

/** The string at `path`. An empty one counts as missing, as it does for providers. */
export function textAt(value: unknown, ...path: Path): string | undefined {
  const found = valueAt(value, ...path)
  return typeof found === 'string' && found !== '' ? found : undefined
}

export function numberAt(value: unknown, ...path: Path): number | undefined {
  const found = valueAt(value, ...path)
  return typeof found === 'number' ? found : undefined
}

/** The members of the list or the object at `path`, without their keys. */
export function itemsAt(value: unknown, ...path: Path): unknown[] {
  return childrenOf(valueAt(value, ...path)).map(([, item]) => item)
}

/** The entries at `path` whose values are strings. */
export function stringMapAt(value: unknown, ...path: Path): Record<string, string> {
  const found = valueAt(value, ...path)
  const entries = Object.entries(isRecord(found) ? found : {})
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  )
}

/** The members of a list or an object; nothing for a scalar. */
export function childrenOf(value: unknown): [string | number, unknown][] {
  if (isList(value)) return [...value.entries()]
  return isRecord(value) ? Object.entries(value) : []
}

/** Every scalar inside a value, as text. */
export function scalarsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  if (typeof value === 'number' || value instanceof LosslessNumber) return [value.toString()]
  return childrenOf(value).flatMap(([, child]) => scalarsOf(child))
}

/** A copy with every string value changed, except under the keys in `spared`. */
export function mapStrings(
  value: unknown,
  change: (text: string) => string,
  spared: ReadonlySet<string>,
): unknown {
  if (typeof value === 'string') return change(value)
  if (isList(value)) return value.map((item) => mapStrings(item, change, spared))
  if (!isRecord(value)) return value
  // Everything under `value` is the user's data, so no key is spared there.
  const mapMember = (key: string, item: unknown) =>
    spared.has(key) ? item : mapStrings(item, change, key === 'value' ? new Set() : spared)
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, mapMember(key, one)]))
}

/** Such as `spec[0].replicas`. */
export function formatPath(path: Path): string {
  const isName = (step: Path[number]) => typeof step === 'string' && /^[a-z_][\w-]*$/i.test(step)
  const steps = path.map((step) => (isName(step) ? `.${step}` : `[${JSON.stringify(step)}]`))
  return steps.join('').replace(/^\./, '')
}
