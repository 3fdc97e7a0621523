import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'

const LOCKING =
  /Error (?:acquiring the state lock|locking (?:\w{1,12} )?state)|failed to lock \w{1,12} state|Failed to (?:lock|acquire) (?:the )?state/i

export const state = ruleSet('State and backends', {
  'state-unsaved': {
    class: 'state-unsaved',
    tier: 'verdict',
    reason:
      'Terraform could not save its state to the backend, so the saved state may lack changes that were made.',
    advice: (terraform) =>
      `Do not apply again yet. First run \`${terraform} state push errored.tfstate\`, with the file that Terraform left in the working directory.`,
    match: [
      /Failed to (?:save|persist|serialize) state|Error (?:saving|uploading) state/i,
      /failed to upload state|state has been written to the file|Failed to create local state file/i,
    ],
  },
  'state-stale-plan': {
    class: 'stale-plan',
    tier: 'verdict',
    reason: 'The saved plan is out of date: it no longer matches the state or the configuration.',
    advice: `Make a new plan, review it, and apply it. To apply only what is left of this plan, set ${inputCode('stale-plan')} to \`resume\`.`,
    match: [
      /Saved plan (?:is stale|does not match|is discarded|was discarded|has already been applied)/i,
      /plan (?:file )?(?:can no longer be applied|was created against an older state|contains a state with a differing lineage)/i,
      /^Inconsistent dependency lock file The given plan file/,
    ],
  },
  'state-unlock-failed': {
    class: 'permanent',
    tier: 'verdict',
    reason: 'Terraform could not release its state lock, so the state may still be locked.',
    advice: (terraform) =>
      `Check that no other run is using the state. Then set ${inputCode('unlock')} to the lock's ID, or run \`${terraform} force-unlock\` with it.`,
    match: /^(?:Error releasing the state lock|Failed to unlock state|Error unlocking)/i,
  },
  'state-lock-held': {
    class: 'state-lock',
    tier: 'verdict',
    reason: 'The state is locked, by a run that is still going or by one that died.',
    advice: (terraform) =>
      `Wait for that run to finish, and have your CI run one job at a time for each state. If that run has died, set ${inputCode('unlock')} to the lock's ID, or run \`${terraform} force-unlock\` with it.`,
    match: [
      /Lock Info: ID: [^\s:]{1,200} /,
      /ConditionalCheckFailed|PreconditionFailed|ConditionalRequestConflict|conditionNotMet|(?:Error|[cC]ode:?) ?=?(?:412|423)\b/,
      /Lease(?:AlreadyPresent|IdMissing)|There is (?:already|currently) a lease/,
      /(?:already|is|currently|state|workspace) locked|locked by|lock (?:is )?(?:already )?(?:held|taken|acquired|exists)/i,
      /resource temporarily unavailable|locked a portion of the file|used by another process/i,
      /Cannot lock workspace|lock file \S{1,200} exists|leases\.coordination\.k8s\.io \S{1,200} already exists/i,
      /Operation cannot be fulfilled on leases|state lock(?: Error message: context deadline exceeded|$| (?:Terraform|OpenTofu) acquires)/,
    ],
    given: LOCKING,
    unless:
      /AccessDenied|not authorized|permission denied|forbidden|(?:Error|code:?) ?=?40[13]\b|ResourceNotFoundException|ValidationException|ExpiredToken|(?:requires|invalid) auth|authentication failed|x509: |violates constraint|retention policy/i,
  },
  'state-lock-store-missing': {
    class: 'permanent',
    reason:
      "Terraform cannot lock the state, because the backend's lock table or bucket does not exist.",
    advice:
      'Create the table or bucket, or correct its name and region in the backend configuration.',
    match: /ResourceNotFoundException|NoSuchBucket|ContainerNotFound|bucket doesn't exist/,
    given: LOCKING,
  },
  'state-digest-mismatch': {
    class: 'transient',
    tier: 'verdict',
    reason:
      'The state in S3 does not match its checksum in DynamoDB. That is normal for a short time after a write.',
    advice:
      'If it keeps failing, check that the state in S3 is the latest, then correct the Digest item in DynamoDB as the error says.',
    match: /state data in S3 does not have the expected content/,
  },
  'state-unusable': {
    class: 'permanent',
    isCertain: true,
    reason: 'This version of Terraform, or this backend, cannot use the state.',
    advice: 'Use the Terraform version that wrote the state, or restore a good copy of it.',
    match: [
      /state snapshot was created by|Unsupported state file format|state file could not be parsed/i,
      /Resource instance managed by newer provider version|cannot (?:import|overwrite) (?:existing )?state with/i,
    ],
  },
  'state-lock-conflict': {
    class: 'state-lock',
    reason: 'The backend says that the state is locked.',
    advice:
      'Wait for the other run to finish, and have your CI run one job at a time for each state.',
    match: [
      /(?:state|state blob|workspace) (?:is )?already locked|Lock Info: ID: [^\s:]{1,200} /i,
      /(?:state lock|locking state).{0,300}(?:\b409\b|\bconflict\b|already exists)/i,
    ],
    unless: /AccessDenied|permission denied|forbidden|not authorized/i,
  },
})
