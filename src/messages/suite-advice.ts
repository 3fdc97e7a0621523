// What to do about a test suite, a script or a unit of Terragrunt's.
import { listSome } from '../support/text.js'

export const MOST_LEFTOVERS = 30

export const SUITE_ADVICE = {
  'fix-test': () => 'Fix the code or the test. Its output is in the log.',
  'read-test-output': () => "Read the tests' output in the log.",
  'read-provisioner-output': () => "Read the provisioner's error in the log.",
  'raise-test-timeout': () =>
    'Raise that limit, with room for "recovery-timeout". A test that is ended does not clean up.',
  'raise-call-timeout': () =>
    'If the call has a time limit, raise it, with room for "recovery-timeout".',
  'delete-leftovers': (addresses: string[]) =>
    `Delete ${listSome(addresses, MOST_LEFTOVERS)}, then run the tests again.`,
  'apply-without-saved-plan': () =>
    'Let the script run `apply -auto-approve` with no saved plan. Only that is applied in stages.',
  'fix-unit': () => 'Fix what the error names, in its configuration or its hooks.',
  'name-engine-for-unit': () =>
    'Put the engine on PATH under one of those names, or give it as `--tf-path` in "terragrunt-args".',
}
