import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'
import { ADOPTABLE, anyOf, CLAIMING, CONTENDED } from './vocabulary.js'

export const aws = ruleSet('AWS', {
  'aws-bucket-name-taken': {
    class: 'permanent',
    isCertain: true,
    reason: 'The name must be unique across all of AWS, and is already in use.',
    advice: 'Choose another name. For a bucket, `bucket_prefix` generates a unique one.',
    match: /BucketAlreadyExists|CNAMEAlreadyExists/,
  },
  'aws-scheduled-for-deletion': {
    class: 'permanent',
    isCertain: true,
    reason:
      'The secret or key is scheduled for deletion, and AWS keeps it for days before it deletes it.',
    advice:
      'Restore it and import it, or use another name. For the secrets of short-lived stacks, set `recovery_window_in_days = 0`.',
    match:
      /secret.{0,80}(?:scheduled|marked) for deletion|KMSInvalidState.{1,300}pending (?:replica )?deletion/i,
  },
  'aws-recently-deleted': {
    class: 'pending-deletion',
    reason: 'An object with this name was deleted recently, and AWS has not released the name yet.',
    advice: 'Give each replacement a new name, for example with `name_prefix`.',
    match:
      /QueueDeletedRecently|must wait \d{1,4} seconds after deleting|DELETE_IN_PROGRESS state|service that is still Draining/,
  },
  'aws-iam-propagation': {
    class: 'not-ready',
    reason:
      'The service cannot use an IAM role, instance profile or policy. That is normal for a short time after one is created.',
    advice: "If it keeps failing, check the role's name, its trust policy and its permissions.",
    match: [
      /role defined for the function cannot be assumed|execution role does not have permissions to call|KMS key is invalid for CreateGrant/i,
      /Invalid principal in policy|one or more invalid principals|Invalid IAM Instance Profile|Invalid (?:Iam)?InstanceProfile|has no associated IAM Roles/i,
      /(?:unable to|could not|cannot|can't|couldn't|failed to) assume (?:the )?(?:provided |specified |given )?(?:IAM |service[ _]?|service linked |execution )?role|role.{0,120}(?:could not|cannot) be assumed/i,
      /Unable to assume the _ role|(?:CodeBuild|CodePipeline|service) is not authorized to (?:perform:? (?:sts:)?AssumeRole|assume)|IAM role ARN value is invalid|ENHANCED_MONITORING/,
      /Unable to validate the following destination configurations|Please ensure the role can perform|cannot assume the|authorized to assume the provided role|InsufficientS3BucketPolicy/,
      /Could not deliver test message|Error in assuming \w{1,20} role|trust (?:policy|relationship) .{0,80}(?:allows|assum)|execution role (?:must be assumable|does not have permissions)/,
    ],
    // The provider's own role is not new, so a failure to assume that is a wrong setting.
    unless:
      /configuring (?:Terraform )?(?:the )?(?:AWS Provider|S3 Backend)|operation error STS|possible causes of this|AROA\w{10}|AIDA\w{10}/i,
  },
  'aws-not-visible-yet': {
    class: 'not-ready',
    reason:
      'AWS cannot find or use an object that this resource needs. That is normal for a short time after one is created.',
    advice:
      'If it keeps failing, check that the object exists. If another resource waits for it to be ready, such as `aws_acm_certificate_validation`, depend on that resource.',
    match: [
      /Invalid(?:InstanceID|Group|GroupId|SubnetID|VpcID|RouteTableID|RouteTableId|InternetGatewayID|GatewayID|AllocationID|NetworkInterfaceID|NatGatewayID|NetworkAclID|TransitGatewayID|VpcPeeringConnectionID|SecurityGroupID)\.NotFound/,
      /Incorrect(?:Instance|MountTarget|FileSystemLifeCycle)?State|InvalidAMIID\.Unavailable|ResourceNotReadyException|WAFUnavailableEntity|UnsupportedCertificate/,
      /does not have an associated load balancer|currently in the following state: _?'?Pending/,
      /(?:waiting for|reading) .{1,200}(?:creat\w{1,3}|propagation).{0,60}(?:couldn't find resource|empty result)|after creat\w{1,3}.{0,80}(?:NotFound|NoSuch|[Uu]nable to find)|found after creat/,
    ],
    unless: anyOf(
      /Incorrect\w{0,20}State.{0,200}(?:terminated|deleted|stopped|not in the '_' state)/,
      /different networks|does not exist in (?:default )?VPC|key size|not supported/,
    ),
  },
  'aws-still-in-use': {
    class: 'not-ready',
    reason:
      'Something still uses the object. AWS can take minutes to release an object after its last user is deleted.',
    advice:
      'If it keeps failing, look for objects that were created outside Terraform and still use it, such as network interfaces.',
    match: [
      /DependencyViolation|has dependencies and cannot be deleted|VolumeInUse|InvalidNetworkInterface\.InUse|InvalidGroup\.InUse|WAFAssociatedItem|FileSystemInUse/,
      /because it is a replicated function|ClusterContains(?:Tasks|Services|ContainerInstances)|has nodegroups attached|DistributionNotDisabled/,
      /ResourceInUse(?:Exception)?: .{0,200}(?:is (?:currently )?in use|service contains registered instances)/,
      /are still members of this \w{1,20} group|has some mapped public address/,
    ],
    unless: CLAIMING,
  },
  'aws-database-unusable': {
    class: 'permanent',
    reason: 'The database is in a state that it will not leave without a repair.',
    advice: "Read the database's events in AWS, fix the cause, and run again.",
    match: /Invalid\w{1,30}State/,
    given:
      /inaccessible-encryption|incompatible-(?:network|option|parameters|restore)|storage-full/,
  },
  'aws-table-being-created': {
    ...ADOPTABLE,
    reason: 'A table with this name is already being created.',
    match: /Table is being created/,
    given: /creating (?:AWS )?DynamoDB Table\b(?! (?:Item|Replica|Export))/i,
  },
  'aws-concurrent-change': {
    ...CONTENDED,
    reason: 'Another change to the same object is still in progress.',
    match: [
      /Concurrent(?:Modification|Update|Access|Mutation|TagAccess|Deployment)\w{0,20}|OptimisticLock|WAFStaleData|OperationAborted|TransactionInProgress|TransactionConflict/,
      /ScalingActivityInProgress|UpdateInProgress|InstanceRefreshInProgress|OperationInProgress|is in \w{1,30}_IN_PROGRESS state|TooManyUpdates|version of the \w{1,20} isn't current|ResourceContention|[a-z]VersionMismatch/,
      /Invalid(?:DB(?:Instance|Cluster|ParameterGroup)|CacheCluster|ReplicationGroup|Cluster|GlobalCluster)State(?:Fault)?: .{0,200}(?:not (?:currently )?(?:in )?(?:the |an? )?'?(?:available|_)|modifying|backing|creating|rebooting|being modified|must be in|pending changes|operation running)/i,
      /Attempt to change a resource which is still in use: Table is being (?:created|updated)|Only \d{1,3} online index|currently has .{1,120} in (?:progress|status (?:CREATING|UPDATING|DELETING))|pending (?:update|modification)s?\b/,
    ],
    unless: /\bdeleting\b.{0,3}$|being deleted|\bstopped\b/,
  },
  'aws-rate-limit': {
    class: 'throttled',
    reason: 'AWS is throttling requests.',
    advice: `Lower ${inputCode('parallelism')}, or set \`retry_mode = "adaptive"\` in the provider block.`,
    match: [
      /RequestLimitExceeded|ProvisionedThroughputExceeded|BandwidthLimitExceeded|PriorRequestNotComplete|retry quota exceeded|\bRateExceeded/,
      /LimitExceededException: .{0,120}(?:[Rr]ate |simultaneous|concurrent|[Tt]oo many (?:requests|operations))/,
    ],
    unless: /AccessDenied|not authorized/,
  },
  'aws-no-capacity': {
    class: 'transient',
    reason: 'AWS has no capacity of this type in this availability zone right now.',
    advice: 'If it keeps failing, allow other availability zones or instance types.',
    match: /Insufficient(?:DB)?(?:Instance|Host|CacheCluster|Cluster)?Capacity/,
  },
  'aws-exists': {
    ...ADOPTABLE,
    reason: 'AWS says that this object already exists.',
    match: [
      /\.Duplicate\b|\bDuplicate(?:LoadBalancerName|TargetGroupName|Listener|Record|Resource|Item|Provider)\w{0,12}|WAFDuplicateItem|BucketAlreadyOwnedByYou/,
      /QueueNameExists|UsernameExists|GroupExistsException|ResourceExistsException|Resource\.AlreadyAssociated|Creation of service was not idempotent|idempotent request are inconsistent|has been taken in this account|access entry resource is already in use/,
    ],
  },
  'aws-cidr-unusable': {
    class: 'permanent',
    reason:
      "The subnet's CIDR block overlaps another subnet, or is not a valid part of the VPC's range.",
    advice:
      'Give the subnet a `cidr_block` that is inside the VPC and free. If the subnet that has this range belongs to this configuration, import it.',
    match: /InvalidSubnet\.(?:Conflict|Range)/,
  },
  'aws-wrong-region': {
    class: 'permanent',
    reason: "The request went to another region than the bucket's.",
    advice: "Set the `region` of the provider, or of the backend, to the bucket's region.",
    match: /PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint/,
  },
  'aws-request-expired': {
    class: 'permanent',
    reason: 'AWS rejected the request because its signature was out of date.',
    advice: "Check the runner's clock, and that its credentials last as long as the run does.",
    match: /RequestExpired|RequestTimeTooSkewed|Signature expired/,
  },
  'aws-not-empty': {
    class: 'permanent',
    reason: 'AWS will not delete the object while something is still in it or attached to it.',
    advice: 'If the object should go, empty it or detach what the error names, then run again.',
    match: /BucketNotEmpty|RepositoryNotEmpty|HostedZoneNotEmpty|DeleteConflict/,
  },
  'aws-refused': {
    class: 'permanent',
    reason: 'AWS rejected the request, for a reason that waiting does not fix.',
    advice: 'Correct the argument or the account setting that the error names.',
    match: [
      /PriorityInUse|RequestEntityTooLarge|ConflictingDomainExists|ConstraintViolationException/,
      /OptInRequired|SubscriptionRequired|PendingVerification|InsufficientFreeAddresses|UnsupportedAvailabilityZone|NodeCreationFailure|ROLLBACK_(?:COMPLETE|FAILED)/,
    ],
  },
  'aws-function-failed': {
    class: 'permanent',
    reason: 'The Lambda function was invoked, and its code returned an error.',
    advice: "Read the function's logs in CloudWatch, fix the cause, and run again.",
    match: /Lambda .{0,300}returned error: .{0,20}"error(?:Message|Type)"/i,
  },
  'aws-addon-degraded': {
    class: 'wait-timeout',
    reason:
      'The provider timed out while the EKS add-on was degraded. An add-on stays degraded until there are nodes to run it.',
    advice:
      "If it needs nodes, as CoreDNS does, add a node group to the add-on's `depends_on`, and make sure that the node group does not depend on the add-on. If the nodes do not exist yet, apply them first with `-target`.",
    match: /timeout while waiting for state .{1,80}last state: 'DEGRADED'/,
    given: /EKS Add-On/,
  },
  'aws-addon-conflict': {
    class: 'permanent',
    isCertain: true,
    reason: 'The EKS add-on would change fields that something else has set in the cluster.',
    advice:
      'To let the add-on overwrite those fields, set `resolve_conflicts_on_create` or `resolve_conflicts_on_update` to "OVERWRITE". To keep their values in an update, use "PRESERVE".',
    match: /\bConfigurationConflict\b/,
    given: /EKS Add-On/,
  },
  'aws-waiter-timeout': {
    class: 'wait-timeout',
    tier: 'symptom',
    reason: 'The provider timed out while it waited for the object.',
    advice: "Read the object's events in AWS. If it is only slow, raise the resource's `timeouts`.",
    match:
      /exceeded (?:max )?wait (?:attempts|time)|Group still has \d{1,5} instances|Need (?:at least|exactly) \d{1,5} healthy instances|Expected certificate to be issued but was in state PENDING/,
  },
})
