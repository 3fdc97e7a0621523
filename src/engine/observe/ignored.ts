// Under `ignore_changes`, an argument keeps the value that state has. If an import has left it empty,
// no update ever gives it the configured one.
import { traitsOf } from '../../platforms/traits.js'
import { childrenOf, isList, isRecord, valueAt } from '../../support/json.js'
import type { Block } from '../../terraform/hcl/parser.js'
import { readTerms, wordOf } from '../../terraform/hcl/terms.js'
import { masksAny } from '../../terraform/masks.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'

/** Whether a resource's block ignores the whole of an attribute. */
export function ignoredBy(block: Block | undefined): (name: string) => boolean {
  const lifecycle = block?.blocks.find(({ type }) => type === 'lifecycle')
  const [list = ''] = readTerms(lifecycle?.attributes.get('ignore_changes') ?? '').flat()
  const paths = typeof list === 'object' && list.open === '[' ? list.items : [[list]]
  const names = paths.flatMap((path) => (path.length === 1 ? path.map(wordOf) : []))
  return (name) => names.includes(name) || names.includes('all')
}

/**
 * The arguments in `ignore_changes` that a create sets but `recorded` lacks. An update would remove
 * them from the object.
 */
export function droppedArguments(
  block: Block | undefined,
  { type, after, unknown }: ResourceChange,
  recorded: unknown,
): string[] {
  const { sentByUpdate = [] } = traitsOf(type)
  // If `status` is ignored too, no plan will ever update an unfinished object.
  if (sentByUpdate.length > 0 && ignoredBy(block)('status')) return ['status']
  return sentByUpdate.filter(ignoredBy(block)).filter((name) => {
    const [has, mask] = [valueAt(recorded, name), valueAt(unknown, name)]
    return lacksAny(has, mask) || (isEmpty(has) && !isEmpty(valueAt(after, name)))
  })
}

function lacksAny(value: unknown, mask: unknown): boolean {
  if (!masksAny(mask) || mask === true) return mask === true && value == null
  return childrenOf(mask).some(([key, inner]) => lacksAny(valueAt(value, key), inner))
}

export function isEmpty(value: unknown): boolean {
  return isList(value) || isRecord(value) ? childrenOf(value).length === 0 : !value
}
