import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const SCRIPT = join(import.meta.dirname, '../../../scripts/hostile.js')
const OPTIMIZE_LATER = new URL('../../lab/optimize-later.js', import.meta.url)

/** Its script runs a bundle of the source, which is several times as fast as jest's modules. */
export function playHostile(...flags) {
  const args = [`--import=${OPTIMIZE_LATER}`, SCRIPT, '--json', ...flags]
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  if (!stdout) throw new Error(stderr)
  return JSON.parse(stdout)
}
