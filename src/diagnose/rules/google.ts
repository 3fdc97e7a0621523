import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'
import { ADOPTABLE, CLAIMING, CONTENDED } from './vocabulary.js'

export const google = ruleSet('Google Cloud', {
  'google-name-reserved': {
    class: 'permanent',
    isCertain: true,
    reason:
      'The name is in use, or is still reserved after a deletion. A reservation can last for days.',
    advice:
      'Choose another name, for example with a random suffix. If the object exists and is yours, import it.',
    match: [
      /can't reuse the name of the deleted instance|name was recently used|with this name existed too recently|role_id \S{1,200} which has been marked for deletion|role_id in a deleted state/,
      /[Pp]roject \S{1,80} (?:is|has been) (?:pending|marked for|scheduled for) deletion|DELETE_REQUESTED/,
    ],
  },
  'google-project-exists': {
    class: 'already-exists',
    reason: "The project ID is taken. The project may be yours, someone else's, or a deleted one.",
    advice: `If the project is yours and active, add this resource's address to ${inputCode('adopt')} to import it. Otherwise choose another ID.`,
    match: /error creating project \S{1,80} \(.{1,300}googleapi: Error 409.{0,80}already ?exists/i,
  },
  'google-bucket-exists': {
    ...ADOPTABLE,
    reason: 'Google Cloud says that you already own a bucket with this name.',
    match: /Error 409: .{0,120}you already own (?:it|this bucket)/i,
  },
  'google-zero-quota': {
    class: 'permanent',
    isCertain: true,
    reason: 'The quota is zero, or is a daily one that is used up, so slowing down would not help.',
    advice:
      "Request more quota, or set the provider's `billing_project` to a project that has some.",
    match: /quota/i,
    given:
      /quota_limit_value\\?": ?\\?"0\\?"|Limit: 0(?:\.0)?(?![\d.]\d)\b|per day|PerDay|dailyLimitExceeded/,
  },
  'google-rate-quota': {
    class: 'throttled',
    reason: 'Google Cloud is throttling requests, because a rate quota is used up.',
    advice: `Lower ${inputCode('parallelism')}, or request a higher quota.`,
    match: /quota.{0,120}exceeded|exceeded.{0,120}quota|quota.{0,120}exhausted/i,
    given: /per[ _-]?(?:minute|second|\d{1,3} seconds)|PerMinute|Per\d{0,3}Second/i,
  },
  'google-api-disabled': {
    class: 'not-ready',
    reason: 'The API is not enabled for the project, or was enabled only moments ago.',
    advice:
      "Enable the API with a `google_project_service` resource, and add that to this resource's `depends_on`.",
    match: /If you enabled this API recently, wait/,
    // Only an apply creates, whether or not the log shows that it began.
    when: ({ phase, operation }) =>
      phase === 'apply' || (phase === 'unknown' && operation === 'create'),
  },
  'google-service-disabled': {
    class: 'permanent',
    reason: 'The API, or billing, is not enabled for the project.',
    advice:
      "Enable what the error names, and run again. If this configuration enables it, add that resource to this one's `depends_on`.",
    match:
      /has not been used in project|SERVICE_DISABLED|accessNotConfigured|BILLING_DISABLED|billing (?:account .{0,80})?(?:must be enabled|is disabled|is not (?:found|open|enabled)|to be enabled)/i,
  },
  'google-organization-policy': {
    class: 'permanent',
    reason: 'An organization policy or a service perimeter forbids this request.',
    advice:
      "Change the resource to meet the constraint that the error names, or ask the policy's owner for an exception.",
    match:
      /Constraint \S{1,200} violated|violates constraint|organization(?:'s)? policy|orgpolicy|vpcServiceControls|public access prevention|do not belong to a permitted customer/i,
  },
  'google-not-ready': {
    class: 'not-ready',
    reason:
      'Google Cloud cannot use a resource or a service account that this one needs. That is normal for a short time after one is created.',
    advice:
      'If it keeps failing, check the name in the error, and depend on the resource that creates it.',
    match: [
      /resourceNotReady|parent resource not in ready state|dataset not initialized|PENDING_GENERATION|Identity (?:Pool|namespace) does not exist/,
      /Service account \S{1,200} (?:does not exist|was not found)|may take a few minutes (?:before|for) .{0,80}propagat/i,
    ],
  },
  'google-still-in-use': {
    class: 'not-ready',
    reason: 'Another resource still uses this one.',
    advice:
      'If it keeps failing, delete or detach what the error names. If this resource is being replaced, set `create_before_destroy`.',
    match:
      /resourceInUseByAnotherResource|RESOURCE_IN_USE_BY_ANOTHER|is already being used by|are still using this connection|is being accessed by other users/,
    unless: CLAIMING,
  },
  'google-concurrent-change': {
    ...CONTENDED,
    reason: 'Another change to the same resource came first, or is still running.',
    match: [
      /fingerprint (?:either invalid|does not match)|Invalid fingerprint|Too many conflicts|underlying data changed|\bcontention\b|unable to queue the operation/i,
      /operationInProgress|incompatible operation|CLUSTER_ALREADY_HAS_OPERATION|not in an appropriate state to handle|Please wait and try again once it(?: i|')s done|, aborted\b|\bABORTED\b|Error code 10,/,
      /Error 409: The operation was aborted|was specified but current version is|staleData|mutate calls cannot be queued|is currently being created, deleted, updated/,
      // Storage gives `conditionNotMet` to a broken policy too, but then says which.
      /(?:Precondition Failed|Precondition not met for \S{1,200}|pre-conditions you specified did not hold)\.?, conditionNotMet/,
    ],
  },
  'google-no-capacity': {
    class: 'transient',
    reason: 'The zone has no capacity of this type right now.',
    advice: 'If it keeps failing, choose another zone or machine type.',
    match: /ZONE_RESOURCE_POOL_EXHAUSTED|GCE_STOCKOUT|does not have enough resources available/,
  },
  'google-workload-failed': {
    class: 'permanent',
    reason: 'The container or function failed to build or to start.',
    advice: 'Read its build and startup logs in Google Cloud, fix the cause, and run again.',
    match: [
      /container failed to start|failed the configured startup probe|Container Healthcheck failed|is not ready and cannot serve traffic|Build failed|Function failed on loading user code/i,
      /failed to get healthy|due to a health check failure/,
    ],
  },
  'google-wait-timeout': {
    class: 'wait-timeout',
    tier: 'symptom',
    reason: 'The provider stopped waiting before the resource was ready.',
    advice:
      "Check the resource's status in Google Cloud. If it is only slow, raise the resource's `timeouts`.",
    match: [
      /\bwaiting .{1,300} has state \W{1,2}(?:CREATING|STARTING|UNPROVISIONED|\w{0,20}PENDING)\b/,
      // GKE's own wait gives the last state that it saw, and no word of a timeout.
      /\b(?:Cluster|NodePool) \S{1,300} has state \W{1,2}(?:PROVISIONING|RECONCILING)\b/,
    ],
  },
  'google-failed-state': {
    class: 'permanent',
    tier: 'hint',
    reason: 'Google Cloud reports that the resource is in a failed state.',
    advice:
      "Find the cause in the Google Cloud console or in the resource's logs, fix it, and run again.",
    match: /was created in the error state|\bhas state \W{1,2}(?:FAILED|ERROR)/,
  },
})
