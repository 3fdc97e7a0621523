import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'

/** The summaries of errors that tf-recover gives itself. The rules below find them in a log. */
export const DROPPED = {
  unseen: 'Provider dropped an object that is not seen',
  byPlan: 'Plan dropped an object that still exists',
  bySavedPlan: 'Saved plan lacks an object that still exists',
  byDelete: 'Delete left an object that still exists',
}

export const helm = ruleSet('Helm', {
  'dropped-unread': {
    tier: 'verdict',
    class: 'transient',
    reason: 'The provider reported the object as gone, but nothing else shows that it is.',
    advice:
      'The resource is still in state. Run again when the provider can read the object. If its cluster is gone for good, remove the address from state with `state rm`.',
    match: new RegExp(`^(?:${DROPPED.unseen}|${DROPPED.byPlan})`),
  },
  'dropped-but-present': {
    tier: 'verdict',
    class: 'permanent',
    reason: 'The provider reported the object as gone, but it still exists.',
    advice: 'The resource is still in state. Make a new plan, and apply that.',
    match: new RegExp(`^(?:${DROPPED.bySavedPlan}|${DROPPED.byDelete})`),
  },
  'helm-name-in-use': {
    class: 'already-exists',
    reason: 'The cluster already has a Helm release with this name.',
    advice: `If the release is deployed and this configuration should manage it, add this resource's address to ${inputCode('adopt')} to import it. If its install failed, remove it with \`helm uninstall\`.`,
    match: /cannot re-?use a name that is still in use|release named \S{1,80} already exists/i,
  },
  'helm-operation-in-progress': {
    class: 'write-conflict',
    reason:
      'Helm says that another install, upgrade or rollback of the release is in progress. It says the same after one has died.',
    advice:
      "If no such operation is running, run `helm rollback`. If it was the release's first install, run `helm uninstall`.",
    match:
      /another operation \(install\/upgrade\/rollback\) is in progress|release: already exists/,
  },
  'helm-object-exists': {
    class: 'already-exists',
    reason: 'An object in the chart already exists, and does not belong to this release.',
    advice:
      'Delete or rename that object, or set `take_ownership` to let the release take it over. Importing the release does not help.',
    match: [
      /rendered manifests contain a (?:new )?resource that already exists/,
      /exists and cannot be imported into the current release|invalid ownership metadata/,
    ],
  },
  'helm-no-deployed-release': {
    class: 'permanent',
    isCertain: true,
    reason: 'The release has no deployed revision to upgrade from.',
    advice: 'Remove the release with `helm uninstall`, and run again.',
    match: /has no deployed releases/,
  },
  'helm-uninstall-failed': {
    class: 'permanent',
    tier: 'hint',
    reason: "Helm could not delete the release's objects.",
    advice: (terraform) =>
      `Run \`helm uninstall --debug\` to see why. If a CRD that the release uses was deleted, install it again. To leave the release as it is, remove it from state with \`${terraform} state rm ADDRESS\`.`,
    match: /failed to delete release: \S{1,80}$/,
  },
  'helm-chart': {
    class: 'permanent',
    reason: 'The chart cannot be found, or does not render with these values.',
    advice:
      "Check the chart's name, version, repository and values. `helm template` shows the same error without a cluster.",
    match: [
      /chart \S{1,200} (?:(?:version|matching) \S{1,80} )?not found|no chart (?:version|name) found|no cached repo found|repo \S{1,200} not found/i,
      /Chart\.yaml file is missing|found in Chart\.yaml, but missing|chart requires kubeVersion/,
      /(?:YAML parse|execution|parse|render) error (?:on|at|in) |template: \S{1,300} executing |error converting YAML|failed parsing key/,
      /values don't meet the specifications|error validating data/,
    ],
  },
})
