// Carries out the writes that the policy decided on: first to live objects, in parallel, and then
// to state, in a single write.
import { advice } from '../../messages/advice.js'
import { reason } from '../../messages/reasons.js'
import { step, type Step } from '../../messages/steps.js'
import { can } from '../../platforms/target.js'
import { actionIn, refuse, type Action, type Refusal } from '../../policy/model.js'
import type { ResourceStatus } from '../../policy/status.js'
import type { LedgerEvent } from '../../record/events.js'
import { Halt } from '../../runtime/runtime.js'
import { messageOf } from '../../support/errors.js'
import type { StateChange } from '../../terraform/state/changes.js'
import type { Failure, Refused } from '../failure.js'
import { noteAdvice } from '../failures/enter.js'
import { hidesSecrets, noteDifferences } from '../observe/takeover.js'
import type { StackRun } from '../stack-run.js'
import { ownImport, plannedRecord } from './own-record.js'
import { writeImports, type DirectImport } from './state-writer.js'

/** The state writes that remain for one failure once its live object has been patched. */
interface Remainder {
  failure: Failure
  imports: DirectImport[]
  changes: StateChange[]
  /** The events to record once the imports and changes are in state. */
  events: LedgerEvent[]
  steps: Step[]
}

/** `changed` means nothing was written: the object has changed, or the run is stopping. */
type Obstacle = 'changed' | Refusal | undefined

export const TAKEN_BY_ANOTHER_RUN = refuse(
  reason('changed-by-another-run'),
  advice('find-other-run'),
)

export async function execute(run: StackRun, failures: readonly Failure[]) {
  const { ledger } = run
  const { clock } = run.runtime
  const started = clock.now()
  const [changed, refused, left]: [Failure[], Refused[], Remainder[]] = [[], [], []]
  // Do not throw: the work done on the other objects must still be written to state.
  const obstacleOf = (error: unknown): Obstacle =>
    error instanceof Halt ? 'changed' : refuse(reason('recovery-failed', messageOf(error)))
  const begin = async (failure: Failure) => {
    const rest: Remainder = { failure, imports: [], changes: [], events: [], steps: [] }
    let obstacle: Obstacle
    for (const action of failure.decision.actions)
      obstacle ??= await carryOut(run, action, rest).catch(obstacleOf)
    return [rest, obstacle] as const
  }
  for (const [rest, obstacle] of await Promise.all(failures.map(begin))) {
    if (obstacle === 'changed') changed.push(rest.failure)
    else if (obstacle) refused.push([rest.failure, obstacle])
    else left.push(rest)
  }

  const imports = left.flatMap((one) => one.imports)
  const changes = left.flatMap((one) => one.changes)
  const leftOut = await writeImports(run, imports, changes)
  for (const rest of left) {
    const { failure, events, steps } = rest
    const needsState = rest.imports.length + rest.changes.length > 0
    const problem = leftOut.get(failure.address ?? '')
    if (needsState && problem !== undefined)
      refused.push([failure, refuseUnwritten(run, failure, problem)])
    else {
      for (const event of events) ledger.append(event)
      for (const taken of steps) ledger.did(failure, taken)
    }
    if (needsState || steps.length > 0) {
      ledger.about(failure, { type: 'time-spent', seconds: (clock.now() - started) / 1000 })
    }
  }
  return { changed, refused }
}

async function carryOut(run: StackRun, action: Action, rest: Remainder): Promise<Obstacle> {
  const { failure, imports, changes, events, steps } = rest
  const { status } = failure
  const address = failure.address ?? ''
  if (action.kind === 'drop-identity') {
    changes.push({ kind: 'drop-identity', address })
    steps.push(step('dropped-identity'))
  }
  if (!status) return undefined

  switch (action.kind) {
    case 'allow-retry':
      events.push({ type: 'retry-allowed', address, retry: action.retry })
      break
    case 'import': {
      const planned = { importId: action.id, warning: action.warning, isOwn: status.isOurs }
      events.push({ type: 'import-planned', address, failure: failure.id, ...planned })
      break
    }
    case 'import-tainted':
      imports.push({ ...(await ownImport(run, status.change, action.id)), isTainted: true })
      events.push({ type: 'found-tainted', address })
      steps.push(step('imported-tainted'))
      break
    case 'import-orphan': {
      const own = await ownImport(run, status.change, action.id, status.target.lostOnImport)
      imports.push({ ...own, isTainted: action.isTainted })
      events.push({ type: 'object-recorded', address })
      steps.push(step('imported-orphan', action.isTainted))
      break
    }
    case 'untaint':
      changes.push({ kind: 'untaint', address })
      if (action.unsets) {
        const values = Object.fromEntries(action.unsets.map((name) => [name, null]))
        changes.push({ kind: 'set', address, values })
      }
      events.push({ type: 'untainted', address })
      steps.push(step('untainted'))
      break
    case 'finish':
      return finish(run, status, rest)
    case 'mark-failed':
      return markFailed(run, failure, status, action.isOwn)
    case 'patch':
    case 'patch-only':
    case 'force-fields':
      return patch(run, failure, status, action)
    default:
  }
  return undefined
}

async function patch(
  run: StackRun,
  failure: Failure,
  status: ResourceStatus,
  action: Action,
): Promise<Obstacle> {
  const { ledger, platforms } = run
  const { cancel } = run.runtime
  const { address, target } = status
  const isForced = action.kind === 'force-fields'
  // Force where possible: a manifest that shared fields with our patch would conflict at
  // its next change.
  const mode = isForced || (action.kind === 'patch' && can(target, 'force')) ? 'force' : 'merge'
  const result = await platforms.patch(target, mode, cancel)
  if (result.kind === 'changed') return 'changed'
  if (result.kind === 'failed') return refuse(reason('patch-failed', target.label, result.reason))

  noteDifferences(run, failure, status.overwrites, true)
  ledger.did(failure, step(isForced ? 'forced' : 'patched', target.label))
  if (action.kind === 'patch-only') {
    ledger.about(failure, { type: 'caveat-found', warning: action.warning })
    noteAdvice(run, failure, 'lastingFix', action.lastingFix)
    ledger.append({ type: 'left-out', address })
  }
  if (action.kind !== 'patch' || mode !== 'merge') return undefined
  // A failed claim does not block the import. The claim only warns other stacks off the object.
  return (await platforms.patch(target, 'claim', cancel)).kind === 'changed' ? 'changed' : undefined
}

/** Marks a dead operation as failed, so that the provider can change the object again. */
async function markFailed(
  run: StackRun,
  failure: Failure,
  { target }: ResourceStatus,
  isOwn: boolean,
): Promise<Obstacle> {
  const { cancel, forceStop } = run.runtime
  const result = await run.platforms.patch(target, 'mark-failed', isOwn ? forceStop : cancel)
  if (result.kind === 'failed') return refuse(reason('left-pending', target.label, result.reason))
  if (result.kind === 'changed') return 'changed'
  run.ledger.about(failure, { type: 'recovery-begun', recovery: 'patch' })
  run.ledger.did(failure, step('marked-failed', target.label))
  return undefined
}

/**
 * Finishes an operation on a ready object as its provider would have: marks the object as done,
 * then records the planned values. Nothing is sent, rendered or run again. The object is patched
 * first, so that state does not get the planned values if the object turns out to have changed.
 */
async function finish(run: StackRun, status: ResourceStatus, rest: Remainder): Promise<Obstacle> {
  const { address, inState, target, change } = status
  const { label, importId: id = '' } = target
  const { edit, dropped } = await plannedRecord(run, change)
  if (dropped.length > 0)
    return refuse(reason('arguments-ignored', label, dropped), target.lastingFix)
  run.runtime.cancel.throwIfAborted()
  const result = await run.platforms.patch(target, 'finish', run.runtime.forceStop)
  if (result.kind === 'failed')
    return refuse(reason('finish-failed', label, result.reason), advice('run-again-once-patchable'))
  if (result.kind === 'changed') {
    const why = reason('finish-failed', label, 'it has just been changed')
    return refuse(why, advice('find-other-manager'))
  }

  rest.events.push({ type: 'readiness-awaited', address, isOwnWork: true, isEdited: false })
  run.ledger.did(rest.failure, step('finished', label))
  if (inState === 'absent')
    rest.imports.push({ address, id, edits: [edit], hidesSecrets: hidesSecrets(change) })
  else rest.changes.push({ kind: 'edit', address, edit })
  if (inState === 'tracked') return undefined
  rest.events.push({ type: inState === 'absent' ? 'import-done' : 'untainted', address })
  rest.steps.push(inState === 'absent' ? step('imported', id) : step('untainted'))
  return undefined
}

function refuseUnwritten(
  run: StackRun,
  { address, status, decision }: Failure,
  problem: string,
): Refusal {
  if (run.stack.state.othersWork.has(address ?? '')) return TAKEN_BY_ANOTHER_RUN
  const why = reason('state-not-written', problem)
  if (!status || status.inState === 'tracked' || !actionIn(decision, 'finish')) return refuse(why)
  // The object is finished, so the next run only needs it listed in `adopt` or `keep`.
  const input = status.inState === 'absent' ? 'adopt' : 'keep'
  return refuse(why, advice('run-again-listed', status.address, input))
}
