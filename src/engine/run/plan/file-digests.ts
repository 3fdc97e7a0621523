// A plan holds no file that its configuration reads. Where one goes into a value that the plan does
// not know, a provisioner, `count` or `for_each`, only a digest can show that it is the reviewed one.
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

/** By `keyOf` each call, with a digest by each file's name. `isWhole` unless they read further ones. */
export const fileDigests = recordOf(
  z.object({ patterns: z.array(z.string()), digests: recordOf(z.string()), isWhole: z.boolean() }),
)
type FileDigests = z.infer<typeof fileDigests>

/** What a file decides: the `values` of a change, or which `instances` there are. */
const ROLES = ['values', 'instances'] as const
type Role = (typeof ROLES)[number]

export const READS_FILES = new RegExp(`\\b${FILE_FUNCTION}\\s*\\(`)
const MOST_FILES = 2000

/** Of the calls behind a plan's changes, but for those whose files cannot be told. */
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

/** In words: the files behind these changes that have `changed`, and those that are `unknown`. */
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
      // A file that was not there is one that the apply or its job makes.
      if (!old && !asksIfThere && role === 'values') return false
      // Each job leaves files of its own, such as credentials, where a guess may take them in.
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

/** Each with the changes of the instances that make it. */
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

/** By the name of each file that a call may read. Undefined if a pattern says too little. */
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
    // It is not for us to read, or is no valid pattern.
    return undefined
  }
}

/** Named as the pattern names them, which is the same in another job's directory. */
function filesAt(directory: string, pattern: string, isGlob: boolean): string[] | undefined {
  const isGuess = pattern.includes(ANY)
  if (pattern.startsWith('~')) return undefined
  if (!isGuess && !isGlob) return isFile(path.resolve(directory, pattern)) ? [pattern] : []
  const folder = folderOf(pattern)
  // The root module's folder also has state and plans, which are never the same.
  if (folder === '' || (pattern.endsWith(ANY) && holdsRoot(directory, folder))) return undefined
  // Git keeps no empty folder.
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

/** As far as it is written out, with its last slash. */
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

/** Relative to the folder. */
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
