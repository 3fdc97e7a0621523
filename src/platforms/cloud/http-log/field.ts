// A field of an API's answer that holds a status word.
import { textAt, type Path } from '../../../support/json.js'
import type { Status } from '../../readiness-rule.js'
import { meaningAmong, meaningOf, type StatusWords } from '../status/status.js'

export interface Field {
  path: Path
  /** Besides the words that mean the same in every API. */
  words?: StatusWords
  /** It is known to tell of provisioning, so any other word means that this is not over. */
  isSure?: boolean
}

const WORD = /^[A-Za-z][A-Za-z_ -]{0,49}$/

export const sure = (name: string, words?: StatusWords): Field[] => [
  { path: [name], words, isSure: true },
]

export function readField({ path, words = {}, isSure }: Field, body: unknown): Status | undefined {
  const value = textAt(body, ...path) ?? ''
  if (!WORD.test(value)) return undefined
  const meaning = meaningAmong(words, value) ?? meaningOf(value) ?? (isSure ? 'pending' : undefined)
  if (!meaning) return undefined
  const attribute = String(path.at(-1))
  // An object that the API still describes is not gone, and may keep its name.
  return { attribute, value, meaning: meaning === 'gone' ? 'deleting' : meaning }
}
