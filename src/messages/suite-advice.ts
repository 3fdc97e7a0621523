// What to do about a test suite, a script or a unit of Terragrunt's.
import { listSome } from '../support/text.js'
import { input } from './inputs.js'

export const MOST_LEFTOVERS = 30

export const SUITE_ADVICE = {
  'fix-test': () => 'Fix the code or the test. Its output is in the log.',
  'read-test-output': () => "Read the command's own output in the log.",
  'read-provisioner-output': () => "Read the provisioner's error in the log.",
  'raise-test-timeout': () =>
    `Raise that limit, and leave room in it for ${input('recovery-timeout')}. A test that is killed does not destroy what it has created.`,
  'raise-call-timeout': () =>
    `If the tests give Terraform a time limit, raise it, and leave room in it for ${input('recovery-timeout')}.`,
  'delete-leftovers': (addresses: string[]) =>
    `Delete ${listSome(addresses, MOST_LEFTOVERS)}, then run the tests again.`,
  'apply-without-saved-plan': () =>
    "Have the script run `apply -auto-approve` without a saved plan. tf-recover cannot apply a script's saved plan in stages.",
  'fix-unit': () => "Fix what the error names, in the unit's configuration or its hooks.",
  'name-engine-for-unit': () =>
    `Put Terraform or OpenTofu on PATH under one of those names, or give it as \`--tf-path\` in ${input('terragrunt-args')}.`,
}
