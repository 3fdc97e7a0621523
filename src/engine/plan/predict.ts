import { liveObject } from '../../platforms/sighting.js'
import { can } from '../../platforms/target.js'
import { refuseReplacingImport } from '../../policy/adoption.js'
import { isSeenThroughProvider, traitsOf } from '../../platforms/traits.js'
import { decide } from '../../policy/decide.js'
import { importIn, recoveryOf, type Evidence, type Step } from '../../policy/model.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { Difference } from '../../support/difference.js'
import { messageOf } from '../../support/errors.js'
import { timeLimit } from '../../support/signals.js'
import { listSome, plural } from '../../support/text.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { locate } from '../evidence/classify.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import { Inspection, type StackFacts } from '../evidence/inspection.js'
import { differencesOfAll, previewFor } from '../takeover/takeover.js'
import type { Prediction } from '../../record/record.js'

const API_LIMIT_MS = 15_000
/** A plan starts every provider, which can take this long on a large stack. */
const PLAN_LIMIT_MS = 120_000
const MOST_PREVIEWS = 200
const BUILT_IN = 'builtin/terraform'

const CONFLICT = { class: 'already-exists', phase: 'apply', repeated: false } as const

/** Looks up the objects that a plan would create, and notes what apply will do about any it finds. */
export async function predictConflicts(run: PlannedRun): Promise<void> {
  const { ledger } = run
  if (run.settings.predict === 'none') return
  try {
    const contract = await run.contract()
    const { found, differences, unseen } = await findConflicts(run, contract)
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

async function findConflicts(run: StackRun, contract: Contract) {
  const { settings, reader, runtime } = run
  const isListed = ({ address }: ResourceChange) =>
    findAdoptEntry(settings.adopt, address) !== undefined
  const creates = contract.plan.changes.filter(
    (one) =>
      one.action === 'create' &&
      one.provider !== BUILT_IN &&
      (settings.predict === 'all' || isListed(one) || traitsOf(one.type).isPredictedUnasked),
  )
  if (creates.length === 0) return { found: [], differences: [], unseen: [] }
  const facts = await factsOf(run, contract)
  const [quick, slow] = [API_LIMIT_MS, PLAN_LIMIT_MS].map((ms) =>
    timeLimit(ms, runtime.cancel),
  ) as [AbortSignal, AbortSignal]
  const unseen: { address: string; reason: string }[] = []
  const locateAll = async (inspection: Inspection, some: ResourceChange[]) => {
    const targets = await Promise.all(some.map((change) => inspection.locateCreate(change)))
    return some.flatMap((change, index) => {
      const target = targets[index]
      if (target && can(target, 'predict')) return { change, target }
      const reason = 'the plan does not have what names it'
      // Apply would find the name in its error, or in what has been created by then.
      if (target?.needsValues && isListed(change)) unseen.push({ address: change.address, reason })
      return []
    })
  }

  const isDirect = ({ type }: ResourceChange) => !isSeenThroughProvider(type)
  const direct = new Inspection(run, facts, quick)
  const seen = await direct.ofCreates(await locateAll(direct, creates.filter(isDirect)))
  const indirect = new Inspection(run, facts, slow)
  const others = await locateAll(
    indirect,
    creates.filter((one) => !isDirect(one)),
  )
  others.sort((a, b) => Number(isListed(b.change)) - Number(isListed(a.change)))
  for (const { change } of others.splice(MOST_PREVIEWS)) {
    unseen.push({ address: change.address, reason: `only ${MOST_PREVIEWS} are` })
  }
  // One plan finds the others, and shows how all that are in the way differ.
  const wanted = [
    ...seen.flatMap((evidence) => previewFor(run, evidence) ?? []),
    ...others.map(({ change: { address }, target }) => ({
      address,
      importId: findAdoptEntry(settings.adopt, address)?.id ?? target.importId,
    })),
  ]
  return reader.withSnapshot(wanted, slow, async () => {
    const all = [...seen, ...(await indirect.ofCreates(others))]
    for (const { address, sighting } of all) {
      if (sighting.kind === 'blind') unseen.push({ address, reason: sighting.reason })
    }
    const found = all.filter(
      ({ sighting }) => sighting.kind === 'present' || sighting.kind === 'deleting',
    )
    return { found, unseen, differences: await differencesOfAll(run, found) }
  })
}

async function factsOf(run: StackRun, contract: Contract): Promise<StackFacts> {
  const { plan } = contract
  const providers = await run.stack.providerVersions()
  run.ledger.append({ type: 'providers-found', providers })
  const { instances, lineage } = await run.stack.state.read()
  return {
    ...{ progress: new Progress(contract, []), providers, plan, instances, lineage },
    // The plan has just read its data sources; in state they are as old as the last apply.
    known: [...instances.filter(({ mode }) => mode === 'managed'), ...plan.dataSources],
    newerPlan: () => Promise.resolve(undefined),
  }
}

async function predict(
  run: StackRun,
  contract: Contract,
  evidence: Evidence,
  previewed: Difference[],
): Promise<Prediction> {
  const { address, target, sighting, heldBy } = evidence
  // When a resource is renamed, the same apply frees the name.
  const isFreed = heldBy !== undefined && contract.change(heldBy)?.action === 'delete'
  const decided: Step = isFreed ? { kind: 'retry' } : decide(CONFLICT, evidence, run.settings).step
  const wouldReplace = importIn(decided) && liveObject(sighting)?.preview?.action === 'replace'
  const step = wouldReplace ? refuseReplacingImport(evidence) : decided
  const isPatched = step.kind === 'patch-only' || (step.kind === 'patch' && previewed.length === 0)
  const differences = isPatched ? (evidence.overwrites ?? []) : previewed
  return {
    address,
    object: target.label,
    found: sighting.kind === 'deleting' ? 'terminating' : 'exists',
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
