// Records in state what an earlier run created but did not save, so that it is not created twice.
import { partition, uniq } from 'es-toolkit/array'
import type { OperationEntry } from '../../../journal/format.js'
import { advice } from '../../../messages/advice.js'
import type { LeftCode, ResponseCode } from '../../../messages/leftovers.js'
import { reason, type ReasonCode } from '../../../messages/reasons.js'
import { importable, lookForIt } from '../../../policy/advice.js'
import { actionIn, refuse, type Refusal } from '../../../policy/model.js'
import { noteRecovered } from '../../../record/open-failures.js'
import { Halt } from '../../../runtime/runtime.js'
import { findAdoptEntry } from '../../../settings/adopt.js'
import { appliesReviewed } from '../../../settings/settings.js'
import { messageOf } from '../../../support/errors.js'
import { Round } from '../../act/round.js'
import { writeState } from '../../act/state-writer.js'
import { enterResource } from '../../decide.js'
import { causeOfTrigger, type Failure } from '../../failure.js'
import { enterFinding, noteAdvice } from '../../failures/enter.js'
import { haltFor, haltOnFinding, type Stopping } from '../../failures/halt.js'
import { runOf, type Earlier } from '../../journal/earlier.js'
import { forget, tellOf } from '../../journal/tell.js'
import { hasSameValues } from '../../journal/values.js'
import type { Observer } from '../../observe/observer.js'
import { latest, type PlannedRun, type StackRun } from '../../stack-run.js'
import { importOrphans } from '../orphans.js'
import { recordLostWork, WORK_NOT_SAVED } from './finished.js'
import type { IsRebuilt } from './in-place.js'
import { lookFor, type LostCreate } from './look.js'
import { planFor } from './plan-for.js'

/** The refusals that stop the run, by the earlier operation that caused each. */
type Obstacles = Map<OperationEntry, Refusal>

/** The reasons of refusals for which no object was found. */
const UNFOUND: ReasonCode[] = ['may-duplicate', 'not-looked-for', 'left-the-configuration']

export function leftBy({ action, result }: OperationEntry): LeftCode {
  if (result !== 'done') return 'may-exist'
  return (
    { create: 'created-unsaved', update: 'updated-unsaved', delete: 'destroyed-unsaved' } as const
  )[action]
}

/** Halts unless each lost operation is recorded, found harmless, or in `assume-absent`. */
export async function recoverLostWork(
  run: StackRun,
  earlier: Earlier,
  lost: OperationEntry[],
  isRebuilt: IsRebuilt,
) {
  const work = new LostWork(run, earlier, isRebuilt)
  let obstacles: Obstacles = new Map()
  // Repeat, since an object can often be identified only once its dependencies are in state.
  for (let open = lost; open.length > 0;) {
    obstacles = await work.pass(open).catch((error: unknown) => haltUnrecorded(run, error))
    open = work.hasProgressed ? [...obstacles.keys(), ...work.unproven] : []
  }

  const [assumed, stopping] = partition([...obstacles], ([one]) => isAssumedAbsent(run, one))
  work.close(
    assumed.map(([one]) => one),
    'assumed',
  )
  if (stopping.length > 0) throw haltFor(run, await work.stopOn(stopping))
  // Close these only if the run goes on: after a manual import, a later run may identify them.
  work.close(work.unproven, 'left-to-plan')
}

function isAssumedAbsent({ settings }: StackRun, { address }: OperationEntry): boolean {
  return findAdoptEntry(settings.assumeAbsent, address) !== undefined
}

/** Halts on a failed state read or write. The journal keeps the open work for the next run. */
async function haltUnrecorded(run: StackRun, error: unknown): Promise<never> {
  if (error instanceof Halt) throw error
  run.runtime.cancel.throwIfAborted()
  const refusal = refuse(reason('work-not-recorded', messageOf(error)), advice('run-again'))
  return haltOnFinding(run, WORK_NOT_SAVED, refusal)
}

class LostWork {
  /** Whether the last pass has written state. */
  hasProgressed = false
  /** The last pass's creates that may be retried, though their objects were not seen absent. */
  unproven: OperationEntry[] = []

  constructor(
    private readonly run: StackRun,
    private readonly earlier: Earlier,
    private readonly isRebuilt: IsRebuilt,
  ) {}

  async pass(open: readonly OperationEntry[]): Promise<Obstacles> {
    const { ledger } = this.run
    const writes = ledger.all('state-write-begun').length
    this.unproven = []
    const planned = await planFor(this.run, open)
    if (typeof planned === 'string') {
      this.hasProgressed = false
      const creates = open.filter(({ action }) => action === 'create')
      return new Map(creates.map((one) => [one, unseen(one, `its plan fails: ${planned}`)]))
    }
    await this.dropVanished(planned, open)

    const [creates, others] = partition(open, ({ action }) => action === 'create')
    const { observer, findings } = await lookFor(planned, this.earlier, creates, this.isRebuilt)
    const obstacles: Obstacles = new Map()
    const finished: OperationEntry[] = []
    const active: Extract<LostCreate, { kind: 'decided' }>[] = []
    for (const found of findings) {
      const { operation } = found
      if (found.kind === 'rebuilt') continue
      if (found.kind === 'harmless') this.close([operation], undefined)
      else if (found.kind === 'replaced') finished.push(operation)
      else if (found.kind === 'unseen') this.block(obstacles, found, unseen(operation, found.why))
      else if (found.kind === 'refused') this.block(obstacles, found, found.refusal)
      else if (found.decision.refusal) this.block(obstacles, found, found.decision.refusal)
      else if (actionIn(found.decision, 'list-again') && isAssumedAbsent(this.run, operation))
        this.close([operation], 'assumed')
      else if (actionIn(found.decision, 'import-finished')) finished.push(operation)
      else if (found.decision.actions.length > 0) active.push(found)
      else if (found.status.observation.kind === 'absent') this.close([operation], 'absent')
      else this.unproven.push(operation)
    }

    const imports = ledger.all('import-done').length
    const unrecorded = await recordLostWork(
      planned,
      this.earlier,
      [...others, ...finished],
      observer,
    )
    for (const operation of finished) {
      const refusal = unrecorded.get(operation.address)
      if (refusal) obstacles.set(operation, refusal)
      else this.close([operation], 'imported')
    }
    // Operations are forgotten by address, so a replacement's delete must wait for its create.
    const [halves, whole] = partition(others, (one) =>
      creates.some(({ run, address }) => run === one.run && address === one.address),
    )
    this.close(whole, 'recorded')
    for (const one of halves) this.tell(one, 'recorded')
    await this.awaitAndImport(active, observer)
    const hasImported = ledger.all('import-done').length > imports || active.length > 0
    this.hasProgressed = hasImported && ledger.all('state-write-begun').length > writes
    return obstacles
  }

  /** Removes operations from the journal, and reports them if there is a `response`. */
  close(operations: readonly OperationEntry[], response: ResponseCode | undefined): void {
    forget(this.run, operations)
    for (const one of operations) {
      const isNoNews =
        one.result === 'planned' && (response === 'absent' || response === 'left-to-plan')
      if (response && !isNoNews) this.tell(one, response)
    }
  }

  async stopOn(obstacles: readonly [OperationEntry, Refusal][]): Promise<Stopping[]> {
    const { run } = this
    const stopping: Stopping[] = []
    for (const [operation, { reason: why, nextStep }] of obstacles) {
      const { address, id, result } = operation
      const cause = causeOfTrigger({ kind: 'lost', isFinished: result === 'done' })
      const failure = await enterFinding(
        run,
        { ...cause, class: 'permanent', phase: 'apply' },
        address,
      )
      if (id) run.ledger.about(failure, { type: 'evidence-added', evidence: [`Its ID is ${id}.`] })
      this.tell(operation, 'stopped')
      if (appliesReviewed(run.settings))
        noteAdvice(run, failure, 'caution', advice('plan-after-import'))
      // Only the first failure gets the `assume-absent` snippet, which lists every address.
      const all = stopping.length === 0 ? uniq(obstacles.map(([one]) => one.address)) : undefined
      const first = nextStep ?? lookForIt({ address, target: { importId: id } })
      const isSaid = obstacles.length === 1 && first.code === 'move-or-delete'
      const alternative = !all || isSaid ? undefined : advice('assume-absent', all)
      stopping.push({ ...failure, refusal: refuse(why, { ...first, alternative }) })
    }
    return stopping
  }

  /**
   * Records an obstacle, unless no object was found for a create that failed with a final error and
   * whose configuration has changed since.
   */
  private block(obstacles: Obstacles, { operation, change }: LostCreate, refusal: Refusal): void {
    const isCorrected =
      operation.wasFinal && (!change || hasSameValues(operation, change) === false)
    if (isCorrected && UNFOUND.includes(refusal.reason.code)) this.close([operation], 'unfound')
    else obstacles.set(operation, refusal)
  }

  /** Drops from state the old objects that a refresh found gone, so new ones can be looked for. */
  private async dropVanished(planned: PlannedRun, open: readonly OperationEntry[]): Promise<void> {
    const contract = await planned.contract()
    const { instances } = await planned.stack.state.read()
    const saved = new Set(instances.flatMap(({ address, deposed }) => (deposed ? [] : address)))
    const vanished = open.filter(
      ({ action, address }) =>
        action === 'create' && saved.has(address) && contract.change(address)?.action === 'create',
    )
    if (planned.settings.recover.includes('import'))
      await writeState(
        planned,
        vanished.map(({ address }) => ({ kind: 'drop', address })),
      )
  }

  /**
   * Awaits and imports the objects of unfinished creates. An object that is not ready in time is
   * imported as tainted. One that no listing has shown yet may turn out not to exist.
   */
  private async awaitAndImport(
    found: Extract<LostCreate, { kind: 'decided' }>[],
    observer: Observer,
  ) {
    const { run } = this
    const failures: Failure[] = []
    for (const { operation, trigger, status, decision } of found) {
      this.tell(operation, 'stopped')
      failures.push(
        await enterResource(run, operation.address, { trigger, status, decision, observer }),
      )
    }
    try {
      await new Round(run, 0).act(failures)
    } catch (error) {
      await importOrphans(
        run,
        failures.map((one) => latest(run, one)),
      )
      throw error
    }
    noteRecovered(run.ledger, ({ id }) => failures.some((one) => one.id === id))
    const absent = failures.flatMap((one) =>
      latest(run, one).status?.target.search?.kind === 'none' ? one.address : [],
    )
    for (const { operation } of found)
      this.close([operation], absent.includes(operation.address) ? 'absent' : 'imported')
  }

  private tell(operation: OperationEntry, response: ResponseCode): void {
    tellOf(this.run, runOf(this.earlier, operation), operation.address, leftBy(operation), response)
  }
}

function unseen({ address, id, result }: OperationEntry, why: string): Refusal {
  const it = importable({ address, target: { importId: id } })
  const nextStep = advice(result === 'done' ? 'import-unrecorded' : 'import-if-there', it)
  return refuse(reason('not-looked-for', why), nextStep)
}
