// The `keep` input: a tainted object is awaited and untainted, and is never replaced in its stead.
import { liveObject } from '../platforms/sighting.js'
import type { Advice } from '../support/advice.js'
import { listSome } from '../support/text.js'
import { describeDropped } from './adoption.js'
import { refuse, type Evidence, type Policy, type Step } from './model.js'

const UNTAINT = { kind: 'untaint' } as const

/** Undefined if there is nothing to keep, so that the plan can go on as it is. */
export function decideKeep(evidence: Evidence, policy: Pick<Policy, 'recover'>): Step | undefined {
  const { address, sighting, target, isReconfigured } = evidence
  if (sighting.kind === 'absent' || sighting.kind === 'deleting') return undefined
  const obstacle = obstacleTo(evidence, policy)
  if (obstacle) return refuse(`${target.label} cannot be kept: ${obstacle}.`, replaceLine(address))
  const { readiness, unfinished } = liveObject(sighting) ?? {}
  // The update that finishes it waits too, and may be just what it needs.
  if (unfinished && (isReconfigured === true || readiness === 'failed')) return UNTAINT
  return readiness ? { kind: 'await-ready', then: UNTAINT } : UNTAINT
}

function obstacleTo(evidence: Evidence, { recover }: Pick<Policy, 'recover'>): string | undefined {
  const {
    sighting,
    hasCreateProvisioner,
    owedActions = [],
    droppedArguments = [],
    isAnother,
  } = evidence
  if (!recover.includes('untaint')) return '"recover" does not allow untaint'
  if (hasCreateProvisioner) return 'that would skip its provisioner for good'
  if (owedActions.length > 0) return `that would skip ${listSome(owedActions)}`
  if (sighting.kind === 'blind') return `it cannot be seen, since ${sighting.reason}`
  if (isAnother) return 'another object has taken its name'
  const { unusable, unfinished, readiness, isProvidersView } = liveObject(sighting) ?? {}
  if (unusable ?? unfinished?.busy) return unusable?.reason ?? unfinished?.busy
  if (unfinished?.undoes && !evidence.isReconfigured) return unfinished.undoes
  if (unfinished && droppedArguments.length > 0) return describeDropped(droppedArguments)
  if (readiness === 'failed' && !unfinished) return 'it has failed'
  return isProvidersView && !readiness ? 'it shows no status that says it is ready' : undefined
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
