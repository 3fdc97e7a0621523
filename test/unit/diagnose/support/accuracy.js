// Scores the classifier on the errors that are labelled by how their report ended.
import fs from 'node:fs'
import { acceptable } from './cases.js'

export const OUTCOME_CASES = fs
  .readFileSync(new URL('../../../fixtures/outcomes/outcomes.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

/** How each case fares on its text alone. A run is retried only if all of its errors are. */
export function judge(cases, classify, curedByWaiting) {
  return cases.map((labelled) => {
    const classes = labelled.errors.map((each) => classify({ severity: 'error', ...each }).class)
    const allowed = acceptable(labelled)
    return {
      id: labelled.id,
      label: labelled.class,
      classes,
      isCurable: curedByWaiting(labelled.class),
      isHopeless: !allowed.some(curedByWaiting),
      isRetried: classes.every(curedByWaiting),
      isRight: classes.every((found) => allowed.includes(found)),
    }
  })
}

/** The published figures, as `[what, "N of M"]`. */
export function figures(verdicts) {
  const share = (among, key) => `${among.filter((one) => one[key]).length} of ${among.length}`
  const curable = verdicts.filter(({ isCurable }) => isCurable)
  const hopeless = verdicts.filter(({ isHopeless }) => isHopeless)
  return [
    ['Cured by a second apply or a wait, and retried', share(curable, 'isRetried')],
    ['Hopeless, yet retried', share(hopeless, 'isRetried')],
    ['Given a class that the label allows', share(verdicts, 'isRight')],
  ]
}
