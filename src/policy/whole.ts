// An import or an untaint stands in for the rest of a create, so it takes proof that nothing is left.
import type { LateStep } from '../platforms/records/record.js'
import { liveObject } from '../platforms/observation.js'
import { listSome } from '../support/text.js'
import { recordToPaste } from './advice.js'
import { refuse, type Evidence, type Refusal } from './model.js'

/** What only Terraform itself can do for a resource, whoever has made its object. */
export function refuseToSkipScripts(evidence: Evidence, doing: string): Refusal | undefined {
  if (!evidence.hasCreateProvisioner) return refuseToSkipActions(evidence, doing)
  return refuse(`${doing} ${evidence.target.label} would skip its provisioner for good.`)
}

/** For a recovery that stands in for the resource's change. Undefined if that invokes nothing. */
export function refuseToSkipActions(evidence: Evidence, doing: string): Refusal | undefined {
  const { target, owedActions = [] } = evidence
  if (owedActions.length === 0) return undefined
  return refuse(`${doing} ${target.label} would skip ${listSome(owedActions)}.`, {
    text: 'Run again once Terraform can make the change itself. Or make it by hand, and invoke each action with "terraform apply -invoke".',
  })
}

export function refuseToSkipSteps(lateSteps: readonly LateStep[]): Refusal {
  const steps = lateSteps.map(({ does, argument }) => does + (argument ? ` (${argument})` : ''))
  const reason = `Its create goes on to ${listSome(steps)}. Nothing shows that that was done, and no later plan would.`
  return refuse(reason, { text: 'Do that step by hand, or have the object made anew.' })
}

/** For an object whose create was cut short. Undefined if that create had nothing left but to wait. */
export function refuseUnlessWhole(evidence: Evidence): Refusal | undefined {
  const { target, type, record, lateSteps, unreadArguments, hasUsersWord } = evidence
  if (evidence.hasCreateEnded) return undefined
  if (lateSteps.length > 0) return refuseToSkipSteps(lateSteps)
  if (record.isWhole) return undefined

  const advice = recordToPaste(
    `If the provider's source shows that a create of ${type} has nothing left to do once the object is ready, add this to the rules file.`,
    type,
    ['whole: true', ...(isReadinessKnown(evidence) ? [] : ['ready-at-once: true'])],
  )
  if (!hasUsersWord) {
    const reason = `Nothing shows that its create had no steps left: tf-recover has no record of what a create of ${type} does.`
    return refuse(reason, advice)
  }
  if (!unreadArguments) {
    return refuse(`Nothing shows that ${target.label} has all of its arguments.`, advice)
  }
  if (unreadArguments.length === 0) return undefined
  const reason = `Nothing shows that its create got as far as ${listSome(unreadArguments)}, which its provider does not read back.`
  return refuse(reason, advice)
}

/** Whether its object shows a status, or is known to need none. */
export function isReadinessKnown({ observation, record, wasWaiting, hasCreateEnded }: Evidence) {
  const object = liveObject(observation)
  if (object?.readiness || hasCreateEnded) return true
  // A platform knows each wait of its own. A cloud's provider may wait only to find the object.
  return record.isReadyAtOnce === true && (!wasWaiting || object?.isProvidersView === true)
}

/** For an object of ours that is to be kept. Undefined if it is whole, and can be seen to be ready. */
export function refuseToKeep(evidence: Evidence, doing: string): Refusal | undefined {
  const refusal = refuseToSkipScripts(evidence, doing) ?? refuseUnlessWhole(evidence)
  if (refusal || isReadinessKnown(evidence)) return refusal
  return refuseWithoutStatus(evidence)
}

export function refuseWithoutStatus({ target, type, wasWaiting }: Evidence): Refusal {
  const reason = `${target.label} shows no status, so nothing says that it is ready.`
  if (wasWaiting) return refuse(reason)
  const text = `If an object of ${type} is ready as soon as its API has answered, add this to the rules file.`
  return refuse(reason, recordToPaste(text, type, ['ready-at-once: true']))
}
