import { liveObject } from '../../platforms/observation.js'
import { refuseReplacingImport } from '../../policy/adoption.js'
import { decide } from '../../policy/decide.js'
import { importIn, recoveryOf, type Evidence, type Step } from '../../policy/model.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { Difference } from '../../support/difference.js'
import { messageOf } from '../../support/errors.js'
import { listSome, plural } from '../../support/text.js'
import { locate } from '../observe/classify.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import type { Prediction } from '../../record/record.js'
import { findConflicts, takesOver } from '../observe/conflicts.js'

const CONFLICT = { class: 'already-exists', phase: 'apply', repeated: false } as const

/** Looks up the objects that a plan would create, and notes what apply will do about any it finds. */
export async function predictConflicts(
  run: PlannedRun,
  only?: (address: string) => boolean,
): Promise<void> {
  const { ledger } = run
  if (run.settings.predict === 'none' && !only) return
  try {
    const contract = await run.contract()
    const { found, differences, unseen } = await findConflicts(run, contract, only)
    if (unseen.length > 0) {
      const count = plural(unseen.length, 'object')
      ledger.notice(
        'info',
        `${count} could not be checked for conflicts: ${unseen[0]?.reason ?? ''}.`,
      )
    }
    const blind = unseen.flatMap(({ address }) =>
      findAdoptEntry(run.settings.adopt, address) ? address : [],
    )
    if (blind.length > 0) {
      ledger.notice(
        'warning',
        `If these exist, apply takes them over with changes that this plan cannot show: ${listSome(blind)}.`,
      )
    }
    for (const [index, evidence] of found.entries()) {
      const prediction = await predict(run, contract, evidence, differences[index] ?? [])
      ledger.append({ type: 'conflict-predicted', prediction })
    }
  } catch (error) {
    ledger.notice('info', `The plan could not be checked for conflicts: ${messageOf(error)}`)
  }
}

/** Before an apply. No error will tell of these takeovers, and their old values are gone after it. */
export async function noteSilentTakeovers(run: PlannedRun): Promise<void> {
  const { settings, first } = run
  if (settings.adopt.length === 0 || first.hasChanges === false) return
  const isSilent = (address: string) =>
    takesOver(run, address) && findAdoptEntry(settings.adopt, address) !== undefined
  const changes = first.listing ?? (await run.contract().catch(() => undefined))?.plan.changes
  if (changes?.some(({ action, address }) => action === 'create' && isSilent(address))) {
    await predictConflicts(run, isSilent)
  }
}

async function predict(
  run: StackRun,
  contract: Contract,
  evidence: Evidence,
  previewed: Difference[],
): Promise<Prediction> {
  const { address, target, observation, heldBy } = evidence
  const isSilent =
    (target.writesOver === true || takesOver(run, address)) && observation.kind === 'present'
  // When a resource is renamed, the same apply frees the name.
  const isFreed = heldBy !== undefined && contract.change(heldBy)?.action === 'delete'
  const unasked: Step | false = isFreed ? { kind: 'retry' } : isSilent && { kind: 'force-fields' }
  const decided = unasked || decide(CONFLICT, evidence, run.settings).step
  const wouldReplace = importIn(decided) && liveObject(observation)?.preview?.action === 'replace'
  const step = wouldReplace ? refuseReplacingImport(evidence) : decided
  const isPatched = step.kind === 'patch-only' || (step.kind === 'patch' && previewed.length === 0)
  const differences = isPatched ? (evidence.overwrites ?? []) : previewed
  return {
    address,
    object: target.label,
    found: observation.kind === 'deleting' ? 'terminating' : 'exists',
    response: step.kind === 'refuse' ? 'refuse' : recoveryOf(step),
    explanation: explain(step, evidence),
    ...(differences.length > 0 && { differences }),
    nextStep:
      step.kind === 'refuse'
        ? (step.nextStep ?? null)
        : step.kind === 'patch-only'
          ? step.lastingFix
          : null,
    location: await locate(run, address),
  }
}

function explain(step: Step, { target, observation, heldBy = '' }: Evidence): string {
  switch (step.kind) {
    case 'refuse':
      return step.reason
    case 'retry':
      return `Apply will delete it as ${heldBy}, then create it anew. A moved block would keep it.`
    case 'patch':
      return 'Apply will patch the declared keys in, then import it.'
    case 'patch-only':
      return 'Apply will patch the declared keys in and leave it out of state, or refuse if other changes depend on it.'
    case 'import':
      return `Apply will import it, unless that would replace it. ${step.warning ?? ''}`.trim()
    case 'force-fields':
      return `Its provider will write over it, ${target.sparesOthersFields ? 'but another manager\'s fields only under "adopt"' : 'whatever "adopt" says'}${heldBy && `, though state has it as ${heldBy}`}. A later destroy then deletes it.`
    case 'mark-failed':
      return 'Apply will wait until no operation can be running on it, then import it and finish it in place.'
    case 'await-ready':
      return 'Apply will wait until it is ready, then import it.'
    default:
      return `Apply will wait until ${observation.kind === 'deleting' ? observation.label : 'it'} is gone.`
  }
}
