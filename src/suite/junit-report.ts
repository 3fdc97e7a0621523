import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { textIfThere } from '../support/directory.js'

/** A `<testsuite>`, one for each test file. Error text is in CDATA, and may look like a tag. */
const SUITE = /<testsuite name="([^"]*)"(?:<!\[CDATA\[[^]*?\]\]>|[^])*?<\/testsuite>/g

/** Merges a rerun's `-junit-xml` report, which has only the rerun files, into the earlier one. */
export async function keepingReport<T>(
  file: string | undefined,
  rerun: () => Promise<T>,
): Promise<T> {
  if (file === undefined || !existsSync(file)) return rerun()
  const earlier = readFileSync(file, 'utf8')
  try {
    return await rerun()
  } finally {
    writeFileSync(file, mergeReports(earlier, textIfThere(file)))
  }
}

/** The earlier report, with each test file's result replaced by the later one, if any. */
export function mergeReports(earlier: string, later: string): string {
  const latest = new Map([...later.matchAll(SUITE)].map(([suite, name]) => [name, suite]))
  return earlier.replace(SUITE, (suite, name: string) => latest.get(name) ?? suite)
}
