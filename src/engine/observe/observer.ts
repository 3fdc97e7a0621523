import { compact, partition } from 'es-toolkit/array'
import { isBuiltIn } from '../../diagnose/rules/index.js'
import { WORKLOAD_FAILED } from '../../diagnose/rules/kubernetes.js'
import { isFinal } from '../../diagnose/types.js'
import { liveObject, type Observation } from '../../platforms/observation.js'
import { can, type Period, type Search, type Subject, type Target } from '../../platforms/target.js'
import { isOnlyInState, traitsOf } from '../../platforms/traits.js'
import type { Trigger } from '../../policy/model.js'
import type { ResourceStatus } from '../../policy/status.js'
import type { Ledger } from '../../record/ledger.js'
import { findAdoptEntry } from '../../settings/adopt.js'
import { isRecord } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { graceAfter } from '../../support/signals.js'
import { currentByAddress } from '../../terraform/address.js'
import type { KnownResource } from '../../terraform/address.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { changeAt } from '../contract/contract.js'
import type { Progress } from '../contract/progress.js'
import type { Case, Classified, StatusSource } from '../failure.js'
import { readState } from '../failures/poll.js'
import { periodOf } from '../journal/earlier.js'
import { stackIdOf } from '../stack-id.js'
import { progressOf, type PlannedRun, type StackRun } from '../stack-run.js'
import { overwritesOf } from './differences.js'
import { droppedArguments } from './ignored.js'
import { planQuietly, providersOf } from './plans.js'
import { proofsOf, unreadArguments, type Located } from './proofs.js'
import { needsSearch, search, type Sought } from './search.js'
import { removesObject, StateIndex, type Resource } from './state-index.js'
import { isSupplied } from './supplied.js'
import { hidesSecrets, importIdOf } from './takeover.js'

/** What Terraform's plans and state say about the stack. */
interface StackFacts {
  progress: Progress
  /** The plan that was applied last, or that is about to be. */
  plan: Plan
  instances: readonly StateInstance[]
  lineage: string | undefined
  /** Provider versions, by source address. */
  providers: Record<string, string>
  /** What provider arguments may refer to. */
  known: readonly KnownResource[]
  /** A plan made now, which knows the values that were unknown before the apply. */
  newerPlan(): Promise<Plan | undefined>
  /** OpenTofu encrypts this stack's plans, so an imported object cannot be copied from one. */
  isEncrypted: boolean
  /** Describes an earlier run's create. Without this, its object is not searched for by listing. */
  earlierCreates?: (change: ResourceChange) => Pick<Sought, 'rivals' | 'wasSent'> | undefined
}

type Lost = Extract<Trigger, { kind: 'lost' }>
type Write = Located['operation']

type Occasion = Pick<
  Subject,
  | 'message'
  | 'class'
  | 'unanswered'
  | 'failedSince'
  | 'earlierTries'
  | 'isOfEarlierRun'
  | 'recorded'
  | 'previous'
  | 'givenId'
  | 'search'
> & {
  /** What the provider's arguments refer to, where that differs from state. */
  known?: readonly KnownResource[]
}

const TURNED_AWAY = ['throttled', 'not-ready', 'write-conflict', 'field-conflict', 'transient']
export const NO_ERROR = { message: '', class: 'already-exists' } as const
const TOO_EARLY = {
  kind: 'unknown',
  reason: 'some of its declared values are not known yet',
} as const

/** How long a cancelled run may still read objects, so that it can record what it created. */
const LAST_READ_MS = 20_000

/** Makes an observer for `plan` and the current state. `failed` are the addresses to observe. */
export async function observerOf(run: PlannedRun, plan: Plan, failed: string[] = []) {
  const { cancel, forceStop } = run.runtime

  // State is optional if no resource failed, since the backend itself may be what failed.
  const state = await (failed.length > 0
    ? readState(run)
    : run.stack.state.read().catch(() => undefined))
  const { instances = [], lineage } = state ?? {}
  const progress = await progressOf(run)
  const newerPlan = once(() => planQuietly(run, failed))
  const isEncrypted = !(await run.first.archive())
  const facts = { progress, plan, instances, known: instances, lineage, newerPlan, isEncrypted }
  const signal = AbortSignal.any([forceStop, graceAfter(cancel, LAST_READ_MS)])
  return new Observer(run, { ...facts, providers: await providersOf(run) }, signal)
}

/** Gathers the status of resources: from their live objects, the state and the contract. */
export class Observer implements StatusSource {
  private readonly changes: Map<string, ResourceChange>
  private readonly instances: Map<string, StateInstance>
  private readonly index: StateIndex

  constructor(
    private readonly run: StackRun,
    readonly facts: StackFacts,
    private readonly signal: AbortSignal,
  ) {
    const { plan, instances, progress } = facts
    this.changes = currentByAddress(plan.changes)
    this.instances = currentByAddress(instances)
    const targetOf = this.targetOf.bind(this)
    this.index = new StateIndex(progress, instances, run.platforms, signal, targetOf)
  }

  /** Reads each case's status. An error has one only if a create, update or delete caused it. */
  async ofTriggers(cases: readonly Case[]): Promise<(ResourceStatus | undefined)[]> {
    const locate = async ({ trigger, status }: Case) =>
      'error' in trigger
        ? this.locate(trigger.error, trigger.kind === 'verify')
        : status &&
          (trigger.kind === 'lost'
            ? this.locateLost(status.change, trigger)
            : this.locateRecorded(status.change))
    return this.read(await Promise.all(cases.map(locate)))
  }

  /** The target of a create that has not been tried. Undefined if it cannot meet a conflict. */
  async locateCreate(change: ResourceChange): Promise<Target | undefined> {
    const occasion = { ...NO_ERROR, recorded: 'absent' } as const
    const target = await this.targetOf(change, change.after, change.unknown, occasion)
    const isClear =
      can(target, 'predict') && !(await this.run.platforms.mayConflict(target, this.signal))
    return isClear ? undefined : target
  }

  async ofCreates(creates: { change: ResourceChange; target: Target }[]) {
    const located = creates.map((one): Located => ({ ...one, operation: 'create' }))
    // Whether keys can be merged depends on their values.
    const isEarly = ({ target }: Located) => target.needsValues === true && can(target, 'merge')
    const [early, others] = partition(located, isEarly)
    const seen = await this.read(others)
    const unseen = await Promise.all(early.map((one) => this.gather(one, TOO_EARLY)))
    return [...compact(seen), ...unseen]
  }

  /** The status of objects that state has, and that no operation of this run has touched. */
  async ofRecorded(changes: readonly ResourceChange[]): Promise<ResourceStatus[]> {
    const located = await Promise.all(changes.map((one) => this.locateRecorded(one)))
    return compact(await this.read(located))
  }

  /** The status of objects that an earlier run may have created, and that state lacks. */
  async ofLost(creates: readonly { change: ResourceChange; trigger: Lost }[]) {
    const located = creates.map(({ change, trigger }) => this.locateLost(change, trigger))
    return this.read(await Promise.all(located))
  }

  /** The status of objects in state that an earlier run may have replaced under the same ID. */
  async ofSuccessors(creates: readonly { change: ResourceChange; period: Period }[]) {
    const located = creates.map(async ({ change, period }): Promise<Located> => {
      return { ...(await this.locateRecorded(change)), operation: 'create', lost: period }
    })
    return this.read(await Promise.all(located))
  }

  /** For each change, the arguments in state that a read does not confirm. Undefined if unknown. */
  async unreadArgumentsOf(changes: readonly ResourceChange[]): Promise<(string[] | undefined)[]> {
    const located = await Promise.all(changes.map((one) => this.locateRecorded(one)))
    const unread = (await this.read(located)).map(async (status) => {
      const instance = status && this.instances.get(status.address)
      return status && unreadArguments(this.run, { ...status, instance }, this.signal)
    })
    return Promise.all(unread)
  }

  private async locateLost(change: ResourceChange, lost: Lost): Promise<Located> {
    const { period, id, isFinished } = lost
    const occasion = {
      ...NO_ERROR,
      recorded: 'absent',
      unanswered: [period],
      isOfEarlierRun: true,
    } as const
    const values = Object.assign({}, change.after, id && { id })
    const named = await this.targetOf(change, values, change.unknown, occasion)
    const target =
      id === undefined || named.importId !== undefined
        ? named
        : await this.targetOf(change, values, change.unknown, { ...occasion, givenId: id })
    const located = { change, operation: 'create', target, lost: period } as const
    const known = isFinished ? undefined : this.facts.earlierCreates?.(change)
    return known ? this.toSearch(located, occasion, { ...known, wasAccepted: false }) : located
  }

  /** Marks an unanswered create for a search, if only listing its type could find its object. */
  private toSearch(
    located: Located,
    occasion: Occasion,
    known: Omit<Sought, 'change' | 'periods'>,
  ): Located {
    const { change, target } = located
    const { recorded, unanswered: periods = [] } = occasion
    const isLost = recorded === 'absent' && periods.length > 0
    if (!isLost || !needsSearch(this.run, change, target)) return located
    const targetBy = (search: Search) =>
      this.targetOf(change, change.after, change.unknown, { ...occasion, search })
    return { ...located, sought: { ...known, change, periods, targetBy } }
  }

  private async searched(located: (Located | undefined)[]): Promise<(Located | undefined)[]> {
    const wanted = located.flatMap((one) => one?.sought ?? [])
    const searches = await search(this.run, wanted, this.facts.instances, this.signal)
    return Promise.all(
      located.map(async (one) => {
        const found = one?.sought && searches.get(one.sought)
        return found && one.sought ? { ...one, target: await one.sought.targetBy(found) } : one
      }),
    )
  }

  /** The creates that this run has begun, and whose objects state may lack. */
  private readonly unrecordedCreates = once(() => {
    const { progress } = this.facts
    return progress.contract.plan.changes.filter(
      ({ address, action }) =>
        progress.of(address).operations.some((one) => one.action === 'create') &&
        (action === 'replace' || !this.instances.has(address)),
    )
  })

  private async locateRecorded(change: ResourceChange): Promise<Located> {
    const { tainted, values } = this.instances.get(change.address) ?? {}
    const operation = tainted ? 'create' : 'update'
    const earlierTries = this.earlierTriesOf(change.address, operation)
    const occasion = { ...NO_ERROR, recorded: tainted ? 'new' : 'old', earlierTries } as const
    const target = await this.targetOf(change, values, undefined, occasion)
    return { change, operation, target, isRecorded: true }
  }

  /** When earlier runs tried this write. Undefined once this run has tried one of its own. */
  private earlierTriesOf(address: string, operation: Write): Period[] | undefined {
    const earlier = this.run.journal?.earlier
    if (!earlier || this.facts.progress.of(address).operations.length > 0) return undefined
    return earlier.operations
      .filter((one) => one.address === address && one.action === operation && !one.wasFinal)
      .filter(({ result }) => result === 'begun' || result === 'failed')
      .map((one) => periodOf(earlier, one))
  }

  private async read(given: (Located | undefined)[]): Promise<(ResourceStatus | undefined)[]> {
    const located = await this.searched(given)
    const targets = located.flatMap((one) => one?.target ?? [])
    const observations = await this.run.platforms.observe(targets, this.signal)
    return Promise.all(
      located.map(async (one) => {
        const observation = one && observations[targets.indexOf(one.target)]
        return observation && this.gather(one, observation)
      }),
    )
  }

  targetOf(
    { address, type, provider = '' }: Resource,
    values: unknown,
    unknown?: unknown,
    occasion: Occasion = NO_ERROR,
  ): Promise<Target> {
    const { lineage, providers } = this.facts
    const { known = this.facts.known } = occasion
    const change = this.changes.get(address)
    const planned = change && { values: change.after, unknown: change.unknown }
    const providerVersion = providers[provider]
    const subject = { address, type, values, unknown, planned, lineage, providerVersion }
    return locateObject(this.run, { ...occasion, ...subject }, known, this.signal)
  }

  private async locate(failure: Classified, isInDoubt: boolean): Promise<Located | undefined> {
    const { diagnostic, class: found, isInconsistent, isVanished } = failure
    const { address = '' } = diagnostic
    const { progress } = this.facts
    const { operations } = progress.of(address)
    const operation = operations.findLast(({ outcome }) => outcome === 'errored')?.action
    if (operation !== 'create' && operation !== 'update' && operation !== 'delete') return undefined
    const tries = progress.failedTries(address, operation)
    const unanswered = tries.filter(({ effect }) => effect !== 'refused')
    const changes = this.facts.plan.changes.filter((change) => change.address === address)
    const change = operation === 'delete' ? changes.find(removesObject) : this.changes.get(address)
    if (!change) return undefined
    // A read cannot change a final error's outcome, unless the write may have left an
    // object to record.
    const isHopeless = isFinal(found) && !isInconsistent
    const isOutdated = found === 'needs-replan' && !isInconsistent
    const isRefused = unanswered.length === 0 && !isInDoubt
    const mayLeaveTrace =
      (operation === 'create' && !this.instances.has(address)) ||
      traitsOf(change.type).abilities(change.type).includes('finish')
    // An unready workload is read even then, since its pods say why it is not ready.
    const isUnready =
      operation !== 'delete' && (found === 'wait-timeout' || failure.rule === WORKLOAD_FAILED)
    if (isHopeless && !isUnready && (isRefused || !mayLeaveTrace)) return undefined
    if (isOutdated && isRefused && operation === 'create') return undefined
    const isMoot =
      isOnlyInState(change.type) ||
      (isRefused && (TURNED_AWAY.includes(found) || isOutdated)) ||
      (isInconsistent && !isVanished)

    const occasion = {
      previous: change.before,
      known: isOutdated ? await this.knownNow() : undefined,
      message: failure.message,
      class: found,
      unanswered,
      failedSince: isUnready ? tries.at(-1)?.started : undefined,
      // Skip the read if it could not change the decision, as when the API refused the request.
      recorded: isMoot ? undefined : this.recordedAt(change, operation),
    }
    const target = await this.targetOfChange(change, operation, occasion)
    return this.toSearch({ change, operation, target, failure, isInDoubt }, occasion, {
      wasAccepted: isInconsistent === true || unanswered.some((one) => one.effect === 'accepted'),
      rivals: this.unrecordedCreates(),
      newer: () => this.newer(change),
    })
  }

  /** Takes data sources from a new plan, since state has the token that just expired. */
  private readonly knownNow = once(async () => {
    const { known } = this.facts
    const { dataSources = [] } = (await this.facts.newerPlan()) ?? {}
    const isRenewed = (address: string) => dataSources.some((one) => one.address === address)
    return [...known.filter(({ address }) => !isRenewed(address)), ...dataSources]
  })

  /** A missing dependency that looks like a typo. Skipped if a user's rule says to wait. */
  private async misspelt({ change, target, failure }: Located) {
    if (failure?.class !== 'not-ready' || !isBuiltIn(failure.rule)) return undefined
    const lack = await this.run.platforms.lacking(target, this.signal)
    const { plan } = this.facts.progress.contract
    const isTypo = lack?.nearest && !(await isSupplied(this.run, plan, change.address, lack))
    return isTypo ? lack : undefined
  }

  private recordedAt({ address, deposed }: ResourceChange, operation: Write): Subject['recorded'] {
    // A deposed object has no address to be read at.
    if (deposed !== undefined) return undefined
    if (!this.instances.has(address)) return operation === 'create' ? 'absent' : undefined
    if (operation !== 'create') return 'old'
    return this.facts.progress.of(address).isHalfMade ? 'new' : undefined
  }

  private async targetOfChange(change: ResourceChange, operation: Write, occasion: Occasion) {
    const instance = this.instances.get(change.address)
    if (operation === 'delete') return this.targetOf(change, change.before, undefined, occasion)
    if (operation === 'create' && instance && this.facts.progress.of(change.address).isHalfMade) {
      return this.targetOf(change, instance.values, undefined, occasion)
    }
    const target = await this.targetOf(change, change.after, change.unknown, occasion)
    if (!target.needsValues) return target
    const newer = await this.newer(change)
    return newer ? this.targetOf(change, newer.after, newer.unknown, occasion) : target
  }

  private async newer({ address }: ResourceChange): Promise<ResourceChange | undefined> {
    return changeAt(await this.facts.newerPlan(), address)
  }

  private async gather(located: Located, observation: Observation): Promise<ResourceStatus> {
    const { change, operation, target, failure } = located
    const { address, type } = change
    const { run, index, signal } = this
    noteObservation(run.ledger, address, target, observation)
    const importId = importIdOf(run, address, target)
    const conflict = { address, type, target, observation, importId }
    const object = liveObject(observation)
    const instance = this.instances.get(address)
    const isCreate = operation === 'create'
    const { generation } = traitsOf(type).versionOf?.(change.before) ?? {}
    const { uid } =
      traitsOf(type).versionOf?.(operation === 'delete' ? change.before : instance?.values) ?? {}
    const configuration = await run.stack.sources.configuration()
    const { progress } = this.facts
    const [firstTry] = progress.failedTries(address, operation)
    const isCreatedSince =
      object?.isProvidersView === true &&
      (object.createdAt?.earliest ?? 0) > (firstTry?.ended ?? Infinity)
    // The provider said that the create worked, so an object with that name is the one it made.
    const hasReappeared =
      isCreate && failure?.isVanished === true && !!object && object.matchesConfiguration !== false
    const seen = { ...located, observation, instance, progress, newer: () => this.newer(change) }
    return {
      ...(await proofsOf(run, seen, signal)),
      importShowsSecrets: this.facts.isEncrypted && hidesSecrets(change),
      address,
      type,
      operation,
      target,
      observation,
      inState: instance ? (instance.tainted ? 'tainted' : 'tracked') : 'absent',
      isOurs: (object?.origin === 'this-run' && !located.isRecorded) || hasReappeared,
      misspelt: await this.misspelt(located),
      justDestroyed: isCreate && (await index.isJustDestroyed(conflict)),
      isAnother:
        (uid !== undefined && object?.uid !== undefined && uid !== object.uid) ||
        (!isCreate && isCreatedSince),
      updateLanded:
        (failure?.isInconsistent || undefined) ??
        object?.hasUpdate ??
        object?.matchesConfiguration ??
        (generation !== undefined && (object?.generation ?? 0) > generation),
      heldBy: isCreate ? await index.holderOf(conflict) : undefined,
      doomedBy: isCreate ? await index.doomOf(conflict) : undefined,
      overwrites: overwritesOf(run, object, change),
      change,
      droppedArguments: droppedArguments(configuration.resource(address), change, instance?.values),
      hasCreateProvisioner: configuration.hasProvisioner(address, 'create'),
      owedActions: progress
        .owedInvocations()
        .flatMap((one) => (one.trigger?.address === address ? one.address : [])),
    }
  }
}

export function noteObservation(
  ledger: Ledger,
  address: string,
  { name }: Target,
  observation: Observation,
): void {
  const { uid, origin } = liveObject(observation) ?? {}
  ledger.append({ type: 'object-seen', address, name, found: observation.kind, uid, origin })
}

/** Identifies a resource's object. `known` is used to evaluate the provider's arguments. */
export function locateObject(
  run: StackRun,
  subject: Omit<Subject, 'values' | 'stackId' | 'providerReference' | 'providerArguments'> & {
    values: unknown
  },
  known: readonly KnownResource[],
  signal: AbortSignal,
): Promise<Target> {
  const { sources } = run.stack
  const { address, values } = subject
  return run.platforms.locate({
    ...subject,
    givenId: subject.givenId ?? findAdoptEntry(run.settings.adopt, address)?.id,
    values: isRecord(values) ? values : {},
    earlierInputs: () => run.journal?.earlier.inputs.filter((one) => one.address === address) ?? [],
    isAccepted: run.settings.assumeAbsent.some(({ pattern }) => pattern === address),
    stackId: () => stackIdOf(sources.stateLocation(), run),
    providerReference: async () => (await sources.configuration()).providerReference(address),
    providerArguments: () => sources.providerArguments(address, known, signal),
  })
}
