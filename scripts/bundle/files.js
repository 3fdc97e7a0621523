import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import ncc from '@vercel/ncc'
import { transform } from 'esbuild'
import { licenses } from './licenses.js'

export const ROOT = path.resolve(fileURLToPath(import.meta.url), '../../..')

/** The exports of src/main.ts. Each gets a launcher, so that what they share ships once. */
const ENTRY_POINTS = ['action', 'post', 'cli', 'cleanup']

const WEB_ASSEMBLY = [
  'node_modules/web-tree-sitter/web-tree-sitter.wasm',
  'node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm',
].map((file) => path.join(ROOT, file))

/** These export a function. Imported through ncc's own wrapper, they lose their named exports. */
const AS_MODULES = ['assert', 'events', 'module', 'stream'].flatMap((name) => [
  name,
  `node:${name}`,
])

const LEFT_OUT = 'left-out.js'

/** The Kubernetes client needs it. Node's own warns in every log that it is deprecated. */
const PUNYCODE = path.join(ROOT, 'node_modules/punycode/punycode.js')

const MOST_BYTES = 5e6

/** The content of each file of dist/, by name. The same source always gives the same bytes. */
export async function bundle() {
  const { code, assets, stats } = await compile()
  const chunks = Object.entries(assets).filter(([name]) => /^\d+\.index\.js$/.test(name))
  const own = filesWithOwnCode(stats.compilation)
  const sources = [...stats.compilation.modules].flatMap((module) => module.resource ?? [])
  const { name, version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'))

  const entries = [
    ['index.js', await minify(code, true)],
    ...(await Promise.all(
      chunks.map(async ([file, { source }]) => [file, await minify(source, own.has(file))]),
    )),
    ...ENTRY_POINTS.map((entry) => [`${entry}.js`, launcher(entry)]),
    ...WEB_ASSEMBLY.map((file) => [path.basename(file), fs.readFileSync(file)]),
    [LEFT_OUT, fs.readFileSync(new URL(LEFT_OUT, import.meta.url))],
    ['punycode.cjs', fs.readFileSync(PUNYCODE)],
    ['licenses.txt', licenses([...sources, ...WEB_ASSEMBLY, PUNYCODE])],
    ['package.json', `${JSON.stringify({ name, version, type: 'module' }, null, 2)}\n`],
  ]
  const files = new Map(entries.map(([file, content]) => [file, Buffer.from(content)]))
  verify(files)
  return files
}

async function compile() {
  // Module ids are digests of paths as seen from here.
  process.chdir(ROOT)
  const options = {
    cache: false,
    quiet: true,
    // `npm run typecheck` checks the types.
    transpileOnly: true,
    // ncc rewrites any path that it can follow to a file under here, so give it no file to find.
    filterAssetBase: path.join(ROOT, 'no-assets'),
    externals: {
      ...Object.fromEntries(AS_MODULES.map((name) => [name, name])),
      punycode: './punycode.cjs',
      '@actions/http-client': `./${LEFT_OUT}`,
      '@actions/http-client/lib/auth': `./${LEFT_OUT}`,
      './gen/index.js': `./${LEFT_OUT}`,
    },
  }
  try {
    return await ncc(path.join(ROOT, 'scripts/bundle/entry.ts'), options)
  } catch (error) {
    // Left uncaught, it would be printed with the line that threw it: all 3 MB of ncc.
    throw new Error(`ncc failed: ${error.message}`, { cause: error })
  }
}

function filesWithOwnCode({ chunks, chunkGraph }) {
  const isOwn = (module) =>
    module.modules?.some(isOwn) ?? module.resource?.startsWith(path.join(ROOT, 'src'))
  const own = [...chunks].filter((chunk) => chunkGraph.getChunkModules(chunk).some(isOwn))
  return new Set(own.flatMap(({ files }) => [...files]))
}

/**
 * ncc minifies only the entry, and the lazy chunks are nearly all of the bundle. Libraries tell errors
 * and models apart by their names, so a shortened name must be put back. That is done each time that a
 * closure is made, which halves the speed of tf-recover's own code. So its names are not shortened.
 */
async function minify(source, hasOwnCode) {
  const options = { format: 'esm', target: 'node20', legalComments: 'none' }
  const ways = hasOwnCode
    ? { minifyWhitespace: true, minifySyntax: true }
    : { minify: true, keepNames: true }
  return (await transform(source.toString(), { ...options, ...ways })).code
}

function launcher(entry) {
  return `#!/usr/bin/env node\nimport { ${entry} } from './index.js'\n\nawait ${entry}()\n`
}

function verify(files) {
  let bytes = 0
  for (const [name, content] of files) {
    if (
      content.includes(path.join(ROOT, 'src')) ||
      content.includes(path.join(ROOT, 'node_modules'))
    ) {
      throw new Error(`${name} holds a path of this machine, so it would not run elsewhere.`)
    }
    bytes += content.length
  }
  if (bytes > MOST_BYTES) throw new Error(`The bundle has ${bytes} bytes, over ${MOST_BYTES}.`)
}
