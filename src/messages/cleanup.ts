// Why `cleanup` has left objects, and what to do about them.
import { listSome, plural, shellWord } from '../support/text.js'
import { input, term } from './inputs.js'
import { terraformAt, withSnippet, type Place } from './place.js'
import { MOST_LEFTOVERS } from './suite-advice.js'

type Names = readonly string[]

export const ofCleanup = {
  'cleanup-had-objects': () =>
    'Cleanup destroyed nothing here, because this state already had objects before the tests ran.',
  'cleanup-not-created': () =>
    'The tests imported or adopted the remaining objects, so cleanup does not destroy them.',
  'cleanup-start-unknown': () =>
    'This state could not be read before the tests wrote to it, so some of its objects may not belong to the tests.',
  'cleanup-end-unknown': () =>
    "This state could not be read after the tests' last Terraform command, so another run may have written to it since.",
  'cleanup-written-by-another': () =>
    'Another run, or a Terraform command that tf-recover did not see, has written to this state since the tests did.',
  'cleanup-needed-by-spared': (addresses: Names) =>
    `Destroying ${listSome(addresses)} would also destroy an object that the tests did not create.`,
  'cleanup-not-in-state': (addresses: Names) =>
    `The tests began to create ${listSome(addresses)}. That may exist, but is in no state, so Terraform cannot destroy it.`,
  'cleanup-state-unsaved': () =>
    "The tests' last Terraform command could not save its state, so a destroy would miss objects.",
  'cleanup-not-kept': (why: string) =>
    `The stack's files could not be copied for the destroy: ${why}`,
  'cleanup-no-test-state': () => 'The test command has left no state for these objects.',
  'cleanup-test-unclear': (why: string) =>
    `The destroy was not run, because it might not reach the same objects as the test did: ${why}.`,
  'cleanup-failed': (why: string) => `The destroy failed. ${why}`,
  'cleanup-out-of-time': () =>
    `The run was interrupted, and ${input('cancel-timeout')} ran out before the destroy had finished.`,
  'cleanup-under-way': () => 'The destroy had not finished when this report was written.',
  'cleanup-incomplete': (stacks: number) =>
    `The tests passed, but cleanup has left objects in ${plural(stacks, 'stack')}.`,
}

const BY_HAND =
  "To destroy what is left, run these commands with the test's variables and credentials. " +
  "If the directory is gone, use another that has the stack's configuration."

const targeting = (targets: Names) => targets.map((one) => ` -target=${shellWord(one)}`).join('')

export const cleanupAdvice = (at: Place) => ({
  'destroy-in-backend': (targets: Names) =>
    withSnippet(
      `${BY_HAND} Give init the test's backend settings.`,
      'sh',
      `${terraformAt(at)} init -reconfigure`,
      `${terraformAt(at)} destroy${targeting(targets)}`,
    ),
  'destroy-from-file': (
    file: string,
    is: { isEncrypted: boolean; isOfTestFile: boolean },
    targets: Names,
  ) => {
    const keep = is.isEncrypted
      ? `Keep the file that the ${term('unsaved-state')} names, and set TF_RECOVER_STATE_PASSPHRASE.`
      : `The state file holds unencrypted secrets. Set ${input('state-passphrase')} before you upload it.`
    // Any other backend would ignore -state, and destroy what its own state has.
    const override = shellWord(`${at.directory}/zz_override.tf`)
    const ifOfTestFile = (line: string) => (is.isOfTestFile ? [line] : [])
    return withSnippet(
      `${BY_HAND} ${keep}`,
      'sh',
      `${is.isEncrypted ? 'tf-recover decrypt' : 'cat'} ${shellWord(file)} > left.tfstate`,
      ...ifOfTestFile(String.raw`printf 'terraform {\n backend "local" {}\n}\n' > ${override}`),
      `${terraformAt(at)} init -reconfigure &&`,
      `  ${terraformAt(at)} destroy -state="$PWD/left.tfstate"${targeting(targets)}`,
      ...ifOfTestFile(`rm ${override}`),
    )
  },
  'check-before-destroy': () =>
    withSnippet(
      'Find out whose these objects are before you destroy any.',
      'sh',
      `${terraformAt(at)} state list`,
    ),
  'delete-by-hand': (addresses: Names) =>
    `Look for ${listSome(addresses, MOST_LEFTOVERS)}, and delete what exists.`,
  'see-cleanup': () => 'Check that cleanup has destroyed those objects, then run the tests again.',
})
