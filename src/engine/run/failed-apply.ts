import { attribute } from '../../diagnose/attribute.js'
import type { Diagnostic } from '../../diagnose/types.js'
import { namePathsOf } from '../../platforms/traits.js'
import { refuse } from '../../policy/model.js'
import { Halt } from '../../runtime/runtime.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { messageOf } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { graceAfter } from '../../support/signals.js'
import { listSome } from '../../support/text.js'
import { isDeath } from '../../terraform/cli/death.js'
import { failedIn } from '../../terraform/events/operations.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult, SavedPlan } from '../../terraform/stack.js'
import type { State, StateInstance } from '../../terraform/state/state.js'
import type { Contract } from '../contract/contract.js'
import { Progress } from '../contract/progress.js'
import { haltOnErrors, type Stopping } from '../failures/halt.js'
import { showErrors } from '../observe/learn-secrets.js'
import { errorsOfUnfinished, recoverFromDeath } from './death.js'
import type { PlannedRun, StackRun } from '../stack-run.js'
import { repairIdentities } from '../act/identities.js'
import { causesAmong, withStateSaved } from '../backend/unsaved.js'
import { classifyErrors } from '../observe/classify.js'
import { noteEffects } from '../observe/effects.js'
import { Inspection } from '../observe/observer.js'
import { judge } from '../decide.js'
import { refuseUnknowns } from './understood.js'

/** How long a cancelled run may still look, so that it can record what it created. */
const LAST_LOOK_MS = 20_000
const REREAD_PAUSES_MS = [1000, 3000, 6000]

/** What a recovery needs to know after a failed apply. */
export interface FailedApply {
  plan: Plan
  /** With the address of each, where that can be told. */
  errors: Diagnostic[]
  instances: readonly StateInstance[]
  inspection: Inspection
  /** The addresses whose null identities were removed. */
  repaired: string[]
  /** What keeps the run from going on, apart from `errors`. */
  stopping: Stopping[]
}

/** Saves state first, then reads what a recovery needs. Whatever fails here, the errors are kept. */
export async function examine(
  run: PlannedRun,
  saved: SavedPlan,
  result: ApplyResult,
): Promise<FailedApply> {
  const read = () => Promise.all([run.contract(), saved.details()])
  const saving = withStateSaved(run, result.errors)
  await saving.catch(() => undefined)
  const reading = read().catch(read)
  const applied = await reading.then(([, plan]) => plan).catch(() => undefined)
  await showErrors(run, applied, result)
  const errors = causesAmong(run, result.errors)
  const unknown = refuseUnknowns(applied?.unknowns, saved.unknowns, result.unknowns)
  try {
    await saving
    const [contract, plan] = await reading
    if (!unknown) return await takeStock(run, contract, plan, { ...result, errors })
  } catch (error) {
    if (error instanceof Halt || run.runtime.cancel.aborted || errors.length === 0) {
      await judge(run, await classifyErrors(run, 'apply', errors))
      throw error
    }
    const failed = listSome(failedIn(result.operations))
    const why = `Nothing can be recovered without the plan and the state: ${messageOf(error)}`
    const text = `Run again${failed && `, once you have checked what became of ${failed}`}.`
    return haltOnErrors(run, errors, refuse(why, { text }))
  }
  return haltOnErrors(run, errors, unknown)
}

async function takeStock(
  run: StackRun,
  contract: Contract,
  plan: Plan,
  result: ApplyResult,
): Promise<FailedApply> {
  const { ledger } = run
  const { cancel, clock } = run.runtime
  const { operations } = result
  const failed = failedIn(operations)
  const death = result.errors.find(isDeath)
  const reported = result.errors.filter((error) => error !== death)
  const named = attribute(reported, failed, (address) => namesOf(contract, address)).filter(
    ({ address }) => address !== undefined || !cancel.aborted,
  )
  const unexplained = operations.filter((one) =>
    named.every(({ address }) => address !== one.address),
  )
  // A request to a provider that was cut off may end with no error but this one, which has no address.
  const cutOff = reported.find(
    ({ summary }) => cancel.aborted && /^Request cancell?ed$/.test(summary),
  )
  const cause = death ?? cutOff
  const errors = [...named, ...(cause ? errorsOfUnfinished(cause, unexplained) : [])]
  for (const { address, action, outcome, ended } of operations) {
    // Its provider has been ended too, so what is born from now on is not of its making.
    // Terraform also announces no end for the failed delete of a deposed object.
    if ((death ?? !cancel.aborted) && ended === Infinity) {
      ledger.append({ type: 'operation-ended', address, action, outcome, at: clock.now() })
    }
  }
  const instances = failed.length > 0 ? (await readState(run)).instances : []
  noteEffects(run, { plan, operations, errors, instances })

  const look = () => inspect(run, contract, plan, failed)
  const stopping = death
    ? await recoverFromDeath(run, death, { plan, operations }, (await look()).inspection)
    : []
  const repaired = await repairIdentities(run, failed)
  return { plan, errors, repaired, stopping, ...(await look()) }
}

/** The means to look at the objects of `plan`, with state as it is now. */
export async function inspect(
  run: StackRun,
  contract: Contract,
  plan: Plan,
  failed: string[],
): Promise<Pick<FailedApply, 'instances' | 'inspection'>> {
  const { stack, ledger } = run
  const { cancel, forceStop } = run.runtime
  // If no resource has failed there is nothing to look up, and the backend may be what did.
  const state = await (failed.length > 0
    ? readState(run)
    : stack.state.read().catch(() => undefined))
  const { instances = [], lineage } = state ?? {}
  const providers = await stack.providerVersions()
  ledger.append({ type: 'providers-found', providers })
  const progress = new Progress(contract, ledger.events)
  const newerPlan = once(() => planAgain(run, failed))
  const facts = { progress, plan, instances, known: instances, lineage, providers, newerPlan }
  const signal = AbortSignal.any([forceStop, graceAfter(cancel, LAST_LOOK_MS)])
  return { instances, inspection: new Inspection(run, facts, signal) }
}

async function planAgain(
  { stack, runtime }: StackRun,
  targets: string[],
): Promise<Plan | undefined> {
  const { errors, plan } = await stack.plan({ targets, quiet: true })
  if (errors.length > 0) return undefined
  const details = await plan.details()
  runtime.secrets.add(secretsOfPlan(details))
  return details
}

/** The fault that failed the apply may still be in the way. */
async function readState({ stack, runtime }: StackRun): Promise<State> {
  for (const pause of REREAD_PAUSES_MS) {
    const state = await stack.state.read().catch(() => undefined)
    if (state) return state
    await runtime.clock.sleep(pause, runtime.cancel)
  }
  return stack.state.read()
}

/** What an error without an address may call the resource's object. */
function namesOf(contract: Contract, address: string): string[] {
  const { before, type = '' } = contract.change(address) ?? {}
  return [
    ...new Set(
      [['id'], ['name'], ...namePathsOf(type)].flatMap((path) => textAt(before, ...path) ?? []),
    ),
  ]
}
