// An upgrade is the only way to finish a release in place, and it runs no install hook.
import { textAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { Cluster } from '../kubernetes/client/cluster.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import { conditionsOf } from '../kubernetes/objects/rollout.js'
import type { Seen } from '../kubernetes/deletion.js'
import { objectsIn, type Hook, type ReleaseRecord } from './record.js'
import { ChartTemplates } from './templates/chart.js'

/** A hook of a revision that did not end well, and how far it got. */
export interface HookRun {
  hook: Hook
  /** Such as `Job migrate`. */
  name: string
  state: 'done' | 'unfinished' | 'unstarted'
  /** Its Job or Pod, if it is unfinished and that is still there. */
  live?: Seen
}

/** `hasObjects` if the release has made any of its own, which it does only after its first hooks. */
export function hookRuns(
  cluster: Cluster,
  { hooks }: ReleaseRecord,
  { namespace, hasObjects }: { namespace: string; hasObjects: boolean },
  signal: AbortSignal,
): Promise<HookRun[]> {
  const runOf = async (hook: Hook): Promise<HookRun> => {
    const { ref } = objectsIn(hook.manifest, namespace)[0] ?? {}
    const named = { hook, name: ref ? `${ref.kind} ${ref.name}` : hook.path }
    const phase = hook.last_run?.phase
    if (!phase || phase === 'Succeeded') return { ...named, state: phase ? 'done' : 'unstarted' }
    // Helm writes down that a hook has ended only with its next write, which a kill prevents.
    const isCutOff = phase === 'Running'
    const { object } = ref ? await cluster.get(ref, signal) : {}
    const isDone = object
      ? (hasEnded(ref?.kind, object) ?? isCutOff)
      : isCutOff && hasObjects && (isCleared(hook) || hook.events.includes('pre-install'))
    if (isDone) return { ...named, state: 'done' }
    const isAwaited = ref && object && hasEnded(ref.kind, object) !== undefined
    return { ...named, state: 'unfinished', live: isAwaited ? { ref, object } : undefined }
  }
  return Promise.all(hooks.map(runOf))
}

/** Undefined for a kind that Helm does not wait for. */
function hasEnded(kind: string | undefined, object: KubeObject): boolean | undefined {
  if (kind === 'Pod') return textAt(object, 'status', 'phase') === 'Succeeded'
  if (kind !== 'Job') return undefined
  return conditionsOf(object).some(({ type, status }) => type === 'Complete' && status === 'True')
}

export function hasFailed(object: KubeObject): boolean {
  const isSaid = conditionsOf(object).some(
    ({ type, status }) => type === 'Failed' && status === 'True',
  )
  return isSaid || textAt(object, 'status', 'phase') === 'Failed'
}

function isCleared({ delete_policies }: Hook): boolean {
  return delete_policies.includes('hook-succeeded')
}

/** A run of a hook that an install still owes. */
export interface Owed extends HookRun {
  event: 'pre-install' | 'post-install'
  /** What an upgrade does with it. That is `unknown` where its template is not in the record. */
  onUpgrade: 'runs' | 'skips' | 'differs' | 'unknown'
}

export function owedByInstall(record: ReleaseRecord, runs: readonly HookRun[]): Owed[] {
  const templates = new ChartTemplates(record)
  return runs.flatMap((run) => {
    const { events, path } = run.hook
    return (['pre-install', 'post-install'] as const).flatMap((event): Owed | [] => {
      // Only a hook's last run is written down, and that may be the earlier of its two.
      const isSecond = event === 'post-install' && events.includes('pre-install')
      if (!events.includes(event) || (run.state === 'done' && !isSecond)) return []
      const isOfUpgrades = events.includes(event.replace('install', 'upgrade'))
      if (!isOfUpgrades) return { ...run, event, onUpgrade: 'skips' }
      if (!templates.has(path)) return { ...run, event, onUpgrade: 'unknown' }
      return { ...run, event, onUpgrade: templates.mayChange(path) ? 'differs' : 'runs' }
    })
  })
}

export function describeHooks(owed: readonly Owed[]): string {
  return listSome(owed.map(({ event, name }) => `its ${event} hook ${name}`))
}

/** Those that the next upgrade runs, and that the configuration alone would not have run again. */
export function extraRuns(runs: readonly HookRun[], isInstall: boolean): HookRun[] {
  return runs.filter(({ hook: { events }, state }) =>
    ['pre', 'post'].some(
      (when) =>
        events.includes(`${when}-upgrade`) &&
        (state === 'done' || (isInstall && !events.includes(`${when}-install`))),
    ),
  )
}
