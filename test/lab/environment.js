// The environment of a stack's commands. Nothing of the developer's own set-up reaches them.
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onCleanUp, temporaryFolder } from './cleanup.js'
import { MIRROR } from './tools.js'

const ENGINES = ['terraform', 'tofu']

/**
 * Providers start without making a key pair. Go collects garbage only in a large heap, and keeps to
 * one core, since other tests have the rest. Node compiles the build once.
 */
export const FOR_SPEED = {
  TF_DISABLE_PLUGIN_TLS: '1',
  GOGC: 'off',
  GOMEMLIMIT: '600MiB',
  GOMAXPROCS: '1',
  GODEBUG: 'memprofilerate=0',
  NODE_COMPILE_CACHE: fileURLToPath(new URL('../../node_modules/.cache/lab', import.meta.url)),
}

export function hermeticEnvironment({ home, tmp, tool }) {
  const configFile = join(home, 'lab.tfrc')
  const mirror = `filesystem_mirror {\n    path = ${JSON.stringify(MIRROR)}\n  }`
  fs.writeFileSync(configFile, `provider_installation {\n  ${mirror}\n}\n`)
  return {
    HOME: home,
    TMPDIR: tmp,
    PATH: [dirname(tool), pathWithoutEngines()].join(delimiter),
    TF_CLI_CONFIG_FILE: configFile,
    CHECKPOINT_DISABLE: '1',
    ...FOR_SPEED,
  }
}

let cleanPath

/** `PATH`, where each folder that holds an engine gives way to links to its other programs. */
function pathWithoutEngines() {
  if (cleanPath) return cleanPath
  const folders = new Set([dirname(process.execPath), ...process.env.PATH.split(delimiter)])
  cleanPath = [...folders].map(withoutEngines).join(delimiter)
  onCleanUp(() => (cleanPath = undefined))
  return cleanPath
}

function withoutEngines(folder) {
  if (!ENGINES.some((name) => fs.existsSync(join(folder, name)))) return folder
  const links = temporaryFolder()
  for (const name of fs.readdirSync(folder).filter((name) => !ENGINES.includes(name))) {
    fs.symlinkSync(join(folder, name), join(links, name))
  }
  return links
}
