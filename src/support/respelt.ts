import { isDeepStrictEqual } from 'node:util'
import { mapStrings, tryParseJson } from './json.js'

/** Whether two values are equal but for letter case or JSON layout, which an API may change. */
export function isRespelt(a: unknown, b: unknown): boolean {
  const read = (value: unknown) => {
    const parsed = typeof value === 'string' ? (tryParseJson(value) ?? value) : value
    return mapStrings(parsed, (text) => text.toLowerCase(), new Set())
  }
  return isDeepStrictEqual(read(a), read(b))
}
