import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'
import { ADOPTABLE, anyOf, CLAIMING, CONTENDED, NOT_A_MISTAKE } from './vocabulary.js'

export const ibm = ruleSet('IBM Cloud', {
  'ibm-secret-name-held': {
    class: 'pending-deletion',
    reason:
      'An Ingress secret with this name already exists. IBM Cloud keeps the name for a while after it reports a secret as deleted.',
    advice: `Use version 1.16.1 or later of the provider, which waits until an \`ibm_container_alb_cert\` is deleted. If the secret was not being replaced, add this resource's address to ${inputCode('adopt')} to import it.`,
    match: /\bE0025\b|(?:ALB|Ingress) secret with the same name already exists/,
  },
  'ibm-binding-exists': {
    class: 'already-exists',
    reason: 'The service is already bound to this namespace.',
    advice: `If this configuration should manage the binding, add this resource's address to ${inputCode('adopt')} to import it.`,
    match: /service.{0,120}already (?:been )?bound|binding.{0,120}already exists/i,
    given: /ServerErrorResponse/,
  },
  'ibm-not-visible-yet': {
    class: 'not-ready',
    reason: 'IBM Cloud accepted the request, and then could not find the object.',
    advice: 'Upgrade the IBM provider. Later versions keep polling until the object appears.',
    match: /waiting for .{0,40}(?:creat|to be).{1,400}(?:does not exist anymore|\bE0024\b)/i,
  },
  'ibm-reclamation': {
    class: 'permanent',
    isCertain: true,
    reason:
      'A deleted instance is in the way. IBM Cloud keeps deleted instances for days, so that they can be restored.',
    advice:
      'Delete it for good with `ibmcloud resource reclamation-delete`, or restore it and import it.',
    match: /pending[ _]reclamation|reclamation (?:state|period)/i,
    // A delete names it among the states that it waits for.
    unless: /timeout while waiting for state/,
  },
  'ibm-busy': {
    ...CONTENDED,
    reason: 'Another change to the object, or to its parent, is still in progress.',
    match: [
      /(?:status|state) is \W{0,4}(?:UPDATE|CREATE|MAINTENANCE)_PENDING|_update_conflict|_status_pending|_busy\b|_locked\b|currently locked by another/i,
      /SoftLayer_Exception\w{0,80}: .{0,200}(?:active|outstanding|pending) transaction/,
    ],
  },
  'ibm-cluster-not-ready': {
    class: 'not-ready',
    reason: 'The cluster, its Ingress or a new authorization is not available yet.',
    advice:
      'Set `wait_till = "IngressReady"` on the cluster, or depend on the resource that creates what the error names.',
    match:
      /not (?:yet )?(?:been )?(?:fully )?(?:deployed|provisioned|ready|initialized)|not yet (?:available|complete)|not available yet|Wait a few minutes|Wait (?:until|for) the .{1,60} (?:is|are|to be|to finish) (?:fully )?(?:deploy|provision|ready|available)|still (?:being )?(?:deploy|provision|creat)/i,
    given: /ServerErrorResponse|incidentID/,
    unless: anyOf(
      /status code: (?:40[13]|429|5\d\d)|already exists|in progress|\bquota\b/,
      /not (?:supported|valid)|unsupported|\binvalid/,
    ),
  },
  'ibm-still-in-use': {
    class: 'not-ready',
    reason:
      'Something is still attached to the object, such as the workers of a cluster that is being deleted.',
    advice: 'If it keeps failing, delete or detach what the error names.',
    match: [
      /\b(?:subnet|vpc|security_group|public_gateway|network_acl|volume|floating_ip|key)_in_use/,
      /Cannot delete the (?:subnet|VPC|public gateway) while it|One or more ports have an IP allocation/i,
    ],
    unless: CLAIMING,
  },
  'ibm-exists': {
    ...ADOPTABLE,
    reason: 'IBM Cloud says that this object already exists.',
    match:
      /validation_unique_failed|_duplicate_name|_name_duplicate|policy_conflict_error|group_conflict_error|Provided Name .{0,120}is not unique|ObjectAlreadyExists/,
  },
  'ibm-credentials': {
    class: 'permanent',
    reason: 'IBM Cloud IAM rejected the API key or token.',
    advice:
      "Check `IC_API_KEY` or the provider's `ibmcloud_api_key`, and that the key belongs to the right account.",
    match:
      /BXNIM0(?:1|4|5)\d\dE|API key could not be found|(?:bluemix|ibmcloud)_api_key.{0,120}must be provided|IamAuthenticator|BluemixAPIKey/,
    unless: /status code: (?:429|5\d\d)|dial tcp|timeout|connection reset/i,
  },
  'ibm-plan-limit': {
    class: 'permanent',
    reason: "The account's pricing plan or quota allows no more instances of this kind.",
    advice:
      'Delete an instance or choose another pricing plan. Deleted instances that are awaiting reclamation count too.',
    match:
      /only (?:have |create |provision )?(?:one|1|a single) .{0,60}(?:instance|plan|gateway)|over_quota|over_limit|already (?:has|have) an? (?:active )?instance|already up to date/i,
  },
  'ibm-refused': {
    class: 'permanent',
    tier: 'symptom',
    reason:
      'A service broker or the classic infrastructure API rejected the request. These report a bad request as a server error.',
    advice: 'Correct the argument that the error names, and run again.',
    match: [/SoftLayer_Exception\w{0,80}: /, /\[4(?!08|09|29)\d\d, [A-Z]/],
    unless: NOT_A_MISTAKE,
  },
  'ibm-instance-failed': {
    class: 'permanent',
    tier: 'hint',
    reason: 'IBM Cloud reports that an operation on the instance failed.',
    advice:
      "Run `ibmcloud resource service-instance` to read the instance's last operation, fix the cause, and run again.",
    match: /The resource instance \S{1,300} (?:(?:create|creation|update|deletion) )?failed/,
    unless: NOT_A_MISTAKE,
  },
})
