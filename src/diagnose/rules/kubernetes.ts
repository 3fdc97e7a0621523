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
  `If the cluster is gone for good, take what was in it out of state: \`${terraform} state rm ADDRESS\`.`

/** A lookup that got no answer says nothing of the kind. */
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
    reason: 'The provider has no cluster configured, so it tried localhost or gave up.',
    advice: (terraform) =>
      `Set its \`host\` or \`config_path\`. If they come from a cluster that this plan creates, set \`max-stages\` to 2 or more. ${IF_GONE(terraform)}`,
    adviceOnDelete: (terraform) =>
      `If the cluster still exists, give the provider its \`host\` or \`config_path\`, and delete what is in the cluster before the cluster itself. ${IF_GONE(terraform)}`,
    advisesStages: true,
    match: [
      /(?:localhost|127\.0\.0\.1|\[::1\]):(?:80|8080)(?:: connect(?:ex)?: (?:connection refused|No connection|cannot assign)|: getsockopt: connection refused|: i\/o timeout| was refused)/,
      /no configuration has been provided|cannot create (?:REST|discovery) client: no client config|Failed to construct REST client/,
      /context \S{1,200} does not exist|context was not found|invalid apiVersion|no kind \S{1,80} is registered|default cluster has no server defined/,
    ],
  },
  'kubernetes-default-host': {
    class: 'permanent',
    reason: 'The provider has no cluster configured, and reached something else on localhost.',
    advice: 'Set its `host` or `config_path`, and check that the values are known at plan time.',
    match: /(?:Get|Post|Put|Patch|Delete) "?_/,
    given: /"?https?:\/\/localhost\/(?:apis?|version)\b/,
  },
  'kubernetes-namespace-terminating': {
    class: 'pending-deletion',
    reason: 'The namespace is being deleted, and accepts nothing new until it is gone.',
    advice: 'If it stays in Terminating, look at the finalizers of what is left in it.',
    match:
      /because it is being terminated|NamespaceTerminating|ensuring all content is removed from this namespace/,
  },
  'kubernetes-being-deleted': {
    class: 'pending-deletion',
    reason: 'An object of this name is still being deleted.',
    advice:
      'Have whatever deletes the object wait until it is gone. If it never goes, look at its finalizers.',
    match: /object is being deleted|while custom resource definition is terminating/,
  },
  'kubernetes-field-conflict': {
    class: 'field-conflict',
    reason: 'Another field manager owns fields that this resource sets.',
    advice:
      'Stop setting those fields in one of the two places, or list the address in `adopt` to take them over.',
    match:
      /field manager conflict|Apply failed with \d{1,5} conflicts?|Another client is managing a field/i,
  },
  'kubernetes-admission-denied': {
    class: 'permanent',
    reason: 'An admission webhook or policy looked at the object and refused it.',
    advice: 'Change the object to satisfy the policy named in the message.',
    match:
      /admission webhook \S{1,300} (?:denied the request|does not support dry run)|ValidatingAdmissionPolicy .{1,300} denied request|violates PodSecurity/,
  },
  'kubernetes-webhook-down': {
    class: 'not-ready',
    reason: 'A webhook that has to see this object is not answering yet.',
    advice:
      'Make this resource depend on the one that installs the webhook, and have that one wait for its pods.',
    match:
      /failed (?:calling|to call) (?:admission )?webhook|conversion webhook for .{1,300} failed|no endpoints available for service|could not find a ready tiller/,
    // A new webhook's CA is injected late, but a certificate for another name or time stays wrong.
    unless: /certificate (?:has expired|is valid for|relies on legacy)/,
  },
  'kubernetes-api-removed': {
    class: 'permanent',
    isCertain: true,
    reason: 'The cluster no longer serves this built-in API version, or the kind is misspelt.',
    advice: 'Move the manifest or the chart to a version that `kubectl api-resources` lists.',
    match: NO_SUCH_KIND,
    given: NEVER_A_CRD,
  },
  'kubernetes-crd-missing': {
    class: 'permanent',
    phases: ['plan'],
    reason: 'The plan needs a CRD that the cluster does not have.',
    advice:
      'If this stack installs the CRD, set `max-stages` to 2 or more: `depends_on` does not help at plan time.',
    advisesStages: true,
    match: NO_SUCH_KIND,
    unless: UNANSWERED,
  },
  'kubernetes-manifest-kind-unknown': {
    class: 'permanent',
    phases: ['unknown'],
    reason: '`kubernetes_manifest` looks its kind up while planning, and the cluster lacks it.',
    advice:
      'If this stack installs the CRD, set `max-stages` to 2 or more: `depends_on` does not help at plan time.',
    advisesStages: true,
    match: MANIFEST_LOOKUP,
    unless: UNANSWERED,
  },
  'kubernetes-crd-not-ready': {
    class: 'not-ready',
    reason: 'The cluster does not serve this kind yet.',
    advice: 'Check the kind and its version, and depend on the resource that installs its CRD.',
    match: NO_SUCH_KIND,
    unless: UNANSWERED,
  },
  'kubernetes-discovery': {
    class: 'not-ready',
    reason: 'An aggregated API, such as the metrics server, is not answering.',
    advice: 'Find it with `kubectl get apiservice`, and repair or remove it.',
    match: /unable to retrieve the complete list of server APIs|stale GroupVersion discovery/,
    unless: /Unauthorized|forbidden|provide credentials|getting credentials|x509: |no such host/i,
  },
  'kubernetes-dependency-missing': {
    class: 'not-ready',
    reason: 'A namespace, service account or quota that this object needs is not there yet.',
    advice: 'Refer to its resource, so that Terraform creates it first.',
    match: [
      /\bnamespaces \S{1,80} not found|serviceaccounts? \S{1,260} not found|No API token found for service account/,
      /status unknown for quota|not yet ready to handle request|The (?:configmap|ConfigMap|Secret|resource) \S{1,260} does not exist/,
    ],
  },
  'kubernetes-modified': {
    class: 'write-conflict',
    reason: 'Something else wrote the object at the same moment.',
    advice: 'If it keeps happening, find the controller that writes the same object.',
    match: /Operation cannot be fulfilled on|the object has been modified/,
  },
  [WORKLOAD_FAILED]: {
    class: 'permanent',
    reason: 'Kubernetes has given up on the Job or the rollout.',
    advice: "Read the pods' events and logs with `kubectl describe` and `kubectl logs`.",
    match: [
      /is in failed state|BackoffLimitExceeded|job (?:\S{1,260} )?failed: |has reached the specified backoff limit/i,
      /exceeded its progress deadline|ProgressDeadlineExceeded|Progress deadline exceeded|\bpod \S{1,260} failed/,
    ],
    unless: /timeout while waiting for/,
  },
  'kubernetes-wait-timeout': {
    class: 'wait-timeout',
    reason: 'The object was not ready, or not gone, when the provider stopped waiting.',
    advice: 'Look at its events. If it is only slow, raise the `timeouts` of the resource.',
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
    reason: 'The API server rejects the object as written.',
    advice: 'Fix the field named. An immutable field can change only by replacing the object.',
    match: [
      /"_" is invalid: |field is immutable|updates to statefulset spec|cannot be handled as a|Request entity too large|request is too large/i,
      /Manifest configuration incompatible with resource schema|Failed to morph manifest|strict decoding error/,
    ],
  },
  'kubernetes-server-busy': {
    class: 'transient',
    reason: 'The API server or its datastore was briefly unavailable.',
    advice: 'If it keeps happening, look at the health and the size of the control plane.',
    match: [
      /etcdserver: (?:request timed out|leader changed|no leader|too many requests)|apiserver (?:is shutting down|not ready)/,
      /the server (?:was unable to return a response in the time allotted|is currently unable to handle the request|cannot complete the requested operation at this time)/,
      /an error on the server \(\\?"(?:\\?"|unknown|_\\?")|request did not complete within|resource quota evaluat\w{2,3} time|storage is \(re\)initializing/,
    ],
  },
  'kubernetes-unreachable': {
    class: 'transient',
    tier: 'symptom',
    reason: "Nothing answers at the address of the cluster's API server.",
    advice: (terraform) => `Check that the runner can reach it. ${IF_GONE(terraform)}`,
    match: NO_SERVER,
    given: OF_A_CLUSTER,
  },
  'kubernetes-no-such-host': {
    class: 'permanent',
    tier: 'symptom',
    reason: "DNS answered that the host of the cluster's API server does not exist.",
    advice: (terraform) =>
      `Check the host, and whether the runner can see private DNS. ${IF_GONE(terraform)}`,
    match: /no such host/,
    given: OF_A_CLUSTER,
    unless: /misbehaving|[Tt]emporary failure/,
  },
  'kubernetes-exists': {
    ...ADOPTABLE,
    tier: 'symptom',
    reason: 'An object of this name is in the cluster, but not in state.',
    match:
      /^Cannot create resource that already exists|(?:^|: )[a-z][a-z\d._]{0,120} "_" already exists/,
  },
})
