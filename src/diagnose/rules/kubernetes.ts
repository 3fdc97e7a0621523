import { inputCode } from '../../messages/inputs.js'
import { ruleSet } from '../rule.js'
import { ADOPTABLE, anyOf } from './vocabulary.js'

const MANIFEST_LOOKUP =
  /API did not recognize GroupVersionKind|Failed to determine GroupVersionResource|cannot select exact GV/

/** Nothing answers at the server's address. A connection that was made and lost is not among these. */
const NO_SERVER =
  /\bdial tcp\b.{0,200}(?:connection refused|actively refused|i\/o timeout|connection timed out|no route to host|network is unreachable)/

const OF_A_CLUSTER =
  /\/api\/v1\/(?:namespaces|nodes|persistentvolumes)\b|\/apis\/[\w.-]{1,200}\/v\d|\/(?:apis?|version|openapi\/v\d)\?timeout=|Kubernetes cluster unreachable|GroupVersionResource|resource GVK/

const IF_GONE = (terraform: string) =>
  `If the cluster is gone for good, remove its objects from state with \`${terraform} state rm ADDRESS\`.`

/** If the API server was not reached, a failed lookup does not show that the kind is missing. */
const UNANSWERED = anyOf(NO_SERVER, /no such host/)

export const WORKLOAD_FAILED = 'kubernetes-workload-failed'

export const NO_SUCH_KIND = [
  /no matches for (?:kind|\S{1,200}, Resource=)|resource mapping not found|ensure CRDs are installed/,
  MANIFEST_LOOKUP,
  /isn't valid for cluster, check the APIVersion|the server (?:doesn't have a resource type|could not find the requested resource \(\w{1,8} \w{1,80}\.\w{1,80}\.(?!k8s\.io|authorization))/,
]

const NEVER_A_CRD = new RegExp(
  [
    // The groups that Kubernetes itself serves.
    String.raw`["\s[](?:extensions|apps|batch|policy|autoscaling|(?:apiextensions|networking|rbac\.authorization|admissionregistration|apiregistration|scheduling|storage|certificates|coordination|discovery|events|node|flowcontrol\.apiserver)\.k8s\.io)/v\d`,
    // A CRD's group has a dot in it.
    String.raw`(?:resource \[|version \\?")[\w-]{0,63}[/\\"]|in group \\?"\w{0,63}\\?"`,
    // A kind that is gone, or is no identifier.
    String.raw`kind \\?"(?:PodSecurityPolicy|\s|[a-z]|\w{1,80}\s)`,
  ].join('|'),
)

export const kubernetes = ruleSet('Kubernetes and kubectl', {
  'kubernetes-unconfigured': {
    class: 'permanent',
    reason:
      'The provider has no usable settings for a cluster. Without them it tries localhost, or gives up.',
    advice: (terraform) =>
      `Set \`host\` or \`config_path\` in the provider block. If they come from a cluster that this plan creates, set ${inputCode('max-stages')} to 2 or more. ${IF_GONE(terraform)}`,
    adviceOnDelete: (terraform) =>
      `If the cluster still exists, set \`host\` or \`config_path\` in the provider block, and destroy what is in the cluster before the cluster itself. ${IF_GONE(terraform)}`,
    advisesStages: true,
    match: [
      /(?:localhost|127\.0\.0\.1|\[::1\]):(?:80|8080)(?:: connect(?:ex)?: (?:connection refused|No connection|cannot assign)|: getsockopt: connection refused|: i\/o timeout| was refused)/,
      /no configuration has been provided|cannot create (?:REST|discovery) client: no client config|Failed to construct REST client/,
      /context \S{1,200} does not exist|context was not found|invalid apiVersion|no kind \S{1,80} is registered|default cluster has no server defined/,
    ],
  },
  'kubernetes-default-host': {
    class: 'permanent',
    reason:
      'The provider sent its request to localhost, as it does when it has no cluster configured.',
    advice:
      'Set `host` or `config_path` in the provider block, and check that their values are known at plan time.',
    match: /(?:Get|Post|Put|Patch|Delete) "?_/,
    given: /"?https?:\/\/localhost\/(?:apis?|version)\b/,
  },
  'kubernetes-namespace-terminating': {
    class: 'pending-deletion',
    reason: 'The namespace is being deleted, so nothing can be created in it.',
    advice:
      'If the namespace stays in Terminating, check the finalizers of the objects that are left in it.',
    match:
      /because it is being terminated|NamespaceTerminating|ensuring all content is removed from this namespace/,
  },
  'kubernetes-being-deleted': {
    class: 'pending-deletion',
    reason: 'An object with this name, or its CRD, is still being deleted.',
    advice:
      'If the object is never deleted, check its finalizers. Otherwise, have whatever deletes it wait until it is gone.',
    match: /object is being deleted|while custom resource definition is terminating/,
  },
  'kubernetes-field-conflict': {
    class: 'field-conflict',
    reason: 'Another field manager owns fields that this resource sets.',
    advice: `Set those fields in only one place. To have Terraform take them over, add this resource's address to ${inputCode('adopt')}.`,
    match:
      /field manager conflict|Apply failed with \d{1,5} conflicts?|Another client is managing a field/i,
  },
  'kubernetes-admission-denied': {
    class: 'permanent',
    reason: 'An admission webhook or policy rejected the object.',
    advice: 'Change the object so that it meets the policy that the error names.',
    match:
      /admission webhook \S{1,300} (?:denied the request|does not support dry run)|ValidatingAdmissionPolicy .{1,300} denied request|violates PodSecurity/,
  },
  'kubernetes-webhook-down': {
    class: 'not-ready',
    reason: 'The API server could not reach a webhook or a service that it needs for this request.',
    advice:
      "Add the resource that installs the webhook to this resource's `depends_on`, and have it wait until its pods are ready.",
    match:
      /failed (?:calling|to call) (?:admission )?webhook|conversion webhook for .{1,300} failed|no endpoints available for service|could not find a ready tiller/,
    // A new webhook's CA is injected late, but a certificate for another name or time stays wrong.
    unless: /certificate (?:has expired|is valid for|relies on legacy)/,
  },
  'kubernetes-api-removed': {
    class: 'permanent',
    isCertain: true,
    reason:
      'The cluster does not serve this kind in this API version. The version may have been removed, or the kind may be misspelt.',
    advice:
      'Change the manifest or the chart to a kind and version that `kubectl api-resources` lists.',
    match: NO_SUCH_KIND,
    given: NEVER_A_CRD,
  },
  'kubernetes-crd-missing': {
    class: 'permanent',
    phases: ['plan'],
    reason: 'The plan needs a CRD that the cluster does not have.',
    advice: `Install the CRD first. If this configuration installs it, set ${inputCode('max-stages')} to 2 or more. \`depends_on\` does not help, because the plan already needs the CRD.`,
    advisesStages: true,
    match: NO_SUCH_KIND,
    unless: UNANSWERED,
  },
  'kubernetes-manifest-kind-unknown': {
    class: 'permanent',
    phases: ['unknown'],
    reason: 'The cluster does not have this kind, and `kubernetes_manifest` needs it at plan time.',
    advice: `Install the CRD first. If this configuration installs it, set ${inputCode('max-stages')} to 2 or more. \`depends_on\` does not help, because the plan already needs the CRD.`,
    advisesStages: true,
    match: MANIFEST_LOOKUP,
    unless: UNANSWERED,
  },
  'kubernetes-crd-not-ready': {
    class: 'not-ready',
    reason:
      'The cluster does not serve this kind. That is normal for a short time after its CRD is installed.',
    advice:
      'If it keeps failing, check the kind and its `apiVersion`, and depend on the resource that installs the CRD.',
    match: NO_SUCH_KIND,
    unless: UNANSWERED,
  },
  'kubernetes-discovery': {
    class: 'not-ready',
    reason: 'An aggregated API, such as the metrics server, is not answering.',
    advice:
      'Run `kubectl get apiservice` to find the one that is not available, and repair or delete it.',
    match: /unable to retrieve the complete list of server APIs|stale GroupVersion discovery/,
    unless: /Unauthorized|forbidden|provide credentials|getting credentials|x509: |no such host/i,
  },
  'kubernetes-dependency-missing': {
    class: 'not-ready',
    reason:
      'Something that this object needs, such as its namespace or service account, does not exist or is not ready.',
    advice:
      'Check the name in the error. If Terraform creates that object, refer to its resource so that it is created first.',
    match: [
      /\bnamespaces \S{1,80} not found|serviceaccounts? \S{1,260} not found|No API token found for service account/,
      /status unknown for quota|not yet ready to handle request|The (?:configmap|ConfigMap|Secret|resource) \S{1,260} does not exist/,
    ],
  },
  'kubernetes-modified': {
    class: 'write-conflict',
    reason: 'Something else changed the object at the same time.',
    advice: 'If it keeps failing, find out which controller writes to the object.',
    match: /Operation cannot be fulfilled on|the object has been modified/,
  },
  [WORKLOAD_FAILED]: {
    class: 'permanent',
    reason: 'A Job or a pod failed, or a rollout passed its progress deadline.',
    advice:
      'Find out why with `kubectl describe` and `kubectl logs`, fix the cause, and run again.',
    match: [
      /is in failed state|BackoffLimitExceeded|job (?:\S{1,260} )?failed: |has reached the specified backoff limit/i,
      /exceeded its progress deadline|ProgressDeadlineExceeded|Progress deadline exceeded|\bpod \S{1,260} failed/,
    ],
    unless: /timeout while waiting for/,
  },
  'kubernetes-wait-timeout': {
    class: 'wait-timeout',
    reason: 'The provider timed out while it waited for the object to be ready or to be deleted.',
    advice:
      "Read the object's events with `kubectl describe`. If it is only slow, raise the resource's `timeouts`, or the `timeout` of a Helm release.",
    match: [
      /[Ww]aiting for rollout to (?:finish|start)|is not finished rolling out|failed to rollout|Waiting for \d{1,6} replicas/,
      /Load Balancer is not ready yet|to assign _ for a load balancer|job: \S{1,520} is not in(?::| complete state)|Expected 1 generated service account token, 0 found/,
      /(?:CSIDriver|Job|Deployment|Ingress|[Cc]lass|volume|claim|Pod|Controller|Service|StatefulSet|DaemonSet|Namespace) \S{1,520} still exists/,
      /^Operation timed out|Terraform timed out waiting on the operation|Timed out when waiting for resource/,
      /timed out waiting (?:for the condition|on )|rate limiter Wait returned an error: (?:context deadline|rate: Wait)|would exceed context deadline/,
      /Waiting for default secret of |to become '(?:Running|Bound|Available, Bound)'|^context deadline exceeded \* /,
      /^\S{1,260} failed to (?:wait for (?:resource|APIService)|delete resource)$/,
      /resource not ready, name: |not ready\. status: InProgress/,
    ],
  },
  'kubernetes-invalid': {
    class: 'permanent',
    reason: 'The provider or the API server rejected the object as invalid.',
    advice:
      'Correct the field that the error names. To change an immutable field, replace the object.',
    match: [
      /"_" is invalid: |field is immutable|updates to statefulset spec|cannot be handled as a|Request entity too large|request is too large/i,
      /Manifest configuration incompatible with resource schema|Failed to morph manifest|strict decoding error/,
    ],
  },
  'kubernetes-server-busy': {
    class: 'transient',
    reason: 'The API server or etcd could not handle the request.',
    advice: "If it keeps failing, check the health and the size of the cluster's control plane.",
    match: [
      /etcdserver: (?:request timed out|leader changed|no leader|too many requests)|apiserver (?:is shutting down|not ready)/,
      /the server (?:was unable to return a response in the time allotted|is currently unable to handle the request|cannot complete the requested operation at this time)/,
      /an error on the server \(\\?"(?:\\?"|unknown|_\\?")|request did not complete within|resource quota evaluat\w{2,3} time|storage is \(re\)initializing/,
    ],
  },
  'kubernetes-unreachable': {
    class: 'transient',
    tier: 'symptom',
    reason: "The provider could not connect to the cluster's API server.",
    advice: (terraform) => `Check that the runner can reach the API server. ${IF_GONE(terraform)}`,
    match: NO_SERVER,
    given: OF_A_CLUSTER,
  },
  'kubernetes-no-such-host': {
    class: 'permanent',
    tier: 'symptom',
    reason: "DNS answered that the host of the cluster's API server does not exist.",
    advice: (terraform) =>
      `Check the host name, and that the runner can resolve private DNS names. ${IF_GONE(terraform)}`,
    match: /no such host/,
    given: OF_A_CLUSTER,
    unless: /misbehaving|[Tt]emporary failure/,
  },
  'kubernetes-exists': {
    ...ADOPTABLE,
    tier: 'symptom',
    reason: 'The cluster already has an object with this name.',
    match:
      /^Cannot create resource that already exists|(?:^|: )[a-z][a-z\d._]{0,120} "_" already exists/,
  },
})
