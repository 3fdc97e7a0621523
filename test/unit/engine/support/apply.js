import { dependencyOf, error, invocationOf, lockedOut, result, stateOf } from './results.js'
import { KILLED, STALE, UNLOCK_FAILED, UNSAVED } from './results.js'

class Death extends Error {}

/**
 * Applies a plan as Terraform would. `tell` hears of its work as it goes, `most` says after how many
 * operations an interrupt cuts one off, and `fate` how it dies, once it does.
 */
export function apply(world, plan, process, controls) {
  if (world.outage) world.breaches.push('applied while state was unsaved')
  if (world.isHopeless) world.breaches.push('applied after an error that nothing cures')
  if (world.isUnheard) world.breaches.push('applied after an apply whose end was not heard')
  if (world.applies >= world.novelty) world.breaches.push('applied after an unknown event')
  const fault = world.backendFaults[world.applies++]
  const unknowns = world.applies === world.novelty ? ['an event of type "novelty"'] : []
  const done = { operations: [], invoked: [], unknowns }
  if (fault?.kind === 'lock' && !world.lock) world.lockOut(fault.ms)
  if (world.lock) return result([lockedOut(world)], done)
  if (plan.serial !== world.serial) return result([STALE], done)
  world.isReplaying = plan.wasBegun === true
  plan.wasBegun = true
  const fate = () =>
    controls.fate() ?? (fault?.kind === 'death' && process.events.length >= fault.after && fault)
  const saved = stateOf(world)
  const errors = new Walk(world, process, done, { ...controls, fate }).through(plan.steps)
  world.work(10)
  if (process.hasDied) return { ...result([KILLED], done), exit: 'SIGKILL', withheld: [] }
  if (fault?.kind === 'outage') {
    world.outage = { saved, until: world.now + fault.ms }
    errors.push(UNSAVED)
  }
  const outputs = errors.length === 0 ? {} : undefined
  if (fault?.kind === 'unlock') {
    process.hasFailedToUnlock = true
    process.heldAt ??= world.now
    world.leaveLock(process, fault.lock)
    errors.push(UNLOCK_FAILED)
  }
  return result(errors, { ...done, outputs })
}

/** The operations and actions of one apply. */
class Walk {
  /** The entries of state at the start, and after each operation. The backend has one of them. */
  #states = []

  constructor(world, process, done, controls) {
    Object.assign(this, { world, process, ...done, ...controls })
  }

  /** Returns the errors. */
  through(steps) {
    const { world, process } = this
    this.#noteState()
    try {
      this.#mayDie()
      return this.#carryOutAll(steps)
    } catch (thrown) {
      if (!(thrown instanceof Death)) throw thrown
      const { saved = 0, lock } = this.fate()
      const entries = this.#states[saved] ?? this.#states.at(-1)
      for (const [index, resource] of world.resources.entries()) resource.state = entries[index]
      // Errors come last, so nobody has heard of any.
      world.isHopeless = false
      process.hasDied = true
      world.leaveLock(process, lock)
      return []
    }
  }

  #carryOutAll(steps) {
    for (const { resource, object, importId } of steps) {
      resource.isUnvetted = false
      if (importId) resource.import()
      else resource.state &&= object && { ...resource.state, value: object.value, uid: object.uid }
    }
    const errors = []
    const blocked = new Set()
    for (const step of steps) {
      if (blocked.has(dependencyOf(this.world, step.resource))) blocked.add(step.resource)
      const failure = blocked.has(step.resource) ? undefined : this.#carryOut(step)
      if (!failure) continue
      blocked.add(step.resource)
      errors.push(failure)
    }
    return errors
  }

  /** Returns the step's error, if it has one. */
  #carryOut({ resource, actions, wanted, invokes }) {
    const { length } = this.operations
    for (const [index, action] of actions.filter((one) => one !== 'no-op').entries()) {
      if (length + index > this.most()) return error('execution halted')
      const isCutOff = length + index === this.most()
      const trigger = invokes && action === 'create' && resource.trigger
      if (trigger === 'BeforeCreate') this.#invoke(resource)
      const failure = this.#operate(resource, action, wanted, isCutOff)
      if (failure) return error(failure, action === 'delete' ? undefined : resource.address)
      if (trigger === 'AfterCreate') this.#invoke(resource)
    }
    if (!resource.isBroken || wanted === undefined) return undefined
    this.world.isHopeless = true
    return error('Resource postcondition failed')
  }

  #operate(resource, action, wanted, isCutOff) {
    const { world } = this
    const what = { address: resource.address, action }
    const operation = { ...what, started: world.now, ended: Infinity, outcome: 'errored' }
    this.operations.push(operation)
    this.#say({ type: 'operation-begun', ...what, at: world.now }, () =>
      resource.cutOff(action, wanted),
    )
    const failure = isCutOff ? resource.cutOff(action, wanted) : resource[action](wanted)
    world.work(10)
    const id = !failure && action === 'create' ? resource.name : undefined
    const end = { outcome: failure ? 'errored' : 'complete', id }
    Object.assign(operation, end, { ended: world.now })
    this.#noteState()
    this.#say({ type: 'operation-ended', ...what, at: world.now, ...end })
    return failure
  }

  #invoke(resource) {
    const invocation = invocationOf(resource)
    const invoked = { ...invocation, outcome: 'errored' }
    this.invoked.push(invoked)
    this.#say({ type: 'action-begun', ...invocation }, () => resource.invoke())
    resource.invoke()
    invoked.outcome = 'complete'
    this.#say({ type: 'action-ended', ...invoked })
  }

  #say(event, land) {
    this.process.heldAt ??= this.world.now
    this.process.events.push(event)
    this.tell(event)
    this.#mayDie(land)
  }

  /** `land` gives what is in flight its effect. */
  #mayDie(land) {
    const fate = this.fate()
    if (!fate) return
    if (fate.isMade) land?.()
    throw new Death()
  }

  #noteState() {
    this.#states.push(this.world.resources.map(({ state }) => state && { ...state }))
  }
}
