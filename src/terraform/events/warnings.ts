// What a warning is about, and the warnings in the text of `init`.
import type { Snippet } from '../../diagnose/json-diagnostic.js'
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'

/**
 * `assertion` is of a `check` block that fails, and `undecided` of one that only the apply can run.
 * `check-data` is the error of a data source inside such a block.
 */
export type Topic = 'assertion' | 'undecided' | 'check-data' | 'targets' | 'other'

const ABOUT_TARGETS = /^(?:Resource targeting is in effect|Applied changes may be incomplete)/

/** Ignored: with a provider mirror every job gets this, about a lock file that is discarded. */
const ABOUT_A_NEW_LOCK_FILE = /^Incomplete lock file information/

/** Without colour, nothing marks the end of a warning but what `init` says next. */
const AFTER_WARNING =
  /^(?:\(and \w+ more similar warnings? elsewhere\)|(?:Terraform|OpenTofu|HCP Terraform) (?:has (?:been successfully initialized|created a lock file|made some changes)|initialized in an empty)|(?:Initializing|Upgrading) [\w ]+\.\.\.|Successfully configured the backend)/

/** The ending that Terraform adds when it prints one warning for several with the same summary. */
export const FOLDED = /\s*\(and \w+ more similar warnings? elsewhere\)$/

export function topicOf(given: { diagnostic: Diagnostic; snippet?: Snippet }): Topic {
  const { summary, address } = given.diagnostic
  if (summary === 'Check block assertion failed') return 'assertion'
  if (summary === 'Check block assertion known after apply') return 'undecided'
  if (ABOUT_TARGETS.test(summary)) return 'targets'
  return address && given.snippet?.context?.startsWith('check "') ? 'check-data' : 'other'
}

/** The warnings among the lines that `init` has written to standard output. */
export function warningsOfInit(lines: readonly string[]): Diagnostic[] {
  const blocks: string[][] = []
  let block: string[] | undefined
  for (const line of lines) {
    if (line.startsWith('Warning: ')) blocks.push((block = []))
    else if (AFTER_WARNING.test(line)) block = undefined
    block?.push(line)
  }
  return blocks
    .flatMap((one) => readDiagnostics(one.join('\n')))
    .filter(({ summary }) => !ABOUT_A_NEW_LOCK_FILE.test(summary))
}
