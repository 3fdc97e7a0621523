// Builds the journal to store: the unfinished work of other runs, plus that of this run.
import { uniq } from 'es-toolkit/array'
import type {
  InputsEntry,
  Job,
  Journal,
  OperationEntry,
  PlanEntry,
  RunEntry,
  StateVersion,
} from '../../journal/format.js'
import type { Ledger } from '../../record/ledger.js'
import { textAt } from '../../support/json.js'
import { currentByAddress } from '../../terraform/address.js'
import type { LeftLock } from '../../terraform/cli/launch.js'
import { isChange, type Plan } from '../../terraform/plan/plan.js'
import type { State } from '../../terraform/state/state.js'
import { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import { mayHaveUnappliedValues, OUTLASTS_MS, type Earlier } from './earlier.js'
import { openInputs, type InputsAt } from './inputs.js'
import { openOperations } from './operations.js'

/** Recent runs are kept even with nothing open, so a waiting run can see that it is outdated. */
const LATEST_RUNS = 5
const LATEST_PLANS = 20
const LATEST_INPUTS = 200

export interface Facts {
  id: string
  job: Job | undefined
  now: number
  /** Undefined until the run has ended. */
  ending: 'green' | 'red' | undefined
  /** Undefined unless the backend has saved all of this run's work. */
  state: State | undefined
  /** The addresses and outputs that others have changed in state during this run. */
  othersWork: ReadonlyMap<string, unknown>
  reviewed: Plan | undefined
  holder: string
  unsaved: RunEntry['unsaved']
  valuesAt(address: string): OperationEntry['values']
  inputsAt: InputsAt
  holdsSecret(text: string): boolean
  /** Whether the ID of a new object is known to hold no secret that `holdsSecret` would miss. */
  mayStoreNewId(address: string): boolean
}

export function snapshotOf(ledger: Ledger, earlier: Earlier, facts: Facts): Omit<Journal, 'stack'> {
  const operations = [...carried(ledger, earlier, facts), ...own(ledger, facts)]
  const plans = plansOf(ledger, earlier, facts).slice(-LATEST_PLANS)
  const needed = new Set([...operations, ...plans].map(({ run }) => run))
  const all = [...earlier.runs, runOf(ledger, facts)]
  const runs = all.filter(
    ({ id, unsaved }, index) => needed.has(id) || unsaved || index >= all.length - LATEST_RUNS,
  )
  const inputs = [...earlier.inputs, ...ownInputs(ledger, facts)].slice(-LATEST_INPUTS)
  return { version: 1, runs, operations, plans, ...(inputs.length > 0 && { inputs }) }
}

export function isApplying({ events }: Ledger): boolean {
  const last = events.findLast(({ type }) => type === 'apply-begun' || type === 'apply-ended')
  return last?.type === 'apply-begun'
}

function runOf(ledger: Ledger, facts: Facts): RunEntry {
  const { id, job, now, ending, state, holder, unsaved } = facts
  const status = ending ? 'ended' : isApplying(ledger) ? 'applying' : 'recovering'
  const left: LeftLock[] = [...ledger.all('lock-left'), ...(ending ? [] : heldLock(ledger))].map(
    ({ operation, from, until, wasHeld }) => ({ operation, from, until, wasHeld }),
  )
  return {
    ...{ id, job, status, unsaved, writtenAt: now },
    startedAt: ledger.all('run-started')[0]?.at ?? now,
    serialBefore: ledger.all('apply-begun').at(-1)?.serial,
    serialAfter: state?.serial,
    locks: left.length > 0 ? { holder, left } : undefined,
  }
}

/** The lock of the running apply. Terraform took it between its start and its first operation. */
function heldLock(ledger: Ledger): LeftLock[] {
  const from = ledger.all('apply-begun').at(-1)?.at ?? Infinity
  const until = ledger.all('operation-begun').find(({ at }) => at >= from)?.at
  const isHeld = until !== undefined && isApplying(ledger)
  return isHeld ? [{ operation: 'OperationTypeApply', from, until, wasHeld: true }] : []
}

function own(ledger: Ledger, facts: Facts): OperationEntry[] {
  if (facts.ending === 'green') return []
  const withState = stateMarker(facts)
  const shown = (id?: string) =>
    id && id.length <= 4096 && !facts.holdsSecret(id) ? id : undefined
  return openOperations(ledger.events).map((open) => {
    const { address, action, result, old } = open
    const entry = withState({ ...open, run: facts.id }, true)
    const values = action === 'delete' || result === 'planned' ? undefined : facts.valuesAt(address)
    const id = action !== 'create' || facts.mayStoreNewId(address) ? shown(entry.id) : undefined
    return { ...entry, values, id, old: old && { id: shown(old.id) } }
  })
}

function ownInputs({ events }: Ledger, { id, now, ending, inputsAt }: Facts): InputsEntry[] {
  if (ending === 'green') return []
  return openInputs(events, inputsAt, now + OUTLASTS_MS).map((one) => ({ ...one, run: id }))
}

function carried(ledger: Ledger, { operations }: Earlier, facts: Facts): OperationEntry[] {
  const withState = stateMarker(facts)
  const recorded = new Set(ledger.addressesIn('object-recorded'))
  // If another run wrote state between this run's plans, no taint is known to be ours.
  const covered = new Set(
    ledger.has('plan-overtaken')
      ? []
      : ledger.all('leftovers-covered').flatMap((it) => it.addresses),
  )
  return operations.map((one) => {
    const isInState = one.isInState ?? (recorded.has(one.address) || undefined)
    const entry = withState({ ...one, isInState }, covered.has(one.address) || !one.isInState)
    // An apply begins only once these doubts are cleared, and its own update must not revive them.
    if (ledger.has('apply-begun') && mayHaveUnappliedValues(one)) entry.hasUnappliedValues = false
    return { ...entry, id: entry.id && facts.holdsSecret(entry.id) ? undefined : entry.id }
  })
}

/**
 * Returns a function that adds to an entry its object's ID, and the state version in which the
 * object's taint is known to come from our create.
 */
function stateMarker({ state, othersWork }: Facts) {
  const instances = currentByAddress(state?.instances ?? [])
  return (entry: OperationEntry, isCovered: boolean): OperationEntry => {
    const { address, isInState } = entry
    if (!isInState) return entry
    const id = entry.id ?? (isCovered ? textAt(instances.get(address)?.values, 'id') : undefined)
    return {
      ...entry,
      id,
      state: isCovered && !othersWork.has(address) ? versionOf(state) : undefined,
    }
  }
}

function plansOf(ledger: Ledger, { plans }: Earlier, facts: Facts): PlanEntry[] {
  const [given] = ledger.all('journal-plan')
  if (!given) return plans
  const { digest } = given
  const before = plans.find((one) => one.digest === digest)
  const hasBegun = ledger.has('operation-begun') || (isApplying(ledger) && !facts.ending)
  if (before?.isComplete || (!hasBegun && facts.ending !== 'green' && !given.isCovered))
    return plans

  const isComplete = facts.ending === 'green'
  const isCovered =
    (given.isCovered || (!before && wasAccepted(ledger))) && facts.othersWork.size === 0
  const entry = {
    ...{ run: facts.id, digest, isComplete },
    done: isComplete ? [] : uniq([...given.done, ...doneOf(ledger, facts.reviewed)]),
    state: isCovered && !isComplete ? versionOf(facts.state) : undefined,
  }
  return [...plans.filter((one) => one !== before), entry]
}

/** Whether Terraform began applying the reviewed plan file, which proves it was not stale. */
function wasAccepted({ events }: Ledger): boolean {
  const begun = events.findIndex(({ type }) => type === 'operation-begun')
  const file = events.find((one) => one.type === 'contract-made')?.file
  const command = events
    .slice(0, Math.max(0, begun))
    .findLast((one) => one.type === 'command-started')
  return command !== undefined && command.plan === file
}

function doneOf({ events }: Ledger, reviewed: Plan | undefined): string[] {
  const contracts = events.flatMap(({ type }, index) => (type === 'contract-made' ? index : []))
  if (!reviewed || contracts.length === 0) return []
  // Later stages have contracts of their own.
  const progress = new Progress(new Contract(reviewed), events.slice(0, contracts[1]))
  return reviewed.changes
    .filter((one) => one.mode === 'managed' && isChange(one) && !one.deposed)
    .flatMap((one) => (progress.isFinished(one) ? one.address : []))
}

function versionOf(state: State | undefined): StateVersion | undefined {
  return state && { lineage: state.lineage, serial: state.serial }
}
