import {
  dependencyOf,
  error,
  instancesOf,
  invocationOf,
  LOCKED,
  result,
  UNSAVED,
} from './results.js'

/** Applies a plan as Terraform would. An interrupt cuts off the operation after the first `most`. */
export function apply(world, { steps }, most) {
  if (world.outage) world.breaches.push('applied while state was unsaved')
  if (world.isHopeless) world.breaches.push('applied after an error that nothing cures')
  if (world.isUnheard) world.breaches.push('applied after an apply whose end was not heard')
  if (world.applies >= world.novelty) world.breaches.push('applied after an unknown event')
  const fault = world.backendFaults[world.applies++]
  const unknowns = world.applies === world.novelty ? ['an event of type "novelty"'] : []
  const done = { operations: [], invoked: [], unknowns }
  if (fault?.kind === 'lock') {
    world.lockedUntil = world.now + fault.ms
    return result([LOCKED], done)
  }
  const saved = instancesOf(world)
  for (const { resource, object, importId } of steps) {
    resource.isUnvetted = false
    if (importId) resource.import()
    else resource.state &&= object && { ...resource.state, value: object.value }
  }
  const errors = []
  const blocked = new Set()
  for (const step of steps) {
    if (blocked.has(dependencyOf(world, step.resource))) blocked.add(step.resource)
    const failure = blocked.has(step.resource) ? undefined : carryOut(world, step, done, most)
    if (!failure) continue
    blocked.add(step.resource)
    errors.push(failure)
  }
  world.work(10)
  if (fault?.kind === 'outage') {
    world.outage = { saved, until: world.now + fault.ms }
    errors.push(UNSAVED)
  }
  return result(errors, { ...done, outputs: errors.length === 0 ? {} : undefined })
}

/** Returns the step's error, if it has one. */
function carryOut(world, { resource, actions, wanted, invokes }, { operations, invoked }, most) {
  const { address } = resource
  const invoke = (event) => {
    if (!invokes || resource.trigger !== event) return
    resource.invoke()
    invoked.push({ ...invocationOf(resource), outcome: 'complete' })
  }
  for (const action of actions.filter((one) => one !== 'no-op')) {
    if (operations.length > most) return error('execution halted')
    if (operations.length === most) resource.faults.unshift({ kind: 'interrupted' })
    if (action === 'create') invoke('BeforeCreate')
    const started = world.now
    const failure = resource[action](wanted)
    world.work(10)
    const outcome = failure ? 'errored' : 'complete'
    operations.push({ address, action, started, ended: world.now, outcome })
    if (failure) return error(failure, action === 'delete' ? undefined : address)
    if (action === 'create') invoke('AfterCreate')
  }
  if (!resource.isBroken || wanted === undefined) return undefined
  world.isHopeless = true
  return error('Resource postcondition failed')
}
