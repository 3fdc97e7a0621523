// An install or an upgrade that has not ended in `deployed`: how far it got, and whether all that
// Helm had left to do was to wait.
import { compact, mapAsync, uniqBy } from 'es-toolkit/array'
import { omit } from 'es-toolkit/object'
import { advice, type Advice } from '../../messages/advice.js'
import { valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { Selection } from '../kubernetes/client/cluster.js'
import { labelOf, type KubeObject, type Metadata, type Seen } from '../kubernetes/client/object.js'
import { explainUnready, joined } from '../kubernetes/objects/pods.js'
import type { Explanation } from '../observation.js'
import { lackingIn, overwrittenIn, removedFrom } from './edits.js'
import { hasFailed, hookRuns, owedHooks, type HookRun } from './hooks.js'
import { ruleFor } from './readiness.js'
import { isKept, objectsIn, type ReleaseRecord, type Rendered } from './record.js'
import type { Release } from './release.js'
import { belongsTo, hasFailedInItsWait, showsChange } from './written.js'

export interface History {
  latest: ReleaseRecord
  /** That of the object which holds the latest. */
  metadata: Metadata
  verb: 'install' | 'upgrade' | 'rollback'
  /** Those whose objects may still be live: back to the one that is deployed, which is the last. */
  earlier: ReleaseRecord[]
}

export type ReleaseStatus = { state: 'ready' } | { state: 'pending'; unready: Unready[] } | Failed

interface Failed {
  state: 'failed'
  reason: string
  advice: Advice
  /** It has not written all its objects, and nothing of it is running, so it can be made again. */
  isCutShort?: boolean
  unready: Unready[]
}

export interface Unready extends Seen {
  why: string
}

/** An object of the chart, and what the cluster has of it. */
interface Fetched {
  rendered: Rendered
  object: KubeObject | undefined
}

const MOST_EXPLAINED = 3

export class Attempt {
  private readonly objects: Rendered[]
  /** By object, the declared fields that it lacked when it was first seen, as the server respells some. */
  private readonly respelt = new Map<Rendered, string[]>()
  /** By object, the declared fields that someone had changed when it was last seen. */
  private readonly edits = new Map<Rendered, string[]>()
  /** The Jobs that were seen complete, which their TTL may remove. */
  private readonly completed = new Set<Rendered>()
  private runs: HookRun[] = []
  /** This operation created each of its objects that exists, so an uninstall would delete nothing older. */
  isAllItsOwn = false

  constructor(
    private readonly release: Release,
    private readonly history: History,
    /** The arguments of the resource. */
    private readonly values: unknown,
  ) {
    this.objects = objectsIn(history.latest.manifest, release.namespace)
  }

  /** Reads all its objects and hooks. */
  async survey(signal: AbortSignal): Promise<ReleaseStatus> {
    const { release, history } = this
    const live = await this.refresh(this.objects, signal)
    const existing = compact(live.map(({ object }) => object))
    const since = history.metadata.creationTimestamp ?? ''
    this.isAllItsOwn = existing.every(
      (it) => belongsTo(it, release) && (it.metadata.creationTimestamp ?? '') >= since,
    )
    const unwritten = await this.unwritten(live, signal)
    if (!this.isSet('disable_webhooks')) {
      const hasObjects = history.verb === 'install' ? existing.length > 0 : !unwritten
      const place = { namespace: release.namespace, hasObjects }
      this.runs = await hookRuns(release.cluster, history.latest, place, signal)
    }
    const [before] = owedHooks(this.runs, 'pre', history.verb)
    const lack = before ? `${before} has not completed` : unwritten
    if (lack) return this.edited() ?? this.cutShort(lack)
    const status = this.edited() ?? (await this.statusOf(live, signal))
    return status.state === 'failed' ? status : (this.obstacle(live, status) ?? status)
  }

  /** Reads only those that Helm waits for. */
  async poll(signal: AbortSignal): Promise<ReleaseStatus> {
    const live = await this.refresh(this.awaited, signal)
    return this.edited() ?? this.statusOf(live, signal)
  }

  /** What to watch, to know when to poll. */
  get selections(): Selection[] {
    const kinds = this.awaited.map(({ ref }) => omit(ref, ['name']))
    return uniqBy(kinds, ({ namespace = '', kind }) => `${namespace} ${kind}`)
  }

  /** The hook that is still at work, and that another operation would start again. */
  get running(): string | undefined {
    return this.runs.find(({ live }) => live && !hasFailed(live.object))?.name
  }

  /** The hooks of its install that an upgrade would not make up for. */
  get owedByInstall(): string[] {
    if (this.history.verb !== 'install') return []
    return (['pre', 'post'] as const).flatMap((when) => owedHooks(this.runs, when, 'install'))
  }

  get hasHooks(): boolean {
    return this.history.latest.hooks.some(({ events }) => events.some((it) => !/^test/.test(it)))
  }

  /** Which objects are not ready, what their pods say, and the one thing to do about it. */
  async explain(unready: readonly Unready[]): Promise<Explanation> {
    const shown = await mapAsync(unready.slice(0, MOST_EXPLAINED), async ({ ref, object, why }) => {
      const { facts, advice } = await explainUnready(this.release.cluster, ref, object)
      return { facts: [`${labelOf(ref)} is not ready: ${why}.`, ...facts], advice }
    })
    const others = unready.slice(MOST_EXPLAINED).map(({ ref }) => labelOf(ref))
    const facts = others.length > 0 ? [`These are not ready either: ${listSome(others)}.`] : []
    return joined([...shown, { facts }])
  }

  private get awaited(): Rendered[] {
    return this.objects.filter(({ ref }) => this.ruleOn(ref))
  }

  private isSet(name: string): boolean {
    return valueAt(this.values, name) === true
  }

  private ruleOn(ref: Rendered['ref']) {
    const isAwaited = valueAt(this.values, 'wait') !== false || this.isSet('atomic')
    return isAwaited ? ruleFor(ref, this.isSet('wait_for_jobs')) : undefined
  }

  private fetch(objects: Rendered[], signal: AbortSignal): Promise<Fetched[]> {
    return mapAsync(objects, async (rendered) => {
      const { object } = await this.release.cluster.get(rendered.ref, signal)
      return { rendered, object }
    })
  }

  /** Fetches them, and notes what someone has changed. */
  private async refresh(objects: Rendered[], signal: AbortSignal): Promise<Fetched[]> {
    const live = await this.fetch(objects, signal)
    for (const { rendered, object } of live) {
      this.edits.set(rendered, object ? this.editsOf(rendered, object) : [])
    }
    return live
  }

  /** The first change to an object that Helm has not made, in words. Undefined if it has made them all. */
  private async unwritten(live: Fetched[], signal: AbortSignal) {
    const { objects, release } = this
    const { latest, earlier, verb } = this.history
    if (hasFailedInItsWait(latest)) return undefined
    const renderings = earlier.map(({ manifest }) => objectsIn(manifest, release.namespace))
    const isIt = (one: Rendered) => (other: Rendered) => labelOf(one.ref) === labelOf(other.ref)
    const behind = live.find(({ rendered, object }) => {
      if (!object) return !clearsItself(rendered)
      const olds = renderings.flat().filter(isIt(rendered))
      const isShown = olds.every(({ body }) => showsChange(object, body, rendered.body))
      return !isShown || !belongsTo(object, release)
    })
    if (behind) return `Helm has not applied ${labelOf(behind.rendered.ref)}`
    if (verb === 'install') return undefined
    const dropped = (renderings.at(-1) ?? []).filter((one) => !objects.some(isIt(one)))
    const left = (await this.fetch(dropped, signal)).find(
      ({ object }) => object && !object.metadata.deletionTimestamp && !isKept(object),
    )
    if (left) return `Helm has not deleted ${labelOf(left.rendered.ref)}`
    return this.isSet('recreate_pods')
      ? 'Helm may not have recreated the pods, as recreate_pods asks'
      : undefined
  }

  private cutShort(reason: string): Failed {
    const unready = this.liveHooks
    // A hook that has failed would fail again, and one that runs would be started again.
    const nextStep = unready.length > 0 ? this.adviceOnHooks : advice('run-again')
    return { ...failed(reason, nextStep, unready), isCutShort: unready.length === 0 }
  }

  /** A longer timeout helps only if no hook has failed. */
  private get adviceOnHooks(): Advice {
    const broken = this.liveHooks.find(({ object }) => hasFailed(object))
    return broken ? advice('describe-failed', broken.ref) : advice('helm-raise-timeout')
  }

  private get liveHooks(): Unready[] {
    return this.runs.flatMap(({ live }) => (live ? { ...live, why: 'it has not completed' } : []))
  }

  /** Why it cannot be finished, however ready its objects get. */
  private obstacle(live: Fetched[], status: ReleaseStatus): Failed | undefined {
    const { latest, verb } = this.history
    const unready = [...this.liveHooks, ...('unready' in status ? status.unready : [])]
    const because = (reason: string) => failed(reason, this.adviceOnHooks, unready)
    const owed = listSome(owedHooks(this.runs, 'post', verb))
    if (owed) return because(`Helm has not completed ${owed}, and tf-recover cannot run hooks`)
    const gone = live.find(({ rendered, object }) => !object && !this.completed.has(rendered))
    if (!gone || hasFailedInItsWait(latest)) return undefined
    return because(`${labelOf(gone.rendered.ref)} does not exist, so it may never have run`)
  }

  private edited(): Failed | undefined {
    const [{ ref } = {}, paths = []] = [...this.edits].find(([, all]) => all.length > 0) ?? []
    if (!ref) return undefined
    const reason = `${listSome(paths)} of ${labelOf(ref)} was changed outside Helm, and no longer matches the plan`
    return failed(reason, advice('helm-declare-change'))
  }

  private async statusOf(live: Fetched[], signal: AbortSignal): Promise<ReleaseStatus> {
    const unready: Unready[] = []
    for (const { rendered, object } of live) {
      const { ref } = rendered
      const rule = this.ruleOn(ref)
      if (!object || object.metadata.deletionTimestamp) {
        if (clearsItself(rendered) && (!rule || this.completed.has(rendered))) continue
        return this.withoutObject(labelOf(ref))
      }
      if (clearsItself(rendered) && valueAt(object, 'status', 'completionTime')) {
        this.completed.add(rendered)
      }
      if (!rule) continue
      const readiness = await rule(object, { cluster: this.release.cluster, ref, signal })
      if (readiness.state === 'ready') continue
      const seen = { ref, object, why: readiness.why }
      if (readiness.state === 'failed') {
        return failed(`${labelOf(ref)} has failed`, advice('describe-failed', ref), [seen])
      }
      unready.push(seen)
    }
    return unready.length > 0 ? { state: 'pending', unready } : { state: 'ready' }
  }

  private withoutObject(label: string): Failed {
    const isCleaned = this.isSet('cleanup_on_fail') && this.history.verb !== 'install'
    if (!isCleaned) return failed(`${label} does not exist`, advice('run-again'))
    const reason = `cleanup_on_fail has deleted ${label}, so it cannot become ready`
    return failed(reason, advice('helm-without-cleanup'))
  }

  private editsOf(rendered: Rendered, object: KubeObject): string[] {
    const { verb, metadata: since } = this.history
    const isAwaited = this.ruleOn(rendered.ref) !== undefined
    const overwritten = overwrittenIn(object, rendered.body, { since, isAwaited })
    if (!isAwaited || overwritten.length > 0) return overwritten
    const lacking = lackingIn(object, rendered.body)
    const removed = verb === 'install' ? removedFrom(object, rendered.body) : []
    const known = this.respelt.get(rendered) ?? lacking.filter((path) => !removed.includes(path))
    this.respelt.set(rendered, known)
    return lacking.filter((path) => !known.includes(path))
  }
}

function failed(reason: string, nextStep: Advice, unready: Unready[] = []): Failed {
  return { state: 'failed', reason, advice: nextStep, unready }
}

function clearsItself({ body }: Rendered): boolean {
  return valueAt(body, 'spec', 'ttlSecondsAfterFinished') != null
}
