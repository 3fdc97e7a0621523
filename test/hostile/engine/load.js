import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const HERE = import.meta.dirname
/** A bundle finds its packages from here. */
const CACHE = join(HERE, '../../../node_modules/.cache')

/** A released checkout has that file elsewhere. */
const START = ['src/engine/run/start.ts', 'src/engine/connect.ts']

const JOURNALS = 'src/journal/journals.ts'

const UNITS = 'src/terragrunt/errors.ts'
const OF_UNITS = `
  export * from './${UNITS}'
  export * from './src/terragrunt/replan.js'
  export { connect } from './src/engine/run/connect.js'
  export { runJob } from './src/engine/run/job.js'
`

const entryOf = (root) => `
  export { runTerraform } from './${START.find((file) => existsSync(join(root, file)))}'
  export { runRecorded } from './src/runtime/run.js'
  export { parseSettings } from './src/settings/settings.js'
  export { loadHcl } from './src/terraform/hcl/parser.js'
  export { network } from ${JSON.stringify(join(HERE, 'proxy.js'))}
  export { machines } from './src/terraform/cli/process.js'
  ${existsSync(join(root, JOURNALS)) ? `export { StoredJournals } from './${JOURNALS}'` : ''}
  ${existsSync(join(root, UNITS)) ? OF_UNITS : ''}
`

const SUBSTITUTES = [
  [/^\.\/(src\/terraform\/cli\/)?process\.js$/, 'process.js'],
  [/\/process-table\.js$/, 'process-table.js'],
  [/\/support\/proxy\.js$/, 'proxy.js'],
  [/^node:fs\/promises$/, 'fs-promises.js'],
]

/** The engine of the checkout at `root`, whole, but for the processes that it would start and the requests that it would send. */
export async function loadEngine(root) {
  mkdirSync(CACHE, { recursive: true })
  const folder = mkdtempSync(join(CACHE, 'hostile-'))
  const outfile = join(folder, 'engine.mjs')
  const setup = ({ onResolve }) => {
    // The shim has a `process.js` of its own.
    const isOfShim = (path, folder) => path === './process.js' && folder.endsWith('/suite/shim')
    for (const [filter, file] of SUBSTITUTES) {
      onResolve({ filter }, ({ path, resolveDir }) =>
        isOfShim(path, resolveDir) ? undefined : { path: join(HERE, file) },
      )
    }
  }
  try {
    await build({
      ...{ stdin: { contents: entryOf(root), resolveDir: root }, outfile, logLevel: 'error' },
      ...{ bundle: true, format: 'esm', platform: 'node', packages: 'external' },
      plugins: [{ name: 'substitutes', setup }],
    })
    const engine = await import(pathToFileURL(outfile))
    await engine.loadHcl()
    const { properties } = JSON.parse(readFileSync(join(root, 'schema/rules.json'), 'utf8'))
    return { ...engine, takesRecords: 'types' in properties }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
