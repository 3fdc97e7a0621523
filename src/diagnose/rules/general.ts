import { inputCode } from '../../messages/inputs.js'
import { inTier, ruleSet } from '../rule.js'
import { objectBusy, objectLocked, operationInProgress } from './contention.js'
import { conflictOnCreate, existsInOtherWords, nameTaken } from './existence.js'
import { anyOf, BAD_VALUE, CLAIMING, CONTENDED, OUTAGE, REFUSAL, status } from './vocabulary.js'

const RATE_LIMITED = [
  /Throttl(?:ing|ed)(?:Exception|Error|[:"')]|$)|[a-z\d]Throttl(?:ing|ed)|TooManyRequests|SlowDown|[rR]ateLimit(?:Exceeded|ed)|RATE_LIMIT_EXCEEDED|rate_limit(?:ed|_exceeded)|toomanyrequests/,
  /(?<!429:? \(?)too many requests|\brate exceeded|rate[ -]limit(?:s| quota)? .{0,40}(?:exceeded|reached)|(?:exceeded|reached|hit|triggered) .{0,40}rate[ -]limit/i,
  /(?:been|being|was|is|are) (?:throttled|rate[ -]limited)|throttling (?:your|the|limit)|abuse detection|too many calls|too frequent|submitted too quickly|reduce your request rate|Number of .{0,20}requests .{0,120}exceeded/i,
]

const NO_CREDENTIALS = [
  /ExpiredToken|InvalidClientTokenId|UnrecognizedClient|InvalidAccessKeyId|SignatureDoesNotMatch|InvalidSignature|InvalidIdentityToken|AuthFailure|NoCredentialProviders/,
  /AADSTS(?!90033|50196|90055)\d{4,8}|(?:Invalid|Expired)AuthenticationToken|AuthenticationFailed|invalid_(?:grant|client|token)|UNAUTHENTICATED|Unauthenticated/,
  /no valid credential|could not find default credentials|(?:Bad|invalid|missing) (?:authentication )?credentials|(?:token|session|credentials?) .{0,40}(?:is|has|have) expired|token expired/i,
  /\bUnauthori[sz]ed\b|authentication (?:failed|required|error)|requires auth|provide credentials|must be logged in|could not read Username|\baz login|run \S{1,3} to setup account|unable to authenticate/i,
  /getting credentials: |Host key verification failed|failed to get shared config profile/,
]

export const general = ruleSet('Any provider', {
  'rate-limit-as-denial': {
    class: 'throttled',
    reason:
      'The API is throttling requests, although it reports that as a denial or a quota error.',
    advice: `Lower ${inputCode('parallelism')}, or start fewer runs at the same time.`,
    match: RATE_LIMITED,
    given: /\b403\b|[Qq]uota|LimitExceeded/,
    unless:
      /AccessDenied|not authorized|AuthorizationFailed|permission.{0,80}denied|QuotaExceeded|exceed\w{0,3} .{0,60}(?<!rate limit )quota|quota (?:limit )?(?:\S{1,80} )?(?:has been )?exceeded|maximum number of (?!attempts|retries|requests)/i,
  },
  'sign-in-unanswered': {
    class: 'transient',
    reason:
      'The provider could not sign in because of a network or server error. The credentials were not rejected.',
    advice: 'If it keeps failing, check that the runner can reach the sign-in service.',
    match:
      /(?:Authentication failed|(?:fetch|refresh)\w{0,3} (?:\w{1,10} ){0,2}(?:token|key)|possible that this is due to invalid credentials).{0,800}(?:i\/o timeout|handshake timeout|connection reset|Client\.Timeout|": EOF|\b50[234] [BSG])/i,
    // With no credentials, SDKs fall back to a metadata service that only cloud machines have.
    unless: /\b40[13]\b|IMDS|169\.254\.|metadata|MSI\b|invalid_(?:grant|client)/,
  },
  'no-machine-identity': {
    class: 'permanent',
    reason:
      "The provider tried to get credentials from a cloud instance's metadata service, and could not reach one.",
    advice: 'Give the provider credentials, in its provider block or in environment variables.',
    match: /dial tcp (?:169\.254\.169\.254:80\b|: lookup metadata\.google)/,
  },
  'still-referenced': {
    class: 'permanent',
    reason: 'Another object still refers to this one. The API reports that as "unauthorized".',
    advice:
      'Remove the reference in an earlier apply. If this resource is being replaced, set `create_before_destroy`.',
    match:
      /(?:is|are) (?:still |currently )?(?:being )?(?:referenced|in use|used (?:in|by))\b|still (?:referenced|in use)/i,
    given: /\b401\b|Unauthori[sz]ed/,
    unless: /(?:token|key|credentials?|session|nonce) (?:is|are) /i,
  },
  propagation: {
    class: 'not-ready',
    reason: 'The service says that a recent change may not have taken effect yet.',
    advice:
      'If it keeps failing, check that the change which the error names was really made. If a second apply passes, add a `time_sleep` between that change and this resource.',
    match: [
      /\b(?:wait(?!ing)|allow|takes?|observe|due to|because of)\b.{0,120}\b(?:to (?:fully |be )?(?:propagate|replicate)d?|(?:are|is|has|have) (?:been )?(?:fully )?propagated|(?<!route |tag |mount |gateway )propagation)\b/i,
      /(?:due to|because of|related to|caused by|may be|might be|possibly|likely) (?:\w{1,12} ){0,2}(?:propagation|replication) (?:delay|lag|latency)|(?:(?:has|have|may|might)(?: not|n't) (?:have )?(?:yet )?(?:been )?|not yet |not (?=fully))(?:fully )?propagated|(?:not|n't) (?:have )?(?:been )?(?:fully )?(?:(?:propagated|replicated|synced|synchroni[sz]ed|visible|taken effect) yet)|not yet (?:been )?(?:fully )?(?:replicated|synced|synchroni[sz]ed|visible|effective|taken effect)|(?:may|might) not be (?:visible|effective) yet|(?:still|is|are) (?:propagating|being propagated)|eventual(?:ly)? consisten/i,
      /\b(?:may|might|can|could) take (?:\w{1,10} ){0,4}(?:seconds|minutes?|moments?|time|while)\b.{0,80}(?:take effect|be applied|(?:become|be|is|are) (?:fully )?(?:available|active|effective|visible|usable|ready)|show up|appear)/i,
      /\bif (?:you|this|it|the \w{1,20}) (?:\w{1,12} ){0,3}(?:just|recently|newly) (?:been )?(?:created|added|granted|enabled|assigned|changed|updated).{0,120}(?:wait|try again|retry)/i,
    ],
    // A plan changes nothing, so no change of this run can still be propagating.
    phases: ['apply', 'unknown'],
    unless: anyOf(
      /timeout while waiting|deadline exceeded|timed out|\b(?:hours|days)\b|explicit deny|already exists/,
      /not supported|invalid value|unsupported|must be (?:one of|between|less|greater)/,
    ),
  },
  'bad-credentials': {
    class: 'permanent',
    reason: 'The credentials are missing, wrong or expired.',
    advice: 'Renew or correct the credentials, and check that they stay valid for the whole run.',
    match: [...NO_CREDENTIALS, status('401')],
  },
  'quota-exceeded': {
    class: 'permanent',
    reason: 'The request would exceed a quota or a limit.',
    advice: 'Delete objects that you no longer need, or request a higher quota.',
    match: [
      /(?<![rR]ate|Request|Time|Throughput)(?:Limit|Quota)(?:Exceeded|Reached)|quotaExceeded|QUOTA_EXCEEDED|InsufficientQuota|TooMany(?!Requests|Updates)[A-Z]\w{2,40}|\bMax\w{1,40}Exceeded/,
      /quota.{0,120}(?:exceeded|reached|exhausted)|(?:exceed\w{0,3}|insufficient|\bover|not enough|reached|without additional|out of) .{0,80}\bquota|failed quota: |quota of \d|(?:quota|limit) increase/i,
      /maximum (?:allowed )?(?:number|amount|count) of (?!attempts|retries|requests|concurrent)|(?<!rate |request |time |retry )limit (?:of .{1,60})?(?:has been |was |is )?(?:exceeded|reached)|(?:reached|exceed\w{0,3}) (?:the|your|its) (?!rate|request|time|retry).{0,40}limit|Cannot (?:create|have) more than/i,
      /exceed\w{0,3} the (?:allowed|maximum|permitted) (?:\w{1,20} )?number of (?!attempts|retries|requests|concurrent)/i,
    ],
    unless:
      /Resource has been exhausted \(e\.g\.|\brate[ -](?:limit|exceeded)|Number of .{0,20}requests|Throttl/i,
  },
  'cooling-off': {
    class: 'permanent',
    isCertain: true,
    reason: 'The service allows this change again only after hours or days.',
    advice: 'Run again after the time that the error gives.',
    match:
      /\b(?:wait|again|retry|once every) (?:\w{1,15} ){0,3}(?:\d{1,3}|six|seven) (?:hours|days)\b/i,
  },
  'permission-denied': {
    class: 'permanent',
    reason: 'The credentials that Terraform uses do not have permission for this request.',
    advice:
      'Grant the missing permission to that identity, and run again. A new grant can take a few minutes to take effect.',
    match: [
      /AccessDenied|Unauthorized[A-Z]|NotAuthorized|Authorization(?:Failed|Failure|Error|PermissionMismatch|_RequestDenied)|PERMISSION_DENIED|PermissionDenied|not_authorized/,
      /\bforbidden\b|(?:permission|access) (?:\S{1,80} |is )?denied|not authorized|(?:does not|doesn't|do not|don't) have .{0,60}(?:permission|authorization|access)|insufficient (?:privileges|permissions?|scopes?)|not accessible by/i,
      status('402|403'),
    ],
    // Cloudflare heads its page for a rate limit "Access denied".
    unless: /You are being rate limited/,
  },
  'deletion-protected': {
    class: 'permanent',
    isCertain: true,
    reason: 'The object has deletion protection, or still holds data.',
    advice:
      'To destroy it, first turn the protection off or set `force_destroy`, and apply that change by itself.',
    match:
      /(?:deletion|termination|delete|purge)[ _]?protection|without .{0,20}force_destroy|disableApiTermination/i,
  },
  'not-empty': {
    class: 'permanent',
    reason: 'The object cannot be deleted, because it is not empty.',
    advice:
      'Empty it and run again. If the resource has a `force_destroy` argument, you can set that instead, and apply that change first.',
    match: /is not empty|NON_EMPTY_VIOLATION/i,
  },
  'provisioning-failed': {
    class: 'permanent',
    reason: 'The service reports that the object is in a failed state.',
    advice: "Find the cause in the error or in the service's events, fix it, and run again.",
    match:
      /unexpected state '\w{0,30}(?:fail|error|incompatible|degraded|critical|rollback|unhealthy)|went into (?:a )?failed state|failed waiting for successful resource state/i,
    unless: /InternalError|internal (?:server )?error|Throttl/i,
  },
  'wait-ended-in-failure': {
    class: 'permanent',
    reason:
      'While the provider waited, the object went into a state from which it will not become ready.',
    advice: "Find the cause in the error or in the service's events, fix it, and run again.",
    match: /unexpected state '/,
    // A state such as `create-failed` looks like a name, so only `given` sees it.
    given:
      /unexpected state '(?:[\w-]{0,30}(?:fail|error|incompatible|inaccessible|rejected)|(?:terminating|rolling_back)', wanted target '(?!terminated|deleted|'))/i,
    unless: /InternalError|internal (?:server )?error|Throttl/i,
  },
  'name-unavailable': {
    class: 'permanent',
    isCertain: true,
    reason:
      'The name is not available: it is in use elsewhere, or is reserved by an object that is scheduled for deletion.',
    advice: 'Choose another name, for example with a random suffix.',
    match: [
      /globally unique|\bname .{0,120}(?:is not|isn't) available|scheduled for deletion/i,
      /(?:owned|taken|used|in use|claimed|registered) (?:by|in|to) (?:another|a different|some other) (?:\w{1,20} )?(?:account|subscription|tenant|project|user|customer|organization)/i,
    ],
  },
  'being-deleted': {
    class: 'pending-deletion',
    reason: 'An object with this name, or its parent, is still being deleted.',
    advice:
      'Give each replacement a new name, so that it does not have to wait for the old object to be deleted.',
    match: [
      /(?:is|are|currently|still|already) being (?:deleted|removed|destroyed|terminated)|(?:deletion|delete|removal) (?:operation )?(?:is )?(?:still |already )?in[ -]progress|process of being deleted/i,
      /recently deleted|deleted recently|pending[ _]delet|(?:state|status)(?: is|:)? \W{0,3}(?:deleting|delete_pending)\b|in \W?deleting\W? (?:state|status)|is (?:currently )?(?:deleting|terminating)\b|already exists.{0,40}marked for deletion/i,
    ],
    unless: /timeout while waiting|deadline exceeded/,
  },
  'unseen-after-write': {
    class: 'not-ready',
    reason: 'The API accepted the request, and then could not find the object or its operation.',
    advice:
      'If it keeps failing, check whether the object exists before you run again: it may have been created.',
    match: [
      /\b(?:polling|waiting (?:for|on|to|until))\b.{0,600}(?:status(?: ?code)?[ =:]{1,2}404\b|Error 404\b|\b404 Not Found)/i,
    ],
    // Here the poll worked, and the 404 is the error with which the operation itself failed.
    unless:
      /API returned the following error|Status(?:: |=)"Failed"|(?:for|on|after) .{0,200}(?:delet|destr|remov)\w{1,4}\b.{0,300}404/i,
    phases: ['apply', 'unknown'],
    when: ({ operation }) => operation !== 'delete',
  },
  'unseen-on-read-back': {
    class: 'not-ready',
    reason: 'The provider could not find the object when it read it during the create.',
    advice:
      'If it keeps failing, check whether the object exists before you run again: it may have been created.',
    match: [/not[ _]?found|(?:could not|couldn't) (?:be found|find)|empty result/i, status('404')],
    when: ({ isReadBack }) => isReadBack,
  },
  'operation-in-progress': operationInProgress,
  'object-locked': objectLocked,
  'object-busy': objectBusy,
  'rate-limited': {
    class: 'throttled',
    tier: 'symptom',
    reason: 'The API is throttling requests.',
    advice: `Lower ${inputCode('parallelism')}, or start fewer runs at the same time.`,
    match: [...RATE_LIMITED, status('429'), /RESOURCE_EXHAUSTED|ResourceExhausted/],
    unless: anyOf(/larger than max|not (?:allowed to create|supported)/, BAD_VALUE),
  },
  'name-taken': nameTaken,
  'already-there': existsInOtherWords,
  ...inTier('hint', {
    'dependency-not-ready': {
      class: 'not-ready',
      reason: 'The object, or something that it needs, is not ready yet.',
      advice:
        'If it keeps failing, depend on the resource that creates what the error names, and have that resource wait until it is ready.',
      match: [
        /\bnot (?:yet )?ready\b|not yet (?:been )?(?:available|active|provisioned|propagated|initialized|created)|not (?:available|active|provisioned|initialized) yet|still (?:being )?(?:creat|provision|initializ|start)\w{2,3}\b/i,
        /(?:status|state) is \W{0,3}(?:pending|creating|provisioning|updating|starting)|is (?:currently )?being (?:created|provisioned)(?!, not)|not in (?:an? |the )?\W?(?:available|active|ready|running|stable)\W? (?:state|status)|(?:invalid|not in a valid) state for this operation|is in (?:an? |the )?\W?(?:pending|creating|provisioning|starting)\W? (?:state|status)|is in (?:\w{1,20} )?state \W?(?:pending|creating|provisioning|starting)\b|couldn't find resource \(\d{1,4} retries\)|is starting up|Unknown ?worker ?environment/i,
      ],
      unless:
        /\b(?:failed|error|stopped|terminated|deleted|disabled)\W? (?:state|status)|(?:state|status)(?: is|:) \W?(?:failed|error|stopped|terminated|deleted|disabled)/i,
    },
    'still-in-use': {
      class: 'not-ready',
      reason: 'Something still uses the object.',
      advice: 'If it keeps failing, delete or detach what the error names.',
      match:
        /(?:is|are) still (?:in use|using|attached|being used|referenced)|(?:while|because) it is (?:currently )?in use/i,
      given: /delet|remov|destroy/i,
      unless: CLAIMING,
    },
    conflict: {
      ...CONTENDED,
      reason: 'The API reported a conflict, and says that the request may work later.',
      match:
        /\. (?:Please )?(?:try again|retry)(?: later| the (?:request|operation))?\.|entity in the current state/i,
      given: /\b409\b|Conflict/,
      unless: REFUSAL,
    },
    'conflict-on-create': conflictOnCreate,
    'precondition-lost': {
      class: 'write-conflict',
      reason: 'The object changed after the provider had read it, so the API rejected the write.',
      advice: 'If it keeps failing, find out what else writes to the object.',
      match: /Precondition ?Failed|If-?Match|\bpre-?conditions\b/,
      given: status('412'),
      unless: REFUSAL,
    },
    'try-again': {
      ...OUTAGE,
      reason: 'The service says to try again later.',
      match: [
        /(?:try|retry)(?: (?:to invoke )?(?:the|your|this) (?:request|operation))?(?: again)? (?:later|shortly|in (?:a (?:few|moment|minute|while|bit)|\d{1,3} (?:sec|min))|after (?:some|a few|\d))|temporar(?:y|ily) (?:error|failure|unavailable|problem|issue)|transient (?:error|failure)/i,
        /\bwait (?:for )?(?:a (?:few |couple of )?(?:seconds|minutes?|moments?|while|bit),? )?(?:and|then|before) (?:then )?(?:try|retry|trying)/i,
      ],
      unless: anyOf(status('40[045]|41\\d|422|501'), REFUSAL),
    },
    'local-file-missing': {
      class: 'permanent',
      reason: 'A file that the provider has to read is not on this machine.',
      advice:
        'Check its path, and build it before the apply. A file that was built for the plan on another machine has to be built or copied here too.',
      match:
        /\b(?:open|l?stat) .{1,300}: (?:no such file or directory|The system cannot find the (?:file|path))/,
      // An API that says so speaks of its own files, as in a remote build.
      unless: anyOf(status('[45]\\d\\d'), /\bwaiting for\b|rpc error/),
    },
    'not-found': {
      class: 'permanent',
      reason: 'Something that the request needs was not found.',
      advice:
        "Check the name or ID in the error, and the provider's region and account. If Terraform creates that object, refer to its resource so that it is created first.",
      match: [
        /not[ _]?found|NoSuch[A-Z]|(?:does not|doesn't|do not) exist|(?:could not|couldn't|cannot|unable to) (?:be )?(?:found|find)|no such file|returned no results|no matching /i,
        status('404|410'),
      ],
    },
    'invalid-request': {
      class: 'permanent',
      reason: 'The provider or the API rejected the request as invalid.',
      advice: 'Correct the value that the error names, and run again.',
      match: [
        /\binvalid|\bmalformed|\bValidation(?:Exception|Error| failed)|Bad ?Request|unsupported|not (?:supported|allowed|permitted|valid|a valid)|^expected \S{1,200} to |Error code [39],|is required|required field|must (?:be|have|not|contain|specify)|conflicts with|cannot be (?:changed|modified|updated|set|empty)/i,
        /error validating|(?:parse|syntax) error/,
        REFUSAL,
        status('400|405|413|415|422|501'),
      ],
    },
  }),
})
