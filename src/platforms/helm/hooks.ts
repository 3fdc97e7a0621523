// How far the hooks of a revision got. Only Helm can run one, so one that is owed rules out finishing it.
import type { Cluster } from '../kubernetes/client/cluster.js'
import type { KubeObject, Seen } from '../kubernetes/client/object.js'
import { hasCondition, phaseOf } from '../kubernetes/objects/rollout.js'
import { objectsIn, type Hook, type ReleaseRecord } from './record.js'

/** A hook of a revision that did not end well, and how far it got. */
export interface HookRun {
  hook: Hook
  /** Such as `Job migrate`. */
  name: string
  isDone: boolean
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
    const name = ref ? `${ref.kind} ${ref.name}` : hook.path
    const phase = hook.last_run?.phase
    if (!phase || phase === 'Succeeded') return { hook, name, isDone: phase === 'Succeeded' }
    // Helm writes down that a hook has ended only with its next write, which a kill prevents.
    const isCutOff = phase === 'Running'
    const { object } = ref ? await cluster.get(ref, signal) : {}
    if (!ref || !object) {
      const mayBeGone = isCleared(hook) || hook.events.some((it) => it.startsWith('pre-'))
      return { hook, name, isDone: isCutOff && hasObjects && mayBeGone }
    }
    const isDone = hasEnded(ref.kind, object)
    if (isDone === false) return { hook, name, isDone, live: { ref, object } }
    return { hook, name, isDone: isDone ?? isCutOff }
  }
  return Promise.all(hooks.map(runOf))
}

/** Undefined for a kind that Helm does not wait for. */
export function hasEnded(kind: string, object: KubeObject): boolean | undefined {
  if (kind === 'Pod') return phaseOf(object) === 'Succeeded'
  return kind === 'Job' ? hasCondition(object, 'Complete') : undefined
}

export function hasFailed(object: KubeObject): boolean {
  return hasCondition(object, 'Failed') || phaseOf(object) === 'Failed'
}

function isCleared({ delete_policies }: Hook): boolean {
  return delete_policies.includes('hook-succeeded')
}

/** The hooks that an operation has yet to run, each as in "its post-install hook Job seed". */
export function owedHooks(runs: readonly HookRun[], when: 'pre' | 'post', verb: string): string[] {
  const isOwed = ({ hook, isDone }: HookRun) =>
    !isDone ||
    // Helm records only a hook's last run, so a pre- and post- hook that is done may have run only
    // as the first. And it deletes `hook-succeeded` hooks only once all of them have run.
    (when === 'post' && (hook.events.includes(`pre-${verb}`) || isCleared(hook)))
  return runs
    .filter((run) => run.hook.events.includes(`${when}-${verb}`) && isOwed(run))
    .map(({ name }) => `its ${when}-${verb} hook ${name}`)
}
