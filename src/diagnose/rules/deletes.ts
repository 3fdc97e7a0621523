// Errors that mean something else when they come from a delete, or from an object that state has.
import { ruleSet } from '../rule.js'
import { NO_SUCH_KIND } from './kubernetes.js'
import { anyOf, status } from './vocabulary.js'

/** With one of these, "not found" is about something else, such as a credential or a webhook. */
const ANOTHER_CAUSE = anyOf(
  status('40[139]|429|5\\d\\d'),
  /denied|forbidden|not ?authori[sz]ed|unauthori[sz]ed|credential|\btoken\b|permission|executable|webhook/,
  /\bin ?use\b|DependencyViolation|being used|locked|dial tcp|time(?:d )?out|deadline/,
)

export const deletes = ruleSet('Deletes', {
  'kubernetes-kind-removed': {
    class: 'permanent',
    isCertain: true,
    reason: 'The cluster no longer serves the kind of an object that is in state.',
    advice: (terraform) =>
      `If its CRD was deleted, Kubernetes deleted the object too. Remove it from state with \`${terraform} state rm ADDRESS\`.`,
    match: /UpgradeResourceState: .{0,200}no matches for kind/,
  },
  'deleted-already': {
    class: 'needs-replan',
    reason:
      'The provider could not find the object that it was deleting. It may have been deleted with its parent.',
    advice: (terraform) =>
      `If the object is gone but every new plan still destroys it, remove it from state with \`${terraform} state rm ADDRESS\`.`,
    phases: ['apply', 'unknown'],
    when: ({ operation }) => operation === 'delete',
    match: [
      /not[ _]?found|NoSuch[A-Z]|(?:does not|doesn't|no longer) exists?|(?:could not|couldn't|cannot) (?:be found|find)/i,
      status('404|410'),
      ...NO_SUCH_KIND,
    ],
    unless: ANOTHER_CAUSE,
  },
})
