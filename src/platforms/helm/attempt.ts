// An install or an upgrade that has not ended in `deployed`: how far it got, and what can finish it.
import type { Advice } from '../../support/advice.js'
import { valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { listSome } from '../../support/text.js'
import type { Cluster, Selection } from '../kubernetes/client/cluster.js'
import { labelOf, type KubeObject } from '../kubernetes/client/object.js'
import type { Seen } from '../kubernetes/deletion.js'
import { describeAdvice } from '../kubernetes/objects/facts.js'
import { explainUnready, type Explanation } from '../kubernetes/objects/pods.js'
import { lackingIn, overwrittenIn, removedFrom } from './edits.js'
import { describeHooks, extraRuns, hasFailed, hookRuns, owedByInstall } from './hooks.js'
import type { HookRun, Owed } from './hooks.js'
import { ruleFor } from './readiness.js'
import { isKept, objectsIn, type ReleaseRecord, type Rendered } from './record.js'
import { ChartTemplates } from './templates/chart.js'

/** The records of the latest revision and, if the release has never been deployed, of its install. */
export interface Records {
  latest: ReleaseRecord
  install: ReleaseRecord | undefined
  /** That of the object which holds the latest. */
  metadata: KubeObject['metadata']
}

export type Standing = { state: 'ready' } | { state: 'pending'; unready: Unready[] } | Failed

interface Failed {
  state: 'failed'
  reason: string
  advice: Advice
  unready: Unready[]
}

export interface Unready extends Seen {
  why: string
}

const MOST_EXPLAINED = 3
const RECREATES = 'with recreate_pods, the upgrade that finishes it would delete its pods'
export const RAISE_TIMEOUT = "Raise the release's `timeout`, and run again."

export class Attempt {
  private readonly objects: Rendered[]
  /** By object, the declared fields that it lacked when it was first seen, as the server respells some. */
  private readonly respelt = new Map<Rendered, string[]>()
  /** By object, the declared fields that someone had changed when it was last seen. */
  private readonly edits = new Map<Rendered, string[]>()
  private runs: HookRun[] = []
  owed: Owed[] = []

  constructor(
    private readonly cluster: Cluster,
    private readonly namespace: string,
    private readonly records: Records,
    /** The arguments of the resource. */
    private readonly values: Record<string, unknown>,
  ) {
    this.objects = objectsIn(records.latest.manifest, namespace)
  }

  /** Looks at all its objects and hooks. */
  async survey(signal: AbortSignal): Promise<Standing> {
    const live = await this.fetch(this.objects, signal)
    this.noteEdits(this.objects, live)
    await this.surveyHooks(live.some(Boolean), signal)
    return this.obstacle() ?? this.standingOf(this.objects, live, signal)
  }

  /** Looks only at those that Helm waits for. */
  async poll(signal: AbortSignal): Promise<Standing> {
    const { awaited } = this
    const live = await this.fetch(awaited, signal)
    this.noteEdits(awaited, live)
    return this.obstacle() ?? this.standingOf(awaited, live, signal)
  }

  /** What to watch, to know when to poll. */
  get selections(): Selection[] {
    const kinds = this.awaited.map(({ ref: { apiVersion, kind, namespace } }) => {
      return [`${namespace ?? ''} ${kind}`, { apiVersion, kind, namespace }] as const
    })
    return [...new Map(kinds).values()]
  }

  /** The hooks that finishing it runs once more than a first try would have. */
  get extraHooks(): string[] {
    const isInstall = this.records.install === this.records.latest
    return extraRuns(this.runs, isInstall).map(({ name }) => name)
  }

  /** The Jobs that finishing it starts again, if they have cleared themselves away by then. */
  get fleetingJobs(): string[] {
    return this.objects.filter(clearsItself).map(({ ref }) => labelOf(ref))
  }

  get busy(): string | undefined {
    const { name } = this.runs.find(({ live }) => live && !hasFailed(live.object)) ?? {}
    return name && `its hook ${name} is still running, and an upgrade would start that again`
  }

  /** Why no upgrade can ever stand in for the rest of its install. */
  get harm(): string | undefined {
    if (!this.records.install) return undefined
    const only = 'only an upgrade can finish it in place, and'
    const [skipped = '', changed = ''] = ['skips', 'differs'].map((fate) =>
      describeHooks(this.owed.filter(({ onUpgrade }) => onUpgrade === fate)),
    )
    if (skipped) return `${only} that would skip ${skipped}`
    if (changed) return `${only} the chart may leave out or change ${changed} for an upgrade`
    const fleeting = this.fleeting()
    if (fleeting) return `${only} ${fleeting} may render less, or another name, for an upgrade`
    if (this.values.recreate_pods === true) return RECREATES
    // The provider sends them only if state has a lower revision, and hides them only if it has one.
    if (Number(this.values.set_wo_revision) > 0) {
      return `${only} that would lose the values of set_wo, or put them into state`
    }
    return undefined
  }

  /** What an upgrade would take back. */
  get undoes(): string | undefined {
    const [{ ref } = {}, paths = []] = [...this.edits].find(([, all]) => all.length > 0) ?? []
    return (
      ref &&
      `${listSome(paths)} of ${labelOf(ref)} has been changed meanwhile, and an upgrade would undo that`
    )
  }

  get hasHooks(): boolean {
    return this.records.latest.hooks.some(({ events }) => events.some((it) => !/^test/.test(it)))
  }

  /** Which objects are not ready, what their pods say, and the one thing to do about it. */
  async explain(unready: readonly Unready[]): Promise<Explanation> {
    const shown = unready.slice(0, MOST_EXPLAINED)
    const all = await Promise.all(
      shown.map((it) => explainUnready(this.cluster, it.ref, it.object)),
    )
    const others = unready.slice(MOST_EXPLAINED).map(({ ref }) => labelOf(ref))
    const facts = [
      ...shown.flatMap(({ ref, why }, index) => [
        `${labelOf(ref)} is not ready: ${why}.`,
        ...(all[index]?.facts ?? []),
      ]),
      ...(others.length > 0 ? [`Nor are these: ${listSome(others)}.`] : []),
    ]
    return { facts, advice: all.find(({ advice }) => advice)?.advice }
  }

  /** A template whose objects may not outlast the first upgrade. */
  private readonly fleeting = once(() => {
    const { latest, install } = this.records
    if (install !== latest) return undefined
    const templates = new ChartTemplates(latest)
    return this.objects.find((it) => templates.mayDrop(it.path, { isKept: isKept(it) }))?.path
  })

  private get awaited(): Rendered[] {
    return this.objects.filter(({ ref }) => this.ruleOn(ref))
  }

  private ruleOn(ref: Rendered['ref']) {
    const { wait, atomic, wait_for_jobs: jobs } = this.values
    return wait === false && atomic !== true ? undefined : ruleFor(ref, jobs === true)
  }

  private fetch(objects: readonly Rendered[], signal: AbortSignal) {
    return Promise.all(objects.map(async ({ ref }) => (await this.cluster.get(ref, signal)).object))
  }

  private async surveyHooks(hasObjects: boolean, signal: AbortSignal): Promise<void> {
    if (this.values.disable_webhooks === true) return
    const { latest, install } = this.records
    const runsOf = (record: ReleaseRecord) =>
      hookRuns(this.cluster, record, { namespace: this.namespace, hasObjects }, signal)
    this.runs = await runsOf(latest)
    if (!install) return
    this.owed = owedByInstall(install, install === latest ? this.runs : await runsOf(install))
  }

  /** Why an upgrade would do harm now, however ready the objects are. */
  private obstacle(): Failed | undefined {
    const failed = (reason: string, unready: Unready[] = []): Failed => {
      return { state: 'failed', reason, advice: { text: RAISE_TIMEOUT }, unready }
    }
    const run = this.runs.find(({ state }) => state === 'unfinished')
    if (run) {
      const unready = run.live ? [{ ...run.live, why: 'this hook has not completed' }] : []
      const reason = `its hook ${run.name} has not completed, and an upgrade would start that again`
      return failed(reason, unready)
    }
    if (this.values.recreate_pods === true) return failed(RECREATES)
    const { undoes } = this
    const advice = { text: "Put that change into the release's values, and run again." }
    return undoes === undefined ? undefined : { ...failed(undoes), advice }
  }

  private async standingOf(
    objects: readonly Rendered[],
    live: (KubeObject | undefined)[],
    signal: AbortSignal,
  ): Promise<Standing> {
    const unready: Unready[] = []
    for (const [index, rendered] of objects.entries()) {
      const [{ ref }, object] = [rendered, live[index]]
      const rule = this.ruleOn(ref)
      if (!object || object.metadata.deletionTimestamp) {
        if (clearsItself(rendered) && !rule) continue
        return this.withoutObject(labelOf(ref))
      }
      if (!rule) continue
      const readiness = await rule(object, { cluster: this.cluster, ref, signal })
      if (readiness.state === 'ready') continue
      const seen = { ref, object, why: readiness.why }
      if (readiness.state === 'failed') {
        const advice = describeAdvice('Find out why, correct that, and run again.', ref)
        return { state: 'failed', reason: `${labelOf(ref)} has failed`, advice, unready: [seen] }
      }
      unready.push(seen)
    }
    return unready.length > 0 ? { state: 'pending', unready } : { state: 'ready' }
  }

  private withoutObject(label: string): Standing {
    const isCleaned = this.values.cleanup_on_fail === true && !this.records.install
    const reason = isCleaned
      ? `cleanup_on_fail has deleted ${label}, so a retry would start it afresh`
      : `${label} is not there`
    const text = isCleaned ? `${RAISE_TIMEOUT} Or turn cleanup_on_fail off.` : 'Run again.'
    return { state: 'failed', reason, advice: { text }, unready: [] }
  }

  private noteEdits(objects: readonly Rendered[], live: (KubeObject | undefined)[]): void {
    for (const [index, rendered] of objects.entries()) {
      const object = live[index]
      this.edits.set(rendered, object ? this.editsOf(rendered, object) : [])
    }
  }

  private editsOf(rendered: Rendered, object: KubeObject): string[] {
    const { latest, install, metadata: since } = this.records
    const isAwaited = this.ruleOn(rendered.ref) !== undefined
    const overwritten = overwrittenIn(object, rendered.body, { since, isAwaited })
    if (!isAwaited || overwritten.length > 0) return overwritten
    const lacking = lackingIn(object, rendered.body)
    const removed = install === latest ? removedFrom(object, rendered.body) : []
    const known = this.respelt.get(rendered) ?? lacking.filter((path) => !removed.includes(path))
    this.respelt.set(rendered, known)
    return lacking.filter((path) => !known.includes(path))
  }
}

function clearsItself({ body }: Rendered): boolean {
  return valueAt(body, 'spec', 'ttlSecondsAfterFinished') != null
}
