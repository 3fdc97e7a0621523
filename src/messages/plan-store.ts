// Why `plan-store: artifact` has no plan to apply, or could not store one.
import { listSome } from '../support/text.js'
import { input } from './inputs.js'

const PLAN_BY_HAND =
  'run the workflow by hand (`workflow_dispatch`) to plan this branch, review that plan, and run the ' +
  `workflow again with the ID of that run in ${input('plan-run')}.`

const BY_HAND =
  'Nothing was applied. To apply these changes, merge a new pull request for this stack, whose plan ' +
  `will include them. Or ${PLAN_BY_HAND}`

/** How to follow the next steps of a failed apply, where plans are stored. */
export const HOW_TO_GO_ON =
  'A re-run of this job uses the same plan, code and workflow file. To change the code, merge a new ' +
  'pull request, whose plan will include what is left. To plan again, or to give an input for one ' +
  `run, ${PLAN_BY_HAND}`

const pulls = (numbers: readonly number[]) => listSome(numbers.map((number) => `#${number}`))

export const ofPlanStore = {
  'no-merged-pull-request': (commit: string) =>
    `No pull request was merged as commit ${commit}, so it has no reviewed plan. ${BY_HAND}`,
  'merged-from-fork': (number: number) =>
    `Pull request #${number} came from a fork, and a fork's plan is never applied. ${BY_HAND}`,
  'merged-together': (numbers: readonly number[]) =>
    `One push has merged ${pulls(numbers)}, and no one plan has all of their changes. ${BY_HAND}`,
  'branch-has-moved': (branch: string, what: string) =>
    `This is a re-run, and ${what} changed on ${branch} since its commit, so its plan could undo a later merge. ${BY_HAND}`,
  'no-stored-plan': (label: string, owner: string) =>
    `No plan with the label "${label}" is stored for ${owner}. Its plan step must have succeeded, with that same label. ${BY_HAND}`,
  'last-plan-failed': (runId: string) =>
    `The newest plan step for this commit, in run ${runId}, has failed, and an earlier plan is never applied in its place. ${BY_HAND}`,
  'planned-after-merge': (runId: string) =>
    `Run ${runId} finished its plan after the merge, so nobody has approved that plan. Nothing was applied. Review it in that run's summary, and re-run this job to apply it.`,
  'stored-plan-expired': (owner: string) => `The plan of ${owner} has expired. ${BY_HAND}`,
  'stored-plan-not-authentic': (runId: string) =>
    `The artifact of run ${runId} cannot be decrypted. Either ${input('plan-passphrase')} is not the one that its plan step had, or the artifact is damaged. ${BY_HAND} Or, if you still have the plan step's passphrase, put it back and re-run this job.`,
  'stored-plan-too-new': (runId: string) =>
    `Run ${runId} has stored its plan with a newer release of tf-recover. Use that release here too. Nothing was applied.`,
  'stored-plan-of-another': (runId: string, what: string) =>
    `The plan in the artifact of run ${runId} was made for another ${what}. ${BY_HAND}`,
  'plan-store-forbidden': (permission: string) =>
    `The token lacks the "${permission}" permission, which finding the plan needs. Add it to the job's "permissions". Nothing was applied.`,
  'plan-store-failed': (why: string) =>
    `The plan could not be fetched: ${why}. Nothing was applied. Re-run this job.`,
  'plan-not-stored': (why: string) =>
    `The plan could not be stored, so a merge would not apply it: ${why}.`,
  'label-taken': (label: string) =>
    `Another step of this run has already planned with the label "${label}". Give each a ${input('label')} of its own.`,
}
