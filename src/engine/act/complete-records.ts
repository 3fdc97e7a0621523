// An import or a refresh brings back only what the provider can read. Without the other arguments,
// the next plan would update or replace an object that has them already.
import { MIRRORS, traitsOf } from '../../platforms/traits.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { childrenOf, valueAt } from '../../support/json.js'
import { masksAny, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import { after, at, before, differences, isSame } from '../contract/compare.js'
import type { StackRun } from '../stack-run.js'
import { isEmpty } from '../observe/ignored.js'

/** An argument may be known only once what it refers to is complete. */
const MOST_PASSES = 8

/** Gives state the arguments of creates and updates that are known to have been made with them. */
export async function completeRecords(
  { stack, runtime }: StackRun,
  applied: Plan,
  made: readonly ResourceChange[],
): Promise<void> {
  const filled = new Set<string>()
  let open = made
  for (let passes = 0; open.length > 0 && passes < MOST_PASSES; passes++) {
    const addresses = open.map(({ address }) => address)
    const { errors, plan } = await stack.plan({
      targets: withMoves(applied, addresses),
      quiet: true,
    })
    if (errors.length > 0 || !plan.hasChanges || !(await plan.archive())) return
    const [details, values] = await Promise.all([plan.details(), plan.plannedValues()])
    runtime.secrets.add(secretsOfPlan(details))
    const again = new Map(
      details.changes
        .filter(({ action, deposed }) => !deposed && (action === 'update' || action === 'replace'))
        .map((change) => [change.address, change]),
    )
    const edits = new Map<string, Record<string, unknown>>()
    open = open.filter((done) => {
      const { address } = done
      const change = again.get(address)
      if (!change) return false
      // What a refresh takes out again is missing from the object itself.
      const names = unsavedIn(done, change).filter((name) => !filled.has(`${name} ${address}`))
      for (const name of names) filled.add(`${name} ${address}`)
      if (names.length > 0) edits.set(address, valuesFor(change, names, values.get(address)))
      return childrenOf(change.unknown).some(([, mask]) => masksAny(mask))
    })
    if (edits.size === 0) return
    await stack.state.set(edits)
  }
}

/** Terraform refuses a plan whose targets leave out a move that state does not have yet. */
export function withMoves({ changes }: Plan, targets: readonly string[]): string[] {
  const moved = changes.flatMap(({ address, previousAddress }) =>
    previousAddress === undefined ? [] : [address, previousAddress],
  )
  return [...new Set([...targets, ...moved])]
}

/** The arguments that `change` would set to what `done` has set them to, and that state lacks. */
function unsavedIn(done: ResourceChange, change: ResourceChange): string[] {
  const isUnfinished = (values: unknown) => traitsOf(change.type).isUnfinished?.(values) === true
  return childrenOf(change.after).flatMap(([name]) => {
    const [has, wanted] = [at(before(change), name), at(after(change), name)]
    // Of a create that failed, an import has only defaults. What says that it failed must stay.
    const isDefault =
      isUnfinished(change.before) &&
      isUnfinished(Object.assign({}, change.before, { [name]: wanted.known }))
    const isStale =
      done.action === 'update'
        ? isSame(at(before(done), name), has)
        : isEmpty(has.known) || isDefault
    const isDone =
      !masksAny(wanted.unknown) && differences(at(after(done), name), wanted).length === 0
    return isStale && isDone && !isSame(has, wanted) ? String(name) : []
  })
}

function valuesFor(change: ResourceChange, names: string[], planned: unknown) {
  const values = Object.fromEntries(names.map((name) => [name, valueAt(planned, name)]))
  const { source = '', copy = '' } = MIRRORS.get(change.type) ?? {}
  // An exact copy that no refresh renews.
  if (source in values && isSame(at(before(change), source), at(before(change), copy))) {
    values[copy] = values[source]
  }
  return values
}
