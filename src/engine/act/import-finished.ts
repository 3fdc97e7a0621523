// Imports the objects that an apply made and did not save, and checks that they come back whole.
import { groupBy } from 'es-toolkit/array'
import { MIRRORS } from '../../platforms/traits.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { messageOf } from '../../support/errors.js'
import { childrenOf, textAt, valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import { parseAddress } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import { editState, parseState, type InstanceEdit } from '../../terraform/state/state.js'
import { learnPlanSecrets } from '../observe/learn-secrets.js'
import type { StackRun } from '../stack-run.js'
import { withMoves } from './complete-records.js'
import { ownRecord } from './own-record.js'
import { patiently } from '../backend/poll.js'

/** A create that completed. */
export interface Finished {
  change: ResourceChange
  /** As the apply announced it. */
  id: string | undefined
  importId: string | undefined
}

export interface Unrecorded extends Finished {
  /** Completes "It is not in state, because". */
  reason: string
  /** It is in state, but without some of its values. */
  isInState?: boolean
}

/** One import that fails spoils the plan of all, so they are tried in ever smaller groups. */
const MOST_FAILED_PLANS = 12

export async function importFinished(
  run: StackRun,
  applied: Plan,
  lost: readonly Finished[],
): Promise<{ imported: string[]; unrecorded: Unrecorded[] }> {
  const reasons = new Map<Finished, string>()
  for (const one of lost) if (!one.importId) reasons.set(one, 'its import ID is not known')
  const groups = [lost.filter(({ importId }) => importId)].filter(({ length }) => length > 0)
  for (let failed = 0, group = groups.shift(); group; group = groups.shift()) {
    const objections = await importGroup(run, applied, group).catch(messageOf)
    if (typeof objections !== 'string') for (const entry of objections) reasons.set(...entry)
    else if (group.length > 1 && ++failed <= MOST_FAILED_PLANS) groups.push(...split(group))
    else for (const one of group) reasons.set(one, `its import failed: ${objections}`)
  }

  const recorded = lost.filter((one) => !reasons.has(one))
  const unrecorded: Unrecorded[] = [...reasons].map(([one, reason]) => ({ ...one, reason }))
  const { instances } = recorded.length > 0 ? await run.stack.state.read() : { instances: [] }
  const saved = new Map(
    instances.flatMap((one) => (one.deposed ? [] : [[one.address, one.values]])),
  )
  for (const one of recorded) {
    const { address } = one.change
    run.ledger.append({ type: 'import-done', address })
    const missing = await lostValues(run, one.change, saved.get(address))
    const reason = `the provider cannot read its ${listSome(missing)} back`
    if (missing.length > 0) unrecorded.push({ ...one, reason, isInState: true })
  }
  return { imported: recorded.map(({ change }) => change.address), unrecorded }
}

/** Resolves to those that it left out, and why. */
async function importGroup(run: StackRun, applied: Plan, group: Finished[]) {
  const { stack } = run
  const imports = group.map(({ change, importId = '' }) => ({
    address: change.address,
    id: importId,
  }))
  const objectionsIn = (instances: { address: string; deposed: boolean; values: unknown }[]) =>
    group.flatMap((one) => {
      const found = instances.find((it) => it.address === one.change.address && !it.deposed)
      const objection = objectionTo(one, found?.values)
      return objection ? [[one, objection] as const] : []
    })

  const edits = new Map<string, InstanceEdit>()
  for (const { change } of group) {
    const record = await ownRecord(run, change)
    if (record) edits.set(change.address, record.edit)
  }
  if (stack.previewsImports) {
    const addresses = imports.map(({ address }) => address)
    const planned = await stack.plan({
      targets: withMoves(applied, addresses),
      imports,
      quiet: true,
    })
    await learnPlanSecrets(run, planned)
    const [error] = planned.errors
    if (error && group.length > 1) throw new Error(describeDiagnostic(error))
    const source = !error && (await planned.plan.archive()) && (await planned.plan.priorState())
    if (source) {
      run.runtime.secrets.add(secretsOfPlan(await planned.plan.details()))
      const objections = objectionsIn(parseState(source).instances)
      const sound = group.filter((one) => objections.every(([other]) => other !== one))
      const wanted = sound.map(({ change }) => change.address)
      const edited = edits.size > 0 ? editState(source, edits) : source
      if (wanted.length > 0) await patiently(run, () => stack.state.copyIn(wanted, edited))
      return objections
    }
  }
  const failures = new Map<Finished, string>()
  for (const [index, wanted] of imports.entries()) {
    await stack.state.import(wanted).catch((error: unknown) => {
      failures.set(group[index] as Finished, `its import failed: ${messageOf(error)}`)
    })
  }
  const wrong = objectionsIn((await stack.state.read()).instances).filter(
    ([one]) => !failures.has(one),
  )
  for (const [address, edit] of edits) await stack.state.edit(address, edit)
  for (const [{ change }] of wrong) await stack.state.forget(change.address)
  return [...failures, ...wrong]
}

function split(group: Finished[]): Finished[][] {
  const byType = Object.values(groupBy(group, ({ change }) => change.type))
  const half = Math.ceil(group.length / 2)
  return byType.length > 1 ? byType : [group.slice(0, half), group.slice(half)]
}

function objectionTo({ change, id, importId }: Finished, values: unknown): string | undefined {
  if (values === undefined) return 'its import found nothing'
  if (id !== undefined && textAt(values, 'id') !== id) return 'its import finds another object'
  // Some providers import a password by taking the ID for it.
  const isMadeUp = (name: string) =>
    isGeneratedSecret(change, name) && textAt(values, name) === importId
  return generatedOf(change).some(isMadeUp) ? 'an import would make up its secret' : undefined
}

/** What only the create was told, such as a key, if it is a secret or the configuration uses it. */
async function lostValues({ stack }: StackRun, change: ResourceChange, values: unknown) {
  const configuration = await stack.sources.configuration()
  const block = `${change.type}.${parseAddress(change.address).resource?.name ?? ''}`
  const mirror = MIRRORS.get(change.type)?.copy
  return generatedOf(change).filter((name) => {
    const value = valueAt(values, name)
    if (name === mirror || configuration.resource(change.address)?.attributes.has(name))
      return false
    if (isGeneratedSecret(change, name)) return value === null || value === ''
    return value === null && [block, ']'].some((it) => configuration.mentions(`${it}.${name}`))
  })
}

function generatedOf({ unknown }: ResourceChange): string[] {
  return childrenOf(unknown).flatMap(([name, mask]) => (mask === true ? String(name) : []))
}

function isGeneratedSecret({ afterSensitive }: ResourceChange, name: string): boolean {
  return valueAt(afterSensitive, name) === true
}
