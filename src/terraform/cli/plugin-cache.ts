// A plugin cache is shared between runs, which Terraform does not guard against.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import type { Diagnostic } from '../../diagnose/types.js'
import type { Flag } from '../arguments/flags.js'
import { dataDirectory, type WorkingDirectory } from '../hcl/configuration.js'

const PRIVATE = 'plugin-cache'
const BAD_COPY =
  /match any of the checksums|shared cache|no package for \S+ \S+ cached|failed to instantiate provider|Failed to validate installed provider/

/** Whether a damaged provider in a shared plugin cache could explain all of these errors. */
export function blamesCache(place: WorkingDirectory, errors: readonly Diagnostic[]): boolean {
  const cache = sharedCacheOf(place)
  const isOfCopy = ({ summary, detail }: Diagnostic) => {
    const text = `${summary} ${detail}`.replace(/\s+/g, ' ')
    return BAD_COPY.test(text) || text.includes(`${cache ?? ''}/`)
  }
  return cache !== undefined && errors.length > 0 && errors.every(isOfCopy)
}

/**
 * Points `place.env` at an empty plugin cache, so that providers are installed again. The cache is
 * in the data directory, because the symlinks to it must outlast the run. Returns the flags that
 * stop `init` from changing the lock file.
 */
export function usePrivateCache(place: WorkingDirectory, given: readonly Flag[]): string[] {
  const data = dataDirectory(place)
  rmSync(path.join(data, 'providers'), { recursive: true, force: true })
  place.env.TF_PLUGIN_CACHE_DIR = path.join(data, PRIVATE)
  mkdirSync(place.env.TF_PLUGIN_CACHE_DIR, { recursive: true })
  const mayWrite = given.some(({ name }) => name === 'upgrade' || name === 'lockfile')
  const hasLock = existsSync(path.join(place.directory, '.terraform.lock.hcl'))
  return hasLock && !mayWrite ? ['-lockfile=readonly'] : []
}

function sharedCacheOf(place: WorkingDirectory): string | undefined {
  const { TF_PLUGIN_CACHE_DIR: given, TF_CLI_CONFIG_FILE: named, HOME: home = '' } = place.env
  if (given === path.join(dataDirectory(place), PRIVATE)) return undefined
  const files = named ? [named] : ['.terraformrc', '.tofurc'].map((name) => path.join(home, name))
  const configured = files
    .map((file) => path.resolve(place.directory, file))
    .map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : ''))
    .flatMap((text) => /^\s*"?plugin_cache_dir"?\s*[=:]\s*"([^"]+)"/m.exec(text)?.[1] ?? [])
  return (given || configured[0]?.replace(/^\$\{?HOME\}?/, home))?.replace(/\/$/, '')
}
