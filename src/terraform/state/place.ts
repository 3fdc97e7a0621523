// By backend, the environment variables that select a state. `init` does not record them.
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { parse } from 'yaml'
import { unlessThrown } from '../../support/errors.js'
import { itemsAt, scalarsOf, textAt, valueAt } from '../../support/json.js'
import { identityOf, settingsOf, type StateLocation } from './location.js'

const VARIABLES = new Map([
  ['http', ['TF_HTTP_ADDRESS']],
  ['pg', ['PG_CONN_STR', 'PG_SCHEMA_NAME', 'PGHOST', 'PGDATABASE', 'PGPORT']],
  ['kubernetes', ['KUBE_NAMESPACE', 'KUBE_HOST']],
  ['consul', ['CONSUL_HTTP_ADDR', 'CONSUL_NAMESPACE', 'CONSUL_PARTITION']],
  ['s3', ['AWS_ENDPOINT_URL_S3', 'AWS_S3_ENDPOINT']],
  ['gcs', ['GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT', 'GOOGLE_STORAGE_CUSTOM_ENDPOINT']],
  ['cloud', ['TF_CLOUD_HOSTNAME', 'TF_CLOUD_ORGANIZATION']],
])

/** What selects the state besides the backend's settings. It may hold credentials. */
export function placeOf(location: StateLocation, env: NodeJS.ProcessEnv, directory: string) {
  const { type, config } = location
  const values = (VARIABLES.get(type) ?? []).map((name) => env[name] || undefined)
  return type === 'kubernetes' ? [...values, serverOf(config, env, directory)] : values
}

/** Identifies a stack by its state. If the backend's settings cannot, `name` is included. */
export function stackOf(
  location: StateLocation,
  env: NodeJS.ProcessEnv,
  name: string,
  directory = name,
) {
  const { type, config } = location
  const variables = placeOf(location, env, directory)
  const isVague =
    type === 'local' || [config, variables].every((one) => settingsOf(one).length === 0)
  const chosenBy = { ...Object.assign({}, config), variables, directory: isVague && name }
  return { type, ...identityOf({ ...location, config: chosenBy }) }
}

/** The cluster's URL. A kubeconfig's path identifies no cluster, and may vary between jobs. */
function serverOf(config: unknown, env: NodeJS.ProcessEnv, directory: string): string | undefined {
  const single = textAt(config, 'config_path') || env.KUBE_CONFIG_PATH
  const several = valueAt(config, 'config_paths') ?? env.KUBE_CONFIG_PATHS?.split(path.delimiter)
  const names = scalarsOf(single || several)
  const files = names.map((name) =>
    readYaml(path.resolve(directory, name.replace(/^~(?=\/)/, env.HOME ?? homedir()))),
  )
  // Of several files, the first to have an entry counts.
  const entry = (list: string, name: string | undefined) =>
    files.flatMap((file) => itemsAt(file, list)).find((one) => textAt(one, 'name') === name)
  const context =
    textAt(config, 'config_context') ||
    env.KUBE_CTX ||
    files.map((file) => textAt(file, 'current-context')).find(Boolean)
  const cluster =
    textAt(config, 'config_context_cluster') ||
    env.KUBE_CTX_CLUSTER ||
    textAt(entry('contexts', context), 'context', 'cluster')
  const server = textAt(entry('clusters', cluster), 'cluster', 'server')
  return server ?? ([...names, context, cluster].filter(Boolean).join(' ') || undefined)
}

function readYaml(file: string): unknown {
  return unlessThrown((): unknown => parse(readFileSync(file, 'utf8'), { logLevel: 'error' }))
}
