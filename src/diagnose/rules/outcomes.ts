import { advice } from '../../messages/advice.js'
import type { Classification } from '../types.js'

// Diagnoses that follow from the circumstances, or from no rule matching, and so have no pattern.

export const JUST_DESTROYED: Classification = {
  class: 'pending-deletion',
  rule: 'just-destroyed',
  reason: 'The name is still held by the object that was destroyed at this address moments ago.',
  advice: advice(
    'by-rule',
    'Apply again once it is gone. To end the race, upgrade to a provider version that waits for deletion, or give each replacement a new name.',
  ),
}

export const FRESH_GRANT: Classification = {
  class: 'not-ready',
  rule: 'fresh-grant',
  reason:
    'An identity, grant or API that this run has just made or changed may not have taken effect yet.',
  advice: advice(
    'by-rule',
    'Check that the grant gives the permission that is refused. If it does, have the resource depend on a `time_sleep` that follows it.',
  ),
}

export const FRESH_OBJECT: Classification = {
  class: 'not-ready',
  rule: 'fresh-object',
  reason: 'It names an object that this run has just made, and that may not have been visible yet.',
  advice: advice('by-rule', "Refer to that object's resource, so that Terraform makes it first."),
}

export const CHANGED_PROVIDER: Classification = {
  class: 'needs-replan',
  rule: 'outdated-provider',
  reason:
    "The provider's settings have gone out of date since the plan, which took them from elsewhere.",
  advice: advice(
    'by-rule',
    'Have the provider fetch its own token, as with `exec`, and make its cluster in an earlier apply.',
  ),
}

export const PROVISIONER_FAILED: Classification = {
  class: 'permanent',
  rule: 'terraform-provisioner',
  reason: "A provisioner's command failed.",
  advice: advice(
    'by-rule',
    'Read its output and fix the command. The next apply replaces the tainted resource.',
  ),
}

export const UNKNOWN: Classification = {
  class: 'unknown',
  rule: 'unknown',
  reason: 'No rule knows this error, so it is not retried.',
  advice: advice(
    'by-rule',
    'If trying again cures it, add a rule for it to .github/tf-recover.yml.',
  ),
}

export const OUTCOMES = [
  JUST_DESTROYED,
  FRESH_GRANT,
  FRESH_OBJECT,
  CHANGED_PROVIDER,
  PROVISIONER_FAILED,
  UNKNOWN,
]
