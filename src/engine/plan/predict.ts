import { traitsOf } from '../../platforms/traits.js'
import { decide } from '../../policy/decide.js'
import { recoveryOf, type Evidence, type Step } from '../../policy/model.js'
import { messageOf } from '../../support/errors.js'
import { timeLimit } from '../../support/signals.js'
import { plural } from '../../support/text.js'
import { locate } from '../evidence/classify.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import { Inspection } from '../evidence/inspection.js'
import type { Prediction } from '../../record/record.js'

const TIME_LIMIT_MS = 15_000

const CONFLICT = { class: 'already-exists', phase: 'apply', repeated: false } as const

/** Looks up the objects that a plan would create, and notes what apply will do about any it finds. */
export async function predictConflicts(run: PlannedRun): Promise<void> {
  const { ledger } = run
  try {
    const contract = await run.contract()
    const found = await findConflicts(run, contract)
    const unseen = found.flatMap(({ sighting }) =>
      sighting.kind === 'blind' ? sighting.reason : [],
    )
    if (unseen.length > 0) {
      const count = plural(unseen.length, 'object')
      ledger.notice('info', `${count} could not be checked for conflicts: ${unseen[0] ?? ''}.`)
    }
    for (const evidence of found) {
      const { kind } = evidence.sighting
      if (kind === 'present' || kind === 'deleting') {
        const prediction = await predict(run, contract, evidence)
        ledger.append({ type: 'conflict-predicted', prediction })
      }
    }
  } catch (error) {
    ledger.notice('info', `The plan could not be checked for conflicts: ${messageOf(error)}`)
  }
}

async function findConflicts(run: StackRun, contract: Contract): Promise<Evidence[]> {
  const { plan } = contract
  const creates = plan.changes.filter(
    ({ action, type }) => action === 'create' && traitsOf(type).abilities(type).includes('predict'),
  )
  if (creates.length === 0) return []
  const providers = await run.stack.providerVersions()
  run.ledger.append({ type: 'providers-found', providers })
  const { instances, lineage } = await run.stack.state.read()
  const facts = {
    progress: new Progress(contract, []),
    providers,
    plan,
    instances,
    lineage,
    // The plan has just read its data sources; in state they are as old as the last apply.
    known: [...instances.filter(({ mode }) => mode === 'managed'), ...plan.dataSources],
    newerPlan: () => Promise.resolve(undefined),
  }
  const inspection = new Inspection(run, facts, timeLimit(TIME_LIMIT_MS, run.runtime.cancel))
  const found = await Promise.all(creates.map((change) => inspection.ofCreate(change)))
  return found.flatMap((evidence) => evidence ?? [])
}

async function predict(run: StackRun, contract: Contract, evidence: Evidence): Promise<Prediction> {
  const { address, target, sighting, heldBy } = evidence
  // When a resource is renamed, the same apply frees the name.
  const isFreed = heldBy !== undefined && contract.change(heldBy)?.action === 'delete'
  const step: Step = isFreed ? { kind: 'retry' } : decide(CONFLICT, evidence, run.settings).step
  return {
    address,
    object: target.label,
    found: sighting.kind === 'deleting' ? 'terminating' : 'exists',
    response: step.kind === 'refuse' ? 'refuse' : recoveryOf(step),
    explanation: explain(step, evidence),
    nextStep:
      step.kind === 'refuse'
        ? (step.nextStep ?? null)
        : step.kind === 'patch-only'
          ? step.lastingFix
          : null,
    location: await locate(run, address),
  }
}

function explain(step: Step, { sighting, heldBy = '' }: Evidence): string {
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
    case 'await-ready':
      return 'Apply will wait until it is ready, then import it.'
    default:
      return `Apply will wait until ${sighting.kind === 'deleting' ? sighting.label : 'it'} is gone.`
  }
}
