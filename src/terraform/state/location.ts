import path from 'node:path'
import { sha256 } from '../../support/digest.js'
import { textIfThere } from '../../support/directory.js'
import {
  childrenOf,
  formatPath,
  stringifyJson,
  textAt,
  valueAt,
  type Path,
} from '../../support/json.js'
import { dataDirectory, type WorkingDirectory } from '../hcl/configuration.js'
import { tolerant } from '../hcl/module.js'

/** Identifies a state by backend and workspace. `config` may hold credentials: never print it. */
export interface StateLocation {
  type: string
  config: unknown
  workspace: string
}

/**
 * Backend settings for authentication and retries, which often differ between a plan and its apply.
 * Every other setting is assumed to select which state is used.
 */
const ACCESS =
  /token|password|credential|certificate|(access|secret|private|api|client)_key|secret(_id)?$|^(username|profile|client_id|http_auth)|role|session|impersonate|oidc|msi|^use_|^skip_|retr(y|ies)/

/** The state that commands in a directory use, as `init` and the workspace's selection left it. */
export function locationOf(source: WorkingDirectory): StateLocation {
  const read = (name: string) => textIfThere(path.join(dataDirectory(source), name)).trim()
  const recorded = tolerant(read('terraform.tfstate'))
  const backend = valueAt(recorded, 'backend') ?? valueAt(recorded, 'state_store')
  return {
    type: textAt(backend, 'type') ?? 'local',
    config: valueAt(backend, 'config'),
    workspace: source.env.TF_WORKSPACE || read('environment') || 'default',
  }
}

/** The file of a local state. */
export function stateFileOf(directory: string, { config, workspace }: Omit<StateLocation, 'type'>) {
  const name = 'terraform.tfstate'
  if (workspace === 'default') return path.resolve(directory, textAt(config, 'path') || name)
  return path.resolve(directory, textAt(config, 'workspace_dir') || `${name}.d`, workspace, name)
}

/** The names of the settings by which two backends of one type hold different states. */
export function differingSettings(a: StateLocation, b: StateLocation): string[] {
  const [left, right] = [new Map(settingsOf(a.config)), new Map(settingsOf(b.config))]
  const names = new Set([...left.keys(), ...right.keys()])
  return [...names].filter((name) => left.get(name) !== right.get(name))
}

/** Identifies a state by its workspace and a hash, which reveals none of the backend's settings. */
export function identityOf({ type, config, workspace }: StateLocation) {
  return { workspace, backend: sha256(stringifyJson([type, settingsOf(config)])).slice(0, 12) }
}

export function settingsOf(value: unknown, at: Path = []): [string, unknown][] {
  if (value === null || value === undefined || ACCESS.test(String(at[0] ?? ''))) return []
  if (typeof value === 'object') {
    return childrenOf(value).flatMap(([key, member]) => settingsOf(member, [...at, key]))
  }
  // A URL may have credentials in it, as PostgreSQL's does.
  return [[formatPath(at), typeof value === 'string' ? value.replace(/\/\/[^/]*@/, '//') : value]]
}
