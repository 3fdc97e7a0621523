// A lint rule against import cycles, between files and between the folders beside one another. Imports
// of types count: they tangle a design just as much.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { memoize } from 'es-toolkit/function'
import ts from 'typescript'

function resolve(from, specifier) {
  const file = path.resolve(path.dirname(from), specifier.replace(/\.js$/, '.ts'))
  return specifier.startsWith('.') && existsSync(file) ? [file] : []
}

/** All that a file imports, or that the files in a folder do. */
const importsOf = memoize((entry) => {
  if (statSync(entry).isDirectory())
    return readdirSync(entry).flatMap((name) => importsOf(path.join(entry, name)))
  const { importedFiles } = ts.preProcessFile(readFileSync(entry, 'utf8'))
  return importedFiles.flatMap(({ fileName }) => resolve(entry, fileName))
})

/** The file or the folder in `parent` that has `file`, if one does. */
function entryOf(parent, file) {
  const [name] = path.relative(parent, file).split(path.sep)
  return name === '..' ? [] : [path.join(parent, name)]
}

/** The files and folders beside `entry` that it imports. */
const neighboursOf = memoize((entry) => [
  ...new Set(importsOf(entry).flatMap((file) => entryOf(path.dirname(entry), file))),
])

/** The shortest chain of imports that leads back from `to` to `from`, among the entries of the folder that has both. */
function cycleOf(from, to) {
  let parent = path.dirname(from)
  while (entryOf(parent, to).length === 0) parent = path.dirname(parent)
  const [goal, start] = [from, to].flatMap((file) => entryOf(parent, file))
  const chains = new Map([[start, [start]]])
  for (const [entry, chain] of chains) {
    if (entry === goal) return chain
    for (const next of neighboursOf(entry)) {
      if (!chains.has(next)) chains.set(next, [...chain, next])
    }
  }
  return undefined
}

export default {
  meta: { type: 'problem', messages: { cycle: 'This import makes a cycle: {{chain}}.' } },
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration'({
      source,
    }) {
      for (const file of resolve(context.filename, source?.value ?? '')) {
        const names = cycleOf(context.filename, file)?.map((one) => path.relative(context.cwd, one))
        if (names)
          context.report({ node: source, messageId: 'cycle', data: { chain: names.join(' > ') } })
      }
    },
  }),
}
