// Handles an error about a cluster, kind or object that is in state but may no longer exist. Only a
// person can say that it is gone for good, so the advice gives the command to remove it from state.
import { uniq } from 'es-toolkit/array'
import { advice } from '../../messages/advice.js'
import { isSeenThroughProvider, lackNamedIn, traitsOf } from '../../platforms/traits.js'
import { blockOf, typeOf } from '../../terraform/address.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { Classified } from '../failure.js'
import type { StackRun } from '../stack-run.js'
import { HOST } from './dropped.js'

const NO_CLUSTER = ['kubernetes-unreachable', 'kubernetes-no-such-host', 'kubernetes-unconfigured']

export async function withVanished(run: StackRun, error: Classified): Promise<Classified> {
  const { address, rule, message, phase } = error
  if (rule === 'kubernetes-kind-removed') return withKind(run, error)
  const isUnanswered =
    NO_CLUSTER.includes(rule) ||
    (rule === 'dropped-unread' && message.includes('cannot be reached'))
  const isUnfound = rule === 'not-found' && phase === 'plan'
  if (!address || !(isUnanswered || isUnfound) || !(await isToBeDeleted(run, address))) return error

  const instances = await managedIn(run)
  const own = instances.find((one) => one.address === address)
  if (!own)
    return isUnfound && HOST.test(typeOf(address)) ? withHosted(run, error, instances) : error
  if (isUnfound) return { ...error, advice: advice('forget-object', address) }
  const addresses = addressesOf(instances.filter(({ provider }) => provider === own.provider))
  return { ...error, mayBeGone: mayBeGone(run), advice: advice('forget-cluster', addresses) }
}

/** Handles a cluster's data source that found no cluster. */
async function withHosted({ stack }: StackRun, error: Classified, instances: StateInstance[]) {
  const graph = await stack.sources.dependencies().catch(() => undefined)
  const hosted = instances.filter(({ address }) =>
    graph?.behindProviderOf(address).has(blockOf(error.address ?? '')),
  )
  return hosted[0] ? { ...error, advice: advice('forget-cluster', addressesOf(hosted)) } : error
}

/** Handles a removed kind. Finds its resources in state, as some versions name no address. */
async function withKind(run: StackRun, error: Classified): Promise<Classified> {
  const { name: kind } = lackNamedIn(error.message) ?? {}
  const group = /in group "([\w.-]+)"/.exec(error.message)?.[1]
  const isOfKind = ({ type, values }: StateInstance) =>
    traitsOf(type).kindOf?.(type, values) === kind && traitsOf(type).groupOf?.(values) === group
  const alike = kind === undefined ? [] : (await managedIn(run)).filter(isOfKind)
  // Another cluster may still have the kind.
  const isOfOneCluster = uniq(alike.map(({ provider }) => provider)).length === 1
  const addresses = error.address ? [error.address] : isOfOneCluster ? addressesOf(alike) : []
  if (kind === undefined) return error
  const reason = `State has an object of the kind ${kind}, which the cluster no longer serves.`
  return {
    ...error,
    reason,
    ...(addresses[0] && { advice: advice('forget-kind', kind, addresses) }),
  }
}

async function isToBeDeleted({ stack, ledger }: StackRun, address: string): Promise<boolean> {
  const last = ledger.all('operation-begun').findLast((one) => one.address === address)
  if (stack.args.mode === 'destroy' || last?.action === 'delete') return true
  return stack.sources.configuration().then(
    (configuration) => !configuration.resource(address),
    () => false,
  )
}

/** A cluster that answered this run is only down, unless the run has since deleted a cluster. */
function mayBeGone({ ledger }: StackRun): boolean {
  const done = ledger.all('operation-ended').filter(({ outcome }) => outcome === 'complete')
  if (done.some(({ action, address }) => action === 'delete' && HOST.test(typeOf(address))))
    return true
  const hasPlanned = ledger.all('contract-made').some(({ isReviewed }) => !isReviewed)
  return !hasPlanned && done.every(({ address }) => isSeenThroughProvider(typeOf(address)))
}

async function managedIn({ stack }: StackRun): Promise<StateInstance[]> {
  const { instances = [] } = (await stack.state.read().catch(() => undefined)) ?? {}
  return instances.filter(({ mode }) => mode === 'managed')
}

function addressesOf(instances: readonly StateInstance[]): string[] {
  return uniq(instances.map(({ address }) => address))
}
