// What to do about an object that cannot be deleted, or that has gone behind Terraform's back.
import { listSome, shellWord } from '../support/text.js'
import { terraformAt, withSnippet, type Place } from './place.js'

type Names = readonly string[]

const NEVER_CLEARS = 'tf-recover never deletes anything that is not in your plan.'

export function deleteAdvice(at: Place) {
  const stateRm = (text: string, addresses: Names) =>
    withSnippet(text, 'sh', `${terraformAt(at)} state rm ${addresses.map(shellWord).join(' ')}`)
  return {
    'remove-holder': (holder: string) =>
      `Delete or detach ${holder}, then run again. ${NEVER_CLEARS}`,
    'list-holders': (command: Names) =>
      withSnippet(
        `Use this command to list what still uses the object. Delete or detach that, then run again. ${NEVER_CLEARS}`,
        'sh',
        command.map(shellWord).join(' '),
      ),
    'look-for-remains': (address: string) =>
      stateRm(
        "Check with wider credentials that the chart's objects are gone. Then remove the release from state, and run again:",
        [address],
      ),
    'forget-cluster': (addresses: Names) =>
      stateRm(
        'If the cluster still exists, check that the provider can reach it. If it is gone for good, remove its resources from state, and run again:',
        addresses,
      ),
    'forget-kind': (kind: string, addresses: Names) =>
      stateRm(
        `If the CRD of ${kind} was deleted, its objects went with it. Remove them from state, and run again:`,
        addresses,
      ),
    'forget-release': (kinds: Names, address: string) =>
      stateRm(
        `Install the CRD of ${listSome(kinds)} again, and run again. Or remove the release from state, which leaves its other objects and Helm's record of it in the cluster:`,
        [address],
      ),
    'forget-object': (address: string) =>
      stateRm(
        'The provider cannot read the object. If it is gone, remove it from state, and run again:',
        [address],
      ),
  }
}
