import { messageOf } from '../support/errors.js'
import { groupsOf, type Group } from '../support/groups.js'
import { cached, once } from '../support/lazy.js'
import { cloudTraits } from './cloud/traits.js'
import type { Inspectors } from './inspectors.js'
import { kubeconfigSecrets } from './kubernetes/kubeconfig-secrets.js'
import type { Observation, PatchResult, WaitResult } from './observation.js'
import type { Goal, Inspector, PatchMode, PlatformContext } from './platform.js'
import { Poller } from './poller.js'
import { can, type Lack, type ObjectId, type Subject, type Target } from './target.js'
import { isSeenThroughProvider, traitsOf } from './traits.js'

const UNNAMED = 'unnamed'
const NO_NAME = {
  kind: 'unknown',
  reason: 'its name is known only after apply',
} as const
const NEEDED_FOR = { gone: 'observe', ready: 'await-ready', idle: 'finish' } as const
const READ_TRIES = 3
const REREAD_MS = 400

/** What the engine asks of live objects. It hands each to its own platform's inspector. */
export class Platforms {
  private readonly load: () => Promise<Inspectors>
  private readonly pollers = new Map<string, Poller>()

  /** The inspectors are loaded when one is first needed, which in a clean run is never. */
  constructor(
    private readonly context: PlatformContext,
    load = async () => (await import('./inspectors.js')).createInspectors(context),
  ) {
    this.load = once(load)
  }

  async locate(subject: Subject): Promise<Target> {
    const { address, type } = subject
    const { name: platform } = isSeenThroughProvider(type) ? cloudTraits : traitsOf(type)
    const target = await (await this.inspector(platform)).locate(subject)
    if (target) return target
    const name = { platform, kind: UNNAMED, name: address }
    return { name, label: address, abilities: [], importId: undefined, needsValues: true }
  }

  /** One observation for each target, in order. Each platform is asked once for all of its own. */
  async observe(targets: readonly Target[], signal: AbortSignal): Promise<Observation[]> {
    const batches = groupsOf(targets.filter(isNamed), ({ name }) => name.platform)
    const seen = await Promise.all(batches.map((batch) => this.observeBatch(batch, signal)))
    const observations = new Map(seen.flat())
    return targets.map((target) => observations.get(target) ?? NO_NAME)
  }

  /** The identity of the target's object or, given a `name`, of another beside it. */
  async identify(target: Target, signal: AbortSignal, name = target.name): Promise<ObjectId> {
    const inspector = await this.inspector(target.name.platform)
    const scope = isNamed(target) ? await inspector.scopeOf(target, signal) : undefined
    return { ...name, scope: scope ?? null }
  }

  async mayConflict(target: Target, signal: AbortSignal): Promise<boolean> {
    if (!can(target, 'predict')) return false
    return (await this.inspector(target.name.platform)).mayConflict?.(target, signal) ?? true
  }

  /** Undefined also if that cannot be seen. */
  async lacking(target: Target, signal: AbortSignal): Promise<Lack | undefined> {
    if (!isNamed(target)) return undefined
    const inspector = await this.inspector(target.name.platform)
    return inspector.lacking?.(target, signal).catch(() => undefined)
  }

  /** Why an object is still not ready. Empty if that cannot be seen. */
  async explain(target: Target, signal: AbortSignal): Promise<string[]> {
    const inspector = await this.inspector(target.name.platform)
    return (await inspector.explain?.(target, signal).catch(() => undefined))?.facts ?? []
  }

  /** `last` is how the object was last seen. */
  async watch(
    target: Target,
    goal: Goal,
    last: Observation,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const { platform } = target.name
    const isAble = goal === 'unblocked' ? target.blocker : can(target, NEEDED_FOR[goal])
    if (!isAble) return { kind: 'unknown', reason: 'tf-recover cannot watch this type of object' }
    const inspector = await this.inspector(platform)
    if (inspector.watch) return inspector.watch(target, goal, signal)
    const poller = cached(this.pollers, platform, () => new Poller(inspector, this.context.clock))
    return poller.watch(target, goal, last, signal)
  }

  async patch(target: Target, mode: PatchMode, signal: AbortSignal): Promise<PatchResult> {
    const inspector = await this.inspector(target.name.platform)
    const needed = mode === 'claim' ? 'merge' : mode === 'mark-failed' ? 'finish' : mode
    if (!can(target, needed) || !inspector.patch)
      return { kind: 'failed', reason: 'tf-recover cannot patch this type of object' }
    return inspector
      .patch(target, mode, signal)
      .catch((error: unknown) => ({ kind: 'failed', reason: messageOf(error) }))
  }

  /** Reads the `replace-from` object, in the cluster of the root module's Kubernetes provider. */
  async readReplaceRequest(...args: Parameters<Inspectors['readReplaceRequest']>) {
    return (await this.load()).readReplaceRequest(...args)
  }

  /** The credentials in the files that a provider may have read, `declared` among them. */
  credentialsIn(declared: readonly string[]): string[] {
    const { kubeconfig } = this.context
    return kubeconfigSecrets(kubeconfig ? [kubeconfig, ...declared] : declared, this.context)
  }

  private async observeBatch(targets: Group<Target>, signal: AbortSignal) {
    const inspector = await this.inspector(targets[0].name.platform)
    const seen = new Map<Target, Observation | undefined>()
    for (let tries = 1, left = [...targets]; ; tries++) {
      const observations = await inspector.observe(left, signal)
      for (const [index, target] of left.entries()) seen.set(target, observations[index])
      left = left.filter((target) => isPassing(seen.get(target)))
      if (left.length === 0 || tries === READ_TRIES || signal.aborted) return [...seen]
      await this.context.clock.sleep(REREAD_MS * tries, signal)
    }
  }

  private async inspector(platform: string): Promise<Inspector> {
    const inspector = (await this.load()).byPlatform[platform]
    if (!inspector) throw new Error(`The platform ${platform} has no inspector.`)
    return inspector
  }
}

function isNamed({ name }: Target): boolean {
  return name.kind !== UNNAMED
}

function isPassing(observation: Observation | undefined): boolean {
  return observation?.kind === 'unknown' && observation.isPassing === true
}
