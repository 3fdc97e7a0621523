// Finds where Terraform's own text starts in a line that may have any prefix.
import { afterWrapUp } from './wrap-up.js'

/** Text that Terraform or a wrapper prints. Most lines fail this one test, and need no other. */
const TERRAFORMS_WORDS =
  /(?:│ )?Error: |╷|\{?"@level": ?"|\{"(?:[Tt]ime|level)":"|\btime=\S{1,40} level=\w{1,10} (?:(?:prefix|tf-path|binary)=\S{1,500} ){0,3}msg=|Initializing the backend\.|Error (?:applying|running) plan:|: (?:(?:Creating|Modifying|Destroying|Reading|Opening|Refreshing state)\.\.\.|(?:Creation|Modifications|Destruction|Read) complete)/
const ADDRESS_AT_END =
  /(?<![\w.\]-])[A-Za-z][\w-]{0,200}(?:\.[\w-]{1,200}|\[[^\]]{1,300}\]){1,40}(?: \([^)]{1,60}\))?$/
/** Prefixes that are not a log's: an indent, JSON, an opening quote or a provider's debug log. */
const QUOTES =
  /^\s{0,200}(?:(?:[[{]\s{0,200})?$|\[?\{ ?"|"[^"]{1,200}": ?["[{])|["'`(]$|\] {1,2}(?:provider|plugin)[.:]/
const LONGEST_PREFIX = 300

export interface Start {
  /** 0 if the line has no prefix. */
  at: number
  /** The only evidence is a bare "Error: ", which any program may print. */
  isDoubtful: boolean
}

/** Undefined if the line shows no sign of being Terraform's, or that of a wrapper around it. */
export function startOf(text: string): Start | undefined {
  const found = TERRAFORMS_WORDS.exec(text)
  if (!found) return undefined
  const isDoubtful = found[0] === 'Error: '
  const at = found[0].startsWith(':') ? startOfAddress(text.slice(0, found.index)) : found.index
  if (at === 0) return { at, isDoubtful }
  if (at < 0 || at > LONGEST_PREFIX) return undefined
  const prefix = text.slice(0, at)
  if (QUOTES.test(prefix) || (isDoubtful && /[\w.]$/.test(prefix))) return undefined
  return afterWrapUp(prefix) === undefined ? { at, isDoubtful } : undefined
}

function startOfAddress(head: string): number {
  return /[\s|>:=]/.test(head) ? head.slice(0, 4 * LONGEST_PREFIX).search(ADDRESS_AT_END) : 0
}
