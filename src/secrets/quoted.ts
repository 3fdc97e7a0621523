import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import type { Diagnostic } from '../diagnose/types.js'
import type { Configuration } from '../terraform/hcl/configuration.js'
import { secretVariables } from '../terraform/hcl/declared-secrets.js'

// A syntax error in a variable file quotes the faulty line, whose value cannot be parsed. So the
// file is read line by line, and a line is secret unless it clearly belongs to a public variable.

const CONFIGURATION_FILE = /\.(?:(?:tf|tofu)(?:\.json)?|(?:tf|tofu)(?:test|mock)\.(?:hcl|json))$/
/** What Terraform calls the text of a `-var` or a `TF_VAR_`. */
const GIVEN_VALUE = /^<value for var\.(.+)>$/
const ASSIGNMENT = /^\s*"?([\w-]+)"?\s*[=:]\s*/
const STRING = /"(?:[^"\\]|\\.)*"/g

/** What errors in variable files may quote of the values of secret variables. */
export function quotedSecrets(
  configuration: Configuration,
  directory: string,
  /** `code` is the source lines that an error shows. */
  quotations: readonly { diagnostic: Diagnostic; code?: string }[],
): string[] {
  return quotations.flatMap(({ diagnostic: { range, detail }, code = '' }) => {
    if (!range || CONFIGURATION_FILE.test(range.file)) return []
    const secret = secretVariables(configuration)
    const names = configuration.module([]).namesOf('variable')
    const open = names.filter((name) => !secret.has(name))
    if (secret.size === 0 || open.includes(GIVEN_VALUE.exec(range.file)?.[1] ?? '')) return []
    const file = path.resolve(directory, range.file)
    // A pipe cannot be read again.
    const isFile = statSync(file, { throwIfNoEntry: false })?.isFile()
    const values = secretLines(isFile ? readFileSync(file, 'utf8') : code, secret, open)
    // As in: "hunter" is not a valid JSON keyword.
    const pieces = (detail.match(STRING) ?? [])
      .map((quoted) => quoted.slice(1, -1))
      .filter((piece) => !names.includes(piece) && values.some((value) => value.includes(piece)))
    return [...values, ...pieces]
  })
}

/** The lines that may be secret: all but those of `open` variables, without a leading `name =`. */
function secretLines(text: string, secret: ReadonlySet<string>, open: string[]): string[] {
  // JSON has its assignments inside one pair of braces.
  let depth = text.trimStart().startsWith('{') ? -1 : 0
  let isOpen = false
  return text.split(/\r?\n/).flatMap((line) => {
    const [lead = '', name = ''] = ASSIGNMENT.exec(line) ?? []
    if (depth <= 0 || secret.has(name)) isOpen = open.includes(name)
    const value = secret.has(name) || open.includes(name) ? line.slice(lead.length) : line
    // JSON may have several variables on one line.
    if ([...secret].some((other) => value.includes(`"${other}"`))) isOpen = false
    const bare = line.replace(STRING, '')
    depth += (bare.match(/[{[(]/g)?.length ?? 0) - (bare.match(/[}\])]/g)?.length ?? 0)
    return isOpen ? [] : value.trim()
  })
}
