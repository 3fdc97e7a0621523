import { inTier, ruleSet } from '../rule.js'
import { anyOf, BAD_VALUE, OUTAGE, REFUSAL, status } from './vocabulary.js'

/** These always exist, so a lookup that says otherwise is the resolver's fault. */
const WELL_KNOWN_HOSTS = [
  String.raw`registry\.(?:terraform\.io|opentofu\.org)|releases\.hashicorp\.com|app\.terraform\.io`,
  String.raw`(?:api\.)?github\.com|[\w-]{1,40}\.githubusercontent\.com`,
  String.raw`management\.azure\.com|(?:login\.microsoftonline|graph\.microsoft)\.com`,
  String.raw`\w{1,40}\.googleapis\.com|(?:iam|containers|resource-controller)\.cloud\.ibm\.com`,
  String.raw`(?:iam|sts|route53|ec2|s3|dynamodb|kms|logs|lambda|rds|sqs|sns|ssm|eks)\.(?:(?:us|eu|ap|ca|sa)-(?:east|west|central|(?:north|south)(?:east)?)-[1-3]\.)?amazonaws\.com`,
]

export const network = ruleSet('HTTP, gRPC and the network', {
  'network-certificate': {
    class: 'permanent',
    reason:
      "The TLS connection failed: the server's certificate is not trusted, or the client and the server disagree about TLS.",
    advice:
      'Check the CA certificate, the host name, and any proxy between the runner and the server.',
    match:
      /x509: |tls: (?:failed to verify|bad certificate|first record|handshake failure|failed to find any PEM)|HTTP response to HTTPS client|SSL certificate problem/,
  },
  'network-bad-address': {
    class: 'permanent',
    reason: 'The address of the API is empty or malformed.',
    advice:
      'Check the host, endpoint or region in the provider block, and the values that it is built from.',
    match:
      /unsupported protocol scheme|no Host in request URL|invalid URL|missing port in address|lookup \S{0,200}\.\.\S{0,200}|dial tcp :\d|lookup (?:https?|<nil>)\b/,
  },
  'network-oauth-server-error': {
    ...OUTAGE,
    reason: 'The sign-in service had an internal error.',
    match: /"error\\?": ?\\?"(?:server_error|temporarily_unavailable)\\?"/,
    unless: REFUSAL,
  },
  ...inTier('symptom', {
    'network-dns': {
      class: 'transient',
      reason: 'A DNS lookup failed, in a way that is usually temporary.',
      advice: "If it keeps failing, check the runner's DNS resolver.",
      match: /no such host|server misbehaving|failure in name resolution|Could not resolve host/i,
      given: new RegExp(
        `misbehaving|[Tt]emporary failure|(?:lookup|host:?) (?:${WELL_KNOWN_HOSTS.join('|')})[\\s:]`,
      ),
    },
    'network-no-such-host': {
      class: 'permanent',
      reason: 'DNS answered that the host does not exist.',
      advice:
        'Check the host name and the region, that the server still exists, and that the runner can resolve private DNS names.',
      match: /no such host|Name or service not known|NXDOMAIN|Could not resolve host/,
    },
    'network-connection': {
      class: 'transient',
      reason: 'The connection could not be opened, or was lost before the response came.',
      advice: 'If it keeps failing, check that the runner can reach the endpoint.',
      match: [
        /connection (?:was |may have been )?(?:reset|refused|timed out|timeout\b(?! (?:must|is|of|value))|closed|lost|aborted)|broken pipe|no route to host|network is (?:unreachable|down)|cannot assign requested address/i,
        /forcibly closed|actively refused|connection attempt failed|use of closed network connection|server closed idle connection|HTTP response was nil|bad record MAC|driver: bad connection/i,
        /http2: |GOAWAY|stream error: |remote end hung up|RPC failed; curl|Empty reply from server|Failed to connect to \S{1,200} port|tls: internal error|GnuTLS recv error|gnutls_handshake|SSL_ERROR_SYSCALL|(?:ssh|kex)_exchange_identification|unexpected disconnect/,
        /code = (?:Unavailable|Aborted)|transport is closing|upstream connect error|no healthy upstream|error dialing backend|The connection to the server \S{1,200} was refused|send request failed|request send failed/,
      ],
      unless: /(?:send request failed|request send failed).{0,400}context (?:cancel|deadline)/i,
    },
    'network-cut-short': {
      class: 'transient',
      reason: 'The connection closed before the response was complete.',
      advice: 'If it keeps failing, check whether a proxy is dropping connections.',
      match: /(?:[:,] |^|unexpected |early )EOF\b/,
      // A parser says EOF too: of a broken file, or of the empty body of a refusal.
      unless: anyOf(
        /(?:pars|decod|unmarshal|invalid)\w{0,4} .{0,60}(?:JSON|YAML|template|policy|config|state file).{0,100}EOF/,
        /(?:yaml|json|syntax error|line \d{1,6}|gzip|error validating \S{1,200}): .{0,60}EOF|EOF while (?:looking|parsing)|(?:syntax|parse) error.{0,60}EOF/,
        status('40[0-7]|41\\d|422'),
      ),
    },
    'network-timeout': {
      class: 'transient',
      reason: 'A request timed out before the server answered.',
      advice:
        "If it keeps failing, check whether a firewall or an IP allow list is dropping the runner's requests.",
      match: [
        /i\/o timeout|handshake timeout|Client\.Timeout|timeout awaiting response headers|canceled while waiting for connection|RequestTimeout|request timed out|(?:read|connect|dial|port \d{1,5}): operation timed out/i,
        /code = DeadlineExceeded/,
        status('408'),
      ],
      unless: BAD_VALUE,
    },
    'network-unavailable': {
      ...OUTAGE,
      reason: 'The service, or a gateway in front of it, is unavailable.',
      match: [
        status('50[234]|52[0-49]'),
        /service[ _]?unavailable|bad ?gateway|gateway[ _]?time-?out|ServerTimeout|(?:is|are) (?:currently|temporarily) unavailable|Error code 14,|service unreachable/i,
        /"_">5[02]\d<\/span/,
      ],
      unless: REFUSAL,
    },
    'network-server-error': {
      ...OUTAGE,
      reason: 'The service had an internal error.',
      match: [
        status('500'),
        /internal[ _]?(?:(?:server|service|execution|operation|system|disk ?management)[ _]?)?(?:error|failure|exception)|backendError|\bServer(?:Exception|Error)\b|\bServiceFailure|code = Internal/i,
      ],
      unless: anyOf(
        REFUSAL,
        /(?<!An )Internal error occurred: |(?<!status )code:? (?:400|404|422)\b|does not exist|error while marshaling/,
      ),
    },
    'wait-timeout': {
      class: 'wait-timeout',
      reason: 'The provider timed out while it waited for the object to be ready or to be deleted.',
      advice: "Check the object's status. If it is only slow, raise the resource's `timeouts`.",
      match: [
        /unexpected state '\w{0,20}(?:ing|in_?progress)'|only \d{1,4} nodes out of \d{1,4} have registered/i,
        /time(?:out|d out) (?:while |when |after \S{1,20} )?(?:waiting|polling)|(?:waiting|polling) .{0,300}(?:deadline exceeded|timed out|timeout)|did not (?:become|reach|finish|complete) .{0,80}(?:in time|within|allotted)/i,
        /(?<!(?:Get|Post|Put|Patch|Delete|Head) "?_"?: |request failed.{0,80}|sending request.{0,80})context deadline exceeded/,
      ],
    },
    'network-deadline': {
      class: 'transient',
      reason: 'A request reached its deadline before the server answered.',
      advice: 'If it keeps failing, check that the runner can reach the endpoint.',
      match: /context deadline exceeded/,
    },
  }),
  'network-retries-spent': {
    ...OUTAGE,
    tier: 'hint',
    reason:
      'The provider gave up on a request after its own retries. It retries server errors, throttling and failed connections.',
    // go-retryablehttp retries nothing else, and adds a colon when it has a cause to give.
    match: /giving up after \d{1,4} attempt(?:\(s\)|s)(?!:)/,
  },
  'timed-out': {
    class: 'wait-timeout',
    tier: 'hint',
    reason: 'An operation timed out, and may still be running.',
    advice: "Check the object's status. If it is only slow, raise the resource's `timeouts`.",
    match: /\btimed out\b|[a-z]TimedOut\b|timeout (?:exceeded|reached|expired)/i,
    unless: BAD_VALUE,
  },
})
