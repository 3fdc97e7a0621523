import { classificationOf } from '../rule.js'

// Classifications that have no pattern: they follow from what the run has just done, or from no rule
// matching. `circumstances.ts` appends the address of the resource that it blames to the reason.

export const JUST_DESTROYED = classificationOf({
  id: 'just-destroyed',
  class: 'pending-deletion',
  reason: 'The name is still taken, just after this run destroyed the old object at this address.',
  advice:
    'Run again when the old object is gone. To prevent this, give each replacement a new name, or use a provider version that waits for the deletion.',
})

export const FRESH_GRANT = classificationOf({
  id: 'fresh-grant',
  class: 'not-ready',
  reason:
    'This run has just created or changed an identity, a permission or an API setting, which may not have taken effect yet.',
  advice:
    'Check that the grant gives the permission that was denied. If it does, add a `time_sleep` between the grant and this resource.',
})

export const FRESH_OBJECT = classificationOf({
  id: 'fresh-object',
  class: 'not-ready',
  reason:
    'The error names an object that this run has just created, which the API may not show yet.',
  advice: "Refer to that object's resource, so that Terraform creates it first.",
})

export const FRESH_DEPENDENCY = classificationOf({
  id: 'fresh-dependency',
  class: 'not-ready',
  reason:
    'This run has just created an object that this resource may need, and that may not be usable yet.',
  advice:
    'If it keeps failing, correct the value that the error names. If a second apply passes, add a `time_sleep` between that object and this resource.',
})

export const LIFTED_BARRIER = classificationOf({
  id: 'lifted-barrier',
  class: 'not-ready',
  reason: 'A lock or a policy that this run has just removed or changed may still be in force.',
  advice:
    'If it keeps failing, look for another lock or policy, such as one that is inherited from a parent.',
})

export const FRESH_DELETION = classificationOf({
  id: 'fresh-deletion',
  class: 'not-ready',
  reason: 'The API may still count an object that this run has just deleted as using this one.',
  advice:
    'If it keeps failing, look for objects outside this configuration that use it or are inside it.',
})

export const HELD_FROM_OUTSIDE = classificationOf({
  id: 'held-from-outside',
  class: 'permanent',
  reason:
    'Something still uses the object, and this run has not destroyed or updated anything that could release it.',
  advice:
    'Delete or detach whatever uses it. If an earlier run has just done that, run again in a few minutes.',
})

export const LEFT_BY_CLUSTER = classificationOf({
  id: 'left-by-cluster',
  class: 'permanent',
  reason:
    'The object is in use by something that Kubernetes created, and the cluster that would have removed it is deleted.',
  advice:
    "Delete the object that the error names, and run again. Next time, destroy the cluster's Services and Ingresses before the cluster.",
})

export const CHANGED_PROVIDER = classificationOf({
  id: 'outdated-provider',
  class: 'needs-replan',
  reason:
    "The provider's credentials or address may be out of date, because the plan took them from another block.",
  advice:
    'Have the provider get its own token, for example with an `exec` block, and create its cluster in an earlier apply.',
})

export const PROVISIONER_FAILED = classificationOf({
  id: 'terraform-provisioner',
  class: 'permanent',
  reason: "A provisioner's command failed.",
  advice:
    "Read the command's output, and fix the cause. If it ran after a create, the resource is tainted, and the next apply will replace it.",
})

export const UNKNOWN = classificationOf({
  id: 'unknown',
  class: 'unknown',
  reason: 'tf-recover has no rule for this error.',
  advice:
    'If a retry fixes this error, add a rule for it to .github/tf-recover.yml to have it retried.',
})

export const OUTCOMES = [
  JUST_DESTROYED,
  FRESH_GRANT,
  FRESH_OBJECT,
  FRESH_DEPENDENCY,
  LIFTED_BARRIER,
  FRESH_DELETION,
  HELD_FROM_OUTSIDE,
  LEFT_BY_CLUSTER,
  CHANGED_PROVIDER,
  PROVISIONER_FAILED,
  UNKNOWN,
]
