// Finds which dependencies a unit has read, and whose mock outputs it has used. Terragrunt's log is not
// enough: it warns of mocks that nothing reads, and says nothing of mocks that it merges into real
// outputs. So the log is compared with the `dependency` references in the unit's files.
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { valueAt } from '../support/json.js'
import { attributesOf, loadHcl, type Block, type Hcl } from '../terraform/hcl/parser.js'
import type { TerragruntFacts, Read } from './facts.js'
import { regularFileText } from './source.js'

export interface DependencyUse {
  /** The dependencies whose outputs the unit has read. */
  targets: string[]
  /** The dependencies whose mocks it may have used. */
  mockedBy: string[]
  /** The dependencies whose mocks are merged into real outputs. An apply may give it other values. */
  merged: string[]
}

const READS_ANOTHER = 'read_terragrunt_config'
const PLAIN_TEXT = /^"([^"$%\\]*)"$/

/** Call this while the unit runs: with a Git filter, its files are deleted afterwards. */
export async function givenTo(facts: TerragruntFacts, unit: string): Promise<DependencyUse> {
  const own = facts.filesOf(unit)
  const reads = [
    ...facts.reads.filter(({ by, file }) => by === unit && own.includes(file)),
    ...borrowedReads(facts, own),
  ]
  const targets = uniq(reads.map(({ target }) => target))
  if (targets.length === 0) return { targets, mockedBy: [], merged: [] }

  const files = uniq([...own, ...reads.map(({ file }) => file)])
  const { blocks, references } = readFiles(await loadHcl(), files)
  const homes = uniq(reads.map(({ file }) => path.dirname(file)))
  const labels = uniq(blocks.map(({ labels: [label] }) => label))
  const uses = labels.map((label) => {
    // An include may be merged deeply, so that one block is in several parts.
    const parts = blocks.filter((block) => block.labels[0] === label)
    const [attributes, paths] = [
      new Map(parts.toReversed().flatMap(attributesOf)),
      [] as string[][],
    ]
    for (const [name = label, , ...keys] of references) if (name === label) paths.push(keys)
    const place = PLAIN_TEXT.exec(attributes.get('config_path') ?? '')?.[1]
    const named = homes.map((home) => facts.nameOf(path.resolve(home, place ?? '')))
    const known = place === undefined ? [] : targets.filter((target) => named.includes(target))
    return { attributes, paths, known }
  })
  const unclaimed = targets.filter((one) => uses.every(({ known }) => !known.includes(one)))
  const [mocked, merged] = [new Set<string>(), new Set<string>()]
  const warned = reads.flatMap(({ target, isMocked }) => (isMocked ? target : []))
  // If no block can be matched to a mocked dependency, assume that its mocks are used.
  for (const target of unclaimed) if (warned.includes(target)) mocked.add(target)
  for (const { attributes, paths, known } of uses.filter((use) => use.paths.length > 0)) {
    for (const target of known) if (warned.includes(target)) mocked.add(target)
    const candidates = mergesMocks(attributes) ? (known.length > 0 ? known : unclaimed) : []
    const mocks = attributes.get('mock_outputs') ?? '{}'
    const isFilledIn = (keys: string[]) =>
      (!mocks.startsWith('{') || mocks.includes(keys.at(-1) ?? '')) &&
      candidates.every((target) => valueAt(facts.outputs.get(target), ...keys) === undefined)
    for (const target of candidates) (paths.some(isFilledIn) ? mocked : merged).add(target)
  }
  return { targets, mockedBy: [...mocked], merged: [...merged] }
}

/**
 * The reads in files from `read_terragrunt_config`. The log does not say which unit read such a file,
 * so it counts for the units that name it or, if none does, for every unit that calls that function.
 */
function borrowedReads(facts: TerragruntFacts, own: readonly string[]): Read[] {
  const loose = facts.reads.filter(({ by, file }) => !facts.filesOf(by).includes(file))
  const text = loose.length > 0 ? own.map(regularFileText).join('\n') : ''
  if (!text.includes(READS_ANOTHER)) return []
  const all = uniq((facts.queue ?? []).flatMap(({ name }) => facts.filesOf(name))).map(
    regularFileText,
  )
  return loose.filter(({ file }) => {
    const name = path.basename(file)
    return text.includes(name) || all.every((other) => !other.includes(name))
  })
}

/** `references` has what follows `dependency` in each: a label, `outputs`, and then keys. */
function readFiles(hcl: Hcl, files: readonly string[]) {
  const bodies = files.map((file) => hcl.parse(file.endsWith('.json') ? '' : regularFileText(file)))
  const expressions = bodies.flatMap(attributesOf).map(([, expression]) => expression)
  const references = expressions
    .flatMap((one) => (one.includes('dependency') ? hcl.inspect(one).references : []))
    .map(({ steps }) => steps.map(({ name }) => name))
    .flatMap((names) =>
      names.includes('dependency') ? [names.slice(names.indexOf('dependency') + 1)] : [],
    )
  // JSON files are not parsed, so assume that they read every output.
  if (files.some((file) => file.endsWith('.json'))) references.push([])
  const blocks = bodies.flatMap((body) => body.blocks).filter(({ type }) => type === 'dependency')
  return { blocks, references }
}

function mergesMocks(attributes: Block['attributes']): boolean {
  const strategy = attributes.get('mock_outputs_merge_strategy_with_state')
  if (strategy !== undefined) return strategy !== '"no_merge"'
  return (attributes.get('mock_outputs_merge_with_state') ?? 'false') !== 'false'
}
