// Loaded before the action, in the one run of `warm-up.js`. As that run exits, this compiles each of
// its modules again. V8 then hands back the code that it already has, with every function that has run,
// and Node saves that. No public function of Node compiles a module a second time.
const { readFileSync } = require('node:fs')
const { enableCompileCache, flushCompileCache, registerHooks } = require('node:module')
const { compileSourceTextModule } = require('internal/modules/esm/utils')

const modules = []
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context)
    if (loaded.format === 'module') modules.push(url)
    return loaded
  },
})

process.on('exit', () => {
  enableCompileCache(process.env.LAB_COMPILED)
  for (const url of modules) compileSourceTextModule(url, readFileSync(new URL(url), 'utf8'), true)
  flushCompileCache()
})
