// A lint rule against import cycles. Imports of types count: they tangle a design just as much.
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import ts from 'typescript'

const known = new Map()

function resolve(from, specifier) {
  const file = path.resolve(path.dirname(from), specifier.replace(/\.js$/, '.ts'))
  return specifier.startsWith('.') && existsSync(file) ? [file] : []
}

function importsOf(file) {
  if (!known.has(file)) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'))
    known.set(
      file,
      importedFiles.flatMap(({ fileName }) => resolve(file, fileName)),
    )
  }
  return known.get(file)
}

/** The shortest chain of imports that leads from `start` to `goal`. */
function chainOf(start, goal) {
  const chains = new Map([[start, [start]]])
  for (const [file, chain] of chains) {
    if (file === goal) return chain
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next])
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
        const names = chainOf(file, context.filename)?.map((one) => path.relative(context.cwd, one))
        if (names)
          context.report({ node: source, messageId: 'cycle', data: { chain: names.join(' > ') } })
      }
    },
  }),
}
