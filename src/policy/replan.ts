// Errors that a new plan may cure, and those in which a provider has contradicted itself.
import { liveObject } from '../platforms/observation.js'
import { can } from '../platforms/target.js'
import { listSome } from '../support/text.js'
import { decideAdoption } from './adoption.js'
import { lookForIt } from './advice.js'
import {
  refuse,
  type Evidence,
  type Policy,
  type Refusal,
  type Step,
  type Symptom,
} from './model.js'
import { UNSEEN_MS } from './patience.js'
import { refuseRewritten } from './rewritten.js'
import { refuseToSkipScripts } from './whole.js'

/** Undefined if it is to be recovered as a passing fault is, with a new plan for the pause. */
export function decideReplan(failure: Symptom, evidence: Evidence | undefined): Step | undefined {
  if (failure.repeated && !failure.hasProgressed) {
    const rewritten = evidence && refuseRewritten(evidence)
    return (
      rewritten ??
      refuse('It has failed in the same way on a new plan, with nothing done in between.')
    )
  }
  if (!failure.isInconsistent) return undefined
  if (evidence?.operation === 'update') return { kind: 'replan' }
  // A new plan would replace it or create it anew.
  if (evidence?.state !== 'tainted') return refuse('There is no telling what became of its object.')
  return refuseToSkipScripts(evidence, 'Untainting') ?? { kind: 'untaint', isOnTrial: true }
}

/** For an object that was kept on trial, and that the next plan would change at these paths. */
export function refuseDisagreement(evidence: Evidence, paths: string[]): Refusal {
  const reason =
    `It is not what the configuration asks for: the next plan would change ${listSome(paths) || 'it'}. ` +
    'It is tainted, so the next apply replaces it.'
  const text = 'Declare the values that the provider gave back, or list them in ignore_changes.'
  return refuseRewritten(evidence) ?? refuse(reason, { text })
}

/** The provider has created an object, and then found none. It is never created again. */
export function decideVanished(evidence: Evidence, policy: Policy): Step {
  const { observation, target } = evidence
  if (liveObject(observation) && evidence.isNamedOnce) return decideAdoption(evidence, policy)
  const advice = lookForIt({
    ...evidence,
    observation: undefined,
  })
  if (observation.kind !== 'absent' || !can(target, 'observe')) {
    return refuse('It may exist, and a second create could make a duplicate.', advice)
  }
  const reason = 'it is still not found, and a second create could make a duplicate'
  return { kind: 'look-again', limit: { ms: UNSEEN_MS, reason, advice } }
}
