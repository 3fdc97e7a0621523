import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import type { UserRule } from '../diagnose/rule.js'
import { inputCode } from '../messages/inputs.js'
import { decodeStream } from '../support/encoding.js'
import { codeOf, messageOf, UserError } from '../support/errors.js'
import { LIMITS, MOST_BYTES } from './rules-limits.js'
import type { RulesFile } from './rules-parser.js'

const DEFAULT_FILE = '.github/tf-recover.yml'

interface Location {
  root: string
  rules?: string
}

/** The user's own rules for errors. */
export async function loadUserRules(settings: Location): Promise<UserRule[]> {
  return (await loadRulesFile(settings)).rules
}

/** All of the file named by `rules`, or of the default one if it exists. */
export async function loadRulesFile(settings: Location): Promise<RulesFile> {
  const file = settings.rules ?? DEFAULT_FILE
  const stream = createReadStream(resolve(settings.root, file), { end: MOST_BYTES })
  let source: string
  try {
    source = await text(decodeStream(stream))
  } catch (error) {
    const isMissing = codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR'
    if (isMissing && settings.rules === undefined) return { rules: [], records: [] }
    throw new UserError(
      isMissing
        ? `The rules file ${file} does not exist. Correct ${inputCode('rules')}, or leave it out.`
        : `The rules file ${file} cannot be read: ${messageOf(error)}`,
    )
  }
  if (stream.bytesRead > MOST_BYTES) {
    throw new UserError(`${file}: a rules file may be ${LIMITS.megabytes} MB at most`)
  }
  // Most runs have no rules file, and need not load a YAML parser and a regex engine.
  const { parseRulesFile } = await import('./rules-parser.js')
  return parseRulesFile(source, file)
}
