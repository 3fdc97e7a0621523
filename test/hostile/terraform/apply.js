// Applies a plan as Terraform would, one operation at a time.
import { commandOf } from '../world/files.js'
import { conformed, providerAt } from './types.js'

/** Terraform is killed in the middle of a call. */
export class Death extends Error {}

export class Walk {
  errors = []
  #outcomes = new Map()

  /** It changes `state` as it goes. */
  constructor(world, { changes }, state, say) {
    Object.assign(this, { world, state, say })
    this.steps = changes.flatMap((change) => {
      const { address, actions, deposed } = change
      const entry = state.entries.find((one) => one.address === address && one.deposed === deposed)
      const isLast = deposed !== undefined || actions.join() === 'create,delete'
      const resource = world.at(address)
      return actions.map((action) => ({ change, address, action, entry, isLast, resource }))
    })
  }

  run() {
    for (const step of this.steps) this.#reach(step)
    return this.errors
  }

  /** Returns whether it, and all that comes before it, has succeeded. */
  #reach(step) {
    if (!this.#outcomes.has(step)) {
      this.#outcomes.set(step, true)
      const before = this.steps.filter((other) => other !== step && precedes(other, step))
      const isOpen = before.map((other) => this.#reach(other)).every(Boolean)
      this.#outcomes.set(step, isOpen && (step.action === 'no-op' || this.#take(step)))
    }
    return this.#outcomes.get(step)
  }

  #take(step) {
    const { address, action, change, resource } = step
    const provider = providerAt(this.world, address)
    const parent = this.state.current(resource?.parent?.address)?.values.id
    const values = change.after && conformed(provider, { parent, ...change.after })
    // A value that was unknown has turned out to be the same.
    if (action === 'update' && JSON.stringify(values) === JSON.stringify(change.before)) return true
    const hook = { resource: { addr: address }, action }
    this.say('apply_start', { hook })
    this.world.pass(1)
    try {
      const id = this[action](step, provider, values)
      this.world.pass(1)
      this.say('apply_complete', { hook: { ...hook, id_key: id && 'id', id_value: id } })
      return true
    } catch (error) {
      if (error.kills) throw new Death()
      if (error.name !== 'Error') throw error
      this.world.pass(1)
      this.say('apply_errored', { hook })
      const { message: summary, detail } = error
      const isPlaced = action !== 'delete' || summary.includes('provisioner')
      this.errors.push({ summary, detail, address: isPlaced ? address : undefined })
      return false
    }
  }

  create({ address, entry: old, isLast, resource }, provider, values) {
    const dependencies = resource.parent && [resource.parent.address]
    const entry = { address, status: 'tainted', dependencies }
    const record = (made) => {
      if (isLast) old.deposed = (0x10000000 + this.world.now / 1000).toString(16).slice(0, 8)
      this.state.entries.push(Object.assign(entry, { values: conformed(provider, made) }))
    }
    try {
      record(provider.create(values, { written: writtenBy(resource) }))
    } catch (error) {
      if (error.state) record(error.state)
      throw error
    }
    this.#provision(resource, 'create')
    entry.status = undefined
    return entry.values.id
  }

  update({ entry, resource }, provider, values) {
    const session = { prior: entry.values, written: writtenBy(resource) }
    try {
      entry.values = conformed(provider, provider.update(values, session))
    } catch (error) {
      entry.values = error.state ?? entry.values
      throw error
    }
    return entry.values.id
  }

  delete({ entry, resource }, provider) {
    if (!entry.status && !entry.deposed && resource?.isDeclared)
      this.#provision(resource, 'destroy')
    provider.delete(entry.values)
    this.state.remove(entry)
  }

  #provision(resource, when) {
    if (!resource.provisioners?.[when]) return
    const hook = { resource: { addr: resource.address }, provisioner: 'local-exec' }
    this.say('provision_start', { hook })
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
