// The values that the providers hand to Helm for a resource's arguments.
import {
  isList,
  isRecord,
  itemsAt,
  parseJson,
  textAt,
  valueAt,
  type Path,
} from '../../support/json.js'
import { parseAsHelm } from './yaml.js'

const KEY = String.raw`(?:[^\\.[=,]|\\.)+`
const NAME = new RegExp(String.raw`^${KEY}(?:\[\d{1,3}\]|\.${KEY})*$`, 's')
const STEP = new RegExp(String.raw`\[(\d+)\]|\.?(${KEY})`, 'gs')
/** An unescaped comma begins another assignment, and a brace a list. */
const SCALAR = /^(?!\{)(?:[^\\,]|\\.)*$/s
const WORDS = new Map(Object.entries({ true: true, false: false, null: null }))

/** Undefined if an argument is written in a way that is not followed here. */
export function valuesFor(args: unknown): unknown {
  let values: unknown = {}
  try {
    for (const text of itemsAt(args, 'values')) {
      if (typeof text === 'string') values = merged(values, parseAsHelm(text, 'error') ?? {})
    }
  } catch {
    return undefined
  }
  for (const entry of ['set', 'set_list', 'set_sensitive'].flatMap((it) => itemsAt(args, it))) {
    const [name = '', value] = [textAt(entry, 'name'), valueOf(entry)]
    if (value === undefined || !NAME.test(name)) return undefined
    const path = [...name.matchAll(STEP)].map(([, index, key = '']) =>
      index === undefined ? unescaped(key) : Number(index),
    )
    values = withValue(values, path, value)
  }
  return values
}

function valueOf(entry: unknown): unknown {
  const [value, type = 'auto'] = [valueAt(entry, 'value') ?? '', textAt(entry, 'type')]
  const scalar = (text: unknown) => {
    if (typeof text !== 'string' || !SCALAR.test(text)) return undefined
    if (type === 'string') return unescaped(text)
    return type === 'auto' ? typed(unescaped(text)) : undefined
  }
  if (!isList(value)) return scalar(value)
  const items = value.map(scalar)
  return items.length > 0 && !items.includes(undefined) ? items : undefined
}

function typed(text: string): unknown {
  if (WORDS.has(text.toLowerCase())) return WORDS.get(text.toLowerCase())
  if (!/^(0|[1-9]\d*|[-+]\d+)$/.test(text)) return text
  const whole = BigInt(text)
  // Helm keeps every digit of an integer that fits in 64 bits, and so does `parseJson`.
  return BigInt.asIntN(64, whole) === whole ? valueAt(parseJson(`[${whole}]`), 0) : text
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/gs, '$1')
}

function merged(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over)) return over
  const members = Object.entries(over).map(([key, one]) => [key, merged(valueAt(base, key), one)])
  return { ...base, ...Object.fromEntries(members) }
}

function withValue(parent: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value
  const member = withValue(valueAt(parent, step), rest, value)
  if (typeof step === 'string') return { ...(isRecord(parent) ? parent : {}), [step]: member }
  const length = Math.max(step + 1, isList(parent) ? parent.length : 0)
  return Array.from({ length }, (_, at) => (at === step ? member : (valueAt(parent, at) ?? null)))
}
