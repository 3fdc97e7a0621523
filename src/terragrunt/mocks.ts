// Which mock outputs a unit was planned with. Terragrunt warns of a dependency that has no outputs
// at all, even if nothing reads them. Of mocks that it merges into real outputs, it says nothing.
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { escapeRegExp } from 'es-toolkit/string'
import { configOf, stackName } from '../suite/exchange/place.js'
import { childrenOf, isRecord, textAt, valueAt } from '../support/json.js'
import type { Terragrunt, Unit } from './terragrunt.js'

export interface Mocks {
  /** The dependencies whose mocks it may have used. */
  mockedBy: string[]
  /** Those that are turned off, so that their mocks stand for them in an apply too, while that lasts. */
  disabled: string[]
  /** With those in files that it reads, which Terragrunt does not list. */
  dependencies: string[]
}

const BLOCK = /^\s*dependency\s+"([^"]+)"/gm

/** `warned` are the dependencies that Terragrunt has named. */
export async function mocksOf(
  terragrunt: Terragrunt,
  unit: Unit,
  warned = new Set<string>(),
): Promise<Mocks> {
  const source = terragrunt.sourceOf(unit)
  const mayMerge = source.includes('mock_outputs_merge')
  const mayBeOff = source.includes('mock_outputs') && /^\s*enabled\s*=/m.test(source)
  const { dependencies } = unit
  const labels = [...source.matchAll(BLOCK)].map(([, label = '']) => label)
  const mayHaveMore = labels.length > dependencies.length
  if (warned.size === 0 && !mayMerge && !mayBeOff && !mayHaveMore) {
    return { mockedBy: [], disabled: [], dependencies }
  }
  const blocks = blocksIn(await terragrunt.render(unit))
  const [mocked, disabled, explained] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const [label, block] of blocks) {
    const name = targetOf(block, unit, terragrunt.base)
    explained.add(name)
    const mocks = childrenOf(valueAt(block, 'mock_outputs'))
    const used = mocks.filter(([key]) => reads(source, label, String(key)))
    if (used.length === 0) continue
    if (valueAt(block, 'enabled') === false) disabled.add(name)
    else if (warned.has(name) || (await isMergedIn(terragrunt, name, block, used))) mocked.add(name)
  }
  // Nothing tells what a block gave that Terragrunt does not show.
  const isShown = (label: string) => blocks.some(([shown]) => shown === label)
  const unseen = labels.filter((label) => mayMerge && !isShown(label) && reads(source, label))
  const unexplained = [...warned].filter((name) => !explained.has(name))
  return {
    mockedBy: uniq([...mocked, ...unexplained, ...unseen]),
    disabled: [...disabled],
    dependencies: uniq([...dependencies, ...explained]),
  }
}

/** By label. Those of a file that the unit has read are among its locals. */
function blocksIn(rendered: unknown): [string, unknown][] {
  return childrenOf(rendered).flatMap(([key, value]) =>
    key === 'dependency'
      ? childrenOf(value).flatMap(([label, block]): [string, unknown][] =>
          textAt(block, 'config_path') === undefined ? [] : [[String(label), block]],
        )
      : blocksIn(value),
  )
}

/** Its path is relative to the unit, or to the file that has the block. */
function targetOf(block: unknown, { name, files }: Unit, base: string): string {
  const places = [name, ...files.map((file) => path.dirname(file))].map((from) =>
    path.resolve(base, from, textAt(block, 'config_path') ?? ''),
  )
  return stackName(places.find((one) => configOf(one, base)) ?? places[0] ?? base, base)
}

/** Whether a configuration reads an output, or all the outputs, of a dependency. */
function reads(source: string, label: string, key?: string): boolean {
  if (source === '') return true
  const thisOrAll = String.raw`(?:\.${escapeRegExp(label)}(?![\w-])|(?![\w.-]))`
  const pattern = String.raw`(?<![\w/-])dependency(?!\s+")${thisOrAll}(?:\.outputs\.([\w-]+))?`
  const references = source.replace(/^\s*(#|\/\/).*/gm, '').matchAll(new RegExp(pattern, 'g'))
  return [...references].some(([, read = key]) => key === undefined || read === key)
}

async function isMergedIn(
  terragrunt: Terragrunt,
  dependency: string,
  block: unknown,
  used: [string | number, unknown][],
): Promise<boolean> {
  const fallback = valueAt(block, 'mock_outputs_merge_with_state') === true ? 'shallow' : 'no_merge'
  const strategy = textAt(block, 'mock_outputs_merge_strategy_with_state') ?? fallback
  if (strategy === 'no_merge') return false
  const real = await terragrunt.outputsOf(dependency).catch(() => undefined)
  const isMissing = (mock: unknown, value: unknown): boolean =>
    value === undefined ||
    (strategy !== 'shallow' &&
      isRecord(mock) &&
      childrenOf(mock).some(([key, member]) => isMissing(member, valueAt(value, key))))
  return used.some(([key, mock]) => isMissing(mock, valueAt(real, key, 'value')))
}
