// Which mock outputs a unit was planned with. Terragrunt warns of a dependency that has no outputs
// at all, even if nothing reads them. Of mocks that it merges into real outputs, it says nothing.
import path from 'node:path'
import { escapeRegExp } from 'es-toolkit/string'
import { relativePath } from '../settings/settings.js'
import { childrenOf, isRecord, textAt, valueAt } from '../support/json.js'
import { sourceOf, type Terragrunt, type Unit } from './terragrunt.js'

/** The dependencies whose mocks it may have used. `warned` are those that Terragrunt has named. */
export async function mocksOf(
  terragrunt: Terragrunt,
  base: string,
  unit: Unit,
  warned: ReadonlySet<string>,
): Promise<string[]> {
  const source = sourceOf(unit, base)
  const mayMerge = source.includes('mock_outputs_merge')
  if (warned.size === 0 && !mayMerge) return []
  const rendered = await terragrunt.ask(unit.name, 'render', '--json').catch(() => undefined)
  if (!isRecord(rendered)) return [...new Set([...warned, ...(mayMerge ? unit.dependencies : [])])]

  const [mocked, explained] = [new Set<string>(), new Set<string>()]
  for (const [label, block] of childrenOf(rendered.dependency)) {
    const name = relativePath(
      base,
      path.resolve(base, unit.name, textAt(block, 'config_path') ?? ''),
    )
    explained.add(name)
    // Its mocks are all that it ever gives, to an apply too.
    if (valueAt(block, 'skip') === true || valueAt(block, 'enabled') === false) continue
    const used = childrenOf(valueAt(block, 'mock_outputs')).filter(([key]) =>
      reads(source, String(label), String(key)),
    )
    if (used.length === 0) continue
    if (warned.has(name) || (await isMergedIn(terragrunt, name, block, used))) mocked.add(name)
  }
  return [...mocked, ...[...warned].filter((name) => !explained.has(name))]
}

/** Whether a configuration reads an output, or all the outputs, of a dependency. */
function reads(source: string, label: string, key: string): boolean {
  const only = (word: string) => String.raw`(?:\.${escapeRegExp(word)}(?![\w-])|(?![\w.-]))`
  const pattern = String.raw`(?<![\w/-])dependency(?!\s+")${only(label)}`
  const references = source
    .replace(/^\s*(#|\/\/).*/gm, '')
    .matchAll(new RegExp(`${pattern}(?:\\.outputs\\.([\\w-]+))?`, 'g'))
  return source === '' || [...references].some(([, read = key]) => read === key)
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
  const real = await terragrunt
    .ask(dependency, 'run', '--', 'output', '-json')
    .catch(() => undefined)
  const isMissing = (mock: unknown, value: unknown): boolean =>
    value === undefined ||
    (strategy !== 'shallow' &&
      isRecord(mock) &&
      childrenOf(mock).some(([key, member]) => isMissing(member, valueAt(value, key))))
  return used.some(([key, mock]) => isMissing(mock, valueAt(real, key, 'value')))
}
