// The tests start Terraform and Node many thousand times, and most of a short run is its start. These
// make copies that start sooner and then do the same.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { basename, join } from 'node:path'
import { prelinked } from './prelink.js'
import { quoted } from './util.js'

const V8_FLAGS = [
  // A short run ends before collecting garbage, or compiling code further, has paid for itself.
  '--min-semi-space-size=16',
  '--initial-old-space-size=200',
  '--single-threaded-gc',
  '--no-sparkplug',
  '--no-maglev',
  '--invocation-count-for-turbofan=10000',
  '--liftoff-only',
  '--no-regexp-peephole-optimization',
  '--no-rehash-snapshot',
]

/**
 * The build sets this flag as it runs, and V8 rejects compiled code once a flag has changed, that of
 * Node's core modules too. On the command line it has no effect, since V8 raises it to 2 as it starts.
 */
const LATE_FLAG = '--semi-space-growth-factor=1'

export function copyPrelinked(program, folder) {
  const [copy, bytes] = [join(folder, basename(program)), prelinked(program)]
  if (bytes) fs.writeFileSync(copy, bytes, { mode: 0o755 })
  else fs.symlinkSync(program, copy)
}

/**
 * The SDK of the `oss` backend runs `uname` three times at every start, for its user agent, and does
 * without if that fails. This folder comes first on a stack's `PATH`, and an empty file cannot be run.
 */
export function tuneEngine(program, folder) {
  copyPrelinked(program, folder)
  fs.writeFileSync(join(folder, 'uname'), '', { mode: 0o755 })
}

/**
 * Node's own builds, and so GitHub's, start from a snapshot of the core modules. conda-forge's has
 * none, and compiles them each time. This writes one, and a `node` that uses it, for a folder that
 * will be at `home`. That `node` is also the `execPath`, with which the action starts its shims.
 */
export function tuneNode(node, folder, home) {
  const entry = `const v8 = require('node:v8')
  v8.setFlagsFromString('${LATE_FLAG}')
  v8.startupSnapshot.addDeserializeCallback(() => {
    v8.setFlagsFromString('${LATE_FLAG}')
    process.execPath = ${JSON.stringify(join(home, 'node'))}
  })`
  fs.writeFileSync(join(folder, 'entry.cjs'), entry)
  const args = [...V8_FLAGS, '--snapshot-blob=core.blob', '--build-snapshot', 'entry.cjs']
  execFileSync(node, args, { cwd: folder, env: {} })
  const words = [node, ...V8_FLAGS, `--snapshot-blob=${join(home, 'core.blob')}`]
  // Other shells drop a variable such as `INPUT_PLAN-FILE`.
  const script = `#!/bin/bash\nexec ${words.map(quoted).join(' ')} "$@"\n`
  fs.writeFileSync(join(folder, 'node'), script, { mode: 0o755 })
}
