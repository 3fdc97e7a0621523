import { ruleSet } from '../rule.js'
import { ADOPTABLE, CLAIMING, CONTENDED } from './vocabulary.js'

export const azure = ruleSet('Azure', {
  'azure-needs-import': {
    ...ADOPTABLE,
    reason: 'Azure already has a resource with this ID, and it is not in state at this address.',
    match: [
      /needs to be imported into the State|RoleAssignmentExists|RoleDefinitionWithSameNameExists|StorageAccountAlreadyExists|AnotherPeeringAlreadyReferences/i,
      /Another object with the same value for property|object references already exist|Permission being assigned already exists/,
    ],
  },
  'azure-soft-deleted': {
    class: 'permanent',
    isCertain: true,
    reason: 'A soft-deleted object still has this name.',
    advice:
      "Recover or purge that object, or use another name. The provider's `features` block can recover or purge some types automatically.",
    match:
      /ObjectIsDeletedButRecoverable|deleted but recoverable|soft[ -]?deleted|FlagMustBeSetForRestore|exists in deleted state|ExistsInSoftDeletedState/i,
    unless: /being (?:deleted|purged|recovered)|timeout while waiting|deadline exceeded/,
  },
  'azure-name-taken': {
    class: 'permanent',
    isCertain: true,
    reason: 'The name must be unique across all of Azure, and is already in use.',
    advice: 'Choose another name, for example with a random suffix.',
    match: [
      /StorageAccountAlreadyTaken|VaultAlreadyExists|failed the availability check|DnsRecordInUse|DnsRecordIsReserved|CustomDomainInUse|NameNotAvailable|NameUnavailable|\bAlreadyInUse|(?:Server)?NameAlreadyExists"/,
      /Website with given name \S{1,80} already exists/i,
    ],
  },
  'azure-being-deleted': {
    class: 'pending-deletion',
    reason: 'Azure is still deleting an object with this name, or its resource group.',
    advice:
      'Give each replacement a new name, so that it does not have to wait for the old object to be deleted.',
    match: /[a-z]BeingDeleted|ServerGroupDropping|in deprovisioning state|currently being purged/,
  },
  'azure-replication': {
    class: 'not-ready',
    reason:
      'Azure cannot find a principal or an application. A new one takes a short time to replicate in Microsoft Entra.',
    advice:
      "On a role assignment, set `principal_type` or `skip_service_principal_aad_check`. If it keeps failing, check the principal's ID.",
    match: [
      /PrincipalNotFound|does not exist in the directory|backing application of the service principal|does not reference a valid application object/,
      /_ objects are not present|FailedIdentityOperation|not found in Active Directory tenant/,
    ],
  },
  'azure-operation-in-progress': {
    ...CONTENDED,
    reason: 'Another operation is still running on this resource, or on one that it uses.',
    match: [
      /AnotherOperationInProgress|OperationPreempted|CanceledAndSuperseded|ConflictingConcurrentWrite|Conflicting\w{0,20}Operation|EtagMismatch|DeploymentActive|ServiceLocked|ServerIsBusy|ServiceBusy|ConcurrencyViolation|\bRequestConflict\b/,
      /\bRetryableError\b|retryable error occurr?ed|ConcurrentFederatedIdentity|ManagementApiRequestFailed.{0,200}transitioning|exclusive (?:lock|access)/,
      /is (?:still )?transitioning|provisioning state is not terminal|ProvisioningStateInvalid.{0,300}in state (?:Accepted|Creating|Updating)/,
      /OperationNotAllowed.{0,300}(?:marked for deletion|in[ -]progress|ongoing|while .{0,80}(?:updating|upgrading|scaling|creating))/i,
    ],
    unless: /ReferencedResourceNotProvisioned.{0,600}in Failed state/,
  },
  'azure-dependency-not-ready': {
    class: 'not-ready',
    reason: 'A resource that this one uses is still being provisioned or released.',
    advice:
      'If it keeps failing, add the resource that the error names to `depends_on`, or find out what else is using it.',
    match:
      /ReferencedResourceNotProvisioned|is not in Succeeded state|[a-z]NotReady\b|AccountIsNotProvisioned|NicReservedForAnotherVm|ParentResourceNotFound|ServerDropping|IsInMaintenance/,
    unless: /in Failed state|ResourceNotReady: (?:failed waiting|exceeded wait)/,
  },
  'azure-still-in-use': {
    class: 'not-ready',
    reason: 'Another resource still uses this one.',
    advice: 'If it keeps failing, delete or detach what the error names.',
    match:
      /InUse\w{1,40}CannotBeDeleted|NicInUse|PublicIPAddress(?:CannotBeDeleted|InUse)|CannotDeleteResource/,
    unless: CLAIMING,
  },
  'azure-wait-timeout': {
    class: 'wait-timeout',
    reason: 'The provider timed out while it waited for Azure to finish the operation.',
    advice:
      "Check the resource's provisioning state in Azure. If it is only slow, raise the resource's `timeouts`.",
    match:
      /ProvisioningTime[dD]?[oO]ut|VMStartTimedOut|VMAgentStatusCommunicationError|WaitForCompletion: context has been cancelled: StatusCode=20\d/,
  },
  'azure-poll-dropped': {
    class: 'transient',
    reason: 'The provider lost its connection to Azure while it waited for an operation.',
    advice: 'If it keeps failing, check whether a proxy is dropping connections.',
    match: /unimplemented polling status "Unknown"/,
  },
  'azure-no-capacity': {
    class: 'transient',
    reason: 'Azure has no capacity of this size in this location right now.',
    advice: 'If it keeps failing, choose another size, zone or region.',
    match: /\b(?:Zonal)?AllocationFailed|Not enough available reserved instance servers/,
  },
  'azure-registry-unanswered': {
    class: 'transient',
    reason: 'Azure could not pull the image. The registry may be limiting the rate of pulls.',
    advice:
      'If it keeps failing, give the resource credentials for the registry, or copy the image to a registry of your own.',
    match: /RegistryErrorResponse/,
  },
  'azure-not-registered': {
    class: 'permanent',
    reason:
      'The subscription is not registered for the Azure resource provider that this resource needs.',
    advice:
      'Add the namespace that the error names to `resource_providers_to_register` in the provider block.',
    match: /MissingSubscriptionRegistration/,
  },
  'azure-refused': {
    class: 'permanent',
    reason:
      'An Azure policy, a lock or a restriction on the subscription does not allow this request.',
    advice:
      "Change the argument that the error names, or ask the subscription's owner to lift the restriction.",
    match: [
      /RequestDisallowedBy|ScopeLocked|SkuNotAvailable|NoRegisteredProviderFound|LocationNotAvailable|LocationIsOfferRestricted|ProvisioningDisabled/,
      /ReadOnlyDisabledSubscription|SubscriptionNotFound|MarketplacePurchaseEligibilityFailed|OverconstrainedZonal|OverconstrainedAllocation|VMExtensionProvisioningError/,
      /NonTransientError|SubnetIsFull|InsufficientSubnetSize|OverQuota|not available in (?:the |this )?(?:location|region)|OperationNotAllowed.{0,300}(?:stopped|deallocated|not running)/,
      /Resource Group still contains Resources|SecurityRuleConflict|NetcfgInvalidSubnet|RangesOverlap|PrivateIPAddressInUse|PropertyChangeNotAllowed|Data sinks can't be reused|request region access|offer restrict|is not accepting creation|restricted from provisioning/,
    ],
  },
})
