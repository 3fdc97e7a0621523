// What an earlier run has left, by the journal, and what this run does about it.
import { input } from './inputs.js'

export const LEFT = {
  'no-ending': 'It never reported that it had finished. Its runner may have been lost.',
  lock: 'It left the state locked.',
  'unsaved-state': 'It could not save its state.',
  'created-unsaved': 'It created this object, but did not save it in state.',
  'destroyed-unsaved': 'It destroyed this object, but state still has it.',
  'updated-unsaved': 'It updated this object, but did not save the update in state.',
  'may-exist': 'It may have created this object, which is not in state.',
  tainted: 'It did not finish this create, so the resource is tainted.',
  'not-seen-ready': 'It changed this object, but did not see it become ready.',
  'plan-applied': 'It applied all of this reviewed plan.',
  'plan-begun': 'It began to apply this reviewed plan.',
} as const

export const RESPONSES = {
  checked: 'Looked for the objects that it may have created.',
  released: 'Released the lock.',
  'not-released': 'Did not release the lock.',
  outdated: 'Did not push it: the backend has a newer state, with all of the same objects.',
  pushed: 'Pushed that state.',
  'not-carried': 'Looked for its objects instead, because the journal has no copy of that state.',
  imported: 'Imported it.',
  recorded: 'Saved that change in state.',
  absent: 'Found that it does not exist.',
  'left-to-plan': 'Did nothing about it, so the plan decides what happens to it.',
  assumed: `Stopped tracking it, because ${input('assume-absent')} lists it.`,
  kept: 'Untainted it, so that Terraform keeps the object.',
  ready: 'Found that it is ready.',
  unreadable: 'Could not check whether it is ready. Check it yourself: no later run will.',
  unfound:
    'Could not look for it. Its configuration has since been changed or removed, so no later run will look for it.',
  superseded:
    'State has an object at this address now. Unless that is the same one, look for a duplicate: no later run will.',
  skipped: 'Skipped the changes that were already applied.',
  stopped: 'Stopped because of it.',

  'will-check': 'Apply will look for the objects that it may have created.',
  'will-push': 'Apply will push that state first, so this plan may be wrong.',
  'will-import': 'Apply will import it, if it still matches, and will not create it again.',
  'will-stop': `Apply will stop unless it can find the object, or it is imported or listed in ${input('assume-absent')}.`,
  'will-keep': 'Apply will wait until it is ready, and keep it.',
  'will-refuse': 'Apply will stop because of it.',
  'will-read': 'Apply will check it after making its own changes, and fail if it is not ready.',
} as const

export type LeftCode = keyof typeof LEFT
export type ResponseCode = keyof typeof RESPONSES

export function wordLeftover(leftCode: LeftCode, responseCode: ResponseCode) {
  return { leftCode, left: LEFT[leftCode], responseCode, response: RESPONSES[responseCode] }
}
