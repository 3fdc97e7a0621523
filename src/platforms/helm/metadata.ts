// Compares a `Chart.yaml` with what Helm has made of it in a release's record.
import { uniq } from 'es-toolkit/array'
import { childrenOf, itemsAt, valueAt } from '../../support/json.js'

/** What a template can read of it, apart from its version, dependencies and maintainers. */
const FIELDS = [
  ...['name', 'appVersion', 'kubeVersion', 'description', 'annotations', 'keywords'],
  ...['home', 'icon', 'sources', 'type'],
]

export function isSameMetadata(written: unknown, stored: unknown): boolean {
  return isStoredAs(knownIn(written), knownIn(stored))
}

function knownIn(metadata: unknown): unknown {
  const maintainers = itemsAt(fieldsOf(metadata, ['maintainers']), 0)
  return [
    fieldsOf(metadata, FIELDS),
    maintainers.map((one) => fieldsOf(one, ['name', 'email', 'url'])),
  ]
}

/** Helm drops the fields that it does not know, and ignores the case of the others. */
function fieldsOf(object: unknown, names: string[]): unknown[] {
  const byName = new Map(childrenOf(object).map(([key, one]) => [String(key).toLowerCase(), one]))
  return names.map((name) => byName.get(name.toLowerCase()))
}

/** Helm turns each value into a string. */
function isStoredAs(written: unknown, stored: unknown): boolean {
  if (typeof written === 'number') {
    // It keeps all the digits of an integer, and 32 bits of any other number.
    const round = /^\d{7,}$/.test(wordsIn(stored)) ? Number : Math.fround
    return round(written) === round(Number(stored))
  }
  const keys = uniq([written, stored].flatMap((side) => childrenOf(side).map(([key]) => key)))
  if (keys.length === 0) return wordsIn(written) === wordsIn(stored)
  return keys.every((key) => isStoredAs(valueAt(written, key), valueAt(stored, key)))
}

/** Helm may change white space, and drop the characters that do not print. */
function wordsIn(value: unknown): string {
  if (typeof value !== 'string') return typeof value === 'boolean' ? String(value) : ''
  return value
    .replace(/\p{White_Space}/gu, ' ')
    .replace(/\p{C}/gu, '')
    .replace(/ +/g, ' ')
    .trim()
}
