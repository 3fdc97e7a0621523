// Reads live objects through Terraform: a refresh-only plan for those in state, and an import
// preview for the others. A failed plan is saved as far as it got, so one unreadable object does
// not spoil the rest.
import { partition, uniq } from 'es-toolkit/array'
import { curedByWaiting, type Diagnostic } from '../../diagnose/types.js'
import type {
  Lookup,
  Preview,
  Reader,
  Reading,
  ReadRequest,
  Views,
} from '../../platforms/reader.js'
import {
  answerOf,
  hasHttpLog,
  isOnlyRemembered,
  Responses,
  UnfinishedReads,
} from '../../platforms/traits.js'
import type { RunWithRules } from '../../runtime/rules.js'
import { secretsOfState } from '../../secrets/found.js'
import { batched } from '../../support/batched.js'
import { messageOf } from '../../support/errors.js'
import { isRecord, scalarsOf, textAt, valueAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import { timeLimit } from '../../support/signals.js'
import { oneLine } from '../../support/text.js'
import { currentByAddress, typeOf, unquote, type KnownResource } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { masksAny } from '../../terraform/masks.js'
import { GENERATED_FILE, type Import } from '../../terraform/plan/import-file.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { schemaOfType } from '../../terraform/plan/schema.js'
import type { PlanRequest, SavedPlan, Stack } from '../../terraform/stack.js'
import { after, at, before, differences } from '../contract/compare.js'
import { changeAt } from '../contract/contract.js'
import { readPlan } from './plans.js'
import { rootProviderOf } from './root-provider.js'

type Found = Extract<Reading, { kind: 'found' }>

interface Watch {
  unfinished: UnfinishedReads
  signal: AbortSignal
}

const LONGEST_READ_MS = 5 * 60_000
/** A failed import blocks the imports that depend on it, so those need another plan. */
const MOST_PREVIEWS = 3
const PROBE = 'tf_recover_'
const NOT_REACHED: Reading = {
  kind: 'unread',
  reason: 'the plan that was to read it ended too early',
}
const NO_PREVIEW: Found['preview'] = () => Promise.resolve(undefined)
const ABSENT = /^Cannot import non-existent remote object/
const ABSENT_AT = /import an existing object to ("(?:[^"\\]|\\.)*")/
const UNMOVED = /^Moved resource instances excluded by targeting/
const ASKED_TARGET = /-target=("(?:[^"\\]|\\.)*")/g

export class ProviderReader implements Reader {
  private snapshot: Map<string, Reading> | undefined
  /** A targeted plan must include every move that state has yet to make. */
  private readonly moving = new Set<string>()
  private readonly data = new Map<string, Promise<unknown[]>>()
  /** Batches `readAfresh` calls, since one plan for each object would take quadratic time. */
  private readonly afresh = new Map<AbortSignal, (one: Import) => Promise<Views | undefined>>()

  constructor(
    private readonly run: RunWithRules,
    private readonly stack: Stack,
  ) {}

  get previewsImports(): boolean {
    return this.stack.previewsImports
  }

  async read(wanted: readonly ReadRequest[], signal: AbortSignal): Promise<Reading[]> {
    const readings = this.snapshot ?? (await this.readAll(wanted, signal))
    return wanted.map(({ address }) => readings.get(address) ?? NOT_REACHED)
  }

  /** Reads `wanted` once, and answers every `read` from that result while `work` runs. */
  async withSnapshot<T>(
    wanted: readonly ReadRequest[],
    signal: AbortSignal,
    work: () => Promise<T>,
  ) {
    this.snapshot = await this.readAll(wanted, signal)
    return work().finally(() => (this.snapshot = undefined))
  }

  planImports(imports: readonly Import[], signal: AbortSignal) {
    return this.plan({ targets: imports.map(({ address }) => address), imports }, signal)
  }

  planChanges(targets: readonly string[], signal: AbortSignal, more?: PlanRequest) {
    return this.plan({ ...more, targets }, signal)
  }

  async readAfresh(address: string, id: string, signal: AbortSignal) {
    if (!this.previewsImports) return undefined
    const provider = await this.providerOf(address).catch(() => undefined)
    if (provider === undefined) return undefined
    const read = cached(this.afresh, signal, () =>
      batched((all) => this.readAllAfresh(all, signal)),
    )
    return read({ address, id, provider })
  }

  private async readAllAfresh(wanted: readonly Import[], signal: AbortSignal) {
    const probes = wanted.map((one, index) => ({
      ...one,
      address: `${typeOf(one.address)}.${PROBE}${index}`,
    }))
    const { known } = await this.planImports(probes, signal)
    const imported = probes.map(({ address }) => known.get(address))
    const found = wanted.filter((_, index) => imported[index])
    const requests = found.map(({ address }) => ({ address, importId: undefined }))
    const readings = await this.read(requests, signal)
    const refreshes = new Map(found.map((one, index) => [one, readings[index]]))
    return wanted.map((one, index): Views | undefined => {
      const refresh = refreshes.get(one)
      if (refresh?.kind !== 'found') return undefined
      return { imported: imported[index], refreshed: refresh.values }
    })
  }

  async computedOf(type: string): Promise<(attribute: string) => boolean> {
    const schema = schemaOfType(await this.stack.schemas(), type)
    const attributes = valueAt(schema, 'block', 'attributes')
    return (name) =>
      valueAt(attributes, name, 'computed') === true && !valueAt(attributes, name, 'optional')
  }

  async identityOf(type: string): Promise<unknown> {
    if (!this.stack.importsByIdentity) return undefined
    return valueAt(schemaOfType(await this.stack.schemas(), type), 'identity')
  }

  async readData(address: string, types: readonly string[]): Promise<unknown[]> {
    const provider = await this.providerOf(address)
    return cached(this.data, [provider, ...types].join(), async () => {
      const sources = types.map((type) => ({ type, provider }))
      const targets = types.map((type) => `data.${type}.tf_recover`)
      const { cancel } = this.run.runtime
      const { known } = await this.plan({ targets, sources }, cancel.aborted ? undefined : cancel)
      return targets.map((target) => known.get(target))
    })
  }

  async lookUp(wanted: readonly Lookup[]): Promise<unknown[]> {
    const named = wanted.map(async ({ address, ...source }, index) => {
      const provider = await this.providerOf(address).catch(() => undefined)
      return provider === undefined ? [] : { ...source, provider, name: `${PROBE}${index}` }
    })
    const sources = (await Promise.all(named)).flat()
    if (sources.length === 0) return []
    const targets = sources.map(({ type, name }) => `data.${type}.${name}`)
    const { cancel } = this.run.runtime
    const { known } = await this.plan({ targets, sources }, cancel.aborted ? undefined : cancel)
    return wanted.map(({ type }, index) => known.get(`data.${type}.${PROBE}${index}`) ?? undefined)
  }

  private async providerOf(address: string): Promise<string> {
    return (await rootProviderOf(this.stack, address)).name
  }

  /**
   * A failed import of an absent object blocks all its dependents. So each guessed ID is
   * also imported to a probe address that has no block and no dependencies, to learn
   * whether it is absent.
   */
  private async probesFor(wanted: readonly ReadRequest[], ids: ReadonlyMap<string, string>) {
    const probes = new Map<string, Import>()
    if (ids.size < 2) return probes
    for (const { address, isGuess } of wanted) {
      const id = ids.get(address)
      const provider = isGuess ? await this.providerOf(address).catch(() => undefined) : undefined
      if (id === undefined || provider === undefined) continue
      probes.set(address, { address: `${typeOf(address)}.${PROBE}${probes.size}`, id, provider })
    }
    return probes
  }

  /** A provider may hang on reading a busy object. The plan is then retried without that one. */
  private async readAll(wanted: readonly ReadRequest[], signal: AbortSignal) {
    const unfinished = new UnfinishedReads()
    const readings = await this.readOnce(wanted, { unfinished, signal })
    // An interrupted plan may have old values even for the objects that it read.
    if (unfinished.signal.aborted) readings.clear()
    const unread = wanted.filter(({ address }) => readings.get(address)?.kind !== 'found')
    const rest = unread.filter(({ address }) => {
      const reading = readings.get(address)?.kind !== 'absent' && unfinished.readingOf(address)
      if (reading) readings.set(address, reading)
      return !reading
    })
    if (unfinished.signal.aborted && rest.length < unread.length) {
      for (const entry of await this.readAll(rest, signal)) readings.set(...entry)
    }
    return readings
  }

  private async readOnce(wanted: readonly ReadRequest[], watch: Watch) {
    const readings = new Map<string, Reading>()
    if (wanted.length === 0) return readings
    try {
      const { instances } = await this.stack.state.read()
      const saved = currentByAddress(instances)
      const [inState, others] = partition(wanted, ({ address }) => saved.has(address))
      for (const { address, importId } of wanted) {
        const [id = importId, region] = ['id', 'region'].map((name) =>
          textAt(saved.get(address)?.values, name),
        )
        watch.unfinished.expect(address, typeOf(address), id, region)
      }
      await this.refresh(uniq(inState.map(({ address }) => address)), readings, watch)
      const ids = new Map<string, string>()
      for (const { address, importId } of others) if (importId) ids.set(address, importId)
      const probes = await this.probesFor(wanted, ids)
      for (let passes = 0; ids.size > 0 && passes < MOST_PREVIEWS; passes++) {
        if (!(await this.preview(ids, probes, readings, watch))) break
        probes.clear()
      }
    } catch (error) {
      const failed: Reading = { kind: 'unread', reason: oneLine(messageOf(error)), isPassing: true }
      for (const { address } of wanted) cached(readings, address, () => failed)
    }
    return readings
  }

  private async refresh(targets: string[], readings: Map<string, Reading>, watch: Watch) {
    if (targets.length === 0) return
    const request = { targets, refreshOnly: true }
    const { known, errors, refreshed, found } = await this.planWithLog(request, watch)
    for (const address of targets) {
      const values = known.get(address)
      // An object that was not read is in the plan all the same, with its old values.
      const isRead = refreshed.has(address) && errors.every((error) => error.address !== address)
      if (!isRead) readings.set(address, this.unread(errors, address))
      else readings.set(address, isRecord(values) ? found(address, values) : { kind: 'absent' })
    }
  }

  /** Previews `ids`, and removes those it settles. Resolves to whether another pass may help. */
  private async preview(
    ids: Map<string, string>,
    probes: ReadonlyMap<string, Import>,
    readings: Map<string, Reading>,
    watch: Watch,
  ) {
    const imports = [...ids].map(([address, id]) => ({ address, id }))
    const all = [...imports, ...probes.values()]
    const targets = all.map(({ address }) => address)
    const { known, errors, plan, found } = await this.planWithLog({ targets, imports: all }, watch)
    const absences = errors.filter(({ summary }) => ABSENT.test(summary))
    const absent = new Set(
      absences.map(({ detail }) => unquote(ABSENT_AT.exec(detail)?.[1] ?? '""')),
    )
    for (const [address, probe] of probes) if (absent.has(probe.address)) absent.add(address)
    const details = once(() => readPlan(this.run, plan))
    const others = errors.filter((error) => !absences.includes(error) && !isOfProbe(error))
    for (const { address } of imports) {
      const values = known.get(address)
      const preview = async () => previewOf(this.run, changeAt(await details(), address))
      // An object that could not be imported never has values in the plan's state.
      if (isRecord(values)) readings.set(address, found(address, values, preview))
      else if (absent.has(address)) readings.set(address, { kind: 'absent' })
      else readings.set(address, this.unread(others, address))
      if (isRecord(values) || absent.has(address)) ids.delete(address)
    }
    return absent.size > 0 && ids.size < imports.length
  }

  /** Plans, and collects the API's responses from the provider's debug log. */
  private async planWithLog(request: PlanRequest, { unfinished, signal }: Watch) {
    const responses = new Responses()
    const isLogged = request.targets?.map(typeOf).some(hasHttpLog)
    const onLog = (line: string) => {
      for (const reader of [responses, unfinished]) reader.read(line)
    }
    const until = AbortSignal.any([signal, unfinished.signal])
    const found = (address: string, values: Found['values'], preview = NO_PREVIEW): Found => {
      const answer = answerOf(responses, typeOf(address), values)
      return { kind: 'found', values, preview, answer }
    }
    return { ...(await this.plan(request, until, isLogged ? onLog : undefined)), found }
  }

  private async plan(request: PlanRequest, signal?: AbortSignal, onLog?: (line: string) => void) {
    signal?.throwIfAborted()
    const until = timeLimit(LONGEST_READ_MS, signal)
    const plan = () => {
      const targets = [...(request.targets ?? []), ...this.moving]
      return this.stack.plan({ ...request, targets, quiet: true, readOnly: { until, onLog } })
    }
    let planned = await plan()
    const unmoved = planned.errors.find(({ summary }) => UNMOVED.test(summary))
    if (unmoved) {
      for (const [, target = ''] of unmoved.detail.matchAll(ASKED_TARGET))
        this.moving.add(unquote(target))
      planned = await plan()
    }
    const known = await this.knownTo(planned.plan).catch((error: unknown) => {
      if (planned.errors.length === 0) throw error
      return undefined
    })
    return {
      ...planned,
      known: new Map(known?.map(({ address, values }) => [address, values])),
      refreshed: new Set(known && planned.refreshed),
    }
  }

  /** The objects as the plan read them. Takes them from the plan file, to save a process. */
  private async knownTo(plan: SavedPlan): Promise<KnownResource[]> {
    const { secrets } = this.run.runtime
    if (await plan.archive()) {
      const state = await plan.priorState()
      secrets.add(secretsOfState(state))
      return state.instances.filter(({ deposed }) => !deposed)
    }
    const details = await readPlan(this.run, plan)
    return [...details.resources, ...details.dataSources]
  }

  private unread(errors: readonly Diagnostic[], address: string): Reading {
    const error = errors.find((one) => one.address === address) ?? errors[0]
    if (!error) return NOT_REACHED
    const isPassing = curedByWaiting(this.run.classify(error, { phase: 'plan' }).class)
    return { kind: 'unread', reason: oneLine(describeDiagnostic(error)), isPassing }
  }
}

/** Whether the error is about a probe. Its generated block is often invalid, which is harmless. */
function isOfProbe({ address = '', range }: Diagnostic): boolean {
  return address.includes(`.${PROBE}`) || range?.file.endsWith(GENERATED_FILE) === true
}

function previewOf({ records }: RunWithRules, change?: ResourceChange): Preview | undefined {
  if (!change) return undefined
  // Ignore the arguments that a create sets last: our own interrupted create would lack them.
  const late = records.of(change.type).lateSteps?.map(({ argument }) => argument) ?? []
  const differing = differences(after(change), before(change), true).filter(
    (path) =>
      !isNeverRead(change, path[0] ?? '') &&
      !isOnlyRemembered(change, path) &&
      !late.includes(path.join('.')),
  )
  return { change, matches: change.action !== 'replace' && differing.length === 0 }
}

/**
 * An import leaves null what no API gives back: a switch such as `force_destroy`, a password, the
 * timeouts. Any other value that is null may be one that the object lacks.
 */
function isNeverRead(change: ResourceChange, name: string | number): boolean {
  const planned = at(after(change), name).known
  const isOfThatKind =
    name === 'timeouts' ||
    typeof planned === 'boolean' ||
    masksAny(valueAt(change.afterSensitive, name)) ||
    scalarsOf(planned).every((text) => text === '')
  return isOfThatKind && at(before(change), name).known === null
}
