// Why a failure was not recovered. The report has the code as `refusalCode` and `stop.code`.
import { formatDuration, listSome, plural } from '../support/text.js'
import { makerOf, word, type Message } from './catalogue.js'
import { ofCleanup } from './cleanup.js'
import { input, term } from './inputs.js'
import { ofPlanStore } from './plan-store.js'

type Names = readonly string[]

/** The recovery that would stand in for the rest of a resource's change. */
export type StandIn = 'import' | 'untaint' | 'patch'

const DOING = { import: 'Importing', untaint: 'Untainting', patch: 'Patching' }

const mayExist = (isLost: boolean) =>
  isLost ? ' The object may have been created, but is not in state.' : ''

const ofTheError = {
  permanent: (isLost: boolean, isCertain: boolean) =>
    (isCertain
      ? 'A retry cannot fix this error.'
      : 'It was not retried, because nothing suggests that the error is temporary.') +
    mayExist(isLost),
  'unknown-error': (isLost: boolean) =>
    `It was not retried, because a retry could repeat whatever went wrong.${mayExist(isLost)}`,
  'waiting-is-no-cure': () =>
    'It was not retried, because waiting would not fix this error from its provisioner.',
  'same-on-new-plan': () =>
    'tf-recover planned again and it failed in the same way, so it was not tried any more.',
  'null-identity-in-plan': () =>
    'State has a null resource identity for it. Repairing that means writing state, which a plan never does.',
  'not-understood': (unknowns: Names) =>
    `No recovery was tried, because Terraform reported something that this release of tf-recover does not know: ${listSome(unknowns, 3)}.`,
  'plan-or-state-unreadable': (why: string) =>
    `No recovery was tried, because the plan or the state could not be read: ${why}`,
  protected: (addresses: Names) =>
    `The plan would destroy or replace ${listSome(addresses)}, which ${input('protect')} lists, so it was not applied or saved. ` +
    `If that is meant, take the address out of ${input('protect')}. If the resource was renamed, add a moved block.`,
  'kind-not-served': (label: string, kinds: Names) =>
    `${label} cannot be uninstalled, because the cluster no longer serves ${listSome(kinds)}.`,
  'remains-unseen': (label: string) =>
    `Helm no longer has a record of ${label}, but its uninstall may have left objects that these credentials cannot list.`,
  'condition-failed': () =>
    'A precondition or postcondition fails, and a retry would not change that.',
  'command-failed': (message: string) => message,
  'terragrunt-failed': (said: string) => `Terragrunt failed.\n${said}`,
}

const ofLimits = {
  'recovery-not-allowed': (recovery: string) =>
    `The recovery that it needs (${recovery}) is turned off by ${input('recover')}.`,
  'out-of-attempts': (attempts: number) =>
    `It failed on ${attempts === 1 ? 'the only attempt' : `the last of the ${attempts} attempts`} that ${input('max-attempts')} allows.`,
  'no-attempt-left': () =>
    `The state is saved now, but some changes are not applied, and ${input('max-attempts')} allows no further apply. Run again to apply them.`,
  'out-of-time': (waitingFor: string, budgetMs: number, triedMs?: number) =>
    `${input('recovery-timeout')} (${formatDuration(budgetMs / 1000)}) ` +
    (triedMs === undefined
      ? `ran out while waiting for ${waitingFor}.`
      : `leaves no time for another try: the last one took ${formatDuration(triedMs / 1000)} to fail.`),
  'wait-is-hopeless': (waitingFor: string, why: string) =>
    `tf-recover stopped waiting for ${waitingFor}: ${why}.`,
  'wait-cannot-go-on': (waitingFor: string, why: string) =>
    `tf-recover could not go on waiting for ${waitingFor}: ${why}.`,
  'recovery-failed': (why: string) => `The recovery itself failed: ${why}`,
  'kept-changing': () =>
    'The object kept changing while tf-recover was recovering it, so the run stopped.',
  'another-failure': () => 'Another failure stopped the run before this one was recovered.',
  'run-stopped': (message: string) => message,
}

/** Each of these says that the object already exists. */
const ofExistence = {
  'not-a-resource': () =>
    'Nothing was imported, because tf-recover cannot match the existing object to a resource in the plan.',
  'not-ours': (label: string) =>
    `${label} already exists. It was not imported, because nothing shows that this run created it.`,
  'not-proved-ours': (label: string) =>
    `${label} already exists. This run may have created it, but it was not imported, because nothing proves that.`,
  'not-ours-and-no-id': (label: string) =>
    `${label} already exists. It was not imported, because tf-recover cannot work out its import ID.`,
  'no-import-id': (label: string) =>
    `${label} already exists, and ${input('adopt')} lists it, but tf-recover cannot work out its import ID.`,
  'managed-by-another': (label: string, owner: string) =>
    `${label} already exists. It was not imported, because ${owner} manages it.`,
  'written-by-another-state': (label: string) =>
    `${label} already exists, and Terraform has written to it before. It was not imported, because another state may manage it.`,
  'exists-unreadable': (label: string, why: string) =>
    `${label} already exists. It was not imported, because it cannot be read: ${why}.`,
  'name-held-by-old': (label: string, address: string) =>
    `${label} already exists, and cannot be imported while state still has the old object of ${address}.`,
  'operation-pending': (label: string) =>
    `${label} already exists, and is marked as having an operation in progress. That operation may still be running, or may have died.`,
  'keys-clash': (label: string, keys: Names) =>
    `${label} already exists, with another value for ${listSome(keys)}, which tf-recover does not overwrite.`,
  'keys-unknown': (label: string) =>
    `${label} already exists. Your keys cannot be merged into it, because some of their values are known only after apply.`,
}

const ofImports = {
  'not-a-create': () => 'Nothing was imported, because the operation that failed was not a create.',
  'name-taken-elsewhere': (label: string) =>
    `The API says that the name of ${label} is taken, but the provider cannot find that object. It may belong to another account, project or region.`,
  'created-beside-old': (label: string, address: string) =>
    `${label} was created, but is not in state. It cannot be imported while state still has the old object of ${address}.`,
  'may-be-beside-old': (label: string, address: string) =>
    `A new ${label} may have been created. It cannot be read or imported while state still has the old object of ${address}.`,
  'in-state-elsewhere': (label: string, address: string) =>
    `${label} is already in state, as ${address}.`,
  'declared-twice': (addresses: Names) =>
    `These resources all declare the same object: ${listSome(addresses)}.`,
  'deleted-by-plan': (label: string, address: string) =>
    `${label} was not imported, because this plan destroys ${address}, which would delete it too.`,
  'write-only-value': (label: string, names: Names) =>
    `${label} exists. It was not imported, because that could put the value of its write-only ${listSome(names)} into state.`,
  'import-unsupported': (label: string) => `${label} exists, but cannot be imported as it is.`,
  'import-needs-preview': (label: string) =>
    `${label} has to be imported. tf-recover imports only what it can first see in a plan, which needs Terraform 1.5 or later.`,
  'import-shows-secrets': (label: string) =>
    `${label} has to be imported. tf-recover did not do that, because with encrypted plans the import would write its sensitive values to state in clear text.`,
  'import-would-replace': (label: string) =>
    `${label} was not imported. It differs from the configuration, so Terraform would destroy and recreate it after the import.`,
  'unfit-to-import': (label: string, why: string) => `${label} cannot be imported: ${why}.`,
}

const ofPatches = {
  immutable: (label: string) =>
    `${label} is immutable, and its data differs from the configuration, so your keys cannot be merged into it.`,
  'keys-contested': (label: string, keys: Names) =>
    `${label} has another value for ${listSome(keys)}, which another stack may have merged into it.`,
  'needed-in-state': (label: string) =>
    `${label} had to be left out of state, but other changes in the plan depend on it, so they cannot be applied.`,
  'fields-cannot-be-taken': () =>
    'Another field manager owns these fields, and tf-recover cannot take them over for this resource.',
  'fields-owned': (label: string, managers: Names, fields: Names) =>
    `${listSome(managers) || 'Another field manager'} owns ${listSome(fields, 10) || 'some fields'} of ${label}, so tf-recover did not overwrite them.`,
  'fields-rewritten': (label: string, fields: Names, isTainted: boolean) =>
    `Something else has rewritten ${listSome(fields, 10)} of ${label}. ` +
    (isTainted
      ? 'It is tainted, so the next apply replaces it, and may fail in the same way.'
      : 'The next apply would undo that.'),
  'patch-failed': (label: string, why: string) => `${label} could not be patched: ${why}.`,
  'left-pending': (label: string, why: string) =>
    `The pending operation on ${label} could not be marked as failed: ${why}.`,
  'unfit-to-finish': (label: string, why: string) =>
    `tf-recover cannot complete the interrupted operation on ${label}: ${why}.`,
  'finish-failed': (label: string, why: string) =>
    `${label} is ready, but its operation could not be marked as complete: ${why}.`,
}

const ofRetries = {
  'may-duplicate': (wasAccepted: boolean) =>
    `${wasAccepted ? 'The API accepted the create' : 'Nothing shows that the API rejected the create'}, ` +
    'so the object may exist. Creating it again could make a duplicate.',
  'would-destroy': (label: string) =>
    `The create was not retried, because that would mean destroying ${label}, which may hold data.`,
  'would-destroy-kept': (label: string) =>
    `The create was not retried, because that would mean destroying ${label}, which ${input('keep')} lists.`,
  'would-destroy-older': (label: string) =>
    `The create was not retried, because that would mean destroying ${label}, which may have existed before this run.`,
  'would-destroy-successor': () =>
    'The create was not retried. With create_before_destroy, Terraform would create the object and then destroy the tainted one, and the two may be the same object.',
  'another-object': (label: string, operation: string) =>
    `${label} is no longer the object that the plan was to ${operation}: a new one has taken its name.`,
  'provisioner-cut-off': () =>
    'Its provisioner may already have run, in part or in full, and a retry would run it again.',
  'provisioner-needs-new-object': () =>
    'It was not retried, because Terraform can run its provisioner again only by destroying and recreating the object.',
  'provisioner-half-done': () =>
    'It was not retried, because its provisioner may already have done part of its work.',
  'provisioner-ran-twice': () =>
    'Its provisioner has already run twice, so it was not run a third time.',
  'provisioner-would-rerun': () =>
    'The destroy was not retried, because that would run its destroy-time provisioner again.',
  'action-failed': (actions: Names) =>
    `${listSome(actions)} failed. It was not invoked again, because it may have done part of its work.`,
  'action-cut-off': (actions: Names) =>
    `${listSome(actions)} was interrupted. It was not invoked again, because it may have done part of its work.`,
}

const ofKeeping = {
  'unfit-to-keep': (label: string, why: string) => `${label} cannot be kept: ${why}.`,
  'not-our-object': (label: string) =>
    `It stays tainted, because nothing shows that ${label} is the object that this run created.`,
  'moving-while-tainted': () =>
    'This plan also moves it to a new address, so tf-recover can neither read it nor untaint it.',
  'skips-provisioner': (label: string, by: StandIn) =>
    `${DOING[by]} ${label} would mean that its provisioner never runs to its end.`,
  'skips-actions': (label: string, by: StandIn, actions: Names) =>
    `${DOING[by]} ${label} would mean that Terraform never invokes ${listSome(actions)}.`,
  'skips-steps': (steps: Names) =>
    `After the object exists, its provider goes on to ${listSome(steps)}. Nothing shows that this was done, and no later plan would do it.`,
  'no-record': (type: string) =>
    `The object may be incomplete: tf-recover does not know whether the provider has more steps to take once a new ${type} is ready.`,
  'arguments-unknown': (label: string) =>
    `${label} may be incomplete: tf-recover cannot check that all of its arguments were applied.`,
  'arguments-unread': (names: Names) =>
    `The object may be incomplete: the provider does not read back ${listSome(names)}, so tf-recover cannot check that the create applied that.`,
  'arguments-unsent': (names: Names) =>
    `The object may be incomplete: nothing shows that the create applied ${listSome(names)}, and no later plan would apply that.`,
  'arguments-ignored': (label: string, names: Names) =>
    `${label} cannot be kept in state as it is. Because of ignore_changes, its next update would leave out ${listSome(names)}, and those values would be lost.`,
  'not-as-configured': (paths: Names) =>
    `The object differs from the configuration: the next plan would change ${listSome(paths) || 'it'}. It is tainted, so the next apply replaces it.`,
}

const ofReadiness = {
  'object-unknown': () =>
    'tf-recover cannot tell which object timed out, so it cannot wait for it.',
  'fate-unknown': () => 'tf-recover cannot tell whether the object exists.',
  unreadable: (label: string, why: string) => `${label} cannot be read: ${why}.`,
  'being-deleted': (label: string) => `${label} is being deleted.`,
  'deleted-meanwhile': (label: string) =>
    `${label} is gone or is being deleted, and was never seen to be ready.`,
  'deleted-before-kept': (label: string, fate: 'imported' | 'kept') =>
    `${label} was deleted or replaced before it could be ${fate}.`,
  'unreadable-before-kept': (label: string, fate: 'imported' | 'kept', why: string) =>
    `${label} was not ${fate}, because the last check of it failed: ${why}.`,
  'undone-by-provider': (label: string, how: string) => `${label} timed out, and ${how}.`,
  'cannot-be-watched': (why: string, left: 'update' | 'lost' | 'tainted') =>
    `tf-recover cannot watch the object become ready (${why}). It was not retried, because ${
      {
        update: 'a second apply would succeed whether or not the object is ready',
        lost: 'the object may exist, and is not in state',
        tainted: 'the resource is tainted, so a retry would destroy the object and start again',
      }[left]
    }.`,
  'not-ready': (label: string, why: string) => `${label} is not ready: ${why}.`,
  'did-not-stay-ready': () =>
    'The object became ready, but was no longer ready when tf-recover checked it again.',
  'wait-unknown': (label: string) =>
    `tf-recover cannot tell what the provider was waiting for on ${label}, so it cannot go on waiting.`,
  'no-status': (label: string) =>
    `${label} has no status that tf-recover can read, so it cannot tell whether the object is ready.`,
  'update-only-in-state': () =>
    'State has the new values of its failed update, but nothing shows that the real object has them.',
  'readiness-unreadable': (why: string) =>
    `State has its change, but tf-recover cannot check that the object is ready: ${why}.`,
  'cannot-be-seen': (label: string) =>
    `It was not retried, because tf-recover cannot read ${label} to see what the failed create has left.`,
  'update-has-no-status': (label: string) =>
    `${label} has the updated values, but no status that shows whether the update succeeded.`,
}

const ofPlans = {
  'plan-is-stale': () =>
    'The plan is out of date, and tf-recover does not apply another in its place.',
  'cannot-resume': (why: string) => `The rest of the plan cannot be applied: ${why}.`,
  'outside-the-plan': () =>
    'The new plan was not applied, because tf-recover applies only the changes that the first plan had.',
  'repeats-finished-work': (deed: string) =>
    `Terraform could ${deed} only in a plan that repeats changes which are already applied.`,
  'configuration-changed': (difference: string) =>
    `The run stopped, because a new plan would apply that change too: ${difference}`,
  'configuration-reverted': (difference: string) =>
    `The plan was not applied, because it would ignore that change: ${difference}`,
  'undoes-another-run': () =>
    "The new plan was not applied, because it could undo the other run's changes.",
  'changed-by-another-run': () =>
    'Another run has changed this resource in state, so tf-recover left it alone.',
  'stage-not-reviewed': () =>
    'After a reviewed plan, a later stage may only create what that plan listed as deferred.',
  'stage-destroys': () =>
    'The stage was not applied, because only the first stage may destroy or replace anything.',
  'stage-is-no-cure': () =>
    'Applying in stages would not help: nothing that can be applied first would fix this error.',
  'stage-needs-partial-plan': () =>
    'This version of Terraform does not save a plan that has errors, so tf-recover cannot tell what to apply first.',
  'stage-does-harm': (hazard: string) => hazard,
  'out-of-stages': (most: number) =>
    `The stack needs more than the ${plural(most, 'stage')} that ${input('max-stages')} allows.`,
  'unit-inputs-outdated': () => 'Nothing was applied to this unit.',
  'units-not-run': (names: Names) =>
    `Terragrunt did not run these units of the reviewed plan: ${listSome(names)}. They are gone, or ` +
    `filtered out. Give this ${term('step')} a filter that selects them, or plan again.`,
}

const ofState = {
  'state-not-written': (why: string) =>
    `tf-recover could not write its repair to state: ${why.replace(/\.?$/, '.')}`,
  'state-may-be-another': () =>
    'The plan file does not say which backend it was made for, and nothing shows that it is the one that this directory uses.',
  'state-not-pushed': (why: string) => `The unsaved state was not pushed to the backend: ${why}.`,
  'stopped-before-push': () =>
    'The run was stopped before the unsaved state was pushed to the backend.',
  'stopped-before-unlock': () => 'The run was stopped before the state lock was released.',
  'unlock-failed': (id: string, why: string) => `State lock ${id} ${why}`,
  'died-again': () =>
    'Terraform died again without completing any change, so it was not run any more.',
  'work-needs-lock': () =>
    'The changes that Terraform completed cannot be written to state while it is locked. Before the next apply, import what the report lists as created and not in state.',
  'work-not-recorded': (why: string) =>
    `The changes that Terraform completed could not be written to state: ${why}`,
  'create-not-recorded': (why: string) => `tf-recover could not import it: ${why}.`,
  'create-recorded-in-part': (why: string) => `tf-recover imported it, but ${why}.`,
}

const ofSuites = {
  'rerun-is-no-cure': () =>
    'It was not run again, because nothing suggests that a rerun would fix it.',
  'rerun-barred-by-another': () =>
    'It was not run again, because a rerun is unlikely to fix another failure of this run.',
  'rerun-unproven': () =>
    'It was not run again, because the failed write may have taken effect: a fresh apply could ' +
    'destroy the object, create a duplicate or hide the failure. Check the object before you run the job again.',
  'rerun-hazard': (directory: string, fact: string) =>
    `It was not run again, because of what Terraform has left in ${directory}. ${fact} ` +
    'Check that before you run the job again.',
  'rerun-out-of-time': () =>
    `It was not run again, because ${input('recovery-timeout')} has run out.`,
  'unit-not-run-again': () => 'tf-recover does not run a unit again after such an error.',
}

const ofEarlierRuns = {
  'not-looked-for': (why: string) =>
    `tf-recover cannot check whether the object exists, because ${why}. Going on could create a duplicate, or leave an object that no state has.`,
  'may-be-successor': () =>
    'State still has the old object, and its replacement would have the same ID. So the object that exists now may be a replacement whose create never finished.',
  'left-the-configuration': () =>
    'The configuration no longer has this resource, so Terraform would never manage or destroy its object.',
  'taint-may-be-deliberate': () =>
    'It was not untainted, because a person may have tainted it on purpose: state has since been written by hand, or by a run that kept no journal.',
  'would-repeat-other-run': () =>
    'This run stopped, because a retry could create a duplicate. A new run looks for the object first.',
  'would-repeat-plan': () =>
    'The plan was not applied again, because that would repeat the changes that are already made.',
  'would-undo-newer-run': () =>
    "This run stopped, because the rest of its plan could undo the newer run's changes.",
}

export const REASONS = {
  ...{ ...ofTheError, ...ofLimits, ...ofExistence, ...ofImports, ...ofPatches, ...ofRetries },
  ...{ ...ofKeeping, ...ofReadiness, ...ofPlans, ...ofState, ...ofSuites, ...ofEarlierRuns },
  ...ofCleanup,
  ...ofPlanStore,
}

export type ReasonCode = keyof typeof REASONS
export type Reason = Message<ReasonCode>

export const reason = makerOf<typeof REASONS>()

export function wordReason(given: Reason): string {
  return word(REASONS, given)
}

export function saysThatItExists(code: ReasonCode | null): boolean {
  return code !== null && code in ofExistence
}
