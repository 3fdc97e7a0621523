import { existsSync } from 'node:fs'
import path from 'node:path'
import { readText } from '../support/encoding.js'
import { unquote } from './address.js'
import { loadHcl } from './hcl/parser.js'
import { withoutHost } from './plan/plan.js'

/** The providers that `init` has selected, by source. `version -json` reads the same file. */
export async function lockedVersions(directory: string): Promise<Record<string, string>> {
  const file = path.join(directory, '.terraform.lock.hcl')
  if (!existsSync(file)) return {}
  const { blocks } = (await loadHcl()).parse(readText(file))
  const versions = blocks.flatMap(({ type, labels: [source], attributes }): [string, string][] => {
    const version = type === 'provider' && attributes.get('version')
    return source && version ? [[withoutHost(source), unquote(version)]] : []
  })
  return Object.fromEntries(versions)
}
