// Which dependencies a unit has read, and whose mock outputs it has used. Terragrunt warns of a
// dependency that has no outputs at all, even if nothing reads them. Of mocks that it merges into real
// outputs it says nothing. So what it has read is held against the references in the files that it names.
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { valueAt } from '../support/json.js'
import { attributesOf, loadHcl, type Block, type Hcl } from '../terraform/hcl/parser.js'
import type { Facts, Read } from './facts.js'
import { textOf } from './source.js'

export interface Given {
  /** The units whose outputs it has asked for. */
  targets: string[]
  /** Those whose mocks it may have used. */
  mockedBy: string[]
  /** Those whose mocks are merged into outputs that it reads, so that an apply may give it others. */
  merged: string[]
}

const READS_ANOTHER = 'read_terragrunt_config'
const PLAIN_TEXT = /^"([^"$%\\]*)"$/

/** To be asked while the unit runs: a Git filter's copy of its files is gone afterwards. */
export async function givenTo(facts: Facts, unit: string): Promise<Given> {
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
  // Only a block that is known to be a target's can show that nothing reads its mocks.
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
 * The log does not say for which unit a file is read. It is for those that name it or, if none does,
 * for every unit that reads any.
 */
function borrowedReads(facts: Facts, own: readonly string[]): Read[] {
  const loose = facts.reads.filter(({ by, file }) => !facts.filesOf(by).includes(file))
  const text = loose.length > 0 ? own.map(textOf).join('\n') : ''
  if (!text.includes(READS_ANOTHER)) return []
  const all = uniq((facts.queue ?? []).flatMap(({ name }) => facts.filesOf(name))).map(textOf)
  return loose.filter(({ file }) => {
    const name = path.basename(file)
    return text.includes(name) || all.every((other) => !other.includes(name))
  })
}

/** `references` has what follows `dependency` in each: a label, `outputs`, and then keys. */
function readFiles(hcl: Hcl, files: readonly string[]) {
  const bodies = files.map((file) => hcl.parse(file.endsWith('.json') ? '' : textOf(file)))
  const expressions = bodies.flatMap(attributesOf).map(([, expression]) => expression)
  const references = expressions
    .flatMap((one) => (one.includes('dependency') ? hcl.inspect(one).references : []))
    .map(({ steps }) => steps.map(({ name }) => name))
    .flatMap((names) =>
      names.includes('dependency') ? [names.slice(names.indexOf('dependency') + 1)] : [],
    )
  // What is not parsed may read anything.
  if (files.some((file) => file.endsWith('.json'))) references.push([])
  const blocks = bodies.flatMap((body) => body.blocks).filter(({ type }) => type === 'dependency')
  return { blocks, references }
}

function mergesMocks(attributes: Block['attributes']): boolean {
  const strategy = attributes.get('mock_outputs_merge_strategy_with_state')
  if (strategy !== undefined) return strategy !== '"no_merge"'
  return (attributes.get('mock_outputs_merge_with_state') ?? 'false') !== 'false'
}
