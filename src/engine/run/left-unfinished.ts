// An earlier run may have stopped with an object in state whose operation had only its wait left.
// The update that a plan has for it would do all the work again.
import { liveObject } from '../../platforms/observation.js'
import { traitsOf } from '../../platforms/traits.js'
import type { Evidence } from '../../policy/model.js'
import { tryParseAddress } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { parseState } from '../../terraform/state/state.js'
import { classifyError } from '../observe/classify.js'
import { inspect } from './failed-apply.js'
import type { Inspection } from '../observe/observer.js'
import { decideOn } from '../decide.js'
import { haltOnAny } from '../failures/halt.js'
import { finishObject } from '../act/finish-in-place.js'
import { Round } from '../act/round.js'
import type { PlannedRun } from '../stack-run.js'
import { isCurrent } from '../observe/is-current.js'

const CLASSIFICATION = {
  class: 'wait-timeout',
  rule: 'left-by-earlier-try',
  reason: 'An earlier run did not see it get ready.',
  advice: '',
} as const

/** Finishes each such object of `saved` in place. Undefined if there was none, so that the plan holds. */
export async function finishLeftovers(
  run: PlannedRun,
  saved: SavedPlan,
): Promise<Inspection | undefined> {
  const { settings, ledger } = run
  // A failed update may write no state, so that its reviewed plan is not stale and shows nothing.
  const mayBeTried = settings.stalePlan === 'resume' && saved.hasChanges === undefined
  const changes = await unfinishedIn(saved, mayBeTried)
  const isAllowed = settings.recover.includes('wait') && settings.recover.includes('patch')
  if (changes.length === 0 || !isAllowed || !(await isCurrent(run, saved))) return undefined
  const { inspection } = await inspect(run, await run.contract(), await saved.details(), [])
  const left = (await inspection.ofRecorded(changes)).filter(
    ({ observation, change, owedActions = [] }) => {
      const { needsFinishing, createdAt, stuck } = liveObject(observation) ?? {}
      // What Terraform itself has recorded is for Terraform to update, as it would without a recovery.
      const wasImported = traitsOf(change.type).wasImported?.(change.before, change.after)
      const isOurs =
        (wasImported === true && createdAt !== undefined && !stuck) ||
        settings.stalePlan === 'resume'
      return needsFinishing && isOurs && owedActions.length === 0
    },
  )
  const slow = []
  for (const evidence of left) {
    if (liveObject(evidence.observation)?.readiness !== 'ready')
      slow.push(await enter(run, evidence))
    else {
      const ending = await finishObject(run, evidence)
      if (ending !== 'done') haltOnAny(run, [[await enter(run, evidence), ending]])
      const { address, target } = evidence
      ledger.append({ type: 'readiness-awaited', address, isOwnWork: true, isEdited: false })
      ledger.notice(
        'info',
        `${address}: Finished ${target.label} in place, since it has got ready.`,
      )
    }
  }
  if (slow.length > 0) await new Round(run, 0).act(slow)
  for (const { address } of left) ledger.append({ type: 'found-done', address })
  return left.length > 0 ? inspection : undefined
}

/** A plan with no such update is not read, which would take a process. */
async function unfinishedIn(saved: SavedPlan, mayBeTried: boolean): Promise<ResourceChange[]> {
  const typeOf = (address: string) => tryParseAddress(address)?.resource?.type ?? ''
  const mayHave = saved.listing?.some(
    ({ action, address }) => action === 'update' && 'isUnfinished' in traitsOf(typeOf(address)),
  )
  if (mayHave === false || saved.hasChanges === false) return []
  const isUnfinished = (type: string, values: unknown) =>
    mayBeTried ? 'isUnfinished' in traitsOf(type) : traitsOf(type).isUnfinished?.(values)
  if (await saved.archive()) {
    const { instances } = parseState((await saved.priorState()) ?? '')
    if (!instances.some(({ type, values }) => isUnfinished(type, values))) return []
  }
  return (await saved.details()).changes.filter(
    ({ action, type, before, importId, previousAddress }) =>
      action === 'update' &&
      (importId ?? previousAddress) === undefined &&
      isUnfinished(type, before),
  )
}

async function enter(run: PlannedRun, evidence: Evidence) {
  const summary = CLASSIFICATION.reason
  const diagnostic = { severity: 'error', summary, detail: '', address: evidence.address } as const
  const classified = await classifyError(run, 'apply', diagnostic, summary, CLASSIFICATION)
  const step = { kind: 'await-ready' } as const
  return decideOn(run, classified, evidence, undefined, { class: 'wait-timeout', step })
}
