import { isProvisionerError } from '../../diagnose/classify.js'
import type { Diagnostic, FailureClass } from '../../diagnose/types.js'
import { liveObject, type Handle, type Sighting } from '../../platforms/platform.js'
import type { Evidence } from '../../policy/model.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { isRecord, valueAt } from '../../support/json.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { Operation } from '../../terraform/events/operations.js'
import type { KnownResource, StateInstance } from '../../terraform/state/state.js'
import type { Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { Holdings, removesObject, type Resource } from './state-index.js'

export interface Scene {
  contract: Contract
  /** The plan that was applied last, or that is about to be. */
  plan: Plan
  instances: readonly StateInstance[]
  lineage: string | undefined
  /** What provider arguments may refer to. */
  known: readonly KnownResource[]
  /** A plan made now, which knows the values that were unknown before the apply. */
  newerPlan(): Promise<Plan | undefined>
  signal: AbortSignal
}

const NO_ERROR = { message: '', class: 'already-exists' } as const
const TOO_EARLY = {
  kind: 'blind',
  reason: 'some of its declared values are not known yet',
} as const

/** Gathers the evidence on resources: from their live objects, the state and the contract. */
export class Inspection {
  private readonly changes: Map<string, ResourceChange>
  private readonly instances: Map<string, StateInstance>
  private readonly holdings: Holdings

  constructor(
    private readonly context: Context,
    private readonly scene: Scene,
  ) {
    const current = scene.plan.changes.filter(({ deposed }) => deposed === undefined)
    this.changes = new Map(current.map((change) => [change.address, change]))
    this.instances = new Map(
      scene.instances.flatMap((one) => (one.deposed ? [] : [[one.address, one]])),
    )
    this.holdings = new Holdings(scene.contract, scene.instances, (resource, values) =>
      this.handleOf(resource, values),
    )
  }

  /** Undefined unless the error is that of a resource's own create, update or delete. */
  async ofFailure(diagnostic: Diagnostic, found: FailureClass): Promise<Evidence | undefined> {
    const { address = '' } = diagnostic
    const { operations } = this.scene.contract.progress(address)
    const failed = operations.findLast(({ outcome }) => outcome === 'errored')?.action
    if (failed !== 'create' && failed !== 'update' && failed !== 'delete') return undefined
    const all = this.scene.plan.changes.filter((change) => change.address === address)
    const change = failed === 'delete' ? all.find(removesObject) : this.changes.get(address)
    if (!change || isProvisionerError(diagnostic)) return undefined
    // Nothing that could be seen would change the verdict, unless there is an object to record.
    const isFinal = found === 'permanent' || found === 'unknown'
    if (isFinal && !operations.some((one) => this.scene.contract.doubtful.has(one)))
      return undefined
    const error = { message: describeDiagnostic(diagnostic), class: found }
    return this.gather(change, failed, await this.handleOfChange(change, failed, error))
  }

  /** The evidence on a create that has not been tried; undefined if nothing can be in its way. */
  async ofCreate(change: ResourceChange): Promise<Evidence | undefined> {
    const handle = await this.handleOf(change, change.after, change.unknown)
    const mayConflict = await handle.mayConflict?.(this.scene.signal)
    if (!mayConflict) return undefined
    // What is done with a ConfigMap depends on its values.
    const isTooEarly = handle.needsValues && handle.patch !== undefined
    return this.gather(change, 'create', handle, isTooEarly ? TOO_EARLY : undefined)
  }

  async handleOf(
    { address, type, provider = '' }: Resource,
    values: unknown,
    unknown?: unknown,
    error: { message: string; class: FailureClass } = NO_ERROR,
  ): Promise<Handle> {
    const { stack, platforms, journal } = this.context
    const { known, lineage, signal } = this.scene
    return platforms.locate({
      ...error,
      address,
      type,
      values: isRecord(values) ? values : {},
      unknown,
      lineage,
      providerVersion: journal.facts.providers[provider],
      providerReference: async () =>
        (await stack.sources.configuration()).providerReference(address),
      providerArguments: () => stack.sources.providerArguments(address, known, signal),
    })
  }

  private async handleOfChange(
    change: ResourceChange,
    operation: Evidence['operation'],
    error: { message: string; class: FailureClass },
  ): Promise<Handle> {
    const instance = this.instances.get(change.address)
    if (operation === 'delete') return this.handleOf(change, change.before, undefined, error)
    if (operation === 'create' && instance?.tainted) {
      return this.handleOf(change, instance.values, undefined, error)
    }
    const handle = await this.handleOf(change, change.after, change.unknown, error)
    if (!handle.needsValues) return handle
    const newer = (await this.scene.newerPlan())?.changes.find(
      ({ address, deposed }) => address === change.address && deposed === undefined,
    )
    return newer ? this.handleOf(change, newer.after, newer.unknown, error) : handle
  }

  private async gather(
    change: ResourceChange,
    operation: Evidence['operation'],
    handle: Handle,
    given?: Sighting,
  ): Promise<Evidence> {
    const { address } = change
    const { signal } = this.scene
    const sighting = given ?? (await handle.look(signal))
    const importId = findAdoptEntry(this.context.settings.adopt, address)?.id ?? handle.importId
    const wanted = { address, type: change.type, handle, sighting, importId }
    const object = liveObject(sighting)
    const instance = this.instances.get(address)
    const isCreate = operation === 'create'
    const generation = valueAt(change.before, 'metadata', 0, 'generation')
    const configuration = await this.context.stack.sources.configuration()
    return {
      address,
      operation,
      handle,
      sighting,
      state: instance ? (instance.tainted ? 'tainted' : 'tracked') : 'absent',
      createdByThisRun: isCreate && this.isCreatedByThisRun(address, sighting),
      justDestroyed: isCreate && (await this.holdings.isJustDestroyed(wanted, signal)),
      updateLanded:
        object?.matchesConfiguration ??
        (typeof generation === 'number' && (object?.generation ?? 0) > generation),
      heldBy: isCreate ? await this.holdings.holderOf(wanted, signal) : undefined,
      doomedBy: isCreate ? await this.holdings.doomOf(wanted, signal) : undefined,
      hasCreateProvisioner: configuration.hasCreateProvisioner(address),
      owedActions: this.scene.contract
        .owedInvocations()
        .flatMap((one) => (one.trigger?.address === address ? one.address : [])),
    }
  }

  private isCreatedByThisRun(address: string, sighting: Sighting): boolean {
    if (sighting.kind !== 'present') return false
    const { born, writtenByTerraform } = sighting.object
    const isDuring = ({ started, ended }: Operation) =>
      born !== undefined && born.latest >= started && born.earliest <= ended
    const { operations } = this.scene.contract.progress(address)
    return (
      writtenByTerraform === true &&
      operations.some(
        (operation) => this.scene.contract.doubtful.has(operation) && isDuring(operation),
      )
    )
  }
}
