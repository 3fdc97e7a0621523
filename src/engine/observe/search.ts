// Finds the objects of unanswered creates whose IDs the server generates, by listing their types.
// One `terraform query` covers them all.
import { compact, uniqBy } from 'es-toolkit/array'
import { BORN_WITH, givenIn, judgeList, type Given } from '../../platforms/search.js'
import { can, type Period, type Search, type Target } from '../../platforms/target.js'
import { createdAtOf, isOnlyInState, isSeenThroughProvider } from '../../platforms/traits.js'
import { messageOf } from '../../support/errors.js'
import { childrenOf, isRecord, textAt, valueAt, type Path } from '../../support/json.js'
import { timeLimit } from '../../support/signals.js'
import { oneLine } from '../../support/text.js'
import { Dependencies } from '../../terraform/hcl/dependencies.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { List, ListRequest } from '../../terraform/query.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'
import { rootProviderOf } from './root-provider.js'

export interface Sought {
  change: ResourceChange
  periods: readonly Period[]
  wasAccepted: boolean
  /** The stack's other creates whose objects state may lack. */
  rivals: readonly ResourceChange[]
  /** For an earlier run's create: whether it is known to have sent the value now at `path`. */
  wasSent?: (address: string, path: Path) => boolean
  /** For this run's create: the change in a new plan. */
  newer?: () => Promise<ResourceChange | undefined>
}

interface Question {
  sought: Sought
  given: Given[]
  own: ListRequest
  /** Lists a companion type that shows the creation time, if the object's own type does not. */
  companions?: ListRequest
}

const LONGEST_QUERY_MS = 5 * 60_000

/** Whether only listing could find the object, and a second create could make a duplicate. */
export function needsSearch(run: StackRun, change: ResourceChange, target: Target): boolean {
  const { type, after, unknown } = change
  if (!run.stack.query || !isSeenThroughProvider(type) || isOnlyInState(type)) return false
  const naming = run.records.namingOf({ type, values: isRecord(after) ? after : {}, unknown })
  const isUnnamed = target.importId === undefined && !can(target, 'observe')
  return isUnnamed && !target.importObstacle && (naming ?? 'generated') === 'generated'
}

/** Searches for each wanted object. The result omits those whose type cannot be listed. */
export async function search(
  run: StackRun,
  wanted: readonly Sought[],
  instances: readonly StateInstance[],
  signal: AbortSignal,
): Promise<Map<Sought, Search>> {
  const state = instances.filter(({ mode }) => mode === 'managed')
  const asked = wanted.map((one) => questionOf(run, one, state).catch(() => undefined))
  const questions = compact(await Promise.all(asked))
  const searches = new Map<Sought, Search>()
  if (questions.length === 0) return searches

  const listedAt = run.runtime.clock.now()
  const requests = questions.flatMap(({ own, companions }) => compact([own, companions]))
  const listOf = await query(run, requests, signal)
  for (const { sought, given, own, companions } of questions) {
    const { type } = own
    const rivals = sought.rivals
      .filter((rival) => rival.type === type && rival.address !== sought.change.address)
      .map((rival) => sentBy(rival, sought))
    const create = { ...sought, type, record: run.records.of(type), given, rivals }
    const createdAt = await timesOf(run, type, companions && listOf(companions))
    searches.set(sought, judgeList(create, { list: listOf(own), listedAt, createdAt, state }))
  }
  return searches
}

async function questionOf(run: StackRun, sought: Sought, state: readonly StateInstance[]) {
  const { address, type, provider: source } = sought.change
  const schemas = (await run.stack.schemas()).get(source)
  const schema = valueAt(schemas, type, 'list')
  if (!schema || !(await isProviderSettled(run, address))) return undefined
  const given = [...sentBy(sought.change, sought), ...(await referencesOf(sought, state))]
  const where = argumentsOf(schema, given)
  if (!where) return undefined
  const { name: provider, isImplied } = await rootProviderOf(run.stack, address)
  const own = { type, provider, isProviderImplied: isImplied, arguments: where }
  const other = BORN_WITH.get(type)?.type
  const companions = other && valueAt(schemas, other, 'list') ? { ...own, type: other } : undefined
  return { sought, given, own, companions } satisfies Question
}

/**
 * Whether the provider's arguments depend on no resource. A query silently drops an unknown one,
 * such as a role to assume, and would then list the wrong account.
 */
async function isProviderSettled({ stack }: StackRun, address: string): Promise<boolean> {
  const dependencies = new Dependencies(await stack.sources.configuration())
  const behind = dependencies.withAllBehind(dependencies.behindProviderOf(address))
  return !dependencies.resources().some((resource) => behind.has(resource))
}

function sentBy({ address, after }: ResourceChange, { wasSent }: Sought): Given[] {
  return givenIn(after).filter(([path]) => wasSent?.(address, path) ?? true)
}

/**
 * The IDs of other resources that the create was given, but that were unknown in its plan. Other
 * values from the new plan are not used, since they may have changed since the create.
 */
async function referencesOf({ change, newer }: Sought, state: readonly StateInstance[]) {
  const ids = new Set<unknown>(state.map(({ values }) => textAt(values, 'id')))
  const now = state.length > 0 ? await newer?.() : undefined
  return givenIn(now?.after).filter(
    ([path, value]) => valueAt(change.unknown, ...path) === true && ids.has(value),
  )
}

/** The list's arguments, such as its region. Undefined if the resource does not set them all. */
function argumentsOf(schema: unknown, given: readonly Given[]) {
  const needed = childrenOf(valueAt(schema, 'block', 'attributes')).filter(
    ([name, attribute]) => name === 'region' || valueAt(attribute, 'required') === true,
  )
  const entries = needed.map(
    ([name]) => [name, given.find(([path]) => path.join() === name)?.[1]] as const,
  )
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined
}

async function query({ stack }: StackRun, requests: ListRequest[], signal: AbortSignal) {
  const keyOf = (request: ListRequest) => JSON.stringify(request)
  const distinct = uniqBy(requests, keyOf)
  let lists: List[] | undefined
  let failure = 'Terraform did not give it'
  try {
    signal.throwIfAborted()
    lists = await stack.query?.(distinct, timeLimit(LONGEST_QUERY_MS, signal))
  } catch (error) {
    failure = messageOf(error)
  }
  return (request: ListRequest): List => {
    const index = distinct.map(keyOf).indexOf(keyOf(request))
    const { objects, gap } = lists?.[index] ?? { objects: [], gap: failure }
    return { objects, gap: gap && oneLine(gap) }
  }
}

/** Returns a function that finds the creation time of a listed object from its values. */
async function timesOf({ reader }: StackRun, type: string, companions: List | undefined) {
  const { type: shown = type, idAt = [] } = (companions && BORN_WITH.get(type)) ?? {}
  const isComputed = await reader.computedOf(shown)
  const byId = new Map(
    companions?.objects.map(({ values }) => [textAt(values, 'id') ?? '', values]),
  )
  return (values: unknown) =>
    createdAtOf(shown, companions ? byId.get(textAt(values, ...idAt) ?? '') : values, isComputed)
}
