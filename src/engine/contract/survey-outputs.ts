// Checks outputs when a reviewed plan is resumed, since a revert may change only an output.
import { isDeepStrictEqual } from 'node:util'
import { formatPath, type Path } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { OutputChange, Plan } from '../../terraform/plan/plan.js'
import { at, differences, isSame } from './compare.js'

/** How a new plan's outputs differ from the reviewed ones. `isAtWork`: resources change too. */
export function doubtsOnOutputs(reviewed: Plan, now: Plan, isAtWork: boolean) {
  return now.outputs.flatMap((output) => {
    const agreed = reviewed.outputs.find(({ name, isChanged }) => name === output.name && isChanged)
    if (!output.isChanged && agreed?.isKnown && isUndone(output, agreed)) {
      const fact =
        'It has the value that the first plan was to change, and the new plan leaves it so.'
      return { address: `output.${output.name}`, fact }
    }
    if (!output.isChanged || (!output.isKnown && isAtWork)) return []
    const paths = agreed ? unreviewedIn(output, agreed) : [[]]
    if (paths.length === 0) return []
    // The keys inside a sensitive value are sensitive too.
    const places = output.isSensitive ? '' : listSome(paths.map(formatPath).filter(Boolean))
    const fact = `The new plan would change it${places && ` at ${places}`}, in a way that the first did not.`
    return { address: `output.${output.name}`, fact }
  })
}

function isUndone({ after }: OutputChange, agreed: OutputChange): boolean {
  return isDeepStrictEqual(after, agreed.before) && !isDeepStrictEqual(after, agreed.after)
}

/** The paths that would change in an unreviewed way. Another merge may have changed the rest. */
function unreviewedIn(output: OutputChange, agreed: OutputChange): Path[] {
  if (!agreed.isKnown) return []
  const isAsAgreed = (side: 'before' | 'after', path: Path) =>
    isSame(at({ known: agreed[side] }, ...path), at({ known: output[side] }, ...path))
  return differences({ known: output.before }, { known: output.after }).filter(
    (path) => !isAsAgreed('after', path) || (output.before !== null && !isAsAgreed('before', path)),
  )
}
