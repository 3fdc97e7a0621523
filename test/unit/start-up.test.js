// `init` waits for whatever a run imports statically, so what only a later step needs must be lazy.
import { build } from 'esbuild'
import { ROOT } from '../lab/runner.js'

const BEFORE_INIT = ['src/action.ts', 'src/runtime/run.ts', 'src/engine/run/start.ts']

let loaded

beforeAll(async () => {
  const { metafile } = await build({
    ...{ entryPoints: BEFORE_INIT, absWorkingDir: ROOT, outdir: 'none', write: false },
    ...{ bundle: true, metafile: true, format: 'esm', platform: 'node', packages: 'external' },
  })
  loaded = new Set(BEFORE_INIT)
  for (const file of loaded) {
    for (const { kind, path } of metafile.inputs[file]?.imports ?? []) {
      if (kind !== 'dynamic-import') loaded.add(path)
    }
  }
})

test('the search follows static imports, into packages too', () => {
  expect([...loaded]).toEqual(expect.arrayContaining(['src/terraform/real-stack.ts', 'zod']))
})

test.each([
  'src/engine/run/job.ts',
  'src/engine/observe/observer.ts',
  'src/platforms/platforms.ts',
  'src/diagnose/rules/index.ts',
  'records/compiled.js',
  'yaml',
  'fast-xml-parser',
  'web-tree-sitter',
])('init starts before %s is loaded', (file) => {
  expect([...loaded]).not.toContain(file)
})
