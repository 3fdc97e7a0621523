// Node's compile cache keeps a module as it is before it runs, so each run of the action would still
// compile every function that it calls. This fills the cache from the end of one run that recovers.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { temporaryFolder } from '../cleanup.js'
import { FOR_SPEED } from '../environment.js'
import { DIST } from '../runner.js'
import { cluster } from '../shared.js'
import { createStack } from '../stack.js'
import { TUNED_NODE } from '../tools.js'
import { quoted } from '../util.js'

const SAVER = join(import.meta.dirname, 'save-compiled.cjs')

export async function warmUp() {
  const printFolder = ['--print', "require('node:module').getCompileCacheDir()"]
  const cache = execFileSync(TUNED_NODE, printFolder, { env: FOR_SPEED, encoding: 'utf8' }).trim()
  const marker = join(cache, `warm-${digestOf(DIST, dirname(TUNED_NODE))}`)
  if (fs.existsSync(marker)) return

  const compiled = temporaryFolder()
  const { log } = await recoverConfigMap({ NODE_COMPILE_CACHE: '', LAB_COMPILED: compiled })
  // Node names this folder after V8's flags, which have changed since it started.
  const [folder] = fs.readdirSync(compiled)
  if (!folder) throw new Error(`The action's first run saved no compiled code:\n${log}`)
  fs.cpSync(join(compiled, folder), cache, { recursive: true })
  fs.writeFileSync(marker, '')
}

/** Saved code is good only for the same files, in the same place, under the same snapshot. */
function digestOf(...folders) {
  const hash = createHash('sha256')
  const files = folders.flatMap((folder) => fs.readdirSync(folder).map((one) => join(folder, one)))
  for (const file of files) hash.update(file).update(fs.readFileSync(file))
  return hash.digest('hex')
}

async function recoverConfigMap(env) {
  const namespace = await cluster.namespace()
  await cluster.create(`/api/v1/namespaces/${namespace}/configmaps`, { metadata: { name: 'app' } })
  const words = [TUNED_NODE, '--expose-internals', '--require', SAVER]
  const stack = createStack({
    files: {
      node: `#!/bin/bash\nexec ${words.map(quoted).join(' ')} "$@"\n`,
      'main.tf': `resource "kubernetes_config_map_v1" "app" {
        metadata {
          name      = "app"
          namespace = "${namespace}"
        }
        data = { key = "value" }
      }`,
    },
  })
  return stack.action({ command: 'apply' }, { env, node: join(stack.dir, 'node') })
}
