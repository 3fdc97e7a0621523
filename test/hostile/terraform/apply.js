// Applies a plan as Terraform would, one operation at a time. It yields the seconds that it waits,
// and is told whether it has been interrupted.
import { commandOf } from '../world/files.js'
import { conformed, providerAt } from './types.js'

/** Terraform is killed in the middle of a call. */
export class Death extends Error {}

export class Walk {
  errors = []
  #outcomes = new Map()

  isInterrupted = false

  /** It changes `state` as it goes, and calls `onEnd` after each operation. */
  constructor(world, { changes, refreshes }, state, say, onEnd) {
    world.hasSkippedRefresh ||= !refreshes
    Object.assign(this, { world, state, say, onEnd })
    this.steps = changes.flatMap((change) => {
      const { address, actions, deposed } = change
      const entry = state.entries.find((one) => one.address === address && one.deposed === deposed)
      const isLast = deposed !== undefined || actions.join() === 'create,delete'
      const resource = world.at(address)
      return actions.map((action) => ({ change, address, action, entry, isLast, resource }))
    })
  }

  *run() {
    const work = this.#reachAll(this.steps)
    for (let next = work.next(); !next.done; next = work.next(this.isInterrupted)) {
      this.isInterrupted = Boolean(yield next.value)
    }
    return this.errors
  }

  *#reachAll(steps) {
    let isOpen = true
    for (const step of steps) isOpen = (yield* this.#reach(step)) && isOpen
    return isOpen
  }

  /** Returns whether it, and all that comes before it, has succeeded. */
  *#reach(step) {
    if (!this.#outcomes.has(step)) {
      this.#outcomes.set(step, true)
      const before = this.steps.filter((other) => other !== step && precedes(other, step))
      const isOpen = yield* this.#reachAll(before)
      this.#outcomes.set(step, isOpen && (step.action === 'no-op' || (yield* this.#take(step))))
    }
    return this.#outcomes.get(step)
  }

  *#take(step) {
    if (this.isInterrupted) {
      this.errors.push({ summary: 'execution halted' })
      return false
    }
    const { address, action, change, resource } = step
    const provider = providerAt(this.world, address)
    const parent = this.state.current(resource?.parent?.address)?.values.id
    const values = change.after && conformed(provider, { parent, ...change.after })
    // A value that was unknown has turned out to be the same.
    if (action === 'update' && JSON.stringify(values) === JSON.stringify(change.before)) return true
    const hook = { resource: { addr: address }, action }
    this.say('apply_start', { hook })
    yield 1
    try {
      const id = yield* this[action](step, provider, values)
      yield 1
      this.say('apply_complete', { hook: { ...hook, id_key: id && 'id', id_value: id } })
      yield* this.onEnd()
      return true
    } catch (error) {
      if (error.kills) throw new Death()
      if (error.name !== 'Error') throw error
      yield 1
      this.say('apply_errored', { hook })
      const { message: summary, detail } = error
      const isPlaced = action !== 'delete' || summary.includes('provisioner')
      this.errors.push({ summary, detail, address: isPlaced ? address : undefined })
      yield* this.onEnd()
      return false
    }
  }

  *create({ address, entry: old, isLast, resource }, provider, values) {
    const dependencies = resource.parent && [resource.parent.address]
    const entry = { address, status: 'tainted', dependencies }
    const record = (made) => {
      if (isLast) old.deposed = (0x10000000 + this.world.now / 1000).toString(16).slice(0, 8)
      this.state.entries.push(Object.assign(entry, { values: conformed(provider, made) }))
    }
    try {
      record(yield* provider.creating(values, { written: writtenBy(resource) }))
    } catch (error) {
      if (error.state) record(error.state)
      throw error
    }
    yield* this.#provision(resource, 'create')
    entry.status = undefined
    return entry.values.id
  }

  *update({ entry, resource }, provider, values) {
    const session = { prior: entry.values, written: writtenBy(resource) }
    try {
      entry.values = conformed(provider, yield* provider.updating(values, session))
    } catch (error) {
      entry.values = error.state ?? entry.values
      throw error
    }
    return entry.values.id
  }

  *delete({ entry, resource }, provider) {
    if (!entry.status && !entry.deposed && resource?.isDeclared)
      yield* this.#provision(resource, 'destroy')
    yield* provider.deleting(entry.values)
    this.state.remove(entry)
  }

  *#provision(resource, when) {
    if (!resource.provisioners?.[when]) return
    const hook = { resource: { addr: resource.address }, provisioner: 'local-exec' }
    this.say('provision_start', { hook })
    yield resource.secondsFor('provision')
    const output = this.world.provision(resource, when)
    this.say(output ? 'provision_errored' : 'provision_complete', { hook })
    if (!output) return
    const detail = `Error running command '${commandOf(resource, when)}': exit status 1. Output: ${output}\n`
    throw Object.assign(new Error('local-exec provisioner error'), { detail })
  }
}

const writtenBy = ({ wanted }) => ({ password_wo: wanted.password_wo })

const isBelow = (resource, base) =>
  resource?.parent !== undefined && (resource.parent === base || isBelow(resource.parent, base))

/** The edges of Terraform's graph. A delete that `isLast` is of an object that has been set aside. */
function precedes(first, second) {
  const isSame = first.address === second.address
  const isDependent = isBelow(first.resource, second.resource)
  const isBase = isBelow(second.resource, first.resource)
  if (first.action !== 'delete') {
    return second.action === 'delete' ? second.isLast && (isSame || isDependent) : isBase
  }
  if (second.action === 'delete') return isDependent
  return !first.isLast && (isSame || isDependent || isBase)
}
