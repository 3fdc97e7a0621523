// A write-only argument is never in a plan or in state. But an import does not know that the
// argument was write-only, and reads its value into state.
import { uniq } from 'es-toolkit/array'
import { childrenOf, valueAt } from '../../support/json.js'
import { attributesOf } from '../../terraform/hcl/parser.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { StackRun } from '../stack-run.js'

const META_ARGUMENTS = ['count', 'for_each', 'provider', 'depends_on']
const META_BLOCKS = ['lifecycle', 'provisioner', 'connection']

/** The write-only arguments that the block of a planned create sets. */
export async function writeOnlyArguments(
  { stack }: StackRun,
  change: ResourceChange,
): Promise<string[]> {
  const block = (await stack.sources.configuration()).resource(change.address)
  if (!block) return []
  const blocks = block.blocks.filter(({ type }) => !META_BLOCKS.includes(type))
  const planned = new Set([...namesSetIn(change.after), ...namesSetIn(change.unknown)])
  // Loading schemas costs a process, so first check for an argument that is set but null in
  // the plan.
  const suspects = attributesOf({ ...block, blocks })
    .flatMap(([name, text]) => [name, ...(text.match(KEY_IN_OBJECT) ?? [])])
    .filter((name) => !planned.has(name) && !META_ARGUMENTS.includes(name))
  const nulls = new Set(namesSetIn(change.after, (value) => value === null))
  if (!suspects.some((name) => nulls.has(name))) return []

  const schema = valueAt((await stack.schemas()).get(change.provider), change.type)
  const writeOnly = namesSetIn(schema, (value) => valueAt(value, 'write_only') === true)
  return uniq(suspects.filter((name) => writeOnly.includes(name)))
}

/** A nested attribute is written as one expression, such as `{ password_wo = var.password }`. */
const KEY_IN_OBJECT = /[\w-]+(?="?\s*[=:](?!=))/g

/** The keys, at any depth, whose values satisfy `passes`. */
function namesSetIn(tree: unknown, passes = (value: unknown) => value != null && value !== false) {
  const visit = (value: unknown): string[] =>
    childrenOf(value).flatMap(([key, child]) => [
      ...(passes(child) ? [String(key)] : []),
      ...visit(child),
    ])
  return visit(tree)
}
