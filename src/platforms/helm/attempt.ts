// An install or an upgrade that has not ended in `deployed`: how far it got, and what can finish it.
import type { Advice } from '../../support/advice.js'
import { formatPath, valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { Cluster, Selection } from '../kubernetes/client/cluster.js'
import { labelOf, type KubeObject } from '../kubernetes/client/object.js'
import type { Seen } from '../kubernetes/deletion.js'
import { overwritesIn } from '../kubernetes/objects/declaration.js'
import { describeAdvice } from '../kubernetes/objects/facts.js'
import { explainUnready, type Explanation } from '../kubernetes/objects/pods.js'
import { extraRuns, hasFailed, hookRuns, owedByInstall, type HookRun, type Owed } from './hooks.js'
import { ruleFor } from './readiness.js'
import { dependsOnInstall, objectsIn, type ReleaseRecord, type Rendered } from './record.js'

/** The records of the latest revision and, if the release has never been deployed, of its install. */
export interface Records {
  latest: ReleaseRecord
  install: ReleaseRecord | undefined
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
export const RAISE_TIMEOUT = "Raise the release's `timeout`, and run again."

export class Attempt {
  private readonly objects: Rendered[]
  /** By object, the declared fields that it lacked when it was first seen, as the server respells some. */
  private readonly respelt = new Map<Rendered, string[]>()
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
    await this.surveyHooks(live.some(Boolean), signal)
    return this.obstacle() ?? this.standingOf(this.objects, live, signal)
  }

  /** Looks only at those that Helm waits for. */
  async poll(signal: AbortSignal): Promise<Standing> {
    const { awaited } = this
    return this.obstacle() ?? this.standingOf(awaited, await this.fetch(awaited, signal), signal)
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

  get busy(): string | undefined {
    const { name } = this.runs.find(({ live }) => live && !hasFailed(live.object)) ?? {}
    return name && `its hook ${name} is still running, and an upgrade would start that again`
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
    if (this.values.recreate_pods === true) {
      return failed('with recreate_pods, the upgrade that finishes it would delete its pods')
    }
    const { latest, install } = this.records
    const fleeting = this.objects.find(
      ({ path }) => install === latest && dependsOnInstall(latest, path),
    )
    if (!fleeting) return undefined
    return failed(`${fleeting.path} is rendered differently for the upgrade that would finish it`)
  }

  private async standingOf(
    objects: readonly Rendered[],
    live: (KubeObject | undefined)[],
    signal: AbortSignal,
  ): Promise<Standing> {
    const unready: Unready[] = []
    for (const [index, rendered] of objects.entries()) {
      const [{ ref }, object] = [rendered, live[index]]
      const failed = (reason: string, advice: Advice, which: Unready[] = []): Standing => {
        return { state: 'failed', reason, advice, unready: which }
      }
      const rule = this.ruleOn(ref)
      if (!object || object.metadata.deletionTimestamp) {
        // A Job may clear itself away once it has ended.
        if (valueAt(rendered.body, 'spec', 'ttlSecondsAfterFinished') != null && !rule) continue
        return this.withoutObject(labelOf(ref))
      }
      if (!rule) continue
      const edited = this.editsOf(rendered, object)
      if (edited.length > 0) {
        const reason = `${listSome(edited)} of ${labelOf(ref)} has been changed meanwhile, and an upgrade would undo that`
        return failed(reason, { text: "Put that change into the release's values, and run again." })
      }
      const readiness = await rule(object, { cluster: this.cluster, ref, signal })
      if (readiness.state === 'ready') continue
      const seen = { ref, object, why: readiness.why }
      if (readiness.state === 'failed') {
        const advice = describeAdvice('Find out why, correct that, and run again.', ref)
        return failed(`${labelOf(ref)} has failed`, advice, [seen])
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

  private editsOf(rendered: Rendered, object: KubeObject): string[] {
    const lacking = overwritesIn(object, { spec: valueAt(rendered.body, 'spec') })
      .map(({ path }) => formatPath(path))
      // An autoscaler's, which any upgrade sets again.
      .filter((path) => path !== 'spec.replicas')
    const known = this.respelt.get(rendered) ?? lacking
    this.respelt.set(rendered, known)
    return lacking.filter((path) => !known.includes(path))
  }
}
