import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { quote } from '../address.js'

export interface Import {
  address: string
  id: string
}

const NAME = /^tf-recover-imports-\d+\.tf$/

export function isImportFile(file: string): boolean {
  return NAME.test(path.basename(file))
}

export function importBlock({ address, id }: Import): string {
  return `import {\n  to = ${address}\n  id = ${quote(id)}\n}`
}

/**
 * Removes import blocks that another run left, which a plan would take for the user's. If that run
 * is still alive it only plans a create, and meets its conflict again.
 */
export function clearImportFiles(directory: string): void {
  for (const name of readdirSync(directory)) {
    if (isImportFile(name)) rmSync(path.join(directory, name), { force: true })
  }
}

/** Has the import blocks in the configuration while `work` runs. A saved plan keeps its own copy. */
export async function withImports<T>(
  directory: string,
  imports: readonly Import[],
  work: () => Promise<T>,
): Promise<T> {
  clearImportFiles(directory)
  if (imports.length === 0) return work()
  const file = path.join(directory, `tf-recover-imports-${process.pid}.tf`)
  const remove = () => rmSync(file, { force: true })
  const header = '# Written by tf-recover for one plan. It is safe to delete.'
  process.once('exit', remove)
  try {
    writeFileSync(file, [header, ...imports.map(importBlock), ''].join('\n'), { mode: 0o600 })
    return await work()
  } finally {
    process.off('exit', remove)
    remove()
  }
}
