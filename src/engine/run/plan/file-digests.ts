// A plan does not include the files that its configuration reads. If a file feeds an unknown value,
// a provisioner, `count` or `for_each`, only a digest can show that it is the reviewed file.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { groupBy, uniq, uniqBy } from 'es-toolkit/array'
import { escapeRegExp } from 'es-toolkit/string'
import { z } from 'zod'
import { groupsOf } from '../../../support/groups.js'
import { recordOf } from '../../../support/json.js'
import { blockOf } from '../../../terraform/address.js'
import type { Configuration } from '../../../terraform/hcl/configuration.js'
import { ANY, patternOf, type FileCall } from '../../../terraform/hcl/file-paths.js'
import { FILE_FUNCTION } from '../../../terraform/hcl/parser.js'
import { Reach } from '../../../terraform/hcl/reach.js'
import { isChange, type Plan, type ResourceChange } from '../../../terraform/plan/plan.js'

/** File digests for each call, by `keyOf`. `isWhole` is false if a template reads more files. */
export const fileDigests = recordOf(
  z.object({ patterns: z.array(z.string()), digests: recordOf(z.string()), isWhole: z.boolean() }),
)
type FileDigests = z.infer<typeof fileDigests>

/** What a file decides: the `values` of a change, or which `instances` there are. */
const ROLES = ['values', 'instances'] as const
type Role = (typeof ROLES)[number]

export const READS_FILES = new RegExp(`\\b${FILE_FUNCTION}\\s*\\(`)
const MOST_FILES = 2000

/** Digests the files that a plan's changes read, skipping calls whose files are unknown. */
export function digestFiles(configuration: Configuration, directory: string, plan: Plan) {
  const changes = plan.changes.filter(isChange)
  const calls = ROLES.flatMap((role) => callsUnder(configuration, changes, role))
  const all: FileDigests = {}
  for (const [key, alike] of Object.entries(groupBy(calls, keyOf))) {
    const name = alike[0]?.name ?? ''
    const patternsOf = (call: (typeof alike)[number]) =>
      call.instances.map(({ address }) => patternOf(configuration, plan.variables, call, address))
    const patterns = uniq(alike.flatMap(patternsOf))
    const digests = digestsAt(directory, name, patterns)
    if (!digests) continue
    const nests = (file: string) =>
      READS_FILES.test(readFileSync(path.resolve(directory, file), 'utf8'))
    const isWhole = name !== 'templatefile' || !Object.keys(digests).some(nests)
    all[key] = { patterns, digests, isWhole }
  }
  return all
}

/** Describes the files behind these changes that have `changed`, or cannot be compared. */
export function compareFiles(
  configuration: Configuration,
  directory: string,
  changes: readonly ResourceChange[],
  all: FileDigests,
  role: Role = 'values',
) {
  const found = { changed: [] as string[], unknown: [] as string[] }
  for (const call of uniqBy(callsUnder(configuration, changes, role), keyOf)) {
    const then = all[keyOf(call)]
    const what = `What ${call.name}(${call.path.join(', ')}) reads${call.scope.length > 0 ? ` in module.${call.scope.join('.module.')}` : ''}`
    const now = then && digestsAt(directory, call.name, then.patterns)
    const asksIfThere = /^file(exists|set)$/.test(call.name)
    const differs = (file: string) => {
      const [old, current] = [then?.digests[file], now?.[file]]
      if (old && current) return old !== current
      // A file that was missing at plan time is one that the apply or its job creates.
      if (!old && !asksIfThere && role === 'values') return false
      // Ignore extra files, such as a job's credentials, that only a guessed pattern matches.
      const isNamed = (one: string) =>
        one === file || (asksIfThere && !(one.includes(ANY) && holdsRoot(directory, folderOf(one))))
      return then?.patterns.some(isNamed)
    }
    const file = now && Object.keys({ ...then.digests, ...now }).find(differs)
    if (file) found.changed.push(`${what} differs: ${path.normalize(file)}.`)
    else if (!now || !then.isWhole) {
      found.unknown.push(`${what} may differ: the plan file has no digest of all of it.`)
    }
  }
  return found
}

/** The file function calls behind these changes, each with the instances that use it. */
function callsUnder(configuration: Configuration, changes: readonly ResourceChange[], role: Role) {
  if (!configuration.mentions(READS_FILES)) return []
  // A delete evaluates nothing but its provisioners.
  const isEvaluated = ({ address, after }: ResourceChange) =>
    role === 'instances' || after !== null || configuration.hasProvisioner(address, 'destroy')
  const evaluated = changes.filter((change) => change.mode === 'managed' && isEvaluated(change))
  return groupsOf(evaluated, ({ address }) => blockOf(address)).flatMap((instances) => {
    const reach = new Reach(configuration, 'access')
    for (const change of instances) {
      if (role === 'values') reach.addResource(change.address, change)
      else reach.addInstances(change.address)
    }
    return reach.files.map((call) => ({ ...call, instances }))
  })
}

function keyOf({ scope, name, path: parts }: FileCall): string {
  return [scope.join('.'), name, ...parts].join(' ').replace(/\s+/g, '')
}

/** The digest of each file that a call may read. Undefined if a pattern is too vague. */
function digestsAt(directory: string, name: string, patterns: readonly string[]) {
  const digests: Record<string, string> = {}
  try {
    for (const pattern of patterns) {
      const files = filesAt(directory, pattern, name === 'fileset')
      if (!files) return undefined
      for (const file of files) {
        const content = readFileSync(path.resolve(directory, file))
        digests[file] = createHash('sha256').update(content).digest('hex')
      }
    }
    return digests
  } catch {
    // A file is unreadable, or the pattern is invalid.
    return undefined
  }
}

/** The matching files, spelt as in the pattern so that the names hold in another job. */
function filesAt(directory: string, pattern: string, isGlob: boolean): string[] | undefined {
  const isGuess = pattern.includes(ANY)
  if (pattern.startsWith('~')) return undefined
  if (!isGuess && !isGlob) return isFile(path.resolve(directory, pattern)) ? [pattern] : []
  const folder = folderOf(pattern)
  // The root module's folder also holds state and plan files, which differ between jobs.
  if (folder === '' || (pattern.endsWith(ANY) && holdsRoot(directory, folder))) return undefined
  // A missing folder may just be an empty one, which Git does not keep.
  if (!existsSync(path.resolve(directory, folder))) return isGuess && !isGlob ? undefined : []
  const rest = pattern.slice(folder.length)
  const matcher = matcherOf(rest, isGlob)
  const depth = isGuess || rest.includes('**') ? Infinity : rest.split('/').length
  const files: string[] = []
  for (const file of filesUnder(path.resolve(directory, folder), depth)) {
    if (matcher.test(file) && files.push(folder + file) > MOST_FILES) return undefined
  }
  return files
}

/** The pattern's folder before any wildcard, with its trailing slash. */
function folderOf(pattern: string): string {
  const [head = ''] = pattern.split(/[*?[{]/, 1)
  return head.slice(0, head.lastIndexOf('/') + 1)
}

function holdsRoot(directory: string, folder: string): boolean {
  return path.join(directory, '/').startsWith(path.join(path.resolve(directory, folder), '/'))
}

function matcherOf(pattern: string, isGlob: boolean): RegExp {
  const ofGlob = (glob: string): string =>
    glob.replace(/\*\*\/?|\[[^\]]+\]|\{[^{}]*\}|[^]/g, (token) => {
      if (token.startsWith('**')) return token === '**' ? '.*' : '(.*/)?'
      if (token === '*' || token === '?') return token === '*' ? '[^/]*' : '[^/]'
      if (token.length === 1) return escapeRegExp(token)
      if (token.startsWith('[')) return token
      return `(${token.slice(1, -1).split(',').map(ofGlob).join('|')})`
    })
  const parts = pattern.split(ANY).map(isGlob ? ofGlob : escapeRegExp)
  return new RegExp(`^${parts.join('.*')}$`)
}

/** The files under a folder, as paths relative to it. */
function* filesUnder(folder: string, depth: number): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name)
    if (/^\.(git|terraform|terragrunt)\b/.test(entry.name)) continue
    if (isFile(file)) yield entry.name
    else if (entry.isDirectory() && depth > 1) {
      for (const inner of filesUnder(file, depth - 1)) yield `${entry.name}/${inner}`
    }
  }
}

function isFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false
}
