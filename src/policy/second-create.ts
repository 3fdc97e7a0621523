// After a passing fault, the next plan has a failed create again. For some objects that does harm.
import { liveObject } from '../platforms/sighting.js'
import { valueAt } from '../support/json.js'
import { shellWord } from '../support/text.js'
import { refuseToSkipActions } from './adoption.js'
import { command, importIt } from './advice.js'
import { refuse, type Evidence, type Refusal, type Step } from './model.js'

/** An update finishes such an object. Undefined if the retry may replace it. */
export function keepHalfMade(evidence: Evidence, pause: 'backoff' | 'probe'): Step | undefined {
  const { address, sighting, harmOfReplacing, hasCreateProvisioner } = evidence
  if (!harmOfReplacing || sighting.kind === 'absent') return undefined
  const object = liveObject(sighting)
  // A type with timeouts takes a while to get ready, and an untaint would skip that wait.
  const mayBeAtWork =
    !object?.readiness && valueAt(evidence.create?.after, 'timeouts') !== undefined
  if (object && !object.unusable && !mayBeAtWork && !hasCreateProvisioner) {
    const then = { kind: 'untaint' } as const
    const kind = object.readiness === 'pending' ? 'await-ready' : pause
    return refuseToSkipActions(evidence, 'Untainting') ?? { kind, then }
  }
  return refuse(
    `A retry would destroy it, and ${harmOfReplacing}.`,
    command(
      'Once you have seen that it is ready, keep it with this command. The next apply replaces it otherwise.',
      `terraform untaint ${shellWord(address)}`,
    ),
  )
}

export function refuseTwin(evidence: Evidence): Refusal | undefined {
  if (!evidence.target.mayLeaveTwin) return undefined
  return refuse(
    'Its create got no reply, and nothing names the object that it may have made. A second create could make a twin.',
    importIt('Look for the object before you run again. If it is there, import it:', evidence),
  )
}
