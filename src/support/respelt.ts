import { isDeepStrictEqual } from 'node:util'
import { mapStrings, tryParseJson } from './json.js'

/** An API may give a value back in another case or, if it is a document, in another layout. */
export function isRespelt(a: unknown, b: unknown): boolean {
  const read = (value: unknown) => {
    const parsed = typeof value === 'string' ? (tryParseJson(value) ?? value) : value
    return mapStrings(parsed, (text) => text.toLowerCase(), new Set())
  }
  return isDeepStrictEqual(read(a), read(b))
}
