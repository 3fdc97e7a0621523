// Works out which blocks of a failed plan must be deferred until the rest is applied.
import { uniq } from 'es-toolkit/array'
import type { Diagnostic } from '../../../diagnose/types.js'
import { isSeenThroughProvider, lackNamedIn } from '../../../platforms/traits.js'
import type { Deferred } from '../../../record/record.js'
import { listSome } from '../../../support/text.js'
import { blockOf, contains, tryParseAddress } from '../../../terraform/address.js'
import { describeDiagnostic } from '../../../terraform/cli/cli.js'
import type { Dependencies } from '../../../terraform/hcl/dependencies.js'
import type { Plan, ResourceChange } from '../../../terraform/plan/plan.js'
import { changesIn } from '../../contract/contract.js'
import { classOf } from '../../observe/classify.js'
import { isSupplied, makesSomething, supplyOf } from '../../observe/supplied.js'
import type { StackRun } from '../../stack-run.js'

type Obstacle = 'instances' | 'provider' | 'kind'

/** The errors that applying an earlier stage can fix, by rule id. */
const OBSTACLES: Partial<Record<string, Obstacle>> = {
  'terraform-unknown-instances': 'instances',
  'terraform-unknown-provider-settings': 'provider',
  'kubernetes-unconfigured': 'provider',
  'kubernetes-default-host': 'provider',
  'kubernetes-crd-missing': 'kind',
}

const obstacleOf = (run: StackRun, error: Diagnostic) => OBSTACLES[classOf(run, error, 'plan').rule]

export function isStageable(run: StackRun, errors: readonly Diagnostic[]): boolean {
  return errors.every((error) => obstacleOf(run, error))
}

/** The blocks to defer. Undefined unless applying the `partial` plan may fix every error. */
export async function deferredBy(
  run: StackRun,
  errors: readonly Diagnostic[],
  partial: Plan,
): Promise<Deferred[] | undefined> {
  const graph = await run.stack.sources.dependencies()
  const planned = new Set(partial.changes.map(({ address }) => blockOf(address)))
  const failed = new Map<string, string>()
  for (const error of errors) {
    let isExplained = false
    for (const block of blocksOf(run, graph, error, planned)) {
      const reason = await whyDeferred(run, block, error, partial)
      if (reason) failed.set(block, reason)
      isExplained ||= Boolean(reason)
    }
    if (!isExplained) return undefined
  }
  const own = [...failed].map(([address, reason]) => ({ address, reason }))
  const dependents = graph.resources().flatMap((address) => {
    if (planned.has(address) || own.some((one) => contains(one.address, address))) return []
    const needed = [...graph.of(address)]
    const cause = own.find((one) => needed.some((block) => contains(one.address, block)))
    return cause ? { address, reason: `It depends on ${cause.address}.` } : []
  })
  return [...own, ...dependents]
}

/** The blocks that an error is about. With no address, it may be any call of the same module. */
function blocksOf(run: StackRun, graph: Dependencies, error: Diagnostic, planned: Set<string>) {
  const { address = '', range } = error
  if (tryParseAddress(address)?.resource) return [blockOf(address)]
  const placed = range ? run.stack.sources.blocksAt(graph, range) : []
  const isPlanned = (block: string) => [...planned].some((one) => contains(block, one))
  if (placed.some(({ block }) => block.type === 'provider')) {
    const names = placed.flatMap(({ block }) => block.labels.map((name) => `${name}_`))
    const isItsOwn = (one: string) => names.some((name) => one.split('.').at(-2)?.startsWith(name))
    return graph.resources().filter((one) => !isPlanned(one) && isItsOwn(one))
  }
  const blocks = placed.flatMap((one) =>
    /^(resource|data|module)$/.test(one.block.type) ? one.address : [],
  )
  // A module with several instances may have planned the block in some of them.
  return blocks.every(isPlanned) ? blocks : blocks.filter((one) => !isPlanned(one))
}

async function whyDeferred(run: StackRun, block: string, error: Diagnostic, partial: Plan) {
  const graph = await run.stack.sources.dependencies()
  const changes = partial.changes.filter(makesSomething)
  const changedAmong = (blocks: Set<string>) => {
    const changed = changes.map(({ address }) => blockOf(address)).filter((one) => blocks.has(one))
    return listSome(uniq(changed), 3)
  }
  switch (obstacleOf(run, error)) {
    case undefined:
      return undefined
    case 'instances': {
      const causes = changedAmong(graph.behindInstancesOf(block))
      return causes && `Its instances are not known until this is applied: ${causes}.`
    }
    case 'provider': {
      const causes = changedAmong(graph.withAllBehind(graph.behindProviderOf(block)))
      return causes && `Its provider cannot be configured until this is applied: ${causes}.`
    }
    case 'kind': {
      const wanted = lackNamedIn(describeDiagnostic(error))
      // A cloud add-on or an operator's custom resource may install any kind.
      const mayBring = (change: ResourceChange) =>
        graph.of(block).has(blockOf(change.address)) &&
        isSeenThroughProvider(change.type) &&
        change.provider !== 'builtin/terraform'
      const isCurable =
        wanted &&
        (changes.some((one) => supplyOf(one, wanted) ?? mayBring(one)) ||
          (await isSupplied(run, partial, block, wanted)))
      return isCurable ? `The cluster does not have the kind ${wanted.name} yet.` : undefined
    }
  }
}

/** Whether an instance belongs to a deferred block or module. */
export function isAmong(deferred: readonly Deferred[], instance: string): boolean {
  return deferred.some(({ address }) => contains(address, blockOf(instance)))
}

/**
 * Why a stage would be less safe than one full apply, if it would. A stage is planned without the
 * deferred blocks, so it can break the objects that they already have.
 */
export async function hazardOf({ stack }: StackRun, partial: Plan, deferred: readonly Deferred[]) {
  const changes = changesIn(partial).filter((one) => /^(update|replace|delete)$/.test(one.action))
  if (changes.length === 0) return undefined
  const { state, sources } = stack
  const [{ instances }, graph] = await Promise.all([state.read(), sources.dependencies()])
  const waiting = instances.filter((it) => it.mode === 'managed' && isAmong(deferred, it.address))
  for (const { address, dependencies } of waiting) {
    const triggers = graph.referredToBy(address, 'replace_triggered_by')
    for (const change of changes) {
      const blocks = [change.address, change.previousAddress ?? change.address].map(blockOf)
      if (change.action !== 'update' && blocks.some((one) => dependencies.includes(one))) {
        return `A stage would destroy ${change.address} while ${address}, which has to wait, still uses it.`
      }
      if (triggers.has(blockOf(change.address))) {
        return `A stage would change ${change.address}, and ${address}, which has to wait, would miss the replacement that this triggers.`
      }
    }
  }
  return undefined
}
