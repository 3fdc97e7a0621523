// A later stage may get new values from its dependencies, but not from a file that was edited after the
// review. Terragrunt does not log which files a unit reads, such as an `env.hcl`, so they are found by
// the paths that its configuration spells out. A file too many can only stop a later stage.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { matches } from '../settings/adopt.js'
import { sha256 } from '../support/digest.js'
import { unlessThrown } from '../support/errors.js'
import { FILE_FUNCTION } from '../terraform/hcl/parser.js'
import { readTerms, type Term } from '../terraform/hcl/terms.js'

/** A path is written in the call of a function that reads it, or in a local that the call uses. */
const HOLDS_PATHS = new RegExp(
  `^(locals|read_terragrunt_config|read_tfvars_file|sops_decrypt_file|mark_as_read|${FILE_FUNCTION})$`,
)
/** A stack writes it beside each of its units, and Terragrunt reads it unasked. */
const STACK_VALUES = 'terragrunt.values.hcl'

/** Empty for anything but a regular file, since a pipe can be read only once. */
export function regularFileText(file: string): string {
  return unlessThrown(() => (statSync(file).isFile() ? readFileSync(file, 'utf8') : '')) ?? ''
}

/** A digest of a unit's `own` file and its includes, of the files that those read, and of `more` texts. */
export function digestOfSource(own: readonly string[], more: readonly string[]): string {
  const files = new Set(own)
  // This also visits the files that it adds.
  for (const file of files) {
    if (!file.endsWith('.hcl')) continue
    const patterns = [STACK_VALUES, ...pathsIn(readTerms(regularFileText(file)).flat(), false)]
    for (const folder of new Set([...own, file].flatMap((one) => withParents(path.dirname(one)))))
      for (const found of patterns.flatMap((one) => filesAt(folder, one))) files.add(found)
  }
  const texts = [...[...files].map(regularFileText), ...more].filter(Boolean)
  return sha256(texts.sort().join('\0'))
}

/** The strings that could name a file, with `*` for each interpolation but a leading directory. */
function pathsIn(terms: readonly Term[], isWanted: boolean): string[] {
  return terms.flatMap((term, index) => {
    if (typeof term === 'string') return []
    const [before, parts] = [terms[index - 1], term.items.flat()]
    const inner = pathsIn(
      parts,
      isWanted || (typeof before === 'string' && HOLDS_PATHS.test(before)),
    )
    if (!isWanted || term.open !== '"') return inner
    const pattern = parts.map((part) => (typeof part === 'string' ? part : '*')).join('')
    const isPath = !/\*[^./]*$/.test(pattern) && !pattern.endsWith('.tfstate')
    return isPath ? [...inner, pattern.replace(/^\*\//, '')] : inner
  })
}

/** Up to the repository's root, as a path may start at any of them. */
function withParents(folder: string): string[] {
  const parent = path.dirname(folder)
  const isTop = parent === folder || existsSync(path.join(folder, '.git'))
  return isTop ? [folder] : [folder, ...withParents(parent)]
}

function filesAt(folder: string, pattern: string): string[] {
  let found = [path.isAbsolute(pattern) ? '/' : folder]
  for (const step of pattern.split('/')) {
    const namesIn = (one: string) =>
      (unlessThrown(() => readdirSync(one)) ?? []).filter(
        (name) => !name.startsWith('.') && matches(step, name),
      )
    found = found.flatMap((one) =>
      (step.includes('*') ? namesIn(one) : [step]).map((name) => path.join(one, name)),
    )
  }
  return found.filter((file) => existsSync(file))
}
