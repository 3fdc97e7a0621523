// Terragrunt runs Terraform in a cached copy of a unit and, with a Git filter, in a copy of the
// repository. Users know neither path, so calls are reported with the original paths.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { takeWhile } from 'es-toolkit/array'
import type { FailureRecord, RunRecord } from '../../record/record.js'
import { relativePath, type Settings, type StackPlace } from '../../settings/settings.js'
import { isWithin, realPathOf } from '../../support/directory.js'
import { mapStrings } from '../../support/json.js'

const CONFIG = /^terragrunt\.hcl(\.json)?$/
/** The temporary Git worktree that Terragrunt makes for a filter, and deletes when it ends. */
export const WORKTREE = /^.*\/terragrunt-worktree-[^/]+(?=\/|$)/
/** Terragrunt's cache path: a digest of the unit's path, then a digest of its source. */
const COPY = /\/([\w-]{27})\/[\w-]{27}(?:\/|$)/
const CACHE = /\/\.terragrunt-cache\/.*/s
const NOT_SOURCES = /^(\.git|\.terraform|\.terragrunt-cache|node_modules)$/

/** The stack that a call in `directory` is for. `base` is the run's working directory. */
export function stackPlaceOf(directory: string, base: string): StackPlace {
  const unit = unitOf(directory, base)
  const home = unit === undefined ? directory : inRepository(unit, base)
  const name = stackName(home, base)
  return { name, home: path.resolve(base, name), isUnit: unit !== undefined }
}

/** A stack's path relative to `base`. Absolute if outside the repository, as a test's copy is. */
export function stackName(directory: string, base: string): string {
  const real = realPathOf(base)
  if (isWithin(directory, base)) return relativePath(base, directory)
  return isWithin(directory, repositoryOf(base)) ? relativePath(real, directory) : directory
}

export function inRepository(file: string, base: string): string {
  return file.replace(WORKTREE, () => repositoryOf(base))
}

export function repositoryOf(base: string): string {
  const real = realPathOf(base)
  for (let folder = real; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, '.git'))) return folder
  }
  return real
}

function unitOf(directory: string, base: string): string | undefined {
  const above = directory.replace(CACHE, '')
  const digest = COPY.exec(directory)?.[1]
  if (digest === undefined) return above === directory ? undefined : above
  const isUnit = (one: string) => createHash('sha1').update(one).digest('base64url') === digest
  if (isUnit(above)) return above
  // The unit has a `download_dir`, or a symlink in its path, so search for it by digest.
  return [base, realPathOf(base)].flatMap(unitsUnder).find(isUnit)
}

/** The directories that have a unit's configuration, by its usual name. */
export function unitsUnder(base: string): string[] {
  return filesUnder(base, (name) => CONFIG.test(name)).map((file) => path.dirname(file))
}

/** A call's record with cache paths replaced by the unit's. Unsaved state keeps its real path. */
export function atHome(record: RunRecord, settings: Settings, base: string): RunRecord {
  const { root, directory, stack } = settings
  if (!stack?.isUnit) return record
  const [far, near] = [relativePath(root, directory), relativePath(root, stack.home)]
  const move = (text: string) =>
    text.includes('errored.tfstate')
      ? text
      : text.split(directory).join(stack.home).split(far).join(near)
  const located = <T extends Pick<FailureRecord, 'location'>>(one: T): T => ({
    ...one,
    location: one.location && originOf(one.location, root, base, stack.home),
  })
  const { stop, notices, failures, predictions, warnings } = record
  const parts = {
    ...{ stop, notices, failures: failures.map(located) },
    ...{ predictions: predictions.map(located), warnings: warnings.map(located) },
    protectedDeletes: record.protectedDeletes.map(located),
  }
  return { ...record, ...(mapStrings(parts, move, new Set(['location'])) as typeof parts) }
}

type Location = NonNullable<FailureRecord['location']>

/**
 * Maps a location in a cached copy to the file with the same content and the most similar path.
 * Falls back to the unit's `terragrunt.hcl`.
 */
function originOf(location: Location, root: string, base: string, home: string) {
  if (!existsSync(home)) return null
  const copy = path.resolve(root, location.file)
  const content = existsSync(copy) ? readFileSync(copy) : undefined
  const steps = copy.split('/').reverse()
  const likeness = (file: string) =>
    takeWhile(file.split('/').reverse(), (step, index) => step === steps[index]).length +
    Number(path.dirname(file) === realpathSync(home)) * steps.length
  const repository = repositoryOf(base)
  const within = existsSync(path.join(repository, '.git')) ? repository : realpathSync(root)
  const [best, next] = filesUnder(within, (name) => name === steps[0])
    .filter((file) => content?.equals(readFileSync(file)))
    .sort((a, b) => likeness(b) - likeness(a))
  if (!best || (next && likeness(next) === likeness(best))) return configOf(home, root)
  return { ...location, file: relativePath(realpathSync(root), best) }
}

export function configOf(home: string, root: string): Location | null {
  const name = existsSync(home) ? readdirSync(home).find((one) => CONFIG.test(one)) : undefined
  return name ? { file: relativePath(root, path.join(home, name)), line: 1, endLine: 1 } : null
}

function filesUnder(directory: string, isWanted: (name: string) => boolean): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(directory, entry.name)
    if (!entry.isDirectory()) return entry.isFile() && isWanted(entry.name) ? file : []
    const isCopy = existsSync(path.join(file, '.terragrunt-source-version'))
    return isCopy || NOT_SOURCES.test(entry.name) ? [] : filesUnder(file, isWanted)
  })
}
