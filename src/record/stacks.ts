// A run of several stacks has a record of each, and their totals as its own.
import { sumBy } from 'es-toolkit/math'
import { groupsOf, lastOfEach } from '../support/groups.js'
import { countsOf } from '../terraform/plan/listing.js'
import type { LedgerEvent } from './events.js'
import type { PlannedChange, PlanRecord, RunRecord, StackRecord } from './record.js'

/** A stack of which nothing is known but its name. */
export function bareStack(
  known: Pick<StackRecord, 'name' | 'workingDirectory' | 'command' | 'outcome'>,
): StackRecord {
  return {
    ...known,
    ...{ stop: null, attempts: 0, seconds: 0, engine: null, plan: null, stages: [], outputs: {} },
    ...{ recoveries: 0, blockedBy: [], mockedBy: [], awaits: [] },
  }
}

/** Converts the record of one stack's own run into an entry of `stacks`. */
export function stackRecordOf(
  record: RunRecord,
  name: string,
  command: StackRecord['command'],
): StackRecord {
  const { workingDirectory, outcome, stop, attempts, seconds, engine, plan, stages, outputs } =
    record
  return {
    ...bareStack({ name, workingDirectory, command, outcome }),
    ...{ stop, attempts, seconds, engine, plan: plan && { ...plan, file: null }, stages, outputs },
    recoveries: record.failures.filter(({ status }) => status === 'recovered').length,
  }
}

/** The run's stacks, in the order in which they were first reported. */
export function stacksOf(events: readonly LedgerEvent[]): StackRecord[] {
  const reported = events.flatMap((event) => (event.type === 'stack-reported' ? event.stack : []))
  const isScript = events.some((one) => one.type === 'run-started' && one.command === 'run')
  if (!isScript) return lastOfEach(reported, ({ name }) => name)
  const calls = reported.map((stack, order) => ({ stack, order }))
  return groupsOf(calls, ({ stack }) => stateOf(stack))
    .flatMap((ofOneState) => ofOneState.reduce(withCall, []))
    .sort((a, b) => a.order - b.order)
    .map(({ stack }) => stack)
}

function stateOf({ name, state }: StackRecord): string {
  return JSON.stringify([name, state])
}

interface Row {
  stack: StackRecord
  order: number
}

/** Adds a call to a state's rows. A plan and its apply share one, as do an apply and its retry. */
function withCall(rows: Row[], call: Row): Row[] {
  const { stack } = call
  const plans = rows.slice(rows.findLastIndex((row) => row.stack.command !== 'plan') + 1)
  const applies = rows.slice(0, rows.length - plans.length)
  const order = plans[0]?.order ?? call.order
  if (stack.command === 'plan') {
    const open = plans.filter((row) => !covers(stack, row.stack))
    const isNews = stack.stop !== null || open.every((row) => !covers(row.stack, stack))
    return [...applies, ...open, ...(isNews ? [open.length > 0 ? call : { stack, order }] : [])]
  }
  const last = applies.at(-1)
  if (!last?.stack.stop || last.stack.command !== stack.command)
    return [...applies, { stack, order }]
  return applies.with(-1, { ...last, stack: withWorkOf(last.stack, stack) })
}

/** Whether one plan has every change of another. */
function covers(one: StackRecord, other: StackRecord): boolean {
  const keyOf = ({ action, address }: PlannedChange) => `${action} ${address}`
  const planned = new Set(one.plan?.changes.map(keyOf))
  return other.plan?.changes.every((change) => planned.has(keyOf(change))) ?? true
}

/** Adds the changes that a failed apply finished, which the next apply's plan no longer has. */
function withWorkOf(earlier: StackRecord, later: StackRecord): StackRecord {
  const { plan } = later
  const done = earlier.plan?.changes.filter((change) => change.done) ?? []
  if (!plan || done.length === 0) return later
  const { add, change, remove } = countsOf(done.map(({ address, action }) => ({ address, action })))
  return {
    ...later,
    plan: {
      ...plan,
      ...{ toAdd: plan.toAdd + add, toChange: plan.toChange + change },
      ...{ toDestroy: plan.toDestroy + remove, hasChanges: true },
      changes: [...done, ...plan.changes],
    },
  }
}

/** The fields of the record that a run with several `stacks` derives from them. */
export function totalsOf(
  stacks: readonly StackRecord[],
  events: readonly LedgerEvent[],
  isScript: boolean,
): Partial<RunRecord> {
  if (stacks.length === 0) return {}
  const file = events.findLast((event) => event.type === 'plans-filed')?.file ?? null
  const plan = planOf(stacks, file)
  // Terraform and OpenTofu may both be installed, so report the one that a stack used.
  const { engine } = stacks.find((one) => one.engine) ?? {}
  const common = { plan, ...(engine && { engine }) }
  if (isScript) return { ...common, ...(!isSuite(stacks, events) && { isScript }) }
  const attempts = stacks.reduce((most, one) => Math.max(most, one.attempts), 0)
  const given = stacks.filter(({ outputs }) => Object.keys(outputs).length > 0)
  const [only] = stacks.length === 1 && stacks[0]?.name === '.' ? stacks : []
  const outputs = only?.outputs ?? Object.fromEntries(given.map((one) => [one.name, one.outputs]))
  return { ...common, attempts, outputs }
}

/** The stack's workspace, unless it is `default`. */
export function namedWorkspaceOf({ state }: Pick<StackRecord, 'state'>): { workspace?: string } {
  return state && state.workspace !== 'default' ? { workspace: state.workspace } : {}
}

/** Whether a script is a test suite: it has a runner's output, or destroys all that it applies. */
function isSuite(stacks: readonly StackRecord[], events: readonly LedgerEvent[]): boolean {
  const last = new Map(stacks.map((one) => [stateOf(one), one.command]))
  const applied = stacks.filter(({ command }) => command === 'apply')
  const isUndone =
    applied.length > 0 && applied.every((one) => last.get(stateOf(one)) === 'destroy')
  return isUndone || events.some(({ type }) => type === 'tests-seen')
}

function planOf(stacks: readonly StackRecord[], file: string | null): PlanRecord | null {
  const plans = stacks.flatMap(({ name, plan, state }) =>
    plan ? { ...plan, stack: name, state } : [],
  )
  if (plans.length === 0) return null
  const drift = plans.flatMap(({ stack, drift = [] }) => drift.map((one) => ({ ...one, stack })))
  return {
    hasChanges: plans.some(({ hasChanges }) => hasChanges),
    toAdd: sumBy(plans, ({ toAdd }) => toAdd),
    toChange: sumBy(plans, ({ toChange }) => toChange),
    toDestroy: sumBy(plans, ({ toDestroy }) => toDestroy),
    changes: plans.flatMap(({ stack, state, changes }) =>
      changes.map((one) => ({ ...one, stack, ...namedWorkspaceOf({ state }) })),
    ),
    ...(drift.length > 0 && { drift }),
    diff: null,
    file,
  }
}
