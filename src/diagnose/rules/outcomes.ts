import type { Classification } from '../types.js'

// Diagnoses that follow from the circumstances, or from no rule matching, and so have no pattern.

export const JUST_DESTROYED: Classification = {
  class: 'pending-deletion',
  rule: 'just-destroyed',
  reason: 'The name is still held by the object that was destroyed at this address moments ago.',
  advice:
    'Apply again once it is gone. To end the race, upgrade to a provider version that waits for deletion, or give each replacement a new name.',
}

export const PROVISIONER_FAILED: Classification = {
  class: 'permanent',
  rule: 'terraform-provisioner',
  reason: "A provisioner's command failed.",
  advice: 'Read its output and fix the command. The next apply replaces the tainted resource.',
}

export const UNKNOWN: Classification = {
  class: 'unknown',
  rule: 'unknown',
  reason: 'No rule knows this error, so it is not retried.',
  advice: 'If trying again cures it, add a rule for it to .github/tf-recover.yml.',
}

export const OUTCOMES = [JUST_DESTROYED, PROVISIONER_FAILED, UNKNOWN]
