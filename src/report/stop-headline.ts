// Says in a few words what stopped a run. The text is fixed, so it needs no escaping.
import type { FailureClass } from '../diagnose/types.js'
import type { ReasonCode } from '../messages/reasons.js'
import type { FailureRecord, Stop } from '../record/record.js'

type Failed = Extract<Stop, { kind: 'failure' }>

const NO_PLAN = 'there is no reviewed plan to apply'
const ANOTHER_RUN = 'another run has changed this stack'
const NOT_IN_STATE = 'an earlier run may have left an object out of state'
const UNFINISHED = 'an earlier run left a change unfinished'
const OLD_INPUTS = "a unit's plan does not have the real outputs of its dependencies"
const NEW_PLAN = 'a new plan differs from the first'

// A class only selects a recovery, and says little about the cause when tf-recover stopped the run
// itself. So a headline is chosen by the stop's code, then the failure's rule, then the class.
const BY_CODE: Partial<Record<ReasonCode, string>> = {
  'no-merged-pull-request': NO_PLAN,
  'merged-from-fork': NO_PLAN,
  'merged-together': NO_PLAN,
  'no-stored-plan': NO_PLAN,
  'last-plan-failed': NO_PLAN,
  'planned-after-merge': NO_PLAN,
  'stored-plan-of-another': NO_PLAN,
  'branch-has-moved': 'the branch has changed since this plan',
  'stored-plan-expired': 'the stored plan has expired',
  'stored-plan-not-authentic': 'the stored plan cannot be decrypted',
  'stored-plan-too-new': 'the stored plan needs a newer tf-recover',
  'plan-store-forbidden': 'the token may not fetch the stored plan',
  'plan-store-failed': 'the stored plan could not be fetched',
  'plan-not-stored': 'the plan could not be stored',
  'unlock-failed': 'the state lock could not be released',
  'label-taken': 'two steps have the same label',
  'units-not-run': 'some units of the reviewed plan did not run',
  'terragrunt-failed': 'Terragrunt gave an error',
  'state-may-be-another': 'the plan may be for another backend',
  'not-understood': 'Terraform reported something that tf-recover does not know',
  'no-attempt-left': 'the attempts ran out before all changes were applied',
}

const BY_RULE = new Map([
  ['left-out-of-state', NOT_IN_STATE],
  ['work-not-saved', 'an earlier run did not save its changes in state'],
  ['unrecorded-create', 'Terraform died before it saved a new object in state'],
  ['left-slow-create', UNFINISHED],
  ['left-tainted', UNFINISHED],
  ['left-by-earlier-try', UNFINISHED],
  ['newer-run', ANOTHER_RUN],
  ['another-run', ANOTHER_RUN],
  ['plan-tried-before', 'an earlier run has already applied changes from this plan'],
  ['outside-the-contract', NEW_PLAN],
  ['outside-the-stages', NEW_PLAN],
  ['left-undone', 'a part of the plan is left undone'],
  ['configuration-changed', 'the configuration has changed since the plan'],
  ['mock-outputs', OLD_INPUTS],
  ['outdated-inputs', OLD_INPUTS],
  ['terraform-configuration', 'the configuration is not valid'],
  ['terraform-check-failed', 'a condition in the configuration does not hold'],
  ['aws-not-empty', 'an object to delete is still in use'],
  ['terraform-prevent-destroy', 'a resource has prevent_destroy'],
  ['terraform-provider-crash', 'a provider crashed or was killed'],
  ['terraform-died', 'Terraform crashed or was killed'],
  ['test-assertion', 'an assertion does not hold'],
  ['test-timeout', 'a time limit ran out'],
])

/** Permanent and unknown errors have no headline: only their own text says more. */
const BY_CLASS: Record<FailureClass, string | undefined> = {
  'pending-deletion': 'an object is still being deleted',
  'already-exists': 'an object already exists',
  'wait-timeout': 'an operation timed out',
  'field-conflict': 'another field manager owns some fields',
  'write-conflict': 'a write conflicted with another operation',
  'not-ready': 'an object was not ready, or was still in use',
  throttled: 'an API is rate limiting requests',
  transient: 'a temporary error was not recovered',
  'needs-replan': 'the result did not match the plan',
  'state-lock': 'the state is locked',
  'state-unsaved': 'the state is not saved in the backend',
  'stale-plan': 'the plan is out of date',
  permanent: undefined,
  unknown: undefined,
}

/** `subject` is what was run, such as "Apply", and `failure` the one that has stopped it. */
export function stopHeadline(subject: string, stop: Stop, failure?: FailureRecord): string {
  if (stop.kind === 'failure') return failureHeadline(subject, stop, failure)
  return {
    cancelled: `${subject} cancelled`,
    timeout: `${subject} timed out`,
    changes: 'Plan found changes',
    drift: 'Plan found changes made outside Terraform',
    'bad-input': 'Bad input',
    internal: `${subject} stopped by an error in tf-recover`,
  }[stop.kind]
}

function failureHeadline(subject: string, stop: Failed, failure?: FailureRecord): string {
  if (stop.code === 'cleanup-incomplete') return 'Cleanup failed'
  if (stop.code === 'protected') return 'Plan would destroy a protected resource'
  const cause = BY_CODE[stop.code] ?? BY_RULE.get(failure?.rule ?? '') ?? BY_CLASS[stop.class]
  return cause ? `${subject} failed: ${cause}` : `${subject} failed`
}
