// A data source may write a file during the plan, such as a function's zip, that a resource reads
// during the apply. A saved plan does not re-read data sources, so another job would lack the file.
// So a file is stored in the plan file if a planned value names it and the plan wrote it.
import fs from 'node:fs'
import path from 'node:path'
import { uniq, uniqBy } from 'es-toolkit/array'
import { z } from 'zod'
import { input } from '../../../messages/inputs.js'
import type { Run } from '../../../runtime/runtime.js'
import { relativePath, type Settings } from '../../../settings/settings.js'
import { sha256 as digestOf } from '../../../support/digest.js'
import { messageOf, unlessThrown, UserError } from '../../../support/errors.js'
import { askGit } from '../../../support/git.js'
import { itemsAt, scalarsOf, textAt, tryParseJson, valueAt } from '../../../support/json.js'
import { listSome } from '../../../support/text.js'

type Entries = Record<string, Uint8Array>

const MANIFEST = 'tf-recover-files.json'
const entryOf = (digest: string) => `tf-recover-files/${digest}`
const MOST_MIB = 256
const MOST_BYTES = MOST_MIB * 2 ** 20
/** The most directory entries to scan in the folders that a plan names. */
const MOST_ENTRIES = 20_000
/** Files that Git, Terraform and Terragrunt write for their own use. */
const TOOLS_OWN = /^\.(git|terraform.*|terragrunt-cache)$|\.tfstate(\.|$)/
const MAY_BE_PATH = /^[^\n\0]{1,1024}$/

const manifest = z.object({
  version: z.literal(1),
  /** `name` is the path as spelt in the plan, which is where Terraform will look. */
  files: z.array(
    z.object({ name: z.string(), sha256: z.string(), mode: z.int().min(0).max(0o777) }),
  ),
})
type Manifest = z.infer<typeof manifest>

const loadArchive = () => import('../../../terraform/plan/archive.js')

/** The entries to add to the plan file `content`. There are none if the plan has made no file. */
export async function packMadeFiles(run: Run, content: Buffer): Promise<Entries> {
  const { settings, ledger } = run
  const { read, planned } = await valuesIn(content)
  const made = madeAmong(run, [read, planned])
  const entries: Entries = {}
  const files = new Map<string, Manifest['files'][number]>()
  let room = MOST_BYTES
  for (const { name, file, stats } of made) {
    // With a Git filter, Terragrunt plans a unit in a copy outside the workspace, but
    // applies inside.
    const isOfUnit =
      settings.stack?.isUnit && !path.isAbsolute(name) && !obstacleAt(settings.directory, file)
    const obstacle =
      (isOfUnit ? undefined : obstacleAt(settings.root, file)) ??
      (stats.size > room ? `a plan holds at most ${MOST_MIB} MiB of files` : undefined)
    if (obstacle) {
      warnOfUnsaved(run, [name], obstacle)
      continue
    }
    const bytes = fs.readFileSync(file)
    const sha256 = digestOf(bytes)
    room -= bytes.length
    entries[entryOf(sha256)] = bytes
    files.set(file, { name, sha256, mode: stats.mode & 0o777 })
  }
  const unnamed = madeAmong(run, filesInFolders(settings, planned))
    .filter(({ file }) => !made.some((one) => one.file === file))
    .map(({ name }) => name)
  warnOfUnsaved(
    run,
    unnamed,
    'a file is saved only if a value has its own path, and not just its folder',
  )
  if (files.size === 0) return {}
  await warnOfCommitted(run, [...files.keys()])
  const head: Manifest = { version: 1, files: [...files.values()] }
  const names = listSome(head.files.map(({ name }) => name))
  ledger.notice(
    'info',
    `These files were created while planning, so they are saved with the plan: ${names}.`,
  )
  return { ...entries, [MANIFEST]: Buffer.from(JSON.stringify(head)) }
}

/** Warns that an encrypted plan cannot carry the files it made. `json` is its `show -json`. */
export function warnOfMadeFiles(run: Run, json: string): void {
  const plan = tryParseJson(json)
  const changes = itemsAt(plan, 'resource_changes')
  const values = [valueAt(plan, 'prior_state'), changes]
  const names = madeAmong(run, [values, filesInFolders(run.settings, changes)]).map(
    ({ name }) => name,
  )
  warnOfUnsaved(
    run,
    names,
    `a plan that OpenTofu encrypts holds no files. Use ${input('plan-passphrase')} instead`,
  )
}

function warnOfUnsaved({ ledger }: Run, names: string[], why: string): void {
  if (names.length === 0) return
  ledger.notice(
    'warning',
    `Planning created ${listSome(names)}, which an apply in another job will not have: ${why}.`,
  )
}

/** Warns if the plan rewrote a committed file, which would stop the apply after the merge. */
async function warnOfCommitted({ settings, runtime, ledger }: Run, files: string[]) {
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--modified', '--', ...files]
  const listed = await askGit(args, settings.directory, runtime.env)
  if (!listed) return
  ledger.notice(
    'warning',
    `The plan has rewritten ${listSome(listed.split('\0').slice(0, -1))}, and the repository has other content. ` +
      'An apply in another job will stop there. Remove each such file from the repository.',
  )
}

/** Restores the files stored in the plan file `content`. Checks all before it writes any. */
export async function restoreMadeFiles({ settings, ledger }: Run, content: Buffer): Promise<void> {
  const missing = (await unpack(content, settings.planFile ?? '')).flatMap((one) => {
    const file = locatorOf(settings)(one.name)
    const refusal = (why: string) =>
      new UserError(
        `Planning created ${one.name}, which cannot be restored: ${why}. Nothing was applied.`,
      )
    const present = unlessThrown(() => fs.statSync(file))
    const mayBeSame = present?.isFile() && present.size === one.bytes.length
    if (mayBeSame && digestOf(fs.readFileSync(file)) === one.sha256) return []
    const obstacle = obstacleAt(settings.root, file)
    if (obstacle) throw refusal(obstacle)
    if (!present) return { ...one, file, refusal }
    throw refusal('a different file is there. Remove that from the repository, or from this job')
  })
  for (const { file, bytes, mode, refusal } of missing) {
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true })
      fs.writeFileSync(file, bytes, { flag: 'wx', mode })
    } catch (error) {
      throw refusal(messageOf(error))
    }
  }
  if (missing.length === 0) return
  const names = listSome(missing.map(({ name }) => name))
  ledger.notice('info', `Restored the files that were saved with the plan: ${names}.`)
}

/** The values of a plan's data sources and changes. Empty if the plan read no data source. */
async function valuesIn(content: Buffer) {
  const { readPlanState, readPlannedValues } = await loadArchive()
  const resources = itemsAt(tryParseJson(readPlanState(content, 'prior') ?? ''), 'resources')
  const read = resources.filter((resource) => textAt(resource, 'mode') === 'data')
  return {
    read: read.map((one) => itemsAt(one, 'instances')),
    planned: read.length === 0 ? [] : [...readPlannedValues(content).values()],
  }
}

const pathsIn = (values: unknown) =>
  uniq(scalarsOf(values)).filter((text) => MAY_BE_PATH.test(text))
const statsOf = (file: string) => unlessThrown(() => fs.statSync(file, { throwIfNoEntry: false }))

/** The files that `values` name, and that were written during the plan. */
function madeAmong({ settings, ledger }: Run, values: unknown) {
  const since = ledger.all('process-started').find(({ command }) => command === 'plan')?.at
  if (since === undefined) return []
  const locate = locatorOf(settings)
  const made = pathsIn(values).flatMap((name) => {
    const file = locate(name)
    const stats = statsOf(file)
    return stats?.isFile() && isWrittenSince(stats, since) ? { name, file, stats } : []
  })
  return uniqBy(made, ({ file }) => file)
}

/**
 * The files inside the workspace folders that `values` name. A value such as `.` or `app` may name
 * a folder by chance, so these files only get a warning and are never saved.
 */
function filesInFolders(settings: Settings, values: unknown): string[] {
  const locate = locatorOf(settings)
  const folders = pathsIn(values).filter(
    (name) => statsOf(locate(name))?.isDirectory() && !obstacleAt(settings.root, locate(name)),
  )
  const files: string[] = []
  for (const folder of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break
    for (const entry of unlessThrown(() =>
      fs.readdirSync(locate(folder), { withFileTypes: true }),
    ) ?? []) {
      if (TOOLS_OWN.test(entry.name)) continue
      const list = entry.isDirectory() ? folders : files
      list.push(path.join(folder, entry.name))
    }
  }
  return files
}

/** Needs every timestamp: a build may set any `mtime`, and `chmod` changes only `ctime`. */
function isWrittenSince({ ctimeMs, mtimeMs, birthtimeMs }: fs.Stats, since: number): boolean {
  return ctimeMs >= since && Math.max(mtimeMs, birthtimeMs) >= since
}

async function unpack(content: Buffer, planFile: string) {
  const { readEntries } = await loadArchive()
  const isOurs = (name: string) => name === MANIFEST || name.startsWith(entryOf(''))
  // If the file is not a zip, leave it for Terraform to accept or reject.
  const entries = unlessThrown(() => readEntries(content, isOurs, 2 * MOST_BYTES)) ?? {}
  if (Object.keys(entries).length === 0) return []
  const damaged = new UserError(
    `The files in ${planFile} are damaged, or need a newer release of tf-recover. Nothing was applied.`,
  )
  const head = manifest.safeParse(tryParseJson(Buffer.from(entries[MANIFEST] ?? []).toString()))
  if (!head.success) throw damaged
  return head.data.files.map((one) => {
    const bytes = entries[entryOf(one.sha256)]
    if (!bytes || digestOf(bytes) !== one.sha256) throw damaged
    return { ...one, bytes }
  })
}

/** Resolves a name to a path, following any symbolic link to the workspace or the stack. */
function locatorOf({ root, directory }: Settings): (name: string) => string {
  const [realRoot, realDirectory] = [fs.realpathSync(root), fs.realpathSync(directory)]
  return (name) => {
    if (name.startsWith(directory + path.sep))
      return path.join(realDirectory, name.slice(directory.length))
    if (name.startsWith(root + path.sep)) return path.join(realRoot, name.slice(root.length))
    return path.resolve(realDirectory, name)
  }
}

/** Why a plan may not write this file. Undefined if it may. */
function obstacleAt(root: string, file: string): string | undefined {
  let reached = fs.realpathSync(root)
  for (const part of relativePath(reached, file).split('/')) {
    if (part === '..') return 'it is outside the workspace'
    if (part.toLowerCase() === '.git') return "it is among Git's own files"
    reached = path.join(reached, part)
    if (unlessThrown(() => fs.lstatSync(reached))?.isSymbolicLink()) {
      return 'its path has a symbolic link'
    }
  }
  return undefined
}
