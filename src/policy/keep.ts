// The `keep` input: a tainted object is awaited and untainted, and is never replaced in its stead.
import { liveObject } from '../platforms/observation.js'
import type { Advice } from '../support/advice.js'
import { describeDropped } from './adoption.js'
import { refuse, type Evidence, type Policy, type Step } from './model.js'
import { refuseToKeep, refuseToSkipScripts } from './whole.js'

const UNTAINT = { kind: 'untaint' } as const

/** Undefined if there is nothing to keep, so that the plan can go on as it is. */
export function decideKeep(evidence: Evidence, policy: Pick<Policy, 'recover'>): Step | undefined {
  const { address, observation, target } = evidence
  if (observation.kind === 'absent' || observation.kind === 'deleting') return undefined
  const obstacle = obstacleTo(evidence, policy)
  if (obstacle) return refuse(`${target.label} cannot be kept: ${obstacle}.`, replaceLine(address))
  // The update that the plan then has does the rest of its work, and waits for it.
  const refusal = liveObject(observation)?.needsUpdate
    ? refuseToSkipScripts(evidence, 'Untainting')
    : refuseToKeep(evidence, 'Untainting')
  if (!refusal) {
    return liveObject(observation)?.readiness ? { kind: 'await-ready', then: UNTAINT } : UNTAINT
  }
  const alternative = refusal.nextStep?.snippet && refusal.nextStep
  return refuse(refusal.reason, { ...replaceLine(address), ...(alternative && { alternative }) })
}

function obstacleTo(evidence: Evidence, { recover }: Pick<Policy, 'recover'>) {
  const { observation, isAnother, droppedArguments = [] } = evidence
  if (!recover.includes('untaint')) return '"recover" does not allow untaint'
  if (observation.kind === 'unknown') return `it cannot be seen, since ${observation.reason}`
  if (isAnother) return 'another object has taken its name'
  const { unusable, readiness, needsUpdate } = liveObject(observation) ?? {}
  if (needsUpdate && droppedArguments.length > 0) return describeDropped(droppedArguments)
  return unusable?.reason ?? (readiness === 'failed' ? 'it has failed' : undefined)
}

export function replaceLine(address: string): Advice {
  const text = 'It stays tainted. To destroy and rebuild it, add this input for one run.'
  return { text, snippet: { language: 'yaml', code: `replace: |\n  ${address}` } }
}

export function keepLine(address: string): Advice {
  const text =
    'It is tainted, so the next apply destroys and replaces it, even if it has got ready by then. ' +
    'To have it awaited and kept instead, add this input.'
  return { text, snippet: { language: 'yaml', code: `keep: |\n  ${address}` } }
}
