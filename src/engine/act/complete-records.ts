// An import or a refresh records only what the provider can read. This adds the other arguments to
// state, or the next plan would update or replace an object that already has them.
import { MIRRORS, traitsOf } from '../../platforms/traits.js'
import { childrenOf, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import type { Plan, ResourceChange } from '../../terraform/plan/plan.js'
import type { StateChange } from '../../terraform/state/changes.js'
import { after, at, before, differences, isSame } from '../contract/compare.js'
import { withMoves } from '../contract/contract.js'
import { isEmpty } from '../observe/ignored.js'
import { readPlan } from '../observe/plans.js'
import type { StackRun } from '../stack-run.js'
import { writeState } from './state-writer.js'

/** Takes several passes, as an argument may be unknown until its dependency is filled in. */
const MOST_PASSES = 8

/**
 * Writes to state the arguments that the `made` creates and updates are known to have applied.
 * Resolves to an error message if a plan failed on the way.
 */
export async function completeRecords(
  run: StackRun,
  applied: Plan,
  made: readonly ResourceChange[],
  mayFill: (change: ResourceChange, name: string) => boolean = () => true,
): Promise<string | undefined> {
  const filled = new Set<string>()
  let open = made
  for (let passes = 0; open.length > 0 && passes < MOST_PASSES; passes++) {
    const addresses = open.map(({ address }) => address)
    const { errors, plan } = await run.stack.plan({
      targets: withMoves(applied, addresses),
      quiet: true,
    })
    if (errors[0] || !plan.hasChanges) return errors[0]?.summary
    const details = await readPlan(run, plan)
    const values = (await plan.archive())
      ? await plan.plannedValues()
      : await staticValues(run, details)
    const again = new Map(
      details.changes
        .filter(({ action, deposed }) => !deposed && (action === 'update' || action === 'replace'))
        .map((change) => [change.address, change]),
    )
    const edits: StateChange[] = []
    open = open.filter((done) => {
      const { address } = done
      const change = again.get(address)
      if (!change) return false
      // Fill each argument only once. If a refresh removes it again, the object really lacks it.
      const names = unsavedIn(done, change).filter(
        (name) =>
          mayFill(change, name) &&
          !filled.has(`${name} ${address}`) &&
          valueAt(values.get(address), name) !== undefined,
      )
      for (const name of names) filled.add(`${name} ${address}`)
      if (names.length > 0)
        edits.push({ kind: 'set', address, values: valuesFor(change, names, values.get(address)) })
      return childrenOf(change.unknown).some(([, mask]) => masksAny(mask))
    })
    if (edits.length === 0) break
    await writeState(run, edits)
  }
  return undefined
}

/**
 * The planned values of an encrypted plan, by address, from its JSON. Dynamically typed values are
 * left out, because state stores them with a type that the JSON lacks.
 */
async function staticValues({ stack }: StackRun, { changes }: Plan): Promise<Map<string, unknown>> {
  const schemas = await stack.schemas()
  const valuesOf = ({ provider, type, after: values }: ResourceChange) => {
    const block = valueAt(schemas.get(provider), type, 'block')
    const isStatic = ([name]: [string | number, unknown]) =>
      !JSON.stringify(
        valueAt(block, 'attributes', name) ?? valueAt(block, 'block_types', name) ?? 'dynamic',
      ).includes('"dynamic"')
    return Object.fromEntries(childrenOf(values).filter(isStatic))
  }
  return new Map(changes.flatMap((one) => (one.deposed ? [] : [[one.address, valuesOf(one)]])))
}

/** The arguments that `done` already applied but state lacks, so `change` would set them again. */
function unsavedIn(done: ResourceChange, change: ResourceChange): string[] {
  const isUnfinished = (values: unknown) => traitsOf(change.type).isUnfinished?.(values) === true
  return childrenOf(change.after).flatMap(([name]) => {
    const [has, wanted] = [at(before(change), name), at(after(change), name)]
    // Importing a failed create gives only defaults. Fill those in, but keep the failed status.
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
  // The provider keeps an exact copy of this argument, which no refresh updates.
  if (source in values && isSame(at(before(change), source), at(before(change), copy))) {
    values[copy] = values[source]
  }
  return values
}
