import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { isRecord, stringifyJson, tryParseJson } from '../../support/json.js'
import { quote } from '../address.js'
import { spell } from '../hcl/json-syntax.js'

export interface Import {
  address: string
  id: string
  /** Such as `aws.east`. Only for an address that no block declares. */
  provider?: string
}

/** The suffix of the scratch file that `-generate-config-out` writes for such addresses. */
export const GENERATED_FILE = 'tf-recover-generated.tf'

const NAME = /^tf-recover-imports-\d+\.(tf|tfquery\.hcl)$/

export function isImportFile(file: string): boolean {
  return NAME.test(path.basename(file))
}

/** A data source that is to be read. */
export interface Source {
  type: string
  /** By default, `tf_recover`. */
  name?: string
  arguments?: Record<string, string>
  /** Such as `aws.east`. */
  provider: string
}

const IDENTITY = 'identity '

/** Encodes a resource identity as a string that can be passed wherever an import ID is expected. */
export function identityId(identity: Record<string, unknown>): string {
  return IDENTITY + stringifyJson(identity)
}

export function importBlock({ address, id, provider }: Import): string {
  const identity = id.startsWith(IDENTITY) ? tryParseJson(id.slice(IDENTITY.length)) : undefined
  const lines = isRecord(identity)
    ? [`to       = ${address}`, `identity = ${spell(identity)}`]
    : [`to = ${address}`, `id = ${quote(id)}`]
  if (provider !== undefined) lines.push(`provider = ${provider}`)
  return `import {\n  ${lines.join('\n  ')}\n}`
}

function sourceBlock({
  type,
  name = 'tf_recover',
  provider,
  arguments: given = {},
}: Source): string {
  const lines = Object.entries(given).map(([key, value]) => `  ${key} = ${quote(value)}\n`)
  return `data "${type}" "${name}" {\n  provider = ${provider}\n${lines.join('')}}`
}

/**
 * Removes import blocks that another run left, which a plan would treat as the user's. If that run
 * is still going, it only plans a create instead, and gets "already exists" again.
 */
export function clearImportFiles(directory: string): void {
  for (const name of readdirSync(directory)) {
    if (isImportFile(name)) rmSync(path.join(directory, name), { force: true })
  }
}

/** Adds import blocks to the configuration while `work` runs. A saved plan keeps its own copy. */
export function withImports<T>(
  directory: string,
  imports: readonly Import[],
  work: () => Promise<T>,
  sources: readonly Source[] = [],
): Promise<T> {
  const blocks = [...imports.map(importBlock), ...sources.map(sourceBlock)]
  return withBlocks(directory, 'tf', blocks, work)
}

/** Writes these blocks to a file in the directory, and removes the file after `work`. */
export async function withBlocks<T>(
  directory: string,
  extension: 'tf' | 'tfquery.hcl',
  blocks: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  clearImportFiles(directory)
  if (blocks.length === 0) return work()
  const file = path.join(directory, `tf-recover-imports-${process.pid}.${extension}`)
  const remove = () => rmSync(file, { force: true })
  const header = '# Written by tf-recover for one plan. It is safe to delete.'
  process.once('exit', remove)
  try {
    writeFileSync(file, [header, ...blocks, ''].join('\n'), { mode: 0o600 })
    return await work()
  } finally {
    process.off('exit', remove)
    remove()
  }
}
