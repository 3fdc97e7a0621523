// A plan holds no file that its configuration reads. Where one goes into a value that the plan does
// not know, or into a provisioner, only a digest can show that it is still the one that was reviewed.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import type { Configuration } from '../../terraform/hcl/configuration.js'
import { ANY, patternOf, type FileCall } from '../../terraform/hcl/file-paths.js'
import { FILE_FUNCTION } from '../../terraform/hcl/parser.js'
import { Reach } from '../../terraform/hcl/reach.js'
import { isChange, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'

/** By `keyOf` each call. `isWhole` unless its files read further ones. */
export type FileDigests = Record<string, { pattern: string; digest: string; isWhole: boolean }>

export const READS_FILES = new RegExp(`\\b${FILE_FUNCTION}\\s*\\(`)
const MOST_FILES = 2000
const NOTHING = digestOf('', [])

/** Of the calls behind a plan's changes, but for those whose files cannot be told. */
export function digestFiles(configuration: Configuration, directory: string, plan: Plan) {
  const digests: FileDigests = {}
  for (const call of callsUnder(configuration, plan.changes.filter(isChange))) {
    const pattern = patternOf(configuration, plan.variables, call)
    const files = filesAt(directory, pattern)
    if (!files) continue
    const nests = (file: string) => READS_FILES.test(readFileSync(file, 'utf8'))
    const isWhole = call.name !== 'templatefile' || !files.some(nests)
    digests[keyOf(call)] = { pattern, digest: digestOf(directory, files), isWhole }
  }
  return digests
}

/** In words: the files behind these changes that have `changed`, and those that are `unknown`. */
export function compareFiles(
  configuration: Configuration,
  directory: string,
  changes: readonly ResourceChange[],
  digests: FileDigests,
) {
  const found = { changed: [] as string[], unknown: [] as string[] }
  for (const call of callsUnder(configuration, changes)) {
    const then = digests[keyOf(call)]
    const what = `What ${call.name}(${call.path.join(', ')}) reads${call.scope.length > 0 ? ` in module.${call.scope.join('.module.')}` : ''}`
    // A file that was not there is one that the apply or its job makes.
    if (then?.digest === NOTHING && !/^file(exists|set)$/.test(call.name)) continue
    const files = then && filesAt(directory, then.pattern)
    if (files && digestOf(directory, files) !== then.digest) found.changed.push(`${what} differs.`)
    else if (!files || !then.isWhole) {
      found.unknown.push(`${what} may differ: the plan file has no digest of all of it.`)
    }
  }
  return found
}

function callsUnder(configuration: Configuration, changes: readonly ResourceChange[]): FileCall[] {
  if (!configuration.mentions(READS_FILES)) return []
  const reach = new Reach(configuration, 'access')
  for (const change of changes.filter(({ mode }) => mode === 'managed')) {
    const { address, after } = change
    // A delete evaluates nothing but its provisioners.
    if (after !== null || configuration.hasProvisioner(address, 'destroy')) {
      reach.addResource(address, change)
    }
  }
  return [...new Map(reach.files.map((call) => [keyOf(call), call])).values()]
}

function keyOf({ scope, name, path: parts }: FileCall): string {
  return [scope.join('.'), name, ...parts].join(' ').replace(/\s+/g, '')
}

/** Undefined if the pattern says too little. */
function filesAt(directory: string, pattern: string): string[] | undefined {
  const [head = '', ...rest] = pattern.split(ANY)
  const suffix = rest.at(-1)
  const exact = path.resolve(directory, head)
  try {
    if (pattern.startsWith('~')) return undefined
    if (suffix === undefined) return isFile(exact) ? [exact] : []
    if (!head.includes('/')) return undefined
    const folder = path.resolve(directory, head.slice(0, head.lastIndexOf('/') + 1))
    // The root module's folder also has state and plans, which are never the same.
    if (suffix === '' && `${directory}/`.startsWith(path.join(folder, '/'))) return undefined
    const files: string[] = []
    for (const file of filesUnder(folder)) {
      if (file.endsWith(suffix) && files.push(file) > MOST_FILES) return undefined
    }
    return files.sort()
  } catch {
    // The folder is missing, or is not for us to read.
    return undefined
  }
}

function* filesUnder(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name)
    if (/^\.(git|terraform|terragrunt)\b/.test(entry.name)) continue
    if (entry.isDirectory()) yield* filesUnder(file)
    else if (isFile(file)) yield file
  }
}

function isFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false
}

function digestOf(directory: string, files: readonly string[]): string {
  const hash = (content: string | Buffer) => createHash('sha256').update(content).digest('hex')
  // One file may be named by an absolute path, which another job's directory is not as far from.
  const nameOf = (file: string) => (files.length > 1 ? path.relative(directory, file) : '')
  return hash(files.map((file) => `${hash(readFileSync(file))} ${nameOf(file)}`).join('\n'))
}
