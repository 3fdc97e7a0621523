// Carries out `keep`: looks at the tainted objects that a plan would replace, and untaints them.
import { command } from '../../policy/advice.js'
import { decideKeep, replaceLine } from '../../policy/keep.js'
import { refuse } from '../../policy/model.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { PlanRequest, SavedPlan } from '../../terraform/stack.js'
import type { Contract } from '../contract/contract.js'
import { classifyError } from '../observe/classify.js'
import { inspect } from './failed-apply.js'
import type { Failure } from '../failures/failure.js'
import { decideOn } from '../decide.js'
import { haltFor, type Stopping } from '../failures/halt.js'
import { contractOf } from './plan/first-plan.js'
import { Round } from '../act/round.js'
import type { StackRun } from '../stack-run.js'

const CLASSIFICATION = {
  class: 'wait-timeout',
  rule: 'left-tainted',
  reason: 'An earlier run left it tainted, and "keep" lists it.',
  advice: '',
} as const

/** The replacements of a plan that `keep` stands in the way of. One that was asked for is not among them. */
export async function toKeep(
  { settings }: StackRun,
  saved: SavedPlan,
  requested: readonly string[],
): Promise<ResourceChange[]> {
  const isListed = (address: string) => findAdoptEntry(settings.keep, address) !== undefined
  // One that has moved may be listed by its old address, which only the whole plan has.
  const hasNone = saved.listing?.every(({ reason = '' }) => !reason.endsWith('tainted'))
  if (settings.keep.length === 0 || hasNone) return []
  const [{ changes }, archive] = await Promise.all([saved.details(), saved.archive()])
  const deliberate = [
    ...[...requested, ...(archive?.replacements ?? [])],
    ...[...settings.taint, ...(settings.rebuiltBySuite ?? [])],
  ]
  return changes.filter(
    ({ address, previousAddress = address, reason }) =>
      reason === 'replace_because_tainted' &&
      (isListed(address) || isListed(previousAddress)) &&
      !deliberate.includes(address),
  )
}

/**
 * The first plan or, if `keep` has untainted some of what that would replace, a second. `check` halts
 * on a misspelt address, whose object must not be kept for want of its replacement.
 */
export async function planKeeping(
  run: StackRun,
  plan: (request: PlanRequest) => Promise<SavedPlan>,
  replace: string[],
  check: (contract: () => Promise<Contract>) => Promise<void>,
) {
  const saved = await plan({ replace })
  const changes = run.settings.command === 'plan' ? [] : await toKeep(run, saved, replace)
  if (changes.length === 0) return { saved, kept: [] }
  const contract = contractOf(run, saved)
  await check(contract)
  const kept = await keep(run, await contract(), changes)
  if (kept.length === 0) return { saved, kept }
  run.runtime.log.group('Attempt 1')
  return { saved: await plan({ replace, mustRefresh: true }), kept }
}

/** The evidence on those that are still tainted. */
export async function lookAtTainted(run: StackRun, contract: Contract, changes: ResourceChange[]) {
  const addresses = changes.map(({ address }) => address)
  const { instances, inspection } = await inspect(run, contract, contract.plan, addresses)
  const tainted = changes.filter(({ address }) =>
    instances.some((one) => one.address === address && one.tainted && !one.deposed),
  )
  return inspection.ofRecorded(tainted)
}

/** Resolves to a failure for each that it has untainted. It halts on one that cannot be kept. */
export async function keep(
  run: StackRun,
  contract: Contract,
  changes: ResourceChange[],
): Promise<Failure[]> {
  const { ledger, settings } = run
  const failures: Failure[] = []
  await haltIfMoved(run, changes)
  for (const evidence of await lookAtTainted(run, contract, changes)) {
    const step = decideKeep(evidence, settings)
    if (!step) continue
    const { address } = evidence
    const classified = await enter(run, address)
    const failure = decideOn(run, classified, evidence, undefined, { class: 'wait-timeout', step })
    failures.push(failure)
    if (step.kind !== 'refuse') {
      ledger.about(failure, { type: 'caveat-found', caution: replaceLine(address) })
    }
  }
  try {
    if (failures.length > 0) await new Round(run, 0).act(failures)
  } finally {
    const untainted = ledger.all('untainted').map(({ address }) => address)
    for (const failure of failures.filter(({ address }) => untainted.includes(address ?? ''))) {
      ledger.about(failure, { type: 'failure-recovered' })
    }
  }
  return failures
}

/** State has such an object under its old address, where it cannot be matched with its block. */
export const MOVED = refuse(
  'It is moving to this address in the same plan, so it can be neither looked at nor untainted.',
  command(
    'Record the move in state, which changes no object, and run again:',
    'terraform apply -refresh-only',
  ),
)

async function haltIfMoved(run: StackRun, changes: ResourceChange[]): Promise<void> {
  const stopping: Stopping[] = []
  for (const { address } of changes.filter((one) => one.previousAddress !== undefined)) {
    const { reason: refusal, nextStep = replaceLine(address) } = MOVED
    stopping.push({
      ...(await enter(run, address)),
      cause: CLASSIFICATION.reason,
      refusal,
      nextStep,
    })
  }
  if (stopping.length > 0) throw haltFor(run, stopping)
}

function enter(run: StackRun, address: string) {
  const summary = CLASSIFICATION.reason
  const diagnostic = { severity: 'error', summary, detail: '', address } as const
  return classifyError(run, 'apply', diagnostic, summary, CLASSIFICATION)
}
