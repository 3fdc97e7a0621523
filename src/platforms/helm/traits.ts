// `helm_release`, seen through the records that Helm keeps in the cluster.
import { valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/plan/plan.js'
import type { Side, Traits } from '../platform.js'

/** What Helm makes of a release's values. */
const RENDERED = [['metadata', 'values'], ['metadata', 'notes'], ['manifest']]

export const helmTraits: Traits = {
  name: 'helm',
  owns: (type) => type === 'helm_release',
  // Only Helm can finish a release, so it is never awaited.
  abilities: () => ['look', 'predict'],
  isPredictedUnasked: true,
  // An import reads the release's values only into what Helm has made of them.
  overwrites: (values) =>
    [
      ['metadata', 'values'],
      ['metadata', 0, 'values'],
    ].filter((path) => valueAt(values, ...path)),
  isSafeToCutOff: false,
  namePaths: () => [['name'], ['namespace']],
  // Helm records a release before it makes the objects that may be turned away.
  mayLeaveObject: (_, found) => found === 'not-ready' || found === 'throttled',
  secretPlaces: (_, sides) => (sides.some(hasSensitiveValues) ? RENDERED : []),
  signOfCopies: /^ +[-~] values += /m,
}

/** The provider itself hides what comes from `set_sensitive`. */
function hasSensitiveValues({ mask }: Side): boolean {
  return ['values', 'set', 'set_list'].some((name) => masksAny(valueAt(mask, name)))
}
