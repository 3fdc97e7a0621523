import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import which from 'which'
import { DIST, tools } from '../test/lab/index.js'
import { SECTIONS } from './sections.js'

const NAMES = Object.keys(SECTIONS)

const USAGE = `Usage: npm run bench -- [SECTION...] [OPTION...]

Sections: ${NAMES.join(', ')}. All of them by default.

  --write      Put the results in docs/benchmarks.md.
  --quick      Use the smallest sizes, to see that the benchmark works.
  --repeats N  Run each case N times, in the sections that compare times.
  --node PATH  Run tf-recover with this Node, in place of the lab's Node 24.`

const OPTIONS = {
  write: { type: 'boolean' },
  quick: { type: 'boolean' },
  repeats: { type: 'string' },
  node: { type: 'string' },
  help: { type: 'boolean' },
}

/** Exits, after saying why, unless there is something to measure. */
export function readOptions(args) {
  try {
    return parse(args)
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`)
    process.exit(2)
  }
}

function parse(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const { write, quick, repeats, node, help } = values
  if (help) {
    console.log(USAGE)
    process.exit(0)
  }
  const unknown = positionals.find((name) => !NAMES.includes(name))
  if (unknown !== undefined) throw new Error(`There is no section "${unknown}".`)
  if (write && quick) throw new Error('The figures of a --quick run are not fit for --write.')
  if (repeats !== undefined && !/^[1-9]\d*$/.test(repeats)) {
    throw new Error(`--repeats is "${repeats}", but must be a whole number from 1.`)
  }
  if (!existsSync(join(DIST, 'action.js'))) {
    throw new Error(`There is no build in ${DIST}. Run: npm run bundle`)
  }
  return {
    sections: positionals.length > 0 ? [...new Set(positionals)] : NAMES,
    write,
    quick,
    repeats: repeats && Number(repeats),
    node: node ? which.sync(node) : tools.node24,
  }
}
